package bound

import (
	"math"
	"slices"
	"sync"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Two jumps that differ only by the rounding of their constants are one jump. floor(10*x) jumps at
// 3/10 and step(x − 0.3) at the float 0.3, a little earlier. The points between them form a band, and a
// point of a band takes whichever side gives it the smaller error. This file finds bands, and makes the
// program of each side: the one in which the band's jumps have not happened yet, and the one in which all have.

// Bands finds the bands of a program on a domain.
type Bands struct {
	original *Program
	domain   eval.Box
	// For each axis, the size of the largest constant that is added to the variable.
	offsets  func() []float64
	slabs    sync.Map // see shortened
	steepest float64  // see AllowKinks
}

// NewBands returns the bands of p. It returns nil if p cannot have any.
func NewBands(p *eval.Program, domain eval.Box) *Bands {
	if !p.MayJump() {
		return nil
	}
	return &Bands{original: Of(p), domain: domain, offsets: sync.OnceValue(func() []float64 { return offsetsOf(p) })}
}

// AllowKinks lets kinks form bands too, in a program that holds derivatives: their slopes jump. But two kinks
// that nearly coincide may be the ends of a steep ramp, which is a jump in all but name and must count. So they
// form a band only where the program is proved to stay within steepest, whichever way each of them is taken.
// It is called before any band is looked for.
func (b *Bands) AllowKinks(steepest float64) { b.steepest = steepest }

// offsetsOf follows the chains of affine nodes that start at a variable.
func offsetsOf(p *eval.Program) []float64 {
	type line struct {
		axis  int32
		slope float64 // 0 if the node is no line
	}
	lines, offsets := make([]line, len(p.Nodes)), make([]float64, p.Dim())
	for i := range p.Nodes {
		n := &p.Nodes[i]
		switch {
		case n.Form == eval.FormVar:
			lines[i] = line{n.Index, 1}
		case n.Form == eval.FormAffine && n.Count == 1:
			inner := lines[p.Arg(n, 0)]
			lines[i] = line{inner.axis, inner.slope * p.Weight(n, 0).Hi}
			offset := math.Abs(n.Bias.Hi / lines[i].slope)
			if offset <= math.MaxFloat64 {
				offsets[inner.axis] = max(offsets[inner.axis], offset)
			}
		}
	}
	return offsets
}

const (
	// bandRadius is half of the widest band, as a share of the variable's largest magnitude.
	bandRadius = 0x1p-49
	// Nearer to 0 than this share of that magnitude, and than any constant, rounding is smaller and so are bands.
	bandTaper = 16
)

// window returns the widest band about the middle of side, and reports whether side lies inside it.
func (b *Bands) window(axis int, side interval.Interval) (interval.Interval, bool) {
	whole := b.domain[axis]
	if whole.IsPoint() || side.Hi-side.Lo > 2*bandRadius*whole.Mag() {
		return side, false
	}
	middle := side.Mid()
	radius := bandRadius * min(whole.Mag(), bandTaper*max(math.Abs(middle), b.offsets()[axis]))
	window := interval.Interval{Lo: interval.AddUp(middle, -radius), Hi: interval.AddDown(middle, radius)}
	if window.Lo < side.Lo && side.Hi < window.Hi && window.IsFinite() {
		return window, true
	}
	return side, false
}

// IsNarrow reports whether a cell is narrow enough along an axis to lie in a band.
func (b *Bands) IsNarrow(c *Cell, axis int) bool {
	_, narrow := b.window(axis, c.Box[axis])
	return narrow
}

// around returns box with room on every side for a band that any part of it lies in.
func (b *Bands) around(box eval.Box) eval.Box {
	around := box.Clone()
	for axis, side := range box {
		lo, _ := b.window(axis, interval.Point(side.Lo))
		hi, _ := b.window(axis, interval.Point(side.Hi))
		middle, _ := b.window(axis, side)
		around[axis] = lo.Hull(hi).Hull(middle)
	}
	return around
}

// MayHold reports whether two of p's jumps may lie within rounding of x. It is far quicker than Sides.
func (b *Bands) MayHold(p *Program, x []float64) bool {
	facts, unsettled := p.Facts(b.around(eval.PointBox(x))), 0
	for i := range p.Nodes {
		if p.MayJumpAt(&p.Nodes[i]) && !facts[i].IsPoint() {
			unsettled++
		}
	}
	return unsettled >= 2
}

// Sides returns the programs of the sides of the band in which a cell lies along an axis: before its jumps, and after.
// Two jumps at one place may be closed on opposite sides, as those of sign(x) are. If the cell may hold such a place,
// there is a third program, in which every jump is on its threshold. It returns none if the cell is in no band.
//
// p must be right around the cell, as the original is. The programs then are too.
func (b *Bands) Sides(p *Program, c *Cell, axis int) (before, after, on *Program) {
	window, narrow := b.window(axis, c.Box[axis])
	var cell region
	if !narrow || !cell.enter(c.Box.Clone(), c.ends, c.cuts) {
		return nil, nil, nil
	}
	around := b.around(c.Box)
	near := b.shortened(p, axis, around).specialiseWith(keepSteps, around)
	jumps := near.jumpsAcross(axis, window, &cell)
	if c.Box[axis].IsPoint() && !areSettled(jumps) {
		exact := p.specialiseWith(keepQuotients, around)
		exactJumps := exact.jumpsAcross(axis, window, &cell)
		if areSettled(exactJumps) {
			near, jumps = exact, exactJumps
		}
	}
	isKink := func(j jump) bool { return near.Nodes[j.node].IsKink() }
	if slices.ContainsFunc(jumps, isKink) && !near.staysWithin(b.steepest, around) {
		jumps = slices.DeleteFunc(jumps, isKink)
	}
	if !formABand(jumps) {
		return nil, nil, nil
	}
	before = near.withJumpsFixed(jumps, func(j *jump) float64 { return j.before })
	after = near.withJumpsFixed(jumps, func(j *jump) float64 { return j.after })
	if mayTouch(jumps, true) && mayTouch(jumps, false) {
		on = near.withJumpsFixed(jumps, (*jump).onThreshold)
	}
	return before, after, on
}

func (p *Program) staysWithin(limit float64, box eval.Box) bool {
	span, definedness := p.Range(box)
	return definedness == eval.Defined && span.Mag() < limit
}

// A staircase has a band for each step, so a long program is first shortened to one of this many slabs of the domain.
const slabs = 64

// shortened returns a program that is right on around, and quicker to specialise than a long p.
func (b *Bands) shortened(p *Program, axis int, around eval.Box) *Program {
	if p != b.original || p.Len() < 4*slabs {
		return p
	}
	whole := b.domain[axis]
	width := whole.Width() / slabs
	index := math.Floor((around[axis].Mid() - whole.Lo) / width)
	box := b.around(b.around(b.domain))
	box[axis] = interval.Point(math.FMA(index+0.5, width, whole.Lo)).Widen(0.51 * width)
	for j, side := range around {
		if !box[j].IsFinite() || box[j].Hull(side) != box[j] {
			return p
		}
	}
	slab, _ := b.slabs.LoadOrStore([2]int{axis, int(index)}, sync.OnceValue(func() *Program { return p.specialiseWith(keepSteps, box) }))
	return slab.(func() *Program)()
}

// Work is about the nanoseconds that Sides takes.
func (b *Bands) Work() int64 { return int64(5000 + 4*b.original.Len()) }

func areSettled(jumps []jump) bool {
	return !slices.ContainsFunc(jumps, func(j jump) bool { return j.mayTouch && !j.touches })
}

// jump is a node whose argument crosses one threshold within a window.
type jump struct {
	node          eval.Ref
	before, after float64           // its values at the window's ends
	onCell        interval.Interval // and on the cell
	rising        bool              // its argument rises, so that the threshold belongs to the side after
	// The argument equals the threshold somewhere on the cell, perhaps; or everywhere, for certain.
	mayTouch, touches bool
}

func (j *jump) onThreshold() float64 {
	if j.rising {
		return j.after
	}
	return j.before
}

// formABand reports whether there are two jumps or more, and the cell is not known to be on the same side of all.
func formABand(jumps []jump) bool {
	allBefore, allAfter, allOn := true, true, true
	for _, j := range jumps {
		allBefore = allBefore && j.onCell == interval.Point(j.before)
		allAfter = allAfter && j.onCell == interval.Point(j.after)
		allOn = allOn && j.touches
	}
	return len(jumps) >= 2 && !allBefore && !allAfter && !allOn
}

// mayTouch reports whether the cell may hold the threshold of a jump of that direction.
func mayTouch(jumps []jump, rising bool) bool {
	return slices.ContainsFunc(jumps, func(j jump) bool { return j.mayTouch && j.rising == rising })
}

// jumpsAcross lists the nodes whose argument varies with the axis, and is proved to be on one side of a
// threshold at one end of the window and on the other side at the other.
func (p *Program) jumpsAcross(axis int, window interval.Interval, cell *region) (jumps []jump) {
	factsAt := func(x float64) []eval.Fact {
		end := region{box: cell.box.Clone(), ends: cell.ends.without(axis)}
		end.box[axis] = interval.Point(x)
		return end.facts(&p.Graph)
	}
	before, after, onCell := factsAt(window.Lo), factsAt(window.Hi), cell.facts(&p.Graph)
	varies := make([]bool, len(p.Nodes)) // other than through a jump
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if !p.MayJumpAt(n) {
			varies[i] = n.Form == eval.FormVar && int(n.Index) == axis
			for _, arg := range p.ArgsOf(n) {
				varies[i] = varies[i] || varies[arg]
			}
			continue
		}
		arg := p.Arg(n, 0)
		if !varies[arg] || !before[i].IsPoint() || !after[i].IsPoint() || !before[i].Sure() || !after[i].Sure() || !onCell[i].Sure() {
			continue
		}
		threshold, ok := p.loneThreshold(n, &before[arg], &after[arg])
		if ok {
			x := &onCell[arg]
			jumps = append(jumps, jump{
				node: eval.Ref(i), before: before[i].Lo, after: after[i].Lo, onCell: onCell[i].Interval,
				rising: after[arg].Lo >= threshold, mayTouch: x.MayEqual(threshold), touches: x.Interval == interval.Point(threshold),
			})
		}
	}
	return jumps
}

