package construct

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/gonum"

	"approx/eval/fast"
	"approx/internal/floating"
	"approx/internal/model"
	"approx/internal/show"
	"approx/spec"
)

// The conditions at the two ends of a spline.
const (
	notAKnot = "not-a-knot"
	natural  = "natural"
	clamped  = "clamped"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "spline",
			Help: "the cubic spline through the target at evenly spaced knots",
			Options: []spec.Option{
				sizeOption("cells", "the number of cubics"),
				{Name: "ends", Help: "not-a-knot has one cubic for the two cells at each end, natural has no curvature at the ends, and clamped has the target's slopes there",
					Choices: []string{notAKnot, natural, clamped}, Default: notAKnot},
			},
		},
		Theorem: "A cubic spline is a cubic on each cell, with two continuous derivatives at the knots. " +
			"Hall and Meyer: with clamped ends, the one through the target is within (5/384)·h⁴ times the largest fourth derivative. " +
			"Not-a-knot ends give the same order, and both reproduce a cubic. Natural ends give only h², " +
			"unless the target's second derivative is 0 there. Each coefficient is rounded, so the cubics meet only to within rounding.",
		Example: `# The fourth derivative of exp is at most e here, so Hall and Meyer's bound holds.
target: exp(x)
domain: [0, 1]
architecture: {kind: spline, cells: 8, ends: clamped}
expect: error <= 5/384*e/8^4
`,
		Tolerance: 1e-13,
		Check:     needOneVariable("chebyshev or relu-simplex"),
		Size:      "cells",
		Least:     1,
		Predict: func(_ *Request, cells int) (Cost, error) {
			return tablesOf(5 * float64(cells)), nil // with the knots
		},
		Build: buildSpline,
	})
}

func buildSpline(_ context.Context, r *Request, cells int) (model.Model, error) {
	knots := evenKnots(r.Domain[0], cells)
	if !rising(knots) {
		return nil, r.Options.Errorf("cells", "the domain is too narrow for float64 to tell %d cells apart: ask for fewer, or shift the domain towards 0", cells)
	}
	values, err := r.targetAt(knots)
	if err != nil {
		return nil, err
	}
	c := newChords(knots, values)
	first, last, err := r.splineEnds(c)
	if err != nil {
		return nil, err
	}
	slopes := c.splineSlopes(first, last)
	s := &model.Spline{Knots: knots, Powers: [4][]float64{values[:cells], slopes[:cells], make([]float64, cells), make([]float64, cells)}}
	for i, h := range c.widths {
		before, after := c.slopes[i]-slopes[i], slopes[i+1]-c.slopes[i]
		s.Powers[2][i] = (before + before - after) / h
		s.Powers[3][i] = (after - before) / h / h
	}
	if !floating.AllFinite(slices.Concat(s.Powers[1:]...)) {
		return nil, r.beyondFloats()
	}
	return s, nil
}

// chords are the straight lines between neighbouring knots.
type chords struct{ widths, slopes []float64 }

func newChords(knots, values []float64) chords {
	c := chords{make([]float64, len(knots)-1), make([]float64, len(knots)-1)}
	for i := range c.widths {
		c.widths[i] = knots[i+1] - knots[i]
		c.slopes[i] = (values[i+1] - values[i]) / c.widths[i]
	}
	return c
}

// An endCondition says that the slope at an end, plus neighbour times the slope at the knot beside it, is total.
type endCondition struct{ neighbour, total float64 }

func (r *Request) splineEnds(c chords) (first, last endCondition, err error) {
	n := len(c.slopes)
	ends := r.Options.Choice("ends")
	switch {
	case ends == clamped:
		first.total, err = r.slopeAtEnd(r.Domain[0].Lo, r.Domain[0].Hi)
		if err == nil {
			last.total, err = r.slopeAtEnd(r.Domain[0].Hi, r.Domain[0].Lo)
		}
		return first, last, err
	case ends == natural || n == 1:
		return endCondition{0.5, 1.5 * c.slopes[0]}, endCondition{0.5, 1.5 * c.slopes[n-1]}, nil
	case n == 2: // the parabola, whose chords have the mean of the slopes at their ends
		return endCondition{1, 2 * c.slopes[0]}, endCondition{1, 2 * c.slopes[1]}, nil
	}
	return c.oneCubic(0, 1), c.oneCubic(n-1, n-2), nil
}

// oneCubic is the condition that the cell at an end and the next have the same third derivative.
func (c chords) oneCubic(end, next int) endCondition {
	ratio := c.widths[end] / c.widths[next]
	total := math.FMA(math.FMA(3, ratio, 2), c.slopes[end], float64(ratio*ratio*c.slopes[next]))
	return endCondition{1 + ratio, total / (1 + ratio)}
}

// slopeAtEnd returns the target's slope at one end of the domain, as seen from the other.
func (r *Request) slopeAtEnd(end, other float64) (float64, error) {
	gradient, ok := r.Target.Gradient()
	if !ok {
		return 0, r.Options.Errorf("ends", "the target is too long to differentiate: use ends: %s", notAKnot)
	}
	slope := fast.Of(gradient[0]).Accurate(end)
	// A kink or a guard may lie on the end itself, and the side within the domain is the one that counts.
	if r.Target.HasSwitch() {
		step := max(0x1p-60*math.Abs(other-end), 0x1p-50*math.Abs(end))
		near := fast.Of(gradient[0]).Accurate(end + math.Copysign(step, other-end))
		further := fast.Of(gradient[0]).Accurate(end + math.Copysign(4*step, other-end))
		drift := math.Abs(further - near)
		if !(math.Abs(near-slope) <= 2*drift) {
			slope = near
			if drift > 0x1p-20*max(math.Abs(near), r.Constants.Sup()/math.Abs(other-end)) {
				slope = math.NaN()
			}
		}
	}
	if !floating.Finite(slope) {
		return 0, r.Options.Errorf("ends", "the target has no finite slope at %s to clamp the spline to: use ends: %s or %s",
			show.Point(r.Variables, []float64{end}), notAKnot, natural)
	}
	return slope, nil
}

// splineSlopes returns the slopes at the knots that make the second derivative continuous.
func (c chords) splineSlopes(first, last endCondition) []float64 {
	n := len(c.widths)
	below, above, totals := make([]float64, n), make([]float64, n), make([]float64, n+1)
	diagonal := slices.Repeat([]float64{2}, n+1)
	for i := 1; i < n; i++ {
		above[i] = c.widths[i-1] / (c.widths[i-1] + c.widths[i])
		below[i-1] = 1 - above[i]
		totals[i] = 3 * math.FMA(above[i], c.slopes[i]-c.slopes[i-1], c.slopes[i-1])
	}
	diagonal[0], above[0], totals[0] = 1, first.neighbour, first.total
	diagonal[n], below[n-1], totals[n] = 1, last.neighbour, last.total
	gonum.Implementation{}.Dgtsv(n+1, 1, below, diagonal, above, totals, 1) // no choice of ends makes it singular
	return totals
}
