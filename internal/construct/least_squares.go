package construct

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/formula"
	"approx/eval/simd"
	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/leastsquares"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/show"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "least-squares",
			Help: "the best polynomial or sum of features, in L2 or for the rows of data",
			Options: []spec.Option{
				sizeOption("degree", "the total degree"),
				{Name: "features", Help: "functions to combine in place of polynomials; no constant is added",
					Type: spec.List | spec.Record, Options: []spec.Option{
						{Name: "count", Help: "how many features", Type: spec.Count, Required: true},
						{Name: "formula", Help: "feature i, for i from 1", Type: spec.Formula, Required: true},
					}},
			},
		},
		Theorem: `A feature is a fixed function, such as x². The fit is the weighted sum of the features that
has the least L2 error under the spec's measure. Its error is orthogonal to each feature. Where several
fits are equally good, verify takes the one whose weights have the least sum of squares.`,
		Example: `# What a cubic leaves of x^4 is a multiple of the fourth Legendre polynomial.
target: x^4
domain: [-1, 1]
norm: L2
architecture: {kind: least-squares, degree: 3}
expect: near(error, 8/105)
`,
		Tolerance: fitTolerance,
		Check: func(r *Request) error {
			_, err := r.featureCount()
			return err
		},
		Size: "degree",
		Implied: func(r *Request) (int, bool) {
			count, _ := r.featureCount() // Check has reported the error
			return count, count > 0
		},
		Predict: predictLeastSquares,
		Build: func(ctx context.Context, r *Request, size int) (model.Model, error) {
			if r.Options.Has("features") {
				return r.fitFeatures(ctx, size)
			}
			return r.fitPolynomial(ctx, size)
		},
	})
}

func predictLeastSquares(r *Request, size int) (Cost, error) {
	if !r.Options.Has("features") {
		terms := math.Round(combin.GeneralizedBinomial(float64(size+r.Dim()), float64(r.Dim())))
		return r.withRows(Cost{Degree: size, Unknowns: terms, Advice: "lower the degree, or use chebyshev"}), nil
	}
	cost := Cost{Unknowns: float64(size), Option: "features", Advice: "use fewer features, or shorter ones"}
	if r.featuresAreIndexed() && size <= limits.Unknowns {
		family := r.Options.Record("features").Unbudgeted()
		cost.Operations = limits.TotalAtLeast(size, func(i int) int64 {
			feature, err := family.With("i", float64(i+1)).Program("formula")
			if err != nil {
				return 0 // Build reports it
			}
			return int64(feature.Len())
		})
	}
	return r.withRows(cost), nil
}

// withRows adds the number of points to the cost of a fit, where they could take it past the limit.
func (r *Request) withRows(cost Cost) Cost {
	const fewUnknowns = 100 // past the limit only with over 1e7 points, more than any rule has
	if r.Data == nil && (cost.Unknowns <= fewUnknowns || cost.Unknowns > limits.Unknowns) {
		return cost
	}
	s, _ := r.fitSamples(context.Background(), int(cost.Unknowns), cost.Degree, nil) // Build reports a mistake
	cost.Rows = float64(len(s.outputs))
	return cost
}

// fitPolynomial returns the best polynomial of this total degree.
func (r *Request) fitPolynomial(ctx context.Context, degree int) (model.Model, error) {
	terms := degreesUpTo(degree, r.Dim())
	s, err := r.fitSamples(ctx, len(terms), degree, nil)
	if err != nil {
		return nil, err
	}
	box := r.fitBox()
	weights, err := r.fitChebyshev(ctx, box, degree, terms, s)
	if err != nil {
		return nil, err
	}
	return model.NewPolynomial(box, degree, func(yield func([]int, float64) bool) {
		for j, degrees := range terms {
			if !yield(degrees, weights[j]) {
				return
			}
		}
	}), nil
}

// fitChebyshev is fit for a chebyshevBasis, with a quick way for samples on a grid in several variables.
func (r *Request) fitChebyshev(ctx context.Context, box eval.Box, degree int, terms [][]int, s samples) ([]float64, error) {
	if len(box) > 1 && len(s.outputs) > 0 {
		solution, ok := fitOnGrid(box, terms, s)
		if ok {
			weights, err := r.solved(solution, ctx.Err())
			return s.withoutRounding(weights, slices.Repeat([]float64{1}, len(terms))), err
		}
	}
	return r.fit(ctx, chebyshevBasis(box, degree, terms), s)
}

