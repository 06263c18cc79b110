package eval

import (
	"slices"
	"testing"

	"approx/eval/internal/wide"
)

// sinesAndRamps returns sin(3x) + Σ relu(x − k) for k below units.
func sinesAndRamps(units int) *Program {
	b := NewLargeBuilder(1, Room{2 * units, 3 * units, 2 * units})
	terms := []Ref{b.Inline(sineOf(3), b.Vars())}
	for k := range units {
		terms = append(terms, b.Apply(Relu, b.Affine(float64(-k), []float64{1}, b.Vars())))
	}
	return b.Finish(b.Affine(0, slices.Repeat([]float64{1}, len(terms)), terms))
}

func sineOf(frequency float64) *Program {
	b := NewBuilder(1)
	return b.Program(b.Apply(Sin, b.Affine(0, []float64{frequency}, b.Vars())))
}

func TestDifferencesFromOneLargeProgramLeaveEachOtherAlone(t *testing.T) {
	f := sinesAndRamps(largeProgram / 4)
	first, other, again := Difference(f, sineOf(5)), Difference(f, sineOf(7)), Difference(f, sineOf(5))
	if &first.Nodes[0] != &f.Nodes[0] {
		t.Error("the first difference copied the program")
	}
	if !first.Equal(again) || first.Equal(other) {
		t.Error("a difference depends on those before or after it")
	}
	valueAt := func(p *Program, x float64) float64 {
		values := make([]float64, len(p.Nodes))
		for i := range p.Nodes {
			values[i] = p.Float(&p.Nodes[i], values, []float64{x})
		}
		return values[p.Result()]
	}
	if got, want := valueAt(first, 2.5), valueAt(f, 2.5)-valueAt(sineOf(5), 2.5); got != want {
		t.Errorf("the difference is %v, want %v", got, want)
	}
	if added := len(Difference(f, sineOf(3)).Nodes) - len(f.Nodes); added != 1 {
		t.Errorf("taking away a part of the program added %d nodes, want only the subtraction", added)
	}
}

func TestAStoreKeepsTheLowPartsOfWeightsBesideTheirArguments(t *testing.T) {
	var s Store
	s.Reset(1, true)
	sum := func(arg Ref, weight wide.Number) Ref {
		s.Push(arg, weight)
		return s.AddAffine(wide.Of(1))
	}
	weights := []wide.Number{wide.Of(2), {Hi: 3, Lo: 0x1p-60}, wide.Of(5), {Hi: 7, Lo: 0x1p-70}, wide.Of(11)}
	last := s.AddNode(Node{Form: FormVar})
	for _, weight := range weights {
		arg := last
		last = sum(arg, weight)
		if twin := sum(arg, weight); twin != last {
			t.Fatalf("the sum with weight %v is stored twice", weight)
		}
		sum(arg, wide.Of(13)) // which nothing reads
	}
	p := s.Extract(last)
	for k, want := range weights {
		if got := p.Weight(&p.Nodes[k+1], 0); got != want {
			t.Errorf("weight %d is %v, want %v", k, got, want)
		}
	}
}
