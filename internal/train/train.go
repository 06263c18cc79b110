// Package train fits a dense network to rows by gradient descent on the mean squared error.
//
// [Fit] scales the inputs and the outputs to a size of about 1, and draws the first weights from a
// seed. Each step then finds the gradient of the error on a batch of rows, by back-propagation, and
// moves every weight against it by Adam's rule. At the end the scaling is folded into the first and
// last layers, so the network works in the rows' own units.
//
// One layer of ReLUs in one variable has a shortcut, which finds the gradient on all the rows from
// running sums. Every sum has a fixed order, so a seed gives the same weights on every processor.
package train

import (
	"context"
	"math"
	"math/rand/v2"

	"approx/internal/model"
)

// Settings say what to train, and how.
type Settings struct {
	Hidden     []int // the widths of the hidden layers; at least one
	Outputs    int
	Activation string // one of Activations
	Steps      int
	Rate       float64 // Adam's largest step
	Seed       uint64
	Progress   func(fraction float64)
	// Importance multiplies the squared errors, with a column for each output. It is nil if they count alike.
	Importance [][]float64
}

// Weights returns the number of the network's weights.
func (s Settings) Weights(inputs int) (weights float64) {
	for _, width := range s.Hidden {
		weights, inputs = weights+float64(float64(inputs)*float64(width)), width
	}
	return weights + float64(inputs*s.Outputs)
}

// Work returns about how many vector operations training takes.
func (s Settings) Work(inputs, rows int) float64 {
	// In the same measure: what a layer, and a row or unit that is handled alone, cost in overhead.
	const layerCost, scalarCost = 20_000, 30
	weights := s.Weights(inputs)
	step := weights*float64(min(rows, largestBatch)) + layerCost*float64(len(s.Hidden))
	if s.isShallow(inputs) {
		step = scalarCost*(weights+float64(rows)) + layerCost
	}
	return float64(s.Steps) * step
}

// objective is the mean squared error of a network's parameters.
type objective interface {
	// gradient fills in the gradient of half the error, on the next batch of rows.
	gradient()
}

// Fit trains a network on rows, given as a column for each axis and for each output. The error is ctx's.
func Fit(ctx context.Context, inputs, outputs [][]float64, s Settings) (*model.Network, error) {
	random := rand.New(rand.NewPCG(s.Seed, 0))
	rows := standardise(inputs, outputs)
	rows.weigh(s.Importance)
	p := newParameters(len(inputs), s.Hidden, s.Outputs)
	p.randomise(random, s.Activation)

	var loss objective
	if s.isShallow(len(inputs)) {
		loss = newShallow(p, rows)
	} else {
		rows.shuffle(random)
		loss = newDense(p, rows, s.Activation)
	}
	optimiser := newAdam(p)
	for step := range s.Steps {
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
		done := float64(step) / float64(s.Steps)
		if step%64 == 0 {
			s.Progress(done)
		}
		loss.gradient()
		optimiser.step(s.Rate * schedule(done))
	}
	return p.network(rows, s.Activation), nil
}

// schedule warms up, holds, and then falls to 0, so that the last steps settle.
func schedule(done float64) float64 {
	return min(1, math.FMA(done, 20, 0.01), 2*(1-done))
}