// loneThreshold returns the level at which n jumps, if exactly one lies between two settled arguments.
func (p *Program) loneThreshold(n *eval.Node, a, b *eval.Fact) (float64, bool) {
	switch n.Form {
	case eval.FormStep, eval.FormSide:
		return 0, a.Negative() != b.Negative()
	case eval.FormFloor:
		first, second := math.Floor(a.Lo), math.Floor(b.Lo)
		return max(first, second), math.Abs(first-second) == 1
	case eval.FormTable:
		t := p.Tables[n.Index]
		first, second := t.Piece(min(a.Lo, b.Lo)), t.Piece(max(a.Hi, b.Hi))
		if second == first+1 && t.Starts == nil && t.Line(first).Slope.Is(0) && t.Line(second).Slope.Is(0) {
			return t.Breaks[first], true
		}
	}
	return 0, false
}

// withJumpsFixed returns p with a constant for each of the jumps, which are in the order of their nodes.
func (p *Program) withJumpsFixed(jumps []jump, value func(*jump) float64) *Program {
	var s eval.Store
	s.Reset(p.Dim(), false)
	for i := range p.Nodes {
		if len(jumps) > 0 && jumps[0].node == eval.Ref(i) {
			s.AddAffine(wide.Of(value(&jumps[0])))
			jumps = jumps[1:]
			continue
		}
		n := &p.Nodes[i]
		for k, arg := range p.ArgsOf(n) {
			s.Push(arg, p.Weight(n, k))
		}
		s.AddNode(s.Adopt(&p.Graph, *n))
	}
	return Of(s.Extract(p.Result()))
}
