package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Cell is a part of a domain, with a program that is right on it. It is the floats of a box, and in
// Cell or three variables only those on one side of some slanted kinks.
type Cell struct {
	Box     eval.Box
	Program *Program
	cuts    []*halfSpace
	// The axes along which the cell before this one, or after it, is one float away.
	gapsBefore, gapsAfter uint64
}

// NewCell returns the cell of all of box.
func NewCell(p *Program, box eval.Box) Cell { return Cell{Box: box.Clone(), Program: p} }

// Kinks counts the kinks and jumps that Cut could follow, in a cell that an Analyser has entered.
func (c *Cell) Kinks() int { return c.Program.kinks.count }

// Cut splits an entered cell along one of its kinks or jumps, if it has one that is flat.
func (c *Cell) Cut() (below, above Cell, ok bool) {
	p := c.Program
	if !slices.Equal(p.box, c.Box) {
		return below, above, false
	}
	if axis, at, ok := p.Cut(); ok && !p.kinks.preferSlanted {
		below, above = c.divide(axis, interval.Down(at), at)
		return below, above, true
	}
	k := p.kinks.slanted
	if k.balance == 0 {
		return below, above, false
	}
	plane, _ := linearOf(&p.Graph, k.arg).nominal(c.Box)
	plane.bias = plane.bias.Sub(wide.Of(k.level)).Add(wide.Of(k.shift)).Nominal()
	cut := &halfSpace{linear: plane}
	if slices.ContainsFunc(c.cuts, func(old *halfSpace) bool { return *old == *cut || *old == *cut.complement() }) {
		return below, above, false
	}
	side := func(h *halfSpace) Cell {
		return Cell{c.Box.Clone(), p, append(slices.Clip(c.cuts), h), c.gapsBefore, c.gapsAfter}
	}
	return side(cut.complement()), side(cut), true
}

// Split divides a cell along an axis on which it has width. The halves share the point at, which
// Split be inside; where no float is, each keeps one end.
func (c *Cell) Split(axis int, at float64) (below, above Cell) {
	if side := c.Box[axis]; !(side.Lo < at && at < side.Hi) {
		if at = interval.Up(side.Lo); at == side.Hi {
			return c.divide(axis, side.Lo, side.Hi)
		}
	}
	return c.divide(axis, at, at)
}

func (c *Cell) divide(axis int, end, start float64) (below, above Cell) {
	below, above = *c, *c
	boxes := slices.Concat(c.Box, c.Box)
	below.Box, above.Box = boxes[:len(c.Box):len(c.Box)], boxes[len(c.Box):]
	below.Box[axis].Hi, above.Box[axis].Lo = end, start
	below.gapsAfter, above.gapsBefore = c.gapsAfter&^(1<<axis), c.gapsBefore&^(1<<axis)
	if end != start {
		below.gapsAfter, above.gapsBefore = below.gapsAfter|1<<axis, above.gapsBefore|1<<axis
	}
	return below, above
}

// Shares returns the box's share of a product measure, and a bound on that of the gaps, one float
// wide, between the box and the cells around it. share measures a stretch of one axis.
func (c *Cell) Shares(share func(axis int, lo, hi float64) interval.Interval) (own interval.Interval, gaps float64) {
	own = interval.Point(1)
	for axis, side := range c.Box {
		width, gap := share(axis, side.Lo, side.Hi), 0.0
		if c.gapsBefore&(1<<axis) != 0 {
			gap = share(axis, interval.Down(side.Lo), side.Lo).Hi
		}
		if c.gapsAfter&(1<<axis) != 0 {
			gap = interval.AddUp(gap, share(axis, side.Hi, interval.Up(side.Hi)).Hi)
		}
		gaps = interval.AddUp(interval.MulUp(gaps, interval.AddUp(width.Hi, gap)), interval.MulUp(own.Hi, gap))
		own = own.Mul(width)
	}
	return own.Max(interval.Point(0)), gaps
}

// IsThin reports whether the cell has no width along some axis, and whether along all.
func (c *Cell) IsThin() (some, all bool) {
	all = true
	for _, side := range c.Box {
		some, all = some || side.IsPoint(), all && side.IsPoint()
	}
	return some, all
}

// IsLossy reports whether the cell's program has dropped terms that a fresh start on it might keep.
func (c *Cell) IsLossy() bool { return c.Program.lossy }

// IsSlanted reports whether the cell is less than its box.
func (c *Cell) IsSlanted() bool { return len(c.cuts) > 0 }

// Weight estimates the bytes that the cell holds.
func (c *Cell) Weight() int {
	return 16*len(c.Box) + 100*min(len(c.cuts), 2) + 200 + 36*min(c.Program.Len(), math.MaxInt32)
}
