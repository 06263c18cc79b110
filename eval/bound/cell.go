package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Cell is a set of real points, with a program that is right on it. It is a box, less any open ends,
// and less the far side of any cuts. Every way of dividing a cell gives parts that together hold all
// of its points, those between two floats included.
type Cell struct {
	Box     eval.Box
	Program *Program
	ends    ends
	cuts    []*halfSpace // slanted ones, in two or three variables
}

// NewCell returns the cell of all of box.
func NewCell(p *Program, box eval.Box) Cell { return Cell{Box: box.Clone(), Program: p} }

// With returns the same points with another program.
func (c *Cell) With(p *Program) Cell {
	return Cell{Box: c.Box.Clone(), Program: p, ends: c.ends, cuts: c.cuts}
}

// Kinks counts the kinks and jumps that Cut could follow, in a cell that an Analyser has entered.
func (c *Cell) Kinks() int { return c.Program.kinks.count }

// Cut splits an entered cell along one of its kinks or jumps, if it has one that is flat.
func (c *Cell) Cut() (below, above Cell, ok bool) {
	p := c.Program
	if !slices.Equal(p.box, c.Box) {
		return below, above, false
	}
	if p.kinks.parallel.balance > 0 && !p.kinks.preferSlanted {
		axis, k := p.parallelKink()
		h, ok := c.ends.cutAt(c.Box, &p.Graph, k)
		if ok {
			return c.cutAcross(axis, h)
		}
	}
	return c.cutSlanted(p.kinks.slanted)
}

// cutAcross divides c into its points off a rising half line and those on it.
func (c *Cell) cutAcross(axis int, h eval.HalfLine) (below, above Cell, ok bool) {
	root := h.Root()
	if !root.IsFinite() {
		return below, above, false
	}
	span := root.Interval()
	below, above = c.divide(axis, span.Hi, span.Lo)
	switch {
	case !root.IsFloat() || !c.Box[axis].Contains(root.Hi):
		below.ends.limits = append(slices.Clip(c.ends.limits), limit{h.Complement(), axis, root})
		above.ends.limits = append(slices.Clip(c.ends.limits), limit{h, axis, root})
	case h.Strict:
		above.ends.openLo |= 1 << axis
	default:
		below.ends.openHi |= 1 << axis
	}
	return below, above, true
}

func (c *Cell) cutSlanted(k kink) (below, above Cell, ok bool) {
	if k.balance == 0 {
		return below, above, false
	}
	plane, _ := linearOf(&c.Program.Graph, k.arg).nominal(c.Box)
	plane.bias = plane.bias.Sub(wide.Of(k.level)).Add(wide.Of(k.shift)).Nominal()
	cut := &halfSpace{linear: plane.ofModestSize()}
	if slices.ContainsFunc(c.cuts, func(old *halfSpace) bool { return *old == *cut || *old == *cut.complement() }) {
		return below, above, false
	}
	below, above = c.With(c.Program), c.With(c.Program)
	below.cuts = append(slices.Clip(c.cuts), cut.complement())
	above.cuts = append(slices.Clip(c.cuts), cut)
	return below, above, true
}

// CanSplit reports whether Split can divide the cell along an axis.
func (c *Cell) CanSplit(axis int) bool {
	openLo, openHi := c.ends.isOpen(axis)
	side := c.Box[axis]
	return interval.Up(side.Lo) < side.Hi || !side.IsPoint() && (!openLo || !openHi)
}

// Split divides a cell along an axis. The halves share the point at, or another float inside if at is
// none. Where no float is inside, an end of the cell is parted from the rest.
func (c *Cell) Split(axis int, at float64) (below, above Cell) {
	side := c.Box[axis]
	if !(side.Lo < at && at < side.Hi) {
		at = interval.Up(side.Lo)
	}
	openLo, _ := c.ends.isOpen(axis)
	switch {
	case at < side.Hi:
		return c.divide(axis, at, at)
	case openLo:
		below, above = c.divide(axis, side.Hi, side.Hi)
		below.ends.openHi |= 1 << axis
	default:
		below, above = c.divide(axis, side.Lo, side.Lo)
		above.ends.openLo |= 1 << axis
	}
	return below, above
}

// divide returns the cell's points up to end and those from start on.
func (c *Cell) divide(axis int, end, start float64) (below, above Cell) {
	below, above = *c, *c
	boxes := slices.Concat(c.Box, c.Box)
	below.Box, above.Box = boxes[:len(c.Box):len(c.Box)], boxes[len(c.Box):]
	below.ends.narrow(below.Box, axis, interval.Interval{Lo: math.Inf(-1), Hi: max(end, c.Box[axis].Lo)})
	above.ends.narrow(above.Box, axis, interval.Interval{Lo: min(start, c.Box[axis].Hi), Hi: math.Inf(1)})
	return below, above
}

// Length encloses the length of the cell's side along an axis.
func (c *Cell) Length(axis int) interval.Interval {
	if len(c.ends.limits) == 0 {
		return interval.Point(c.Box[axis].Hi).Shift(-c.Box[axis].Lo)
	}
	lo, hi := c.ends.side(c.Box, axis)
	return hi.Sub(lo).Interval().Max(interval.Point(0))
}

// Inside returns a stretch that the cell's side holds, but perhaps for its two ends. It reports false if it knows none.
func (c *Cell) Inside(axis int) (interval.Interval, bool) {
	lo, hi := c.ends.side(c.Box, axis)
	inside := interval.Interval{Lo: lo.Interval().Hi, Hi: hi.Interval().Lo}
	return inside, inside.Lo <= inside.Hi
}

// HoldsEnds reports whether the cell may hold each end of its box along an axis.
func (c *Cell) HoldsEnds(axis int) (lo, hi bool) {
	openLo, openHi := c.ends.isOpen(axis)
	return !openLo, !openHi
}

// IsPoint reports whether the cell's box is one point.
func (c *Cell) IsPoint() bool {
	return !slices.ContainsFunc(c.Box, func(side interval.Interval) bool { return !side.IsPoint() })
}

// IsLossy reports whether the cell's program has dropped terms that a fresh start on it might keep.
func (c *Cell) IsLossy() bool { return c.Program.lossy }

// IsSlanted reports whether a slanted cut bounds the cell.
func (c *Cell) IsSlanted() bool { return len(c.cuts) > 0 }

// Bytes estimates the memory that the cell holds, and that its program does, which other cells may share.
func (c *Cell) Bytes() (own, program int) {
	return 16*len(c.Box) + 100*min(len(c.cuts), 2) + 90*len(c.ends.limits), 200 + 36*min(c.Program.Len(), math.MaxInt32/64)
}
