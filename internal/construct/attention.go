package construct

import (
	"context"
	"math"
	"sort"

	"approx/eval/elementary"
	"approx/internal/floating"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "attention", Help: "one softmax head over a grid of keys", Options: []spec.Option{
			cellsOption("keys", "keys"),
			{Name: "temperature", Help: "τ, the length over which attention fades; half the longest side of a cell if left out", Type: spec.Number},
		}},
		Theorem: `Put a key k at the centre of each cell of a grid, and give it the target's value there. At
the point x, the key scores (k·x − ‖k‖²/2)/τ², where τ is the temperature. The softmax of the scores
then averages the values of the keys near x. Suppose that there are n keys, every point is within ρ of
one, and the target is L-Lipschitz. Then the sup error is at most L·√(ρ² + 2τ²·ln n).`,
		Example: `# One head of attention is a universal approximator: a soft look-up of the nearest key.
target: abs(x - 1/2)
domain: [0, 1]
epsilon: 0.05
architecture: attention
expect: error <= bound
`,
		Check:    needTarget,
		Size:     "keys",
		Least:    1,
		Implied:  listedSize("keys"),
		SupBound: gridBound("keys", attentionBound),
		SizeFor:  attentionSize,
		Predict:  predictGrid("keys", attentionCost),
		Build:    buildAttention,
	})
}

// attentionCost counts a square, an exponential and a term of the softmax for each key along an
// axis. Each key also multiplies the rows of values that the later axes have averaged.
func attentionCost(g grid) Cost {
	cost := smoothNetwork(0, g.count(0)*float64(len(g)+1))
	for axis, keys := range g {
		cost.SmoothUnits += float64(3 * float64(keys))
		cost.PlainUnits += float64(2 * g[:axis].count(0))
	}
	return cost
}

func temperature(r *Request, g grid) (float64, error) {
	if r.Options.Has("temperature") {
		return r.Options.Positive("temperature")
	}
	return r.widest(g) / 2, nil
}

// attentionBound uses the Lipschitz constant in the max norm, which is at least the Euclidean one.
func attentionBound(r *Request, g grid) float64 {
	tau, err := temperature(r, g)
	if err != nil {
		return math.Inf(1)
	}
	square := 0.0
	for axis, keys := range g {
		half := length(r.Domain[axis]) / float64(2*keys)
		square = math.FMA(2*tau*tau, elementary.Log(float64(keys)), math.FMA(half, half, square))
	}
	return r.Constants.Lipschitz() * math.Sqrt(square)
}

// attentionSize allows for a fixed temperature, under which the bound falls and then rises again.
func attentionSize(r *Request, epsilon float64) (int, bool) {
	bound := gridBound("keys", attentionBound)
	turn := hugeSize
	if r.Options.Has("temperature") {
		turn = 1 + sort.Search(1<<30, func(i int) bool { return !(bound(r, i+2) < bound(r, i+1)) })
	}
	size, ok := leastSize(1, epsilon, func(keys int) float64 { return bound(r, min(keys, turn)) * r.normOfOne() })
	return size, ok && size <= turn
}

func buildAttention(_ context.Context, r *Request, size int) (model.Model, error) {
	g, err := r.gridOf("keys", size)
	if err != nil {
		return nil, err
	}
	tau, err := temperature(r, g)
	if err != nil {
		return nil, err
	}
	sharpness := 1 / (2 * tau * tau)
	if !floating.Finite(sharpness) {
		return nil, r.Options.Errorf("temperature", "a temperature of %g is too low for float64: for a hard look-up use partition", tau)
	}
	keys := r.centres(g)
	values, err := r.targetOnGrid(keys)
	if err != nil {
		return nil, err
	}
	return &model.Attention{Keys: keys, Values: values, Sharpness: sharpness}, nil
}
