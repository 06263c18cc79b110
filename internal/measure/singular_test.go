package measure

import (
	"math"
	"testing"
)

func TestDrawsFollowASingularDensity(t *testing.T) {
	for formula, mean := range map[string]float64{
		"x^-0.5":            1.0 / 3,
		"(1 - x)^-0.95":     1 / 1.05,
		"-log(x)":           0.25,
		"abs(3*x - 1)^-0.5": 1.0/3 + (2*math.Sqrt2-1)/(9*(1+math.Sqrt2)),
		"1/sqrt(x*(1 - x))": 0.5,
	} {
		const n = 20000
		got := sum(density(t, unit, formula).Draw(n, 1)[0]) / n
		if math.Abs(got-mean) > 0.01 {
			t.Errorf("%s: the draws have the mean %v, want %v", formula, got, mean)
		}
	}
}
