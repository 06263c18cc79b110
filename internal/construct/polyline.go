package construct

import (
	"math"

	"approx/internal/doubled"
	"approx/internal/model"
)

// polyline follows Σ c_i·relu(x − t_i) from left to right, without rounding. Each weight is
// aimed from where the earlier ones really lead, so that their rounding does not add up.
type polyline struct {
	knot         float64
	value, slope doubled.Number // at the knot, and to its right
}

func (p *polyline) at(x doubled.Number) doubled.Number {
	return p.value.Add(p.slope.Mul(x.Plus(-p.knot)))
}

// moveTo starts the next piece.
func (p *polyline) moveTo(knot float64) { p.value, p.knot = p.at(doubled.Of(knot)), knot }

// bend adds weight·relu(x − knot).
func (p *polyline) bend(weight float64) { p.slope = p.slope.Plus(weight) }

// aim bends the line to pass through (x, y), and returns the weight that does so. That is 0
// if the line misses by no more than rounding.
func (p *polyline) aim(x doubled.Number, y, rounding float64) float64 {
	miss := doubled.Of(y).Sub(p.at(x))
	if math.Abs(miss.Hi) <= rounding {
		return 0
	}
	weight := miss.Div(x.Plus(-p.knot)).Hi
	p.bend(weight)
	return weight
}

// slopeChanges returns the c_i, one fewer than the rising knots, with which
// values[0] + Σ c_i·relu(x − knots[i]) takes the values at the knots.
func slopeChanges(knots, values []float64) []float64 {
	weights, rounding := make([]float64, len(knots)-1), roundingOf(values)
	line := polyline{knot: knots[0], value: doubled.Of(values[0])}
	for i := 0; i < len(weights); {
		end := i + straightRun(knots[i:], values[i:], rounding/2)
		line.moveTo(knots[i])
		weights[i] = line.aim(doubled.Of(knots[end]), values[end], rounding/2)
		i = end
	}
	return weights
}

// straightRun returns how many cells one chord from the first point can cover, while it passes
// within tolerance of the points between.
func straightRun(knots, values []float64, tolerance float64) int {
	least, most := math.Inf(-1), math.Inf(1)
	for i := 1; i < len(knots); i++ {
		run, rise := knots[i]-knots[0], values[i]-values[0]
		slope := rise / run
		if slope < least || slope > most {
			return i - 1
		}
		least = max(least, (rise-tolerance)/run)
		most = min(most, (rise+tolerance)/run)
	}
	return len(knots) - 1
}

// rises returns the differences of values, starting from base. Each is taken from the exact sum
// of those before, and one that is only rounding is 0.
func rises(base float64, values []float64) []float64 {
	steps, rounding := make([]float64, len(values)), roundingOf(values)
	reached := doubled.Of(base)
	for i, v := range values {
		miss := doubled.Of(v).Sub(reached).Hi
		if math.Abs(miss) > rounding {
			steps[i], reached = miss, reached.Plus(miss)
		}
	}
	return steps
}

// alongX is the direction of a ridge in one variable.
func alongX() []model.Term { return []model.Term{{Unit: 0, Weight: 1}} }

// addRidge adds a unit of argument direction·x − knots[i] for each weight to the last layer,
// and appends weight·unit to output.
func addRidge(n *model.Network, output, direction []model.Term, knots, weights []float64) []model.Term {
	for i, weight := range weights {
		output = append(output, model.Term{Unit: n.AddUnit(-knots[i], direction...), Weight: weight})
	}
	return output
}

// ridgeNetwork returns base + Σ weights[i]·a(direction·x − knots[i]).
func ridgeNetwork(dim int, a model.Activation, direction []model.Term, base float64, knots, weights []float64) *model.Network {
	n := model.NewNetwork(dim)
	n.Grow(len(weights)+1, len(weights)*(len(direction)+1))
	n.AddLayer(a)
	n.AddOutput(base, addRidge(n, make([]model.Term, 0, len(weights)), direction, knots, weights)...)
	return n
}
