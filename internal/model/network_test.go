package model

import (
	"math"
	"testing"

	"approx/eval/fast"

	"github.com/google/go-cmp/cmp"
)

// absolute returns 2·relu(x) − x, which reads the input past a layer, and an idle unit.
func absolute() *Network {
	n := NewNetwork(1)
	n.AddLayer(ReLU)
	positive := n.AddUnit(0, Term{0, 1})
	idle := n.AddUnit(3, Term{0, 0})
	n.AddOutput(0, Term{positive, 2}, Term{idle, 0}, Term{0, -1})
	return n
}

func TestNetworkIsCountedFromItsWeights(t *testing.T) {
	want := Size{Nodes: new(2), HiddenLayers: new(1), Width: new(2), Parameters: new(4)}
	if diff := cmp.Diff(want, absolute().Size()); diff != "" {
		t.Error(diff)
	}
}

func TestNetworkLayersAreWrittenOutInFull(t *testing.T) {
	n := absolute()
	weights, bias := n.Dense(2)
	if !n.Skips() || !cmp.Equal(n.From(2), []int{0, 1}) || !cmp.Equal(weights, [][]float64{{-1, 2, 0}}) || !cmp.Equal(bias, []float64{0}) {
		t.Errorf("the output reads layers %v with weights %v and bias %v", n.From(2), weights, bias)
	}
	if got := fast.Of(n.Lower()).At(-1.5); got != 1.5 {
		t.Errorf("|-1.5| = %v", got)
	}
}

func TestAnEmptyLayerIsNoLayer(t *testing.T) {
	n := NewNetwork(2)
	n.AddLayer(Sigmoid)
	n.AddOutput(7)
	if n.Depth() != 1 || n.Skips() || len(n.Activations()) != 0 || fast.Of(n.Lower()).At(1, 2) != 7 {
		t.Errorf("a constant has depth %d and activations %v", n.Depth(), n.Activations())
	}
}

func TestCircuitPutsUnitsInTheEarliestLayer(t *testing.T) {
	c := NewCircuit(2)
	x, y := c.Input(0), c.Input(1)
	deep := c.Apply(ReLU, c.Apply(ReLU, x.Minus(y)).Shift(-1))
	n := c.Network(Combine(1, deep.Times(2), c.Apply(ReLU, y).Times(3), c.Apply(Exp, x).Times(1), y.Times(1), y.Times(-1)))
	want := Size{Nodes: new(4), HiddenLayers: new(3), Width: new(2), Parameters: new(10)}
	if diff := cmp.Diff(want, n.Size()); diff != "" {
		t.Error(diff)
	}
	if got, want := fast.Of(n.Lower()).At(0, -4), 1+2*3+3*0+math.Exp(0); got != want {
		t.Errorf("got %v, want %v from a network with an exp unit", got, want)
	}
}

func TestALargeLayerOfFewWeightsIsSparse(t *testing.T) {
	const units = 100
	n := NewNetwork(2)
	n.AddLayer(ReLU)
	for k := range units {
		n.AddUnit(float64(k), Term{0, 1})
	}
	n.AddLayer(ReLU)
	n.AddUnit(1, Term{n.First(1) + 7, 3}, Term{1, 4})
	for range units - 1 {
		n.AddUnit(0, Term{n.First(1), 5})
	}
	first, second := n.Layout(1), n.Layout(2)
	weights, picks, bias := second.Tables()
	if first.Sparse || !second.Sparse || second.Numbers() != len(weights)+len(picks)+len(bias) ||
		!cmp.Equal(weights[:4], []float64{3, 4, 5, 0}) || !cmp.Equal(picks[:3], []int{9, 1, 2}) {
		t.Errorf("the layouts are %+v and %+v, with weights %v for the inputs %v", first, second, weights[:4], picks[:4])
	}
}

func TestMergeTerms(t *testing.T) {
	got := MergeTerms([]Term{{5, 1}, {2, 3}, {5, 2}, {1, 4}, {1, -4}, {0, 0}})
	if diff := cmp.Diff([]Term{{2, 3}, {5, 3}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAWeightThatIsNotFiniteShows(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(-1)} {
		inWeight, inBias := NewNetwork(1), NewNetwork(1)
		inWeight.AddOutput(0, Term{0, bad})
		inBias.AddOutput(bad)
		if inWeight.Finite() || inBias.Finite() || !absolute().Finite() {
			t.Errorf("Finite is wrong about %v", bad)
		}
	}
}
