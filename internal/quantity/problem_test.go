package quantity

import (
	"math"
	"testing"

	"approx/eval/interval"
)

func TestOnlyAProvedZeroHasScaleOneAndInfinityHasNone(t *testing.T) {
	between := func(lo, hi float64) interval.Interval { return interval.Interval{Lo: lo, Hi: hi} }
	inf := math.Inf(1)
	for size, want := range map[interval.Interval]interval.Interval{
		between(0, 0):                 between(1, 1),
		between(0, 1e-9):              between(0, 1),
		between(1e-9, 1e-8):           between(1e-9, 1e-8),
		between(5, inf):               between(0, inf),
		between(inf, inf):             between(0, 0),
		between(math.MaxFloat64, inf): between(0, 0),
	} {
		if got := allowedScale(size); got != want {
			t.Errorf("a size in %v: got %v, want %v", size, got, want)
		}
	}
}
