package eval

import (
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval/internal/wide"
)

func TestALongProgramIsTheSameTakenAsCopied(t *testing.T) {
	const units = LongProgram / 2
	var s Store
	s.Reset(1, false)
	s.Reserve(Room{2 * units, 3 * units, 2 * units})
	x := s.AddNode(Node{Form: FormVar})
	last := x
	for k := range units {
		s.Push(last, wide.Number{Hi: float64(k + 1), Lo: 0x1p-60 * float64(k%3)})
		s.Push(x, wide.Of(-1))
		unit := s.AddNode(Node{Form: FormRelu}, s.AddAffine(wide.Of(1)))
		if k%10 != 0 { // the others are read by nothing
			last = unit
		}
	}
	copied, first := s.Extract(last), &s.Nodes[0]
	taken := s.TakeMarked()
	if &taken.Nodes[0] != first || !taken.Equal(copied) {
		t.Error("the program was copied, or changed as it was moved")
	}
}

func TestRowsKeepTheirOwnArgumentsAndWeights(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		b := NewBuilder(ShortestSharedRow + 1)
		x := b.Vars()
		point := make([]float64, len(x))
		for axis := range point {
			point[axis] = float64(r.IntN(9) - 4)
		}
		var kept []Ref
		want := 0.0
		for range 30 {
			first := r.IntN(8) / 7 // most rows read what the one before does
			weights, sum := make([]float64, ShortestSharedRow), 0.0
			for k := range weights {
				weights[k] = float64(r.IntN(9) - 4)
				sum += weights[k] * point[first+k]
			}
			unit := b.Apply(Relu, b.Affine(0, weights, x[first:][:ShortestSharedRow]))
			if r.IntN(3) > 0 {
				kept = append(kept, unit)
				want += max(sum, 0)
			}
		}
		p := b.Extract(b.Affine(0, slices.Repeat([]float64{1}, len(kept)), kept))
		got, _ := p.Range(PointBox(point))
		if got.Lo != want || got.Hi != want || p.Reads() != len(kept)*(ShortestSharedRow+2) || len(p.Args) >= p.Reads() {
			t.Fatalf("got %v, want %v, from %d rows that read %d arguments and store %d", got, want, len(kept), p.Reads(), len(p.Args))
		}
	}
}
