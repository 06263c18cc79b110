package construct

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"approx/eval"
	"approx/eval/elementary"
	"approx/eval/fast"
	"approx/internal/floating"
	"approx/internal/leastsquares"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "kernel",
			Help: "kernel regression on a grid of centres, or on the rows of data",
			Options: []spec.Option{
				cellsOption("centers", "evenly spaced centres, ends included,"),
				{Name: "kernel", Help: "exp(−|x − c|²/2σ²), or (1 + x·c)^degree", Choices: []string{"gaussian", "polynomial"}, Default: "gaussian"},
				{Name: "sigma", Help: "the Gaussian's width; if left out, the domain's longest side over √(centres per axis)", Type: spec.Number},
				{Name: "degree", Help: "the polynomial kernel's power", Type: spec.Count, Default: "3"},
				{Name: "ridge", Help: "added to the kernel matrix's diagonal; 0 interpolates", Type: spec.Number, Default: "1e-10"},
			},
		},
		Theorem: `A kernel K(x, c) is a function of x for each centre c, such as a bell around c. The fit f is
a weighted sum of those functions. It minimises the squared errors on the rows plus ridge·‖f‖², where
‖f‖ is the kernel's own norm. By the representer theorem, no other centres do better than the rows' own
inputs. The weights α then solve (M + ridge·I)α = y, where M holds K at each pair of inputs and y the
outputs. If you give both data and centers, the fit uses those centres.

Sums of Gaussian kernels come as close as you like to any continuous target. Sums of polynomial kernels
give the polynomials of that degree.`,
		Example: `# Twelve Gaussians pass through the target at their centres.
target: sin(2*pi*x)
domain: [0, 1]
epsilon: 1e-3
architecture: {kind: kernel, centers: 12, sigma: 0.25}
`,
		Tolerance: fitTolerance,
		Size:      "centers",
		Least:     1,
		Most:      limits.Unknowns,
		Implied: func(r *Request) (int, bool) {
			if r.centresAreRows() {
				return r.Data.Len(), true
			}
			return listedSize("centers")(r)
		},
		Predict: predictKernel,
		Build:   buildKernel,
	})
}

func (r *Request) centresAreRows() bool { return r.Data != nil && !r.Options.Has("centers") }

func predictKernel(r *Request, size int) (Cost, error) {
	cost := Cost{Unknowns: float64(size), Advice: "give centers, to fit the rows with fewer"}
	if !r.centresAreRows() {
		g, err := r.gridOf("centers", size)
		if err != nil {
			return Cost{}, err
		}
		cost = Cost{Unknowns: g.count(0), Advice: "use fewer centers, or chebyshev"}
		if r.Data != nil {
			cost.Rows = float64(r.Data.Len())
		}
	}
	cost.SmoothUnits = cost.Unknowns * float64(r.Dim())
	kernel, err := r.kernel(1)
	polynomial, ok := kernel.(model.PolynomialKernel)
	if ok && polynomial.Degree > r.Limits.Degree {
		cost = Cost{Degree: polynomial.Degree, Option: "degree", Advice: "ask for a lower one"}
	}
	return cost, err
}

func buildKernel(ctx context.Context, r *Request, size int) (model.Model, error) {
	ridge, err := r.Options.Number("ridge")
	if err != nil {
		return nil, err
	}
	if ridge < 0 {
		return nil, r.Options.Errorf("ridge", "ridge cannot be negative")
	}
	at, err := r.kernelCentres(size)
	if err != nil {
		return nil, err
	}
	sum := &model.KernelSum{}
	for i := range at.outputs {
		sum.Centres = append(sum.Centres, pointOf(at.inputs, i))
	}
	sum.Kernel, err = r.kernel(len(sum.Centres))
	if err != nil {
		return nil, err
	}
	gram := make([]float64, len(sum.Centres)*len(sum.Centres))
	sections := kernelSections(sum)
	sections(slices.Collect(slices.Chunk(gram, len(sum.Centres))), at.inputs)
	if !floating.AllFinite(gram) {
		return nil, r.Options.Errorf("", "the kernel's values are beyond the range of float64: rescale the domain, or use least-squares")
	}
	if r.Data != nil && !r.centresAreRows() {
		sum.Weights, err = r.regressOnCentres(ctx, sections, gram, ridge)
	} else {
		sum.Weights, err = r.solved(leastsquares.SolveSymmetric(ctx, gram, ridge, at.outputs))
	}
	if err != nil {
		return nil, err
	}
	negligible := roundingOf(sum.Weights) / 16
	for i, weight := range sum.Weights {
		if math.Abs(weight) <= negligible {
			sum.Weights[i] = 0
		}
	}
	return sum, nil
}

