package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/polytope"
	"approx/eval/internal/scratch"
	"approx/eval/internal/wide"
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
	start   *eval.HalfLine // where a table's piece starts, if that is before level
	jumps   bool
}

// tally is the kinks of one direction: an axis, or all slanted ones.
type tally struct {
	best  kink
	count int
}

func (t *tally) merit() float64 { return t.best.balance * float64(t.count) }

// findKinks follows Mark. It prefers a cut that halves the direction with the most kinks.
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
			direction = s.Dim()
			if s.Dim() > polytope.MaxDim || s.Nodes[arg].Count < 2 || !s.IsLinear(arg) {
				continue
			}
		}
		x := &s.facts[arg]
		k, count := s.middleKink(n)
		ok := x.IsFinite()
		if ok && !parallel {
			k.shift, ok = s.shiftPast(arg, k.level)
		} else if ok && len(s.region.ends.limits) > 0 && k.jumps {
			_, ok = s.region.ends.cutAt(s.region.box, &s.Graph, k)
		}
		if !ok {
			continue
		}
		t := &s.tallies[direction]
		t.count, found.count = t.count+count, found.count+count
		k.balance = max(min(k.level-x.Lo, x.Hi-k.level)/(x.Hi-x.Lo), 0x1p-100)
		if k.balance > t.best.balance {
			t.best = k
			t.best.arg = s.Live[arg]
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

// middleKink returns the middle one of the levels that the switch n meets, and their number.
func (s *specialiser) middleKink(n *eval.Node) (k kink, count int) {
	k = kink{arg: s.Arg(n, 0), jumps: s.MayJumpAt(n)}
	x := &s.facts[k.arg]
	switch n.Form {
	case eval.FormFloor:
		k.level = max(math.Floor(x.Mid()), math.Floor(x.Lo)+1)
		return k, int(min(x.Hi-x.Lo+1, 1<<30))
	case eval.FormTable:
		t := s.Tables[n.Index]
		first, last := s.region.pieces(t, &s.Nodes[k.arg], x)
		middle := min((first+last)/2, len(t.Breaks)-1)
		if (last-first)%2 == 0 && middle > first && math.Abs(t.Breaks[middle-1]-x.Mid()) < math.Abs(t.Breaks[middle]-x.Mid()) {
			middle--
		}
		k.moveToBreak(t, middle)
		return k, max(last-first, 1)
	}
	return k, 1
}

func (k *kink) moveToBreak(t *eval.Table, index int) {
	k.level, k.start = t.Breaks[index], nil
	if t.StartsEarly(index) {
		k.start = &t.Starts[index]
	}
}

// cutAt returns a rising half line that divides a cell at a kink parallel to an axis. A jump whose place is
// known only roughly takes two cuts, one on each side of the strip in doubt. It reports false if no cut is left to make.
func (e *ends) cutAt(box eval.Box, g *eval.Graph, k kink) (eval.HalfLine, bool) {
	axis, l, _ := axisLine(g, k.arg)
	if k.start != nil && g.Nodes[k.arg].Form == eval.FormVar {
		return *k.start, e.isDividedBy(box, axis, *k.start)
	}
	l.Intercept = l.Intercept.Sub(wide.Of(k.level))
	exact, slack := nominalLine(l, box[axis])
	if slack == 0 || !k.jumps {
		h := eval.HalfLine{Line: exact}.Rising()
		return h, e.isDividedBy(box, axis, h)
	}
	// A power of two, so that the same cut comes up again on a smaller box, and is refused.
	_, exponent := math.Frexp(4*slack + float64(0x1p-100*(math.Abs(l.Intercept.Hi)+math.Abs(k.level))))
	for _, sign := range [...]float64{1, -1} {
		shifted := exact
		shifted.Intercept = exact.Intercept.Add(wide.Of(math.Ldexp(sign, exponent))).Nominal()
		h := eval.HalfLine{Line: shifted}.Rising()
		if e.isDividedBy(box, axis, h) {
			return h, true
		}
	}
	return eval.HalfLine{}, false
}

// parallelKink returns the best place for a cut parallel to an axis. p must have one.
func (p *Program) parallelKink() (axis int, k kink) {
	k = p.kinks.parallel
	axis, _, _ = axisLine(&p.Graph, k.arg)
	if p.Dim() > 1 && p.kinks.count > 1 {
		k = p.besideSeam(axis, k)
	}
	return axis, k
}

// Cut returns a middle one of the kinks and jumps, parallel to an axis, inside the box of a
// specialised program. at is the first float of the upper side.
func (p *Program) Cut() (axis int, at float64, ok bool) {
	if p.kinks.parallel.balance == 0 {
		return 0, 0, false
	}
	axis, k := p.parallelKink()
	_, l, _ := axisLine(&p.Graph, k.arg)
	side := p.box[axis]
	doubt, across := crossing(&l, side, k.level)
	at = doubt
	if at == side.Lo {
		at = across
	}
	return axis, at, side.Lo < at && at <= side.Hi
}

// LoneTable returns p's only switch, if that is a table of a variable.
func (p *Program) LoneTable() (*eval.Table, bool) {
	switches := 0
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if n.Form.IsSwitch() {
			switches++
			if n.Form != eval.FormTable || p.Nodes[p.Args[n.First]].Form != eval.FormVar {
				return nil, false
			}
		}
	}
	if switches != 1 {
		return nil, false
	}
	return p.Tables[0], true
}
