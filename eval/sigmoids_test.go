package eval_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/internal/reference"
	"approx/eval/interval"
)

func sigmoidsOf(s eval.Sigmoids, apart float64) (*eval.Program, bool) {
	b := eval.NewBuilder(1)
	sum, ok := b.AddSigmoids(s, b.Var(0), apart)
	return b.Program(sum), ok
}

// evenSigmoids has weights of 0, and knots that many apart.
func evenSigmoids(count int, spacing float64) eval.Sigmoids {
	s := eval.Sigmoids{Gain: 3, Knots: make([]float64, count), Weights: make([]float64, count)}
	for i := range s.Knots {
		s.Knots[i] = float64(i) * spacing
	}
	return s
}

func TestARowOfSigmoidsHoldsTheirExactSum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	one := reference.Of(1)
	for trial := range 30 {
		s := evenSigmoids(1500+r.IntN(8), []float64{2, 7, 100}[trial%3])
		// With few weights and no level, the flat sigmoids are all that there is at most points.
		weighted := []int{0, len(s.Knots) - 1, r.IntN(len(s.Knots)), 696, 701, 711}[trial%2:]
		for _, i := range slices.Compact(weighted) {
			s.Weights[i] = r.NormFloat64()
		}
		p, ok := sigmoidsOf(s, 0)
		if !ok {
			t.Fatalf("trial %d has no tables", trial)
		}
		for range 60 {
			x := (s.Knots[weighted[r.IntN(len(weighted))]] + 100*r.NormFloat64()) / s.Gain
			borders := p.Tables[0].Breaks
			if r.IntN(2) == 0 {
				x = borders[min(p.Tables[0].Piece(x), len(borders)-1)]
				x = []float64{x, interval.Down(x)}[r.IntN(2)]
			}
			want := reference.Of(0)
			for i, weight := range s.Weights {
				if weight != 0 {
					minusZ := reference.Sub(reference.Of(s.Knots[i]), reference.Mul(reference.Of(s.Gain), reference.Of(x)))
					want = reference.Add(want, reference.Div(reference.Of(weight), reference.Add(one, reference.Exp(minusZ))))
				}
			}
			got, _ := bound.Of(p).Enclose(x)
			if !reference.Between(want, got.Lo, got.Hi) || got.Width() > 1e-9 {
				t.Fatalf("trial %d at %v: got %v, want %.20g", trial, x, got, want)
			}
		}
	}
}

func TestSigmoidsThatCannotTakeTurnsMakeNoTables(t *testing.T) {
	falling, huge := evenSigmoids(2000, 2), evenSigmoids(2000, 2)
	falling.Gain = -3
	huge.Weights[1998] = math.MaxFloat64
	huge.Weights[1999] = math.MaxFloat64
	for name, s := range map[string]eval.Sigmoids{"few": evenSigmoids(100, 2), "dense": evenSigmoids(2000, 0.1), "falling": falling, "huge": huge} {
		_, ok := sigmoidsOf(s, 0)
		if ok {
			t.Errorf("%s sigmoids went into tables", name)
		}
	}
	_, ok := sigmoidsOf(evenSigmoids(2000, 2), 6)
	if ok {
		t.Error("borders 16/3 apart were taken to be more than 6 apart")
	}
}
