package construct

import (
	"context"
	"errors"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/elementary"
	"approx/eval/fast"
	"approx/eval/simd"
	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/leastsquares"
)

const (
	// fitRounding is the share of the target's size under which a fitted term is only rounding.
	fitRounding = 0x1p-49
	// fitTolerance covers gonum's factorisations, whose last bits depend on the processor.
	fitTolerance = 1e-9
)

// samples are the points that a fit is asked to match.
type samples struct {
	inputs  [][]float64 // a column for each axis
	outputs []float64
	weights []float64 // nil where they are equal
}

// fitSamples returns the rows of data, or else the target on a quadrature rule
// for μ that suits these features, or else the polynomials of this degree.
func (r *Request) fitSamples(ctx context.Context, unknowns, degree int, features []*eval.Program) (s samples, err error) {
	if r.Data != nil {
		return r.weighted(samples{inputs: r.Data.Inputs, outputs: r.Data.Outputs})
	}
	if r.Dim() == 1 {
		// On these panels the Gauss rule integrates products of two polynomials to rounding.
		edges := chebyshev.NewAxis(r.fitBox()[0]).Points(chebyshev.Extrema, max(leastPanels, 2*degree/3))
		s.inputs, s.weights, err = panelRule(ctx, r.Measure, edges, append(r.fittedFunctions(), features...))
		if err != nil {
			return s, err
		}
	} else {
		s.inputs, s.weights = r.productRule(unknowns, degree)
	}
	s.outputs, err = r.targetAt(s.inputs...)
	if err != nil {
		return s, err
	}
	return r.weighted(s)
}

// productRule returns as fine a rule in several variables as a quick solve allows.
func (r *Request) productRule(unknowns, degree int) (columns [][]float64, weights []float64) {
	budget := max(12*unknowns, min(1<<17, int(2e8)/(unknowns*unknowns)))
	breaks, pieces := make([][]float64, r.Dim()), 1.0
	for axis := range breaks {
		breaks[axis] = r.breaksAcross(axis)
		pieces *= float64(len(breaks[axis]) + 1)
	}
	nodes := int(elementary.Pow(float64(budget)/pieces, 1/float64(r.Dim())))
	panels := nodes / (degree + 12)
	if panels >= 8 {
		// With points to spare, cut the axes into panels. Their numbers differ, so that a diagonal
		// kink does not meet every panel in the same way and its errors average out.
		for axis, side := range r.fitBox() {
			edges := chebyshev.NewAxis(side).Points(chebyshev.Extrema, panels-axis)
			breaks[axis] = slices.Compact(slices.Sorted(slices.Values(append(breaks[axis], edges[1:len(edges)-1]...))))
		}
		nodes = degree + 12
	}
	return r.Measure.Quadrature(max(degree+1, min(max(nodes, 2), degree+64)), budget, breaks)
}

// breaksAcross returns where the target has a kink or jump at right angles to an
// axis: the breaks that two unrelated lines along the axis have in common.
func (r *Request) breaksAcross(axis int) []float64 {
	along := func(share float64) []float64 {
		b := eval.NewBuilder(1)
		x := make([]eval.Ref, r.Dim())
		for j, side := range r.Domain {
			x[j] = b.Const(math.FMA(share, length(side), side.Lo))
		}
		x[axis] = b.Var(0)
		breaks, _ := fast.Of(b.Program(b.Inline(r.Target, x))).Breaks(r.Domain[axis].Lo, r.Domain[axis].Hi, 16)
		return breaks
	}
	other := along(1 / math.Phi)
	return slices.DeleteFunc(along(1/math.E), func(at float64) bool { return !slices.Contains(other, at) })
}

// A basis is a list of functions to combine.
type basis struct {
	count int
	// values writes a column for each function at the points, which come as a column for each axis.
	values func(columns, points [][]float64) error
	// unrelated says that the functions may be of very different sizes.
	unrelated bool
	// cutoff is as in a leastsquares.Problem.
	cutoff float64
}

// fit returns the weights of the combination that is nearest to the samples in
// the mean square, with those that are only rounding as 0.
func (r *Request) fit(ctx context.Context, b basis, s samples) ([]float64, error) {
	sizes := make([]float64, b.count)
	solution, err := leastsquares.Problem{
		Rows: len(s.outputs), Unknowns: b.count, Rescale: b.unrelated, Cutoff: b.cutoff,
		Fill: func(first int, columns [][]float64) error {
			end := first + len(columns[0])
			err := b.values(columns[:b.count], rowsOf(s.inputs, first, end))
			if err != nil {
				return err
			}
			for j := range sizes {
				sizes[j] = max(sizes[j], floating.Largest(columns[j]))
			}
			copy(columns[b.count], s.outputs[first:end])
			if s.weights != nil {
				weighRows(columns, s.weights[first:end])
			}
			r.report(float64(first) / float64(len(s.outputs)))
			return nil
		},
	}.Solve(ctx)
	weights, err := r.solved(solution, err)
	if err != nil {
		return nil, err
	}
	r.noteFit(solution, sizes, s)
	return s.withoutRounding(weights, sizes), nil
}

// withoutRounding sets to 0 the weights that are only rounding, given the largest value of each function.
func (s samples) withoutRounding(weights, sizes []float64) []float64 {
	negligible := fitRounding * floating.Largest(s.outputs)
	for j, size := range sizes {
		if math.Abs(weights[j])*size <= negligible {
			weights[j] = 0
		}
	}
	return weights
}

// solved returns a solver's weights, and notes how far another processor's may differ.
func (r *Request) solved(s leastsquares.Solution, err error) ([]float64, error) {
	if errors.Is(err, leastsquares.ErrRange) {
		return nil, r.Options.Errorf("", "%v: rescale the target or the domain", err)
	}
	r.tolerance = 0x1p-50 * s.Condition
	return s.X, err
}

func rowsOf(columns [][]float64, first, end int) [][]float64 {
	part := make([][]float64, len(columns))
	for j, column := range columns {
		part[j] = column[first:end]
	}
	return part
}

// weighRows scales each row so that its square counts with this weight.
func weighRows(columns [][]float64, weights []float64) {
	roots := make([]float64, len(weights))
	simd.Sqrt(roots, weights)
	for _, column := range columns {
		simd.Mul(column, column, roots)
	}
}
