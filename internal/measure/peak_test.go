package measure

import (
	"math"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
)

func TestPeakDensityIsJustAboveTheTrueOne(t *testing.T) {
	line := eval.Box{{Lo: 1, Hi: 3}}
	for name, row := range map[string]struct {
		measure    *Measure
		want, most float64 // the true peak, and the factor by which it may be exceeded
	}{
		"uniform":  {Uniform(line), 1, 1},
		"lebesgue": {fixture.Must(Lebesgue(line)), 2, 1},
		"normal":   {normal(line, 1.7, 1e-6), 2e6 / math.Sqrt(2*math.Pi), 1.03},
		"beta":     {beta(line, 3, 1), 3, 1.03},
		"arcsine":  {beta(line, 0.5, 0.5), 64 / math.Pi, 1.03},
		"spike":    {density(t, line, "exp(-1e8*(x - 1.7)^2)"), 2e4 / math.Sqrt(math.Pi), 1.5},
		"atom":     {fixture.Must(Points(line, [][]float64{{2}}, nil)), math.Inf(1), 1},
	} {
		if got := row.measure.PeakDensity(); !(row.want <= got && got <= row.want*row.most) {
			t.Errorf("%s: got %v, want from %v to %v times that", name, got, row.want, row.most)
		}
	}
}
