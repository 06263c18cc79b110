package construct

import (
	"context"
	"slices"

	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/show"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "lagrange",
			Help: "the polynomial through given points, or through the rows of data",
			Options: []spec.Option{
				sizeOption("degree", "one less than the number of points"),
				{Name: "points", Help: "where to interpolate; left out, the rows of data if there are some",
					Type: spec.List, Choices: []string{"equispaced"}, Default: "equispaced"},
			},
		},
		Theorem: `Exactly one polynomial of degree at most n meets the target at n+1 distinct points x_0, …,
x_n. Its error at x is D·(x − x_0)···(x − x_n)/(n+1)!, where D is the target's derivative of order n+1
at some point. With evenly spaced points the error can grow without end as n does, even for an analytic
target.`,
		Example: `# Runge's phenomenon: through 11 evenly spaced points the polynomial swings
# far from the target near the ends, and more points make it worse.
target: 1/(1 + 25*x^2)
domain: [-1, 1]
architecture: {kind: lagrange, degree: 10}
expect: near(error, 1.9157)
`,
		Tolerance: transformTolerance,
		Check:     checkLagrange,
		Size:      "degree",
		Most:      128, // rounding in the values has long taken over at evenly spaced points
		Implied: func(r *Request) (int, bool) {
			points, _ := r.givenPoints() // Check has reported the error
			return len(points) - 1, points != nil
		},
		Predict: polynomialUpTo(limits.LagrangeDegree, "chebyshev or least-squares"),
		Build:   buildLagrange,
	})
}

func (r *Request) interpolatesRows() bool { return r.Data != nil && !r.Options.Has("points") }

// givenPoints returns the points that a list or the data fix, or nil.
func (r *Request) givenPoints() ([]float64, error) {
	switch {
	case r.interpolatesRows():
		return r.Data.Inputs[0], nil
	case r.Options.Choice("points") == "":
		points, err := r.Options.Numbers("points")
		if err == nil && len(points) == 0 {
			err = r.Options.Errorf("points", "points lists no point: give at least one, or leave it out for evenly spaced ones")
		}
		return points, err
	}
	return nil, nil
}

func checkLagrange(r *Request) error {
	if r.Dim() != 1 {
		return r.Options.Errorf("", "lagrange works in one variable, and the domain has %d: use chebyshev or least-squares", r.Dim())
	}
	if r.interpolatesRows() || r.Target != nil {
		return checkLagrangePoints(r)
	}
	return r.Options.Errorf("points", "points needs a target to take values from: leave it out to interpolate the rows of data")
}

func checkLagrangePoints(r *Request) error {
	points, err := r.givenPoints()
	if points == nil || err != nil || !r.Options.Has("degree") {
		return err
	}
	if r.Options.Choice("degree") != smallest {
		degree, err := r.Options.Count("degree", 0)
		if err != nil || degree == len(points)-1 {
			return err
		}
	}
	return r.Options.Errorf("degree", "the polynomial through %s has degree %d: leave degree out, or use least-squares for another",
		spec.Plural(len(points), "point"), len(points)-1)
}

func buildLagrange(ctx context.Context, r *Request, degree int) (model.Model, error) {
	x, values, err := r.lagrangeSamples(degree)
	if err != nil {
		return nil, err
	}
	axis, t := chebyshev.NewAxis(r.Domain[0]), make([]float64, len(x))
	for i := range x {
		t[i] = axis.T(x[i])
		if slices.Contains(t[:i], t[i]) {
			return nil, r.Options.Errorf("points", "lagrange needs distinct points, and %s is repeated: remove one, or use least-squares",
				show.Point(r.Variables, x[i:i+1]))
		}
	}
	interpolation, err := chebyshev.NewBarycentric(ctx, t)
	if err != nil {
		return nil, err
	}
	c, err := interpolation.Series(ctx, values)
	if err != nil {
		return nil, err
	}
	if !floating.AllFinite(c) {
		return nil, r.Options.Errorf("degree", "between these %d points the polynomial grows beyond the range of float64: "+
			"use chebyshev, or least-squares of a lower degree", len(x))
	}
	return r.series(degree, chebyshev.Chop(c, floating.Largest(values)))
}

func (r *Request) lagrangeSamples(degree int) (x, values []float64, err error) {
	x, err = r.givenPoints()
	if err != nil {
		return nil, nil, err
	}
	if r.interpolatesRows() {
		return x, r.Data.Outputs, nil
	}
	if x == nil {
		x = evenPoints(r.Domain[0], degree+1)
	}
	values, err = r.targetAt(x)
	return x, values, err
}
