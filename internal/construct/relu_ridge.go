package construct

import (
	"context"
	"math"
	"slices"

	"approx/eval/elementary"
	"approx/eval/interval"
	"approx/internal/chebyshev"
	"approx/internal/doubled"
	"approx/internal/floating"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "relu-ridge",
			Help: "a 2-layer ReLU network in any number of variables, from a cosine series",
			Options: []spec.Option{
				sizeOption("terms", "the length of the cosine series on each axis"),
				{Name: "cells", Help: "the nodes of each ridge; four times terms if left out", Type: spec.Count},
				seriesOption(),
			},
		},
		Theorem: `A ridge is a function that varies along one direction only, such as a·cos(w·x + b). The
target's cosine series is a sum of such ridges, and one layer of ReLUs can follow each. So one hidden
layer is enough in any dimension. Let K be the number of cells for each ridge, and ℓ the length of the
range of w·x. Each ridge adds at most |a|·ℓ²/(8K²) to the error of the series.`,
		Example: `# The target is half the sum of two ridges, cos(pi*(x + y)) and cos(pi*(x - y)).
target: cos(pi*x)*cos(pi*y)
domain: {x: [0, 1], y: [0, 1]}
epsilon: 0.05
architecture: {kind: relu-ridge, terms: 8, cells: 32}
expect:
  - hidden_layers == 1
  - nodes == 64
`,
		Tolerance: 1e-9,
		Check:     needTarget,
		Size:      "terms",
		Least:     1,
		Most:      1024,
		SupBound:  ridgeBound,
		// The bound is loose and the nodes grow as terms^(d+1), so it is better to search.
		SizeFor: func(*Request, float64) (int, bool) { return 0, false },
		Predict: predictRidges,
		Build:   buildRidges,
	})
}

// negligibleRidge is the share of the target's size under which a term gets no nodes. It is far
// above the transform's rounding, so that every processor counts the same nodes.
const negligibleRidge = 1e-11

// cosineTerm is amplitude·Π cos(π·k[j]·u[j]), where u[j] runs from 0 to 1 along axis j.
type cosineTerm struct {
	k         []int
	amplitude float64
}

// ridges lists the frequencies of the ridges cos(π·k·u) whose mean is the term's
// product: every choice of signs for the non-zero k[j] but the first.
func (t cosineTerm) ridges() [][]int {
	all := [][]int{t.k}
	first := slices.IndexFunc(t.k, func(k int) bool { return k != 0 })
	for j := first + 1; j < len(t.k); j++ {
		if t.k[j] == 0 {
			continue
		}
		for _, k := range all {
			flipped := slices.Clone(k)
			flipped[j] = -k[j]
			all = append(all, flipped)
		}
	}
	return all
}

func countRidges(series []cosineTerm) (count int) {
	for _, term := range series {
		count += len(term.ridges())
	}
	return count
}

// ridgeGrid is the grid on which the target is sampled for a series of that many terms.
func (r *Request) ridgeGrid(terms int) grid {
	return slices.Repeat(grid{max(2*terms, 1<<(16/r.Dim()))}, r.Dim())
}

// cosineSeries returns the constant and the other non-zero terms of the target's series.
func (r *Request) cosineSeries(ctx context.Context, terms int) (constant float64, series []cosineTerm, err error) {
	g := r.ridgeGrid(terms)
	err = r.check(plainNetwork(0, g.count(1)*float64(r.Dim())))
	if err != nil {
		return 0, nil, err
	}
	knots, err := r.knots(g)
	if err != nil {
		return 0, nil, err
	}
	values, err := r.targetOnGrid(knots)
	if err != nil {
		return 0, nil, err
	}
	// A cosine series in u is a Chebyshev series in cos(πu), which falls as u rises.
	slices.Reverse(values)
	negligible := negligibleRidge * floating.Largest(values)
	tensor, err := chebyshev.InterpolateTensor(ctx, values, slices.Repeat([]chebyshev.Axis{chebyshev.Unit()}, r.Dim()), g[0], chebyshev.Extrema)
	if err != nil {
		return 0, nil, err
	}
	for k, amplitude := range tensor.Terms() {
		highest := slices.Max(k)
		switch {
		case highest == 0:
			constant = amplitude
		case highest < terms && !(math.Abs(amplitude) <= negligible):
			series = append(series, cosineTerm{slices.Clone(k), amplitude * r.ridgeDamping(k, terms, g[0])})
		}
	}
	return constant, series, nil
}

