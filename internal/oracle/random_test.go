package oracle

import (
	"fmt"
	"math"
	"strings"
)

// formula returns a random tree that is defined everywhere.
func (d dice) formula(domain []side, depth int) *tree {
	if depth == 0 {
		return d.crossing(domain)
	}
	a := d.formula(domain, depth-1)
	other := func() *tree { return d.formula(domain, d.IntN(depth)) }
	switch d.IntN(12) {
	case 0, 1:
		return call(pick(d, "+", "-", "*", "max", "min"), a, other())
	case 2:
		return call(pick(d, "relu", "abs", "step", "floor"), a)
	case 3:
		return call(pick(d, "sin", "tanh"), a)
	case 4:
		return branch(a, other(), other())
	case 5: // a sliver where a vanishes
		return add(other(), scale(50, call("relu", subtract(constant(1), call("abs", scale(d.steepness(), a))))))
	case 6: // two jumps, a few floats apart or more
		gap := math.Ldexp(1, -pick(d, 30, 40, 44, 46, 50, 54))
		return scale(20, subtract(call("step", shift(a, gap)), call("step", a)))
	case 7:
		return call("/", other(), shift(multiply(a, a), pick(d, 1, 1e-6, 1e-40)))
	case 8:
		return call(pick(d, "sqrt", "log"), shift(call("abs", a), pick(d, 1, 1e-30, 1e-300)))
	case 9:
		return call("exp", scale(-pick(d, 1, 1e6, 1e34), multiply(a, a)))
	case 10:
		return multiply(a, d.alwaysOne(domain))
	}
	return add(a, d.alwaysZero(domain))
}

// network returns a random network, as a tree and as an architecture. Some units have a twin whose bias
// differs by a few floats or not at all, and the next layer takes their difference with a huge weight.
func (d dice) network(domain []side) (*tree, string) {
	inputs := variables(len(domain))
	twinned := make([]bool, len(inputs))
	var layers []string
	for hidden := 1 + d.IntN(2); hidden >= 0; hidden-- {
		activation, units := pick(d, "relu", "relu", "step", "tanh"), 1+d.IntN(4)
		if len(domain) == 1 && len(layers) == 0 && d.oneIn(2) {
			units = 14 // enough for a table
		}
		if hidden == 0 {
			activation, units = "identity", 1
		}
		var outputs []*tree
		var twins []bool
		var rows []string
		var biases []float64
		unit := func(weights []float64, bias float64, twin bool) {
			output := affine(weights, inputs, bias)
			if hidden > 0 {
				output = call(activation, output)
			}
			outputs = append(outputs, output)
			twins = append(twins, twin)
			rows = append(rows, list(weights))
			biases = append(biases, bias)
		}
		for range units {
			weights, bias := d.row(twinned), d.weight()
			if len(layers) == 0 {
				weights, bias = d.plane(domain)
			}
			unit(weights, bias, false)
			if hidden > 0 && d.oneIn(3) {
				unit(weights, bias*(1+pick(d, 0, 0x1p-52, 0x1p-50, 0x1p-40)), true)
			}
		}
		layers = append(layers, fmt.Sprintf("{activation: %s, weights: [%s], bias: %s}", activation, strings.Join(rows, ", "), list(biases)))
		inputs, twinned = outputs, twins
	}
	return inputs[0], "{kind: network, layers: [" + strings.Join(layers, ", ") + "]}"
}

// row returns a unit's weights, which cancel on each input that is the twin of the one before it.
func (d dice) row(twinned []bool) []float64 {
	weights := d.weights(len(twinned))
	for k, twin := range twinned {
		if twin {
			weights[k] = pick(d, 1, 0x1p40, 0x1p52, 0x1p200)
			weights[k-1] = -weights[k]
		}
	}
	return weights
}

// randomSup returns a random formula or network against a random target, with an error that it attains.
func randomSup(d dice) problem {
	p := problem{domain: d.domain(d.dim()), norm: "sup"}
	p.target = d.formula(p.domain, d.IntN(3))
	if d.oneIn(2) {
		p.approximant, p.architecture = d.network(p.domain)
	} else {
		p.approximant = d.formula(p.domain, 1+d.IntN(3))
	}
	if d.oneIn(6) && p.architecture == "" {
		c := pick(d, 1e-300, 1e200)
		p.target = scale(c, p.target)
		p.approximant = scale(c, p.approximant)
	}
	p.least = d.attained(subtract(p.approximant, p.target), p.domain)
	return p
}
