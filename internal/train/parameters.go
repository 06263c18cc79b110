package train

import (
	"math"
	"math/rand/v2"

	"approx/internal/model"
)

// layer holds a row of weights for each input, and then a row of biases.
type layer struct {
	inputs, units    int
	values, gradient []float64
}

func (l layer) row(input int) []float64 { return l.values[input*l.units:][:l.units] }

// parameters are the hidden layers, and then the output layer.
type parameters []layer

func newParameters(inputs int, hidden []int, outputs int) (p parameters) {
	for _, units := range append(hidden[:len(hidden):len(hidden)], outputs) {
		size := (inputs + 1) * units
		p = append(p, layer{inputs, units, make([]float64, size), make([]float64, size)})
		inputs = units
	}
	return p
}

// randomise keeps the units' arguments near 1 in size, and centres each unit of the first layer
// on a random point of the inputs' box. The output starts near 0, however wide the network.
func (p parameters) randomise(random *rand.Rand, activation string) {
	uniform := func() float64 { return math.FMA(2, random.Float64(), -1) }
	for k, l := range p {
		size := math.Sqrt(6 / float64(l.inputs))
		if k == len(p)-1 || k > 0 && activation == "exp" {
			size = 1 / float64(l.inputs)
		}
		biases := l.row(l.inputs)
		for input := range l.inputs {
			for unit := range l.units {
				weight := size * uniform()
				if k == 0 {
					if input == 0 {
						weight = math.Copysign(weight, 0.5-float64(unit%2)) // even two units face both ways
					}
					weight += math.Copysign(size/2, weight) // a unit without slope has no kink to move
					biases[unit] = math.FMA(weight, uniform(), biases[unit])
				}
				l.row(input)[unit] = weight
			}
		}
	}
}

// network folds the scaling of the rows into the first and last layers.
func (p parameters) network(r *rows, activation string) *model.Network {
	n := model.NewNetwork(len(r.inputs))
	for k, l := range p {
		a := model.Activation{Name: activation}
		if k == len(p)-1 {
			a = model.Identity
		}
		n.AddLayer(a)
		terms := make([]model.Term, l.inputs)
		for unit := range l.units {
			out := scaling{radius: 1}
			if k == len(p)-1 {
				out = r.outputs[unit]
			}
			bias := math.FMA(l.row(l.inputs)[unit], out.radius, out.centre)
			for input := range terms {
				weight := l.row(input)[unit] * out.radius
				if k == 0 {
					weight /= r.inputs[input].radius
					bias = math.FMA(-weight, r.inputs[input].centre, bias)
				}
				terms[input] = model.Term{Unit: n.First(k) + model.Unit(input), Weight: weight}
			}
			n.AddUnit(bias, terms...)
		}
	}
	return n
}