// ridgeDamping is Favard's factor, times the one that turns a coefficient of the
// samples into the exact one of their multilinear interpolant, as the bound needs.
func (r *Request) ridgeDamping(frequencies []int, terms, cells int) float64 {
	factor := 1.0
	for _, k := range frequencies {
		z := math.Pi * float64(k) / float64(2*cells)
		if k != 0 && r.damped() {
			sinc := elementary.Sin(z) / z
			factor *= favardFactor(k, terms) * sinc * sinc
		}
	}
	return factor
}

func (r *Request) ridgeCells(terms int) (int, error) {
	if r.Options.Has("cells") {
		return r.Options.Count("cells", 1)
	}
	return 4 * terms, nil
}

// ridgeBound adds the errors of sampling the target, of cutting its series short
// on one axis after another, and of the ridges' interpolants.
func ridgeBound(r *Request, terms int) float64 {
	// Favard's factors are a concave sequence, so a combination of Fejér's, which have norm 1.
	const favardNorm = math.Pi*math.Pi/2 - 1
	cells, err := r.ridgeCells(terms)
	if err != nil || !r.damped() {
		return math.Inf(1)
	}
	_, series, err := r.cosineSeries(context.Background(), terms)
	if err != nil {
		return math.Inf(1)
	}
	bound := 0.0
	for axis := range r.Dim() {
		bound = math.FMA(bound, favardNorm, r.favardBound(axis, terms))
	}
	for _, term := range series {
		cell := phases(term.k).Width() / float64(cells)
		bound += math.Abs(term.amplitude) * cell * cell / 8
	}
	return math.FMA(r.Constants.Lipschitz(), r.widest(r.ridgeGrid(terms)), bound)
}

// phases is the range of π·k·u over the unit cube.
func phases(frequencies []int) interval.Interval {
	var lo, hi int
	for _, k := range frequencies {
		lo, hi = lo+min(k, 0), hi+max(k, 0)
	}
	return interval.Interval{Lo: math.Pi * float64(lo), Hi: math.Pi * float64(hi)}
}

// predictRidges counts every possible ridge while that is cheap, and else only those that the target needs.
func predictRidges(r *Request, terms int) (Cost, error) {
	const cheapUnits = 1e4
	cells, err := r.ridgeCells(terms)
	if err != nil {
		return Cost{}, err
	}
	samples := r.ridgeGrid(terms).count(1) * float64(r.Dim())
	err = r.check(plainNetwork(0, samples))
	if err != nil {
		return Cost{}, err
	}
	units := slices.Repeat(grid{2 * terms}, r.Dim()).count(1) / 2 * float64(cells)
	if units > cheapUnits {
		_, series, _ := r.cosineSeries(context.Background(), terms) // Build reports a mistake
		units = float64(countRidges(series)) * float64(cells)
	}
	cost := r.ridgeCost(units, units*float64(r.Dim()+2))
	cost.Numbers = samples
	return cost, nil
}

func buildRidges(ctx context.Context, r *Request, terms int) (model.Model, error) {
	cells, err := r.ridgeCells(terms)
	if err != nil {
		return nil, err
	}
	constant, series, err := r.cosineSeries(ctx, terms)
	if err != nil {
		return nil, err
	}
	n := model.NewNetwork(r.Dim())
	units := countRidges(series) * cells
	n.Grow(units+1, units*(r.Dim()+1))
	n.AddLayer(model.ReLU)
	output := make([]model.Term, 0, units)
	bias := doubled.Of(constant)
	for _, term := range series {
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
		ridges := term.ridges()
		for _, k := range ridges {
			direction, knots, values := r.sampleRidge(k, term.amplitude/float64(len(ridges)), cells)
			output = addRidge(n, output, direction, knots, slopeChanges(knots, values))
			bias = bias.Plus(values[0])
		}
	}
	n.AddOutput(bias.Hi, output...)
	return r.compiled(ctx, n)
}

// sampleRidge returns amplitude·cos(π·k·u) at even knots of direction·x.
func (r *Request) sampleRidge(k []int, amplitude float64, cells int) (direction []model.Term, knots, values []float64) {
	corner := 0.0 // direction·x where u = 0
	for j, side := range r.Domain {
		weight := math.Pi * float64(k[j]) / length(side)
		direction = append(direction, model.Term{Unit: model.Unit(j), Weight: weight})
		corner = math.FMA(weight, side.Lo, corner)
	}
	knots = evenKnots(phases(k), cells)
	values = make([]float64, len(knots))
	for i, phase := range knots {
		knots[i], values[i] = corner+phase, amplitude*elementary.Cos(phase)
	}
	return direction, knots, values
}
