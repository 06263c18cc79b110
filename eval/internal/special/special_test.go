package special

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

type function struct {
	value  func(float64) float64
	batch  func(dst, x []float64)
	span   func(interval.Interval) interval.Interval
	series func(dst, a jet.Series)
	wide   func(wide.Number) wide.Number
}

func first(series func([]wide.Number, wide.Number)) func(wide.Number) wide.Number {
	return func(x wide.Number) wide.Number {
		dst := make([]wide.Number, 1)
		series(dst, x)
		return dst[0]
	}
}

var (
	gamma    = function{Gamma, GammaBatch, GammaRange, GammaSeries, GammaWide}
	logGamma = function{LogGamma, LogGammaBatch, LogGammaRange, LogGammaSeries, first(LogGammaWide)}
)

func bessel(n BesselJ) function { return function{n.Value, n.Batch, n.Range, n.Series, first(n.Wide)} }

// check holds each version of f to a known value, relative to size.
func check(t *testing.T, f function, k known, size float64) {
	t.Helper()
	want := wide.Number{Hi: k.hi, Lo: k.lo}
	batch := []float64{k.x}
	f.batch(batch, batch)
	if got := f.value(k.x); !(math.Abs(got-k.hi) <= 2e-15*size) || !(math.Abs(batch[0]-k.hi) <= 3e-14*size) {
		t.Errorf("at %v: value %v, batch %v, want %v", k.x, got, batch[0], k.hi)
	}
	span := f.span(interval.Point(k.x))
	if !want.AtLeast(span.Lo) || !want.Neg().AtLeast(-span.Hi) || span.Width() > 2e-14*size {
		t.Errorf("at %v: %v does not closely hold %v", k.x, span, k.hi)
	}
	fine := f.wide(wide.Of(k.x))
	if miss := fine.Nominal().Sub(want).Interval().Mig(); fine.IsFinite() && (miss > fine.Err+0x1p-105*math.Abs(k.hi) || fine.Err > 1e-25*max(size, 1)) {
		t.Errorf("at %v: %v misses by %v", k.x, fine, miss)
	}
}

func TestKnownValues(t *testing.T) {
	for _, k := range gammas {
		check(t, gamma, k, math.Abs(k.hi))
	}
	for _, k := range logGammas {
		check(t, logGamma, k, math.Abs(k.hi))
	}
	for n, values := range bessels {
		for _, k := range values {
			size := math.Abs(k.hi)
			if math.Abs(k.x) > float64(n)+1 { // it swings through 0
				size = 1 / math.Sqrt(math.Abs(k.x))
			}
			check(t, bessel(n), k, size)
		}
	}
}

func TestPolesOverflowAndExactValues(t *testing.T) {
	for x, want := range map[float64]float64{1: 1, 5: 24, 23: 1124000727777607680000, 172: math.Inf(1), 5e-324: math.Inf(1), -200.5: 0} {
		if got := Gamma(x); got != want {
			t.Errorf("Γ(%v) = %v, want %v", x, got, want)
		}
	}
	for _, x := range []float64{0, -1, -170, -1e300, math.Inf(-1)} {
		if !math.IsNaN(Gamma(x)) || !math.IsNaN(LogGamma(x)) || GammaRange(interval.Point(x).Widen(0.25)) != interval.Entire {
			t.Errorf("%v is no pole", x)
		}
	}
	// Between −1 and 0, Γ is at most −3.5446.
	if got := GammaRange(interval.Interval{Lo: -1, Hi: 0}); !math.IsInf(got.Lo, -1) || got.Hi < -3.5446 || got.Hi > -3 {
		t.Errorf("Γ on [−1, 0] is %v", got)
	}
}

func TestLogGammaSeries(t *testing.T) {
	for x, want := range logGammaSeries {
		got := make(jet.Series, 7)
		LogGammaSeries(got, jet.Series{interval.Point(x), interval.Point(1), {}, {}, {}, {}, {}})
		for k, c := range want {
			if !got[k+1].Contains(c) || got[k+1].Width() > 1e-11*max(math.Abs(c), 1) {
				t.Errorf("coefficient %d at %v is %v, want %v", k+1, x, got[k+1], c)
			}
		}
	}
}

// Go's math is good to about 1e-13 of these functions' size.
func TestSeriesOverAnIntervalPredictTheValuesInIt(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 600 {
		n := r.IntN(30)
		f, exact := bessel(BesselJ(n)), func(x float64) float64 { return math.Jn(n, x) }
		switch r.IntN(3) {
		case 0:
			f, exact = gamma, math.Gamma
		case 1:
			f, exact = logGamma, func(x float64) float64 { y, _ := math.Lgamma(x); return y }
		}
		centre := math.Copysign(math.Pow(130, r.Float64())-1, r.NormFloat64())
		step := math.Copysign(math.Ldexp(1, 2-r.IntN(12)), r.NormFloat64())
		span := interval.Point(centre).Hull(interval.Point(centre + step))
		terms := 1 + r.IntN(8)
		series := func(x interval.Interval) jet.Series {
			dst, variable := make(jet.Series, terms), make(jet.Series, terms+1)
			variable[0], variable[1] = x, interval.Point(1)
			f.series(dst, variable[:terms])
			return dst
		}
		at := series(interval.Point(centre))
		x := centre + step*r.Float64()
		predicted := series(span)[terms-1]
		for k := terms - 2; k >= 0; k-- {
			predicted = predicted.Mul(interval.Point(x).Shift(-centre)).Add(at[k])
		}
		if want := exact(x); !predicted.Widen(1e-12 * max(math.Abs(want), 1e-2)).Contains(want) {
			t.Errorf("%d terms about %v give %v at %v, want %v", terms, centre, predicted, x, want)
		}
	}
}

// An error in one starting value grows by a factor near √x on the way down from the turning point.
func TestTheRecurrenceAllowsForTheGrowthOfAnError(t *testing.T) {
	const x, from = 400, 399
	run := func(start wide.Number) []wide.Number {
		y := make([]wide.Number, from+2)
		y[from] = start
		continueWaves(y, wide.Of(x), from, 0, -1)
		return y
	}
	bounded, moved := run(wide.Number{Err: 1}), run(wide.Of(1))
	largest := 0.0
	for k := range from {
		largest = max(largest, math.Abs(moved[k].Hi))
		if math.Abs(moved[k].Hi) > bounded[k].Err {
			t.Fatalf("y[%d] moves by %v, beyond the bound %v", k, moved[k].Hi, bounded[k].Err)
		}
	}
	if largest < 2 {
		t.Errorf("the error grows only to %v, so the test shows nothing", largest)
	}
}
