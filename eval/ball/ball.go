// Package ball encloses a program at many points at once, rigorously and at nearly the speed of floats.
//
// A ball is a float, its centre, with a radius that covers the distance to the real value. Each node of the
// program gets a centre for every point of a batch, but one radius for the whole batch. The centres thus come
// from plain vector arithmetic, and the radius from a few operations on the arguments' radii and largest
// magnitudes. See Rump, "Fast and parallel interval arithmetic" (1999).
//
// A centre of NaN says that nothing is known of that point, as where it lies within the radius of a jump.
// Such points, and all those of a batch whose radius has grown large, are enclosed one by one in intervals.
//
// Only vector kernels that IEEE 754 rounds correctly are used. Smooth functions come from polynomials with
// proved remainders. In the derivations, u is 2⁻⁵³ and η is 2⁻¹⁰⁷⁴: a rounding moves x by at most u·|x| + η/2.
package ball

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// Points are small boxes: Centres[axis][i] ± Radii[axis], as far as that lies in Domain.
type Points struct {
	Domain  eval.Box
	Centres [][]float64
	Radii   []float64
}

// Hull returns a box that holds the points of those rows.
func (p Points) Hull(rows []int32) eval.Box {
	box := make(eval.Box, len(p.Domain))
	for axis, centres := range p.Centres {
		span := interval.Point(centres[rows[0]])
		for _, row := range rows {
			if centres[row] < span.Lo {
				span.Lo = centres[row]
			}
			if centres[row] > span.Hi {
				span.Hi = centres[row]
			}
		}
		box[axis] = span.Widen(p.Radii[axis]).Intersect(p.Domain[axis])
	}
	return box
}

// Evaluator encloses programs at points. The zero value is ready. It serves one goroutine.
type Evaluator struct {
	// Work counts about the nanoseconds spent.
	Work int64

	points     Points
	negligible float64
	out        []interval.Interval
	rows       []int32
	batch      batch
}

const (
	// A program is specialised to a group of points only if the group has this many.
	fewestToSpecialise = 256
	// A batch is redone in intervals if its radius is more than this share of its largest value.
	widestRadius = 0x1p-16

	specialiseWork, intervalWork = 40, 25 // for each unit of a program's length
)

// Enclose sets out[i] to an interval that holds p wherever it is defined on point i. No time is spent on
// shrinking a radius that is already negligible.
func (e *Evaluator) Enclose(out []interval.Interval, p *eval.Program, points Points, negligible float64) {
	e.negligible = negligible
	e.points = points
	e.out = out
	e.rows = slices.Grow(e.rows[:0], len(out))[:len(out)]
	for i := range e.rows {
		e.rows[i] = int32(i)
	}
	e.descend(bound.Of(p).Specialise(points.Domain), e.rows)
}

// descend parts the rows at a kink of p, so that each side has a shorter program.
func (e *Evaluator) descend(p *bound.Program, rows []int32) {
	axis, at, hasCut := p.Cut()
	below := 0
	if hasCut && p.Cost() > bound.ShortProgram && len(rows) >= 2*fewestToSpecialise {
		for i, row := range rows {
			if e.points.Centres[axis][row] < at {
				rows[i], rows[below] = rows[below], row
				below++
			}
		}
	}
	if below == 0 || below == len(rows) {
		e.evaluate(p.Program, rows)
		return
	}
	for _, side := range [][]int32{rows[:below], rows[below:]} {
		e.Work += int64(specialiseWork*p.Len() + len(side)*p.Dim())
		e.descend(p.Specialise(e.points.Hull(side)), side)
	}
}

func (e *Evaluator) evaluate(p *eval.Program, rows []int32) {
	e.batch.load(p)
	for chunk := range slices.Chunk(rows, e.batch.stride) {
		centres, result := e.batch.run(e.points, chunk)
		usable := result.radius <= max(widestRadius*result.size, e.negligible)
		// Forming c ± r rounds by at most u·(size + r), and not at all among subnormals.
		radius := interval.AddUp(result.radius, interval.MulUp(2*unit, interval.AddUp(result.size, result.radius)))
		for i, row := range chunk {
			if usable && math.Abs(centres[i])+radius <= math.MaxFloat64 {
				e.out[row] = interval.Interval{Lo: centres[i] - radius, Hi: centres[i] + radius}
				continue
			}
			e.out[row], _ = p.Range(e.points.Hull(chunk[i : i+1]))
			e.Work += int64(100 + intervalWork*p.Len())
		}
	}
	e.Work += e.batch.work
}
