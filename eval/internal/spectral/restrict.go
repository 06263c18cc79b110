package spectral

import (
	"math"
	"slices"

	"approx/eval/elementary"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/fused"
)

// A Stretch is the part of [−1, 1] that centre + radius·v covers for v in [−1, 1].
// Both are multiples of 2⁻⁵², so their sums with each other and with 1 are exact.
type Stretch struct{ centre, radius float64 }

// StretchOf returns a stretch that holds the part of span in [−1, 1]. It reports false if that has no length.
func StretchOf(span interval.Interval) (Stretch, bool) {
	const grain = 0x1p-51
	lo := max(-1, math.Floor(span.Lo/grain)*grain)
	hi := min(1, math.Ceil(span.Hi/grain)*grain)
	return Stretch{(lo + hi) / 2, (hi - lo) / 2}, lo < hi
}

// Centre is the middle of the stretch.
func (s Stretch) Centre() float64 { return s.centre }

// Radius is half the stretch's length.
func (s Stretch) Radius() float64 { return s.radius }

// Terms estimates how many terms T_n needs on the stretch: one for each radian of half the phase that it
// goes through there, and then the few over which Bessel's functions die away.
func (s Stretch) Terms(n int) int {
	phase := float64(n) * (elementary.Acos(s.centre-s.radius) - elementary.Acos(s.centre+s.radius)) / 2
	return int(float64(1.15*phase) + float64(12*elementary.Cbrt(phase)) + 5)
}

// Up to this many terms the recurrence takes at most three times as long as values do, and it loses fewer digits.
const longestRecurrence = 6000

// RestrictWork estimates the nanoseconds that Restrict takes on a series of n terms, for a stretch on which half remain.
func RestrictWork(n int) float64 {
	const perStep, pairsToOne, perValue = 40, 4, 500
	if n/2 > longestRecurrence {
		return float64(n * perValue)
	}
	return float64(n * (perStep + n/2/pairsToOne))
}

// Restrict returns a series in v for series at centre + radius·v. Their difference is a polynomial of a degree under twice
// len(series). It reports false if the stretch needs more terms than were estimated.
func (s Stretch) Restrict(series []float64) (Series, bool) {
	terms := s.Terms(len(series))
	if terms <= longestRecurrence {
		local := s.byRecurrence(series, terms)
		return local, len(local.Coefficients) <= terms-2
	}
	// The recurrence is still cheap for the first terms, which are usually by far the largest.
	head := min(16*int(math.Sqrt(float64(len(series)))), len(series))
	return sum(s.byRecurrence(series[:head], head+2), s.byValues(series, head)), true
}

// byRecurrence runs Clenshaw's recurrence on series in v of that many terms, at least 3.
//
// An error made in step k reaches the sum multiplied by T_k, which is at most 1. So Lost adds up the steps' errors,
// each of which is at most the sum of its coefficients' magnitudes.
func (s Stretch) byRecurrence(series []float64, terms int) Series {
	rows := make([]float64, 2*(terms+1)) // the last of each row stays 0
	nextAt, afterAt := int32(0), int32(terms+1)
	var size, nextSize, afterSize, lost float64
	for k, c := range slices.Backward(series) {
		// Each step raises the degree by one, so the later coefficients are still 0.
		next, after := rows[nextAt:], rows[afterAt:][:min(terms, max(len(series)-k, 2))]
		times := float64(min(k+1, 2))
		level, slope := times*s.centre, times*s.radius/2
		// v·T_j is the mean of its two neighbours, and v·T_0 is T_1.
		after[0] = fused.Exact(level, next[0], fused.Exact(slope, next[1], c-after[0]))
		after[1] = fused.Exact(slope, next[0], -after[1])
		after[1] = fused.Exact(level, next[1], fused.Exact(slope, next[0]+next[2], after[1]))
		simd.Affine(after[2:], 0, []float64{-1, slope, slope, level}, []int32{afterAt + 2, nextAt + 1, nextAt + 3, nextAt + 2}, rows)
		stepSize := simd.Reduce(after).SumAbs
		// A coefficient is rounded once at its full size, and up to three times before level joins in.
		// Where multiply-adds are not fused, the product with level is rounded too.
		rounded := fused.Exact(3, fused.Exact(2*slope, nextSize, afterSize+math.Abs(c)), stepSize)
		rounded = fused.Exact((fused.Roundings-1)*math.Abs(level), nextSize, rounded)
		lost += fused.Exact(ulp, rounded, fused.Exact(slope, math.Abs(next[terms-1]), underflow))
		nextAt, afterAt = afterAt, nextAt
		nextSize, afterSize = stepSize, nextSize
		size += math.Abs(c)
	}
	return Series{rows[nextAt:][:terms], lost}.chopped(0x1p-56 * size)
}

// byValues restricts the terms from first on. It takes as many points as there are terms, so interpolation loses nothing.
func (s Stretch) byValues(series []float64, first int) Series {
	c := make([]complex128, len(series))
	for k := first; k < len(series); k++ {
		c[k] = complex(series[k], 0)
	}
	return interpolate(valuesAt(c, s.angles(powerOfTwo(max(len(series), 8)))))
}

// angles returns acos(t) at each t = centre + radius·cos(φ), for φ = jπ/m and j from 0 to m.
//
// An arc cosine would magnify the rounding of t near ±1. So this takes twice the angle of the vector (√(1 + t), √(1 − t)), whose
// length is √2, from 1 − t = (1 − centre − radius) + 2·radius·sin²(φ/2) and its twin. The error of the root of unity
// moves the vector by at most 3u of its length. Three roundings under a square root, and its own, move it by 2.5u.
// The arc tangent adds 3u, and twice all that is 17u.
func (s Stretch) angles(m int) []float64 {
	leg := func(gap, part float64) float64 { return math.Sqrt(gap + float64(2*s.radius*float64(part*part))) }
	angles := make([]float64, m+1)
	for j, half := range rootsOfUnity(4 * m)[:m+1] {
		angles[j] = 2 * elementary.Atan2(leg(1-s.centre-s.radius, imag(half)), leg(1+s.centre-s.radius, real(half)))
	}
	return angles
}

// sum returns a + b, and may overwrite either. Each new coefficient is rounded once.
func sum(a, b Series) Series {
	if len(a.Coefficients) < len(b.Coefficients) {
		a, b = b, a
	}
	shared := a.Coefficients[:len(b.Coefficients)]
	simd.Add(shared, shared, b.Coefficients)
	a.Lost = float64((a.Lost + b.Lost + wide.Product(ulp, simd.Reduce(shared).SumAbs)) * sumGrow)
	return a
}
