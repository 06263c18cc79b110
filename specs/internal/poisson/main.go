// Command poisson trains the network of specs/physics-informed.yaml, and writes it to the file that is named.
//
// The network N has one layer of tanh units. It never sees the solution: Adam's rule lowers the mean square
// of the residual N″(x) + π²·sin(πx) at evenly spaced points. The seed is fixed, and no product is fused
// with a sum, so every processor finds the same weights.
package main

import (
	"log"
	"math"
	"math/rand/v2"
	"os"

	"approx/eval/elementary"
	"approx/internal/model"
	"approx/verify/onnx"
)

const (
	units, points, steps = 8, 33, 20_000
	largestRate          = 0.02
)

// A unit is gain·tanh(weight·x + bias). These are the places of its three numbers.
const gain, weight, bias = 0, 1, 2

type parameters [units][3]float64

func main() {
	if len(os.Args) != 2 {
		log.Fatal("name the ONNX file to write")
	}
	file, err := onnx.WriteNetwork(train().network(), []string{"x"}, nil)
	if err == nil {
		err = os.WriteFile(os.Args[1], file, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func train() *parameters {
	random := rand.New(rand.NewPCG(1, 0))
	var p, mean, square parameters
	for j := range p {
		p[j][weight] = 1 + float64(2*random.Float64())
		p[j][bias] = -p[j][weight] * random.Float64()
	}
	for step := range steps {
		done := float64(step) / steps
		rate := largestRate * min(float64(20*done), 1-done)
		gradient := p.gradient()
		for j := range p {
			for k, g := range gradient[j] {
				mean[j][k] = float64(0.9*mean[j][k]) + float64(0.1*g)
				square[j][k] = float64(0.99*square[j][k]) + float64(0.01*g*g)
				p[j][k] -= rate * mean[j][k] / math.Sqrt(square[j][k]+1e-24)
			}
		}
	}
	return &p
}

// gradient is that of half the sum of the squared residuals.
func (p *parameters) gradient() (gradient parameters) {
	for i := range points {
		x := float64(i) / (points - 1)
		residual := float64(math.Pi * math.Pi * elementary.Sin(math.Pi*x))
		var slopes parameters // of the residual
		for j, unit := range p {
			w := unit[weight]
			t := elementary.Tanh(float64(w*x) + unit[bias])
			first := 1 - float64(t*t)
			second := -2 * t * first
			third := first * (float64(6*t*t) - 2)
			slopes[j][gain] = w * w * second
			slopes[j][bias] = unit[gain] * w * w * third
			slopes[j][weight] = float64(2*unit[gain]*w*second) + float64(x*slopes[j][bias])
			residual += float64(unit[gain] * slopes[j][gain])
		}
		for j := range slopes {
			for k, slope := range slopes[j] {
				gradient[j][k] += float64(residual * slope)
			}
		}
	}
	return gradient
}

func (p *parameters) network() *model.Network {
	n := model.NewNetwork(1)
	n.AddLayer(model.Activation{Name: "tanh"})
	var terms []model.Term
	for _, unit := range p {
		terms = append(terms, model.Term{Unit: n.AddUnit(unit[bias], model.Term{Weight: unit[weight]}), Weight: unit[gain]})
	}
	n.AddOutput(0, terms...)
	return n
}
