package construct

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/simd"
	"approx/internal/floating"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "random-features",
			Help: "a 2-layer network whose first layer is random, and whose last is fitted in L2 or to the rows of data",
			Options: []spec.Option{
				sizeOption("units", "the number of hidden units"),
				{Name: "activation", Help: "the activation of the hidden units", Choices: model.ActivationNames()[1:], Default: "cos"},
				{Name: "scale", Help: "the standard deviation of the first weights, which are normal", Type: spec.Number, Default: "1"},
				{Name: "seed", Help: "picks the first layer's random weights and biases", Type: spec.Count, Default: "1"},
			},
		},
		Theorem: `The hidden units are drawn at random, and only the last layer is fitted. Rahimi and Recht
showed that if the target is an average of such units with bounded weights, the L2 error very probably
falls like 1/√units, in any dimension. That is not certain, so this kind has no bound.

For cos and sin the biases are uniform on [0, 2π). For other activations they are normal, and placed so
that most units bend inside the domain. With the same seed, a larger network has all the units of a
smaller one. The fit drops units that add almost nothing to the rest, and a note says how many.`,
		Example: `# Only the last layer is fitted. The scale must reach the target's frequencies.
target: exp(x)*sin(3*x)
domain: [-1, 1]
epsilon: 0.01
architecture: {kind: random-features, units: 9, scale: 3}
expect: nodes == 9
`,
		Tolerance: fitTolerance,
		Size:      "units",
		Least:     1,
		Most:      2048,
		Predict:   predictRandomFeatures,
		Build:     buildRandomFeatures,
	})
}

func predictRandomFeatures(r *Request, units int) (Cost, error) {
	cost := smoothNetwork(float64(units), float64(units)*float64(r.Dim()+2))
	cost.Unknowns = float64(units) + 1
	cost.Rows = float64(drawsForFit(units))
	if r.Data != nil {
		cost.Rows = float64(r.Data.Len())
	}
	cost.Advice = "ask for fewer units or a larger epsilon, or use trained"
	return cost, nil
}

// drawsForFit is the number of points that stand in for μ in several variables: as many as a quick solve allows.
func drawsForFit(units int) int {
	return max(4*min(units, limits.Unknowns), min(1<<16, int(1e9/float64(units)/float64(units))))
}

func buildRandomFeatures(ctx context.Context, r *Request, units int) (model.Model, error) {
	layer, err := r.randomLayer(units)
	if err != nil {
		return nil, err
	}
	s, err := r.samplesFor(ctx, layer)
	if err != nil {
		return nil, err
	}
	cost := r.accepted.cost
	cost.Rows = float64(len(s.outputs))
	err = r.reserve(ctx, cost)
	if err != nil {
		return nil, err
	}
	weights, err := r.fit(ctx, r.unitBasis(layer), s)
	if err != nil {
		return nil, err
	}
	return layer.network(weights), nil
}

// A hiddenLayer is the units activation(biases[k] + weights[k]·x).
type hiddenLayer struct {
	activation model.Activation
	weights    [][]float64
	biases     []float64
}

// randomLayer draws each unit from a stream of its own, so that it does not depend on how many there are.
func (r *Request) randomLayer(units int) (hiddenLayer, error) {
	var mistakes spec.Diagnostics
	scale, err := r.Options.Positive("scale")
	mistakes.Add(err)
	seed, err := r.Options.Count("seed", 0)
	mistakes.Add(err)
	var layer hiddenLayer
	layer.activation, _ = model.NamedActivation(r.Options.Choice("activation"))
	box := r.fitBox()
	for k := range units {
		source := simd.NewRandom(uint64(seed), uint64(k))
		random := rand.New(&source)
		weights := make([]float64, r.Dim())
		var atCentre, squares float64
		for axis, side := range box {
			weights[axis] = scale * random.NormFloat64()
			atCentre = math.FMA(weights[axis], side.Mid(), atCentre)
			reach := weights[axis] * side.Rad()
			squares = math.FMA(reach, reach, squares)
		}
		// In one variable, nine in ten of these biases put the unit's 0 inside the domain.
		bias := math.FMA(0.6*math.Sqrt(squares), random.NormFloat64(), -atCentre)
		if layer.activation.Name == "cos" || layer.activation.Name == "sin" {
			bias = 2 * math.Pi * random.Float64()
		}
		layer.weights = append(layer.weights, weights)
		layer.biases = append(layer.biases, bias)
	}
	return layer, mistakes.Err()
}

// network returns the sum of the units with these weights, of which the first is the constant.
func (l hiddenLayer) network(weights []float64) *model.Network {
	n := model.NewNetwork(len(l.weights[0]))
	n.AddLayer(l.activation)
	var output []model.Term
	for k, row := range l.weights {
		terms := make([]model.Term, len(row))
		for axis, weight := range row {
			terms[axis] = model.Term{Unit: model.Unit(axis), Weight: weight}
		}
		output = append(output, model.Term{Unit: n.AddUnit(l.biases[k], terms...), Weight: weights[k+1]})
	}
	n.AddOutput(weights[0], output...)
	return n
}

// samplesFor returns the points on which to fit a layer. In one variable they follow the kinks and swings of its
// units. In more they are drawn, since a grid coarse enough to solve on cannot tell the units' frequencies apart.
func (r *Request) samplesFor(ctx context.Context, l hiddenLayer) (samples, error) {
	units := len(l.biases)
	if r.Data != nil || r.Dim() == 1 {
		sum := l.network(slices.Repeat([]float64{1}, units+1)).Lower()
		return r.fitSamples(ctx, units+1, 0, []*eval.Program{sum})
	}
	var s samples
	var err error
	const tooFineForAGrid = 1 << 20
	s.inputs, s.weights = r.Measure.Quadrature(tooFineForAGrid, drawsForFit(units), nil)
	s.outputs, err = r.targetAt(s.inputs...)
	if err != nil {
		return s, err
	}
	return r.weighted(s)
}

// featureCutoff is the share of a unit's size below which what it adds to the others is dropped. Using so little
// would take weights whose cancelling no proof could follow.
func featureCutoff(dim int) float64 {
	if dim == 1 {
		return 1e-10
	}
	return 1e-6
}

// unitBasis holds the constant, and then the layer's units.
func (r *Request) unitBasis(l hiddenLayer) basis {
	activation := fast.Of(l.activation.Program())
	values := func(columns, points [][]float64) error {
		rows := len(columns[0])
		base, offsets := slices.Concat(points...), make([]int32, len(points))
		for axis := range offsets {
			offsets[axis] = int32(axis * rows)
		}
		simd.Fill(columns[0], 1)
		argument := make([]float64, rows)
		for k, column := range columns[1:] {
			simd.Affine(argument, l.biases[k], l.weights[k], offsets, base)
			activation.Values(column, argument)
			if !floating.AllFinite(column) {
				return r.Options.Errorf("scale", "at this scale unit %d is beyond the range of float64: lower scale", k+1)
			}
		}
		return nil
	}
	return basis{count: len(l.biases) + 1, values: values, unrelated: true, cutoff: featureCutoff(r.Dim())}
}