// kernelCentres returns the centres, with the target's values if there are no rows to fit.
func (r *Request) kernelCentres(size int) (at samples, err error) {
	if r.centresAreRows() {
		return samples{inputs: r.Data.Inputs, outputs: r.Data.Outputs}, nil
	}
	g, err := r.gridOf("centers", size)
	if err != nil {
		return at, err
	}
	axes := make([][]float64, len(g))
	for j, count := range g {
		axes[j] = evenPoints(r.fitBox()[j], count)
	}
	at.inputs = r.pointsWhere(gridColumns(axes))
	if r.Data != nil {
		at.outputs = make([]float64, len(at.inputs[0]))
		return at, nil
	}
	at.outputs, err = r.targetAt(at.inputs...)
	return at, err
}

// kernel returns the kernel that the options describe, for that many centres.
func (r *Request) kernel(centres int) (model.Kernel, error) {
	if r.Options.Choice("kernel") == "polynomial" {
		if r.Options.Has("sigma") {
			return nil, r.Options.Errorf("sigma", "the polynomial kernel has no sigma: remove it, or use kernel: gaussian")
		}
		degree, err := r.Options.Count("degree", 0)
		if err != nil {
			return nil, err
		}
		return model.PolynomialKernel{Degree: degree}, nil
	}
	if r.Options.Has("degree") {
		return nil, r.Options.Errorf("degree", "the Gaussian kernel has no degree: remove it, or add kernel: polynomial")
	}
	// Narrowing more slowly than the centres' spacing lets the error tend to 0.
	sigma := cmp.Or(r.widest(slices.Repeat(grid{1}, r.Dim())), 1) / elementary.Pow(float64(centres), 0.5/float64(r.Dim()))
	if r.Options.Has("sigma") {
		var err error
		sigma, err = r.Options.Positive("sigma")
		if err != nil {
			return nil, err
		}
	}
	return model.GaussianKernel{Sharpness: 0.5 / sigma / sigma}, nil
}

// kernelSections returns the function that writes, for each centre, a column of the kernel's values at some points.
func kernelSections(sum *model.KernelSum) func(columns, points [][]float64) {
	programs := make([]*eval.Program, len(sum.Centres))
	for i := range programs {
		programs[i] = sum.Section(i)
	}
	return func(columns, points [][]float64) {
		for i, p := range programs {
			fast.Of(p).Values(columns[i], points...)
		}
	}
}

// regressOnCentres minimises the squared misfit on the rows of data plus
// ridge·αᵀ·gram·α.
func (r *Request) regressOnCentres(ctx context.Context, sections func(columns, points [][]float64), gram []float64, ridge float64) ([]float64, error) {
	rows, err := r.weighted(samples{inputs: r.Data.Inputs, outputs: r.Data.Outputs})
	if err != nil {
		return nil, err
	}
	root, err := leastsquares.Root(ctx, gram)
	if err != nil {
		return nil, err
	}
	for _, column := range root {
		floats.Scale(math.Sqrt(ridge), column)
	}
	return r.solved(leastsquares.Problem{
		Rows: r.Data.Len(), Unknowns: len(root), Penalty: root,
		Fill: func(first int, columns [][]float64) error {
			sections(columns, rowsOf(r.Data.Inputs, first, first+len(columns[0])))
			copy(columns[len(root)], r.Data.Outputs[first:])
			if rows.weights != nil {
				weighRows(columns, rows.weights[first:first+len(columns[0])])
			}
			return nil
		},
	}.Solve(ctx))
}
