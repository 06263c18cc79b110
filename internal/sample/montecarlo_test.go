package sample

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestMonteCarloNormsLieWithinTheirStandardErrors(t *testing.T) {
	const n = 400_000
	for _, c := range append(normsOnALine(t), normsInSpace(t)...) {
		got := fixture.Must(MonteCarlo(t.Context(), c.p, c.m, n, 1, 2))
		fixture.Near(t, c.name+": L1", got.L1, c.l1, 1e-9+5*got.L1StdErr/c.l1)
		fixture.Near(t, c.name+": L2", got.L2, c.l2, 1e-9+5*got.L2StdErr/c.l2)
		if ratio := c.l2 / c.l1; ratio != 1 {
			fixture.Near(t, c.name+": standard error", got.L1StdErr, c.l1*math.Sqrt((c.m.Mass()*ratio*ratio-1)/n), 0.03)
		}
		if got.Points != n {
			t.Errorf("%s: %d points, want %d", c.name, got.Points, n)
		}
	}
}

// Stratified draws would vary less between seeds than independent ones, and reused
// streams more. Statistical bounds need independence.
func TestSeedsScatterAsTheStandardErrorsSay(t *testing.T) {
	const seeds = 200
	c := normsInSpace(t)[1]
	var l1, l2 []float64
	for seed := range uint64(seeds) {
		got := fixture.Must(MonteCarlo(t.Context(), c.p, c.m, 100_000, seed, 1))
		l1, l2 = append(l1, (got.L1-c.l1)/got.L1StdErr), append(l2, (got.L2-c.l2)/got.L2StdErr)
	}
	for name, scores := range map[string][]float64{"L1": l1, "L2": l2} {
		if mean, sd := stat.MeanStdDev(scores, nil); math.Abs(mean) > 4/math.Sqrt(seeds) || math.Abs(sd-1) > 4/math.Sqrt(2*seeds) {
			t.Errorf("%s: standard scores have mean %.3f and deviation %.3f, want 0 and 1", name, mean, sd)
		}
	}
}

func TestBinomialMoments(t *testing.T) {
	const trials = 20000
	for _, c := range []struct{ n, p float64 }{{10, 0.3}, {100, 0.005}, {100, 0.011}, {3000, 0.99}, {1e10, 0.5}, {1e10, 1e-9}} {
		counts := make([]float64, trials)
		for i := range counts {
			counts[i] = float64(binomial(int64(c.n), c.p, 1, cutStreams+uint64(i)))
		}
		mean, variance := stat.MeanVariance(counts, nil)
		want := c.n * c.p * (1 - c.p)
		fixture.Near(t, fmt.Sprint(c, " mean"), mean, c.n*c.p, 5*math.Sqrt(want/trials)/(c.n*c.p))
		fixture.Near(t, fmt.Sprint(c, " variance"), variance, want, 0.07)
	}
}

func TestOneSample(t *testing.T) {
	got := fixture.Must(MonteCarlo(t.Context(), fixture.Program(t, 1, "x"), measure.Uniform(unit), 1, 1, 4))
	if got.Sup != got.At[0] || got.L1 != got.Sup || got.L1StdErr != got.L1 {
		t.Errorf("got %+v, want one value throughout, as uncertain as it is large", got)
	}
}
