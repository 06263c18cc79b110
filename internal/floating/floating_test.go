package floating

import (
	"cmp"
	"math"
	"testing"
)

func TestValuesThatAreNotFinite(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, test := range []struct {
		values                 []float64
		first                  int
		largest, largestFinite float64
	}{
		{nil, -1, 0, 0},
		{[]float64{1, -math.MaxFloat64}, -1, math.MaxFloat64, math.MaxFloat64},
		{[]float64{-2, -inf, 1}, 1, inf, 2},
		{[]float64{nan, 3, inf}, 0, nan, 3},
	} {
		if got := IndexNotFinite(test.values); got != test.first || AllFinite(test.values) != (test.first < 0) {
			t.Errorf("%v: the first that is not finite is at %d, want %d", test.values, got, test.first)
		}
		if got := Largest(test.values); cmp.Compare(got, test.largest) != 0 {
			t.Errorf("Largest(%v) = %v, want %v", test.values, got, test.largest)
		}
		if got := LargestFinite(test.values); got != test.largestFinite {
			t.Errorf("LargestFinite(%v) = %v, want %v", test.values, got, test.largestFinite)
		}
	}
}
