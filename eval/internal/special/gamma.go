package special

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// HasGammaPole reports whether x holds one of 0, −1, −2, ….
func HasGammaPole(x interval.Interval) bool { return x.Lo <= 0 && math.Ceil(x.Lo) <= x.Hi }

func isPole(x float64) bool { return x <= 0 && x == math.Floor(x) }

// hasPoleInside leaves out the ends of x.
func hasPoleInside(x interval.Interval) bool {
	return x.Lo < 0 && interval.AddDown(math.Floor(x.Lo), 1) < x.Hi
}

// gammaSign returns the sign of Γ just above x.
func gammaSign(x float64) float64 {
	if x < 0 && math.Mod(math.Floor(x), 2) != 0 {
		return -1
	}
	return 1
}

var overflowed = interval.Interval{Lo: math.MaxFloat64, Hi: math.Inf(1)}

// Gamma returns Γ(x), which is NaN at a pole.
func Gamma(x float64) float64 {
	if isPole(x) || math.IsNaN(x) {
		return math.NaN()
	}
	value := GammaWide(wide.Of(x))
	if value.IsFinite() {
		return value.Hi
	}
	return gammaSign(x) * middle(gammaSize(x))
}

// LogGamma returns log|Γ(x)|, which is NaN at a pole.
func LogGamma(x float64) float64 {
	switch {
	case isPole(x) || math.IsNaN(x):
		return math.NaN()
	case leastShifted < x && x < 0x1p1000:
		return logGammaAt(wide.Of(x), startForWide).Hi
	}
	return middle(logGammaSize(x))
}

// middle returns the number that a narrow enclosure stands for.
func middle(x interval.Interval) float64 {
	if math.IsInf(x.Hi, 1) {
		return x.Hi
	}
	return x.Mid()
}

// logGammaSize encloses log|Γ(x)|. At a pole and at +∞ it has overflowed.
func logGammaSize(x float64) interval.Interval {
	switch {
	case isPole(x) || x > math.MaxFloat64:
		return overflowed
	case x > 0x1p1000: // all of Stirling's series but x·(log x − 1) is under the logarithm of x
		return interval.Log(interval.Point(x)).Shift(-1).Scale(x).Widen(1000)
	case x > leastShifted:
		return logGammaAt(wide.Of(x), startForFloats).Interval()
	}
	// Γ(x)·Γ(−x) = −π/(x·sin πx)
	sine := interval.Sin(interval.Pi.Scale(x - math.Round(x)))
	return interval.Log(interval.Pi.Div(sine.Scale(x).Abs())).Sub(logGammaSize(-x))
}

// gammaSize encloses |Γ(x)|.
func gammaSize(x float64) interval.Interval {
	if x > leastShifted && !isPole(x) {
		value := gammaAt(wide.Of(x), startForFloats)
		if value.IsFinite() {
			return value.Interval().Abs()
		}
	}
	return interval.Exp(logGammaSize(x))
}

// For x > 0, Γ falls to its one minimum and then rises. These are rounded outwards.
const (
	lastFalling, firstRising = 1.4616321449683, 1.4616321449684
	leastLogGamma            = -0.12148629053585
)

// convexRange encloses |Γ| or its logarithm on x, given that function at a point and as a rising function of the logarithm.
// The logarithm is convex between two poles. So it is largest at an end, and lies above its tangent in the middle.
func convexRange(x interval.Interval, at func(float64) interval.Interval, ofLogarithm func(interval.Interval) interval.Interval) interval.Interval {
	span := at(x.Lo)
	if x.IsPoint() {
		return span
	}
	span = span.Hull(at(x.Hi))
	switch {
	case x.Lo >= firstRising, x.Lo >= 0 && x.Hi <= lastFalling, !digamma(x).Contains(0):
		return span
	}
	centre := x.Mid()
	least := math.Inf(-1)
	if !isPole(centre) {
		least = logGammaSize(centre).Add(digamma(interval.Point(centre)).Mul(x.Shift(-centre))).Lo
	}
	if x.Lo >= 0 {
		least = max(least, leastLogGamma)
	}
	span.Lo = min(span.Lo, ofLogarithm(interval.Interval{Lo: least, Hi: math.Inf(1)}).Lo)
	return span
}

// LogGammaRange encloses log|Γ| on x, less its poles.
func LogGammaRange(x interval.Interval) interval.Interval {
	if hasPoleInside(x) || x.IsPoint() && isPole(x.Lo) {
		return interval.Entire
	}
	return convexRange(x, logGammaSize, func(y interval.Interval) interval.Interval { return y })
}

// GammaRange encloses Γ on x, less its poles.
func GammaRange(x interval.Interval) interval.Interval {
	if hasPoleInside(x) || x.IsPoint() && isPole(x.Lo) {
		return interval.Entire
	}
	return convexRange(x, gammaSize, interval.Exp).Scale(gammaSign(x.Lo))
}

func digamma(x interval.Interval) interval.Interval {
	var slopes [2]interval.Interval
	slopesOver(slopes[:], x)
	return slopes[1]
}

// slopesOver sets dst[k], for k ≥ 1, to Taylor coefficient k of log|Γ| over x.
func slopesOver(dst jet.Series, x interval.Interval) {
	switch {
	case HasGammaPole(x) || !x.IsFinite():
		for k := range dst {
			dst[k] = interval.Entire
		}
	case x.Lo > leastShifted:
		logGammaSlopes(dst, x, shiftsOf(x.Lo, startForFloats), inIntervals)
	case len(dst) > 1: // log|Γ(x)| = log π − log|sin πx| − log Γ(1 − x)
		angle, sine := make(jet.Series, len(dst)), make(jet.Series, len(dst))
		angle[0] = x.Shift(-math.Floor(x.Lo)).Mul(interval.Pi)
		angle[1] = interval.Pi
		jet.Sin(sine, angle)
		jet.Log(dst, sine)
		mirrored := make(jet.Series, len(dst))
		slopesOver(mirrored, x.Neg().Shift(1))
		for k := range dst {
			dst[k] = dst[k].Neg().Add(mirrored[k].Scale(float64(k%2*2 - 1)))
		}
	}
}

// logGammaRise sets dst to the series of log|Γ(a)| less its constant term.
func logGammaRise(dst, a jet.Series) {
	outer := make(jet.Series, len(dst))
	slopesOver(outer, a[0])
	outer[0] = interval.Point(0)
	jet.Compose(dst, outer, a)
}

// LogGammaSeries sets dst to log|Γ(a)|.
func LogGammaSeries(dst, a jet.Series) {
	logGammaRise(dst, a)
	dst[0] = LogGammaRange(a[0])
}

// GammaSeries sets dst to Γ(a), which is its constant term times the exponential of the rise of its logarithm.
func GammaSeries(dst, a jet.Series) {
	rise := make(jet.Series, len(dst))
	logGammaRise(rise, a)
	jet.Exp(dst, rise)
	value := GammaRange(a[0])
	for k := range dst {
		dst[k] = dst[k].Mul(value)
	}
}
