package jet

import "approx/eval/interval"

// A recurrence on intervals overestimates more with every term. For a linear
// argument, the poles of a function give bounds that do not.

// limit intersects x with [−bound, bound].
func limit(x interval.Interval, bound float64) interval.Interval {
	return x.Intersect(interval.Interval{Lo: -bound, Hi: bound})
}

// nearness bounds 1/|x − i·height| from above.
func nearness(x, height interval.Interval) float64 {
	least := x.Mig()
	distance := interval.Sqrt(interval.Point(least).Sqr().Add(height.Sqr())).Lo
	return interval.DivUp(1, max(distance, least))
}

// inverse returns the two parts of 1/(x − i·height), for height ≥ 1.
func inverse(x, height interval.Interval) (re, im interval.Interval) {
	norm := x.Sqr().Add(height.Sqr())
	re, im = x.Div(norm), height.Div(norm)
	if !x.Contains(0) { // x occurs less often, and its square cannot overflow
		re = re.Intersect(x.Add(height.Sqr().Div(x)).Inv())
	}
	return limit(re, interval.DivUp(0.5, height.Lo)), im
}

// polePowers sets re[k] + i·im[k] to zᵏ, for z = −a[1]/(a[0] − i·height). Each is the
// product of two halves, so that few roundings lie on the way to it.
func polePowers(re, im, a Series, height interval.Interval) {
	re[0], im[0] = one, zero
	x, y := inverse(a[0], height)
	re[1], im[1] = x.Mul(a[1]).Neg(), y.Mul(a[1]).Neg()
	size := interval.MulUp(nearness(a[0], height), a[1].Mag())
	bound := size
	for k := 2; k < len(re); k++ {
		i, j := k/2, k-k/2
		bound = interval.MulUp(bound, size)
		re[k] = limit(re[i].Mul(re[j]).Sub(im[i].Mul(im[j])), bound)
		im[k] = limit(re[i].Mul(im[j]).Add(im[i].Mul(re[j])), bound)
	}
}

// poleHeight returns (m + ½)π: tanh and sech have their poles at ±i times these.
func poleHeight(m int) interval.Interval { return interval.Pi.Scale(float64(m) + 0.5) }

// A poleSum is one of the two sums over the poles p = i·poleHeight(m), m ≥ 0:
// tanh x = 2·Σ Re 1/(x − p), and sech x = 2·Σ (−1)ᵐ Im 1/(x − p).
type poleSum int

const (
	tanhPoles poleSum = iota
	sechPoles
)

// narrow tightens dst, the series of the sum at a linear a. A short series is only
// capped; a long one has its nearest poles summed.
//
// The poles from m on add at most 2·Σ |a[1]|ᵏ/|x − p|ᵏ⁺¹ to coefficient k ≥ 1, and
// 2·Σ 1/|x − p|² ≤ tanh(x)/x ≤ min(1, 1/|x|).
func (s poleSum) narrow(dst, a Series) {
	if !a.isLinear() {
		return
	}
	const longSeries, nearPoles = 24, 12
	total, summed := new(buffer).series(len(dst)), 0
	if len(dst) > longSeries {
		s.add(total, a, nearPoles)
		summed = nearPoles
	}
	ratio := interval.MulUp(nearness(a[0], poleHeight(summed)), a[1].Mag())
	rest := interval.DivUp(a[1].Mag(), max(1, a[0].Mig()))
	for k := 1; k < len(dst); k++ {
		dst[k] = dst[k].Intersect(total[k].Widen(rest))
		rest = interval.MulUp(rest, ratio)
	}
}

// add adds the series of the first count terms to total.
func (s poleSum) add(total, a Series, count int) {
	re, im := make(Series, len(total)), make(Series, len(total))
	for m := range count {
		polePowers(re, im, a, poleHeight(m))
		x, y := inverse(a[0], poleHeight(m))
		if s == sechPoles { // Im w = Re(−iw)
			sign := float64(1 - m%2*2)
			x, y = y.Scale(sign), x.Scale(-sign)
		}
		for k := range total {
			total[k] = total[k].Add(x.Mul(re[k]).Sub(y.Mul(im[k])).Scale(2))
		}
	}
}
