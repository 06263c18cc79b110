package train

import (
	"math"

	"approx/eval/simd"
)

// adam is the optimiser of Kingma and Ba (arXiv:1412.6980).
type adam struct {
	layers                 parameters
	mean, square           [][]float64 // running averages of the gradient and its square, by layer
	meanDecay, squareDecay float64     // the weights that those still give to their start at 0
	scratch                [adamBlock]float64
}

const (
	meanMemory, squareMemory = 0.9, 0.99
	adamBlock                = 512
	// fullStepInputs is the most inputs that a unit can have before its step is cut, so that their
	// changes, which add up, move it no further than a narrow layer's would.
	fullStepInputs = 32
)

func newAdam(p parameters) *adam {
	a := &adam{layers: p, meanDecay: 1, squareDecay: 1}
	for _, l := range p {
		a.mean = append(a.mean, make([]float64, len(l.values)))
		a.square = append(a.square, make([]float64, len(l.values)))
	}
	return a
}

func (a *adam) step(rate float64) {
	a.meanDecay *= meanMemory
	a.squareDecay *= squareMemory
	rate *= math.Sqrt(1-a.squareDecay) / (1 - a.meanDecay)
	for k, l := range a.layers {
		cut := rate * min(1, fullStepInputs/float64(l.inputs))
		for start := 0; start < len(l.values); start += adamBlock {
			end := min(start+adamBlock, len(l.values))
			a.update(l.values[start:end], l.gradient[start:end], a.mean[k][start:end], a.square[k][start:end], cut)
		}
	}
}

func (a *adam) update(values, gradient, mean, square []float64, rate float64) {
	// floor keeps the quotient finite, and the averages of an idle unit from decaying into
	// subnormal numbers, which are slow.
	const floor = 1e-24
	for i, g := range gradient {
		mean[i] = float64(meanMemory*mean[i]) + float64((1-meanMemory)*g) + floor
		square[i] = float64(squareMemory*square[i]) + float64((1-squareMemory)*g*g) + floor
	}
	move := a.scratch[:len(values)]
	simd.Sqrt(move, square)
	simd.Div(move, mean, move)
	for i, m := range move {
		values[i] -= float64(rate * m)
	}
}
