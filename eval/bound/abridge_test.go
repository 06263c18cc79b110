package bound_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/internal/example"
)

func TestAnAbridgedSeriesIsShorterAndHasTheSameValues(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	for trial := range 60 {
		degree, size := []int{40, 300, 2000}[trial%3], 0.0
		whole := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			coefficients := make([]eval.Ref, degree+1)
			for k := range coefficients {
				c := r.NormFloat64() / math.Pow(float64(k+1), float64(trial%4))
				coefficients[k], size = b.Const(c), size+math.Abs(c)
			}
			return b.Chebyshev(example.Line(b, 2, x[0], -1), coefficients)
		})
		// Halving follows the sampler, and two trials in three keep to an end of the domain.
		p, box := bound.Of(whole), example.Unit.Clone()
		for range 12 {
			if end := trial / 20; end == 0 || end == 2 && r.IntN(2) == 0 {
				box[0].Hi = box[0].Mid()
			} else {
				box[0].Lo = box[0].Mid()
			}
			p = p.Abridge(box)
			x := box[0].Lo + r.Float64()*box[0].Width()
			if got, want := fast.From(p).At(x), fast.Of(whole).At(x); !(math.Abs(got-want) <= 0x1p-52*float64(degree)*size) {
				t.Fatalf("trial %d, degree %d at %v: got %v, want %v", trial, degree, x, got, want)
			}
			got, _ := p.Enclose(x)
			if exact, _ := bound.Of(whole).Enclose(x); got.Lo > exact.Hi || got.Hi < exact.Lo {
				t.Fatalf("trial %d, degree %d at %v: %v misses %v", trial, degree, x, got, exact)
			}
		}
		if p.Cost() > whole.Cost()/2 {
			t.Errorf("trial %d: the cost went from %d to only %d", trial, whole.Cost(), p.Cost())
		}
	}
}
