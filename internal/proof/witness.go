package proof

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// Witness is a point of the domain and what is proved of the program's magnitude there.
type Witness struct {
	// At is nil if nothing is known.
	At        []float64
	Magnitude interval.Interval
}

// Witness returns the best point that has been offered.
func (c *Cover) Witness() Witness { return Witness{slices.Clone(c.witness.At), c.witness.Magnitude} }

// Offer evaluates a sup's program at x, and raises the lower bound to what it finds. Nothing else raises it. It
// fails with an *eval.UndefinedError if the program is undefined or infinite there.
func (c *Cover) Offer(x []float64) (Witness, error) {
	q := c.question
	if q.kind != supOfMagnitude || len(x) != len(q.domain) || !q.domain.Contains(x) {
		return Witness{}, nil
	}
	x = slices.Clone(x)
	counts, defined := q.counts(x)
	switch {
	case defined == eval.Undefined:
		return Witness{}, &eval.UndefinedError{At: x}
	case !counts:
		return Witness{}, nil
	}
	magnitude, defined := q.magnitudeAt(q.bare, x, 0, maxBandsAtAPoint)
	switch {
	case defined == eval.Undefined || defined == eval.Defined && magnitude.Lo >= math.MaxFloat64:
		return Witness{}, &eval.UndefinedError{At: x}
	case defined == eval.Doubtful:
		return Witness{}, nil
	case magnitude.Lo > c.witness.Magnitude.Lo || c.witness.At == nil:
		c.witness = Witness{slices.Clone(x), magnitude}
	}
	return Witness{x, magnitude}, nil
}

// A point in bands along more axes than this is not used, since each doubles the work.
const maxBandsAtAPoint = 3

// magnitudeAt encloses |p(x)|, or the least of its sides if x lies in a band along an axis from the first on.
func (q *question) magnitudeAt(p *bound.Program, x []float64, first, bandsLeft int) (interval.Interval, eval.Definedness) {
	if q.bands != nil && q.bands.MayHold(p, x) {
		point := bound.NewCell(p, eval.PointBox(x))
		for axis := first; axis < len(x); axis++ {
			before, after, on := q.bands.Sides(p, &point, axis)
			switch {
			case before == nil:
				continue
			case bandsLeft == 0:
				return q.anything(), eval.Doubtful
			}
			least, worst := interval.Interval{Lo: math.MaxFloat64, Hi: math.Inf(1)}, eval.Defined
			for _, side := range [...]*bound.Program{before, after, on} {
				if side == nil {
					continue
				}
				magnitude, defined := q.magnitudeAt(side, x, axis+1, bandsLeft-1)
				least, worst = least.Min(magnitude), max(worst, defined)
			}
			// A point's own value is no less a side than those.
			own, defined := p.Enclose(x...)
			if defined == eval.Defined {
				least = least.Min(own.Abs())
			}
			return least, min(worst, eval.Doubtful)
		}
	}
	value, defined := p.Enclose(x...)
	return value.Abs(), defined
}
