package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/polytope"
	"approx/eval/internal/scratch"
)

// kinks lists good places to cut a specialised program's region, among the switches whose argument is linear.
type kinks struct {
	count    int // how many there are
	parallel kink
	slanted  kink
	// The slanted one is the better cut.
	preferSlanted bool
}

// kink is where the linear node arg crosses level. It is absent if its balance is 0.
type kink struct {
	level   float64
	balance float64 // the smaller side's share of arg's range
	shift   float64 // added to a slanted arg that is known only roughly, so that the cut settles one side
	arg     eval.Ref
}

// tally is the kinks of one direction: an axis, or all slanted ones.
type tally struct {
	best  kink
	count int
}

func (t *tally) merit() float64 { return t.best.balance * float64(t.count) }

// findKinks follows extract. It prefers a cut that halves the direction with the most kinks.
func (s *specialiser) findKinks() (found kinks) {
	s.tallies = scratch.Zeroed(s.tallies, s.Dim()+1)
	for i, index := range s.Live {
		n := &s.Nodes[i]
		if index < 0 || !n.Form.IsSwitch() {
			continue
		}
		arg := s.Args[n.First]
		direction, _, parallel := axisLine(&s.Graph, arg)
		if !parallel {
			if direction = s.Dim(); s.Dim() > polytope.MaxDim || s.Nodes[arg].Count < 2 || !s.IsLinear(arg) {
				continue
			}
		}
		x := &s.facts[arg]
		level, count := middleLevel(&s.Graph, n, x)
		shift, ok := 0.0, x.IsFinite()
		if ok && !parallel {
			shift, ok = s.shiftPast(arg, level)
		}
		if !ok {
			continue
		}
		t := &s.tallies[direction]
		t.count, found.count = t.count+count, found.count+count
		if balance := max(min(level-x.Lo, x.Hi-level)/(x.Hi-x.Lo), 0x1p-100); balance > t.best.balance {
			t.best = kink{level, balance, shift, s.Live[arg]}
		}
	}
	var best tally
	for _, t := range s.tallies[:s.Dim()] {
		if t.merit() > best.merit() {
			best = t
		}
	}
	// A slanted cut costs more, and keeps units from far along it alive on both sides.
	const slantedHandicap = 16
	slanted := s.tallies[s.Dim()]
	found.parallel, found.slanted, found.preferSlanted = best.best, slanted.best, slanted.merit() > slantedHandicap*best.merit()
	return found
}

// shiftPast handles an argument that straddles level by no more than its own error. The cut then
// peels off the strip in doubt, unless the strip is all there is.
func (s *specialiser) shiftPast(arg eval.Ref, level float64) (shift float64, ok bool) {
	x := &s.facts[arg]
	_, slack := linearOf(&s.Graph, arg).nominal(s.region.box)
	under, over := level-x.Lo, x.Hi-level
	if slack == 0 || min(under, over) > 4*slack {
		return 0, true
	}
	return math.Copysign(2*slack, under-over), max(under, over) > 16*slack
}

// middleLevel returns the middle one of the levels that the switch n meets in x, and their number.
func middleLevel(g *eval.Graph, n *eval.Node, x *eval.Fact) (level float64, count int) {
	switch n.Form {
	case eval.FormFloor:
		return max(math.Floor(x.Mid()), math.Floor(x.Lo)+1), int(min(x.Hi-x.Lo+1, 1<<30))
	case eval.FormTable:
		t := g.Tables[n.Index]
		first, last := t.Pieces(x)
		middle := min((first+last)/2, len(t.Breaks)-1)
		if (last-first)%2 == 0 && middle > first && math.Abs(t.Breaks[middle-1]-x.Mid()) < math.Abs(t.Breaks[middle]-x.Mid()) {
			middle--
		}
		return t.Breaks[middle], max(last-first, 1)
	}
	return 0, 1
}

// Cut returns a middle one of the kinks and jumps, parallel to an axis, inside the box of a
// Cut program. at is the first float of the upper side.
func (p *Program) Cut() (axis int, at float64, ok bool) {
	k := p.kinks.parallel
	if k.balance == 0 {
		return 0, 0, false
	}
	if axis, _, _ = axisLine(&p.Graph, k.arg); p.Dim() > 1 && p.kinks.count > 1 {
		k = p.besideSeam(axis, k)
	}
	_, l, _ := axisLine(&p.Graph, k.arg)
	side := p.box[axis]
	doubt, across := crossing(&l, side, k.level)
	if at = doubt; at == side.Lo {
		at = across
	}
	return axis, at, side.Lo < at && at <= side.Hi
}

// LoneTable returns p's only switch, if that is a table of a variable.
func (p *Program) LoneTable() (*eval.Table, bool) {
	switches := 0
	for i := range p.Nodes {
		if n := &p.Nodes[i]; n.Form.IsSwitch() {
			if switches++; n.Form != eval.FormTable || p.Nodes[p.Args[n.First]].Form != eval.FormVar {
				return nil, false
			}
		}
	}
	if switches != 1 {
		return nil, false
	}
	return p.Tables[0], true
}
