package eval

import (
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval/interval"
)

func TestAStaircaseHasTheRangeOfTheStairsThatItMeets(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, stairs := range []int{2, 3, 100, 70_001, 300_000} {
		breaks, levels := make([]float64, stairs-1), make([]float64, stairs)
		for k := range levels {
			levels[k] = r.NormFloat64()
		}
		for k := range breaks {
			breaks[k] = float64(k + 1)
		}
		b := NewBuilder(1)
		p := b.Program(b.Steps(b.Var(0), breaks, levels))
		for range 2000 {
			first := []int{0, r.IntN(stairs), max(stairs-1-r.IntN(40), 0)}[r.IntN(3)]
			last := min(first+r.IntN(1<<r.IntN(12)), stairs-1)
			met := levels[first : last+1]
			got, _ := p.Range(Box{{Lo: float64(first) + 0.25, Hi: float64(last) + 0.5}})
			if want := (interval.Interval{Lo: slices.Min(met), Hi: slices.Max(met)}); got != want {
				t.Fatalf("stairs %d to %d of %d span %v, want %v", first, last, stairs, got, want)
			}
		}
	}
}
