package train

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval/fast"
)

func randomRows(random *rand.Rand, dim, width, count int) (inputs, outputs [][]float64) {
	columns := make([][]float64, dim+width)
	for axis := range columns {
		for range count {
			columns[axis] = append(columns[axis], 3+random.NormFloat64())
		}
	}
	return columns[:dim], columns[dim:]
}

// checkGradient compares the gradient with differences of the error of the exported network.
func checkGradient(t *testing.T, dim, width int, hidden []int, activation string, newObjective func(parameters, *rows) objective) {
	t.Helper()
	random := rand.New(rand.NewPCG(5, 5))
	inputs, outputs := randomRows(random, dim, width, 11)
	r, p := standardise(inputs, outputs), newParameters(dim, hidden, width)
	for _, l := range p {
		for i := range l.values {
			l.values[i] = random.NormFloat64() / 3
		}
	}
	loss := func() (sum float64) {
		got := make([]float64, r.len())
		for k, output := range p.network(r, activation).Lower().Separately() {
			fast.Of(output).Values(got, inputs...)
			for i, y := range outputs[k] {
				miss := (got[i] - y) / r.outputs[k].radius
				sum += miss * miss / 2 / float64(len(got))
			}
		}
		return sum
	}
	newObjective(p, r).gradient()
	for k, l := range p {
		for i, v := range l.values {
			const h = 1e-6
			l.values[i] = v + h
			above := loss()
			l.values[i] = v - h
			want := (above - loss()) / (2 * h)
			l.values[i] = v
			if !(math.Abs(l.gradient[i]-want) <= 1e-6*max(1, math.Abs(want))) {
				t.Errorf("%s, layer %d, parameter %d: the gradient is %v, want %v", activation, k, i, l.gradient[i], want)
			}
		}
	}
}

func TestBackPropagation(t *testing.T) {
	for _, activation := range Activations() {
		checkGradient(t, 2, 3, []int{5, 1, 3}, activation, func(p parameters, r *rows) objective { return newDense(p, r, activation) })
	}
}

func TestRunningSumsGiveTheSameGradient(t *testing.T) {
	checkGradient(t, 1, 1, []int{20}, "relu", func(p parameters, r *rows) objective { return newShallow(p, r) })
}

func TestTrainingReportsProgressAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	inputs, outputs := randomRows(rand.New(rand.NewPCG(1, 1)), 1, 1, 5)
	_, err := Fit(ctx, inputs, outputs, Settings{Hidden: []int{3}, Outputs: 1, Activation: "tanh", Steps: 1 << 50, Rate: 0.01, Progress: func(float64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