func fitOnGrid(box eval.Box, terms [][]int, s samples) (leastsquares.Solution, bool) {
	points, ok := leastsquares.AsGrid(s.inputs, s.weights)
	if !ok {
		return leastsquares.Solution{}, false
	}
	return points.Fit(s.outputs, terms, func(out []float64, axis int, x float64) {
		chebyshev.Basis(out, chebyshev.NewAxis(box[axis]).T(x))
	})
}

// degreesUpTo lists every way to give dim axes degrees that add up to at most total.
func degreesUpTo(total, dim int) [][]int {
	if dim == 0 {
		return [][]int{nil}
	}
	var all [][]int
	for k := range total + 1 {
		for _, rest := range degreesUpTo(total-k, dim-1) {
			all = append(all, append(rest, k))
		}
	}
	return all
}

// chebyshevBasis holds, for each list of degrees in terms, the product of those Chebyshev polynomials.
func chebyshevBasis(domain eval.Box, degree int, terms [][]int) basis {
	return basis{count: len(terms), values: func(columns, points [][]float64) error {
		for _, column := range columns {
			simd.Fill(column, 1)
		}
		polynomials := make([]float64, degree+1)
		for j, side := range domain {
			axis := chebyshev.NewAxis(side)
			for i, x := range points[j] {
				chebyshev.Basis(polynomials, axis.T(x))
				for k, degrees := range terms {
					columns[k][i] *= polynomials[degrees[j]]
				}
			}
		}
		return nil
	}}
}

func (r *Request) featuresAreIndexed() bool { return r.Options.Value("features").IsMap() }

// featureCount returns how many features are given: 0 for a fit by polynomials.
func (r *Request) featureCount() (int, error) {
	switch {
	case !r.Options.Has("features"):
		return 0, nil
	case r.Options.Has("degree"):
		return 0, r.Options.Errorf("degree", "least-squares takes degree or features, not both")
	case r.featuresAreIndexed():
		return r.Options.Record("features").Count("count", 1)
	}
	formulas, err := r.Options.Formulas("features")
	if err == nil && len(formulas) == 0 {
		err = r.Options.Errorf("features", "features lists no formula: give at least one, or a degree in its place")
	}
	return len(formulas), err
}

func (r *Request) features(ctx context.Context, count int) ([]model.Formula, error) {
	options, key := r.Options, "features"
	if r.featuresAreIndexed() {
		options, key = options.Record(key), "formula"
	}
	formulas, err := options.Formulas(key)
	if err != nil {
		return nil, err
	}
	features := make([]model.Formula, count)
	for i := range features {
		var f *formula.Formula
		scope := options.Scope()
		if r.featuresAreIndexed() {
			f, scope = formulas[0], scope.With("i", float64(i+1))
		} else {
			f = formulas[i]
		}
		features[i].Program, err = f.Program(scope)
		if err != nil {
			return nil, err
		}
		features[i].Source, err = f.Expanded(scope)
		if err != nil {
			return nil, err
		}
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
	}
	return features, nil
}

// fitFeatures returns the best combination of the given features.
func (r *Request) fitFeatures(ctx context.Context, count int) (model.Model, error) {
	features, err := r.features(ctx, count)
	if err != nil {
		return nil, err
	}
	programs := make([]*eval.Program, count)
	for i, f := range features {
		programs[i] = f.Program
	}
	s, err := r.fitSamples(ctx, count, 0, programs)
	if err != nil {
		return nil, err
	}
	cost := r.accepted.cost
	cost.Rows = float64(len(s.outputs)) // the features' kinks may have added some
	err = r.reserve(ctx, cost)
	if err != nil {
		return nil, err
	}
	weights, err := r.fit(ctx, r.featureBasis(programs), s)
	if err != nil {
		return nil, err
	}
	return &model.Combination{Features: features, Weights: weights}, nil
}

func (r *Request) featureBasis(features []*eval.Program) basis {
	return basis{count: len(features), unrelated: true, values: func(columns, points [][]float64) error {
		for j, f := range features {
			fast.Of(f).CheckedValues(columns[j], points...)
			i := floating.IndexNotFinite(columns[j])
			if i >= 0 {
				at := slices.Concat(rowsOf(points, i, i+1)...)
				return r.Options.Errorf("features", "feature %d is undefined or infinite at %s", j+1, show.Point(r.Variables, at))
			}
		}
		return nil
	}}
}
