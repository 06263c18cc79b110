package bound

import (
	"math"

	"approx/eval"
)

// A seam is a few kinks of one axis that lie far closer together than the rest, like the margins
// between two cells of a grid. A cut through a seam leaves both sides with both cells' units, and
// every later cut carries them along. So a seam is cut out whole.

// maxSeamKinks is the most kinks of one table among which seams are sought.
const maxSeamKinks = 16

// besideSeam moves the cut k, which is parallel to axis, to the far edge of a seam that the box
// starts with, or else to the near edge of the seam that k is in.
func (p *Program) besideSeam(axis int, k kink) kink {
	side, count := p.box[axis], 0
	for range p.kinksAlong(axis) {
		count++
	}
	// Kinks that are evenly spaced are at least twice this far apart.
	reach := side.Width() / float64(2*(count+1))
	near, nearAt := k, p.place(k)
	far, farAt, middle, leading := k, side.Lo, nearAt, 0
	for other := range p.kinksAlong(axis) {
		at := p.place(other)
		if at < nearAt && at > middle-reach {
			near, nearAt = other, at
		}
		if at < side.Lo+reach {
			leading++
			if at > farAt {
				far, farAt = other, at
			}
		}
	}
	if leading > 1 {
		return far
	}
	return near
}

// place returns about where k lies on its axis.
func (p *Program) place(k kink) float64 {
	_, l, _ := axisLine(&p.Graph, k.arg)
	return (k.level - l.Intercept.Hi) / l.Slope.Hi
}

// kinksAlong yields the kinks that cross axis well inside the box.
func (p *Program) kinksAlong(axis int) func(yield func(kink) bool) {
	side := p.box[axis]
	margin := 0x1p-40 * math.Max(side.Mag(), side.Width())
	return func(yield func(kink) bool) {
		for i := range p.Nodes {
			n := &p.Nodes[i]
			if !n.Form.IsSwitch() || n.Form == eval.FormFloor {
				continue
			}
			arg := p.Args[n.First]
			if along, _, ok := axisLine(&p.Graph, arg); !ok || along != axis {
				continue
			}
			levels := []float64{0}
			if n.Form == eval.FormTable {
				levels = p.Tables[n.Index].Breaks
				if len(levels) > maxSeamKinks {
					continue
				}
			}
			for index := range levels {
				k := kink{arg: arg, jumps: p.MayJumpAt(n)}
				if n.Form == eval.FormTable {
					k.moveToBreak(p.Tables[n.Index], index)
				}
				at := p.place(k)
				if at > side.Lo+margin && at < side.Hi-margin && !yield(k) {
					return
				}
			}
		}
	}
}
