package special

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// BesselJ is the Bessel function of the first kind of that order, which is not negative.
type BesselJ int

// Value returns J_n(x).
func (n BesselJ) Value(x float64) float64 {
	if x*0 != 0 {
		return math.NaN()
	}
	return parity(int(n), x) * besselsAt(math.Abs(x), int(n))[n].Hi
}

// parity returns the sign s for which J_m(x) = s·J_|m|(|x|).
func parity(m int, x float64) float64 {
	if m%2 != 0 && (m < 0) != (x < 0) {
		return -1
	}
	return 1
}

// Range encloses J_n on x.
func (n BesselJ) Range(x interval.Interval) interval.Interval { return besselRanges(x, int(n))(int(n)) }

// Series sets dst to J_n(a).
func (n BesselJ) Series(dst, a jet.Series) {
	outer := make(jet.Series, len(dst))
	besselCoefficients(outer, int(n), besselRanges(a[0], int(n)+len(dst)-1), inIntervals)
	jet.Compose(dst, outer, a)
}

// Wide fills dst with the Taylor coefficients of J_n at x, to about 30 digits.
func (n BesselJ) Wide(dst []wide.Number, x wide.Number) {
	size := x
	if x.Hi < 0 {
		size = x.Neg()
	}
	values := byRecurrence(size, int(n)+len(dst)-1, 0x1p-112)
	at := func(m int) wide.Number { return values[max(m, -m)].Mul(wide.Of(parity(m, x.Hi))) }
	besselCoefficients(dst, int(n), at, inWide)
}

// besselCoefficients finds the Taylor coefficients of J_n from its neighbours, by J′_m = (J_(m−1) − J_(m+1))/2.
func besselCoefficients[T number[T]](dst []T, n int, at func(m int) T, in arithmetic[T]) {
	reach := len(dst) - 1
	row := make([]T, 2*reach+1) // coefficient k of each order from n − reach + k to n + reach − k
	for i := range row {
		row[i] = at(n - reach + i)
	}
	for k := range dst {
		dst[k] = row[reach-k]
		factor := in.of(wide.Of(0.5).Div(wide.Of(float64(k + 1))))
		for i := range len(row) - 2 {
			row[i] = row[i].Sub(row[i+2]).Mul(factor)
		}
		row = row[:max(len(row)-2, 0)]
	}
}

// besselRanges returns the range on x of each J_m with |m| ≤ top.
//
// J_m rises from 0 to m, and so is monotone there (DLMF 10.21.3). Elsewhere it is within w²/8 of its chord over a width
// w, because |J_m| ≤ 1 (DLMF 10.14.1) and J″_m is a mean of three such functions.
func besselRanges(x interval.Interval, top int) func(m int) interval.Interval {
	bounded := interval.Interval{Lo: -1, Hi: 1}
	if !x.IsFinite() {
		return func(int) interval.Interval { return bounded }
	}
	size := x.Abs()
	near := besselsAt(size.Lo, top)
	far := near
	if !size.IsPoint() {
		far = besselsAt(size.Hi, top)
	}
	sag := interval.Point(size.Width()).Sqr().Scale(0.125).Hi
	return func(m int) interval.Interval {
		order := max(m, -m)
		span := near[order].Interval().Hull(far[order].Interval())
		if size.Hi > float64(order) {
			span = span.Widen(sag)
		}
		span = span.Intersect(bounded)
		return span.Scale(parity(m, x.Lo)).Hull(span.Scale(parity(m, x.Hi)))
	}
}

// isFar reports whether x is large enough for Hankel's expansion, and for a stable recurrence up to that order.
func isFar(x float64, top int) bool { return x >= max(100, 2*float64(top)) }

// besselsAt returns J_0 to J_top at a finite x ≥ 0, to about the precision of a float.
func besselsAt(x float64, top int) []wide.Number {
	if !isFar(x, top) {
		return byRecurrence(wide.Of(x), top, 0x1p-64)
	}
	values := make([]wide.Number, max(top, 1)+1)
	j0, j1 := hankel(x)
	values[0] = wide.Enclosing(j0)
	values[1] = wide.Enclosing(j1)
	continueWaves(values, wide.Of(x), 1, top, 1)
	return values
}

// hankel encloses J_0 and J_1 at x ≥ 100. Each is √(2/πx)·(P·cos ω − Q·sin ω) with ω = x − (2n + 1)·π/4 (DLMF 10.17.3).
// For these orders P and Q are each within their first omitted term (DLMF 10.17(iii)), and the terms here fall.
func hankel(x float64) (j0, j1 interval.Interval) {
	sums := func(order float64) (p, q interval.Interval) {
		var sum [2]interval.Interval
		term := interval.Point(1)
		for k := range 12 {
			sum[k%2] = sum[k%2].Add(term.Scale(float64(1 - k&2)))
			odd := float64(2*k + 1)
			term = term.Scale(float64(4*order*order) - float64(odd*odd)).Div(interval.Point(x).Scale(float64(8 * (k + 1))))
		}
		return sum[0].Widen(term.Mag()), sum[1].Widen(term.Mag())
	}
	sin, cos := interval.SinCos(interval.Point(x))
	height := interval.Sqrt(interval.Pi).Mul(interval.Sqrt(interval.Point(x))).Inv()
	p, q := sums(0)
	j0 = p.Mul(cos.Add(sin)).Sub(q.Mul(sin.Sub(cos))).Mul(height)
	p, q = sums(1)
	j1 = p.Mul(sin.Sub(cos)).Add(q.Mul(cos.Add(sin))).Mul(height)
	return j0, j1
}

// longestRecurrence is the largest x at which the recurrence is run, which takes x steps.
const longestRecurrence = 1 << 13

// lastOrder returns an order past top and x at which J_m has fallen by about that factor.
func lastOrder(x float64, top int, fall float64) int {
	m := max(float64(top), math.Ceil(x), 1)
	for size := 1.0; size > fall; size *= x / (m + math.Sqrt((m-x)*(m+x))) {
		m++
	}
	return int(m)
}

// byRecurrence returns J_0 to J_top at x ≥ 0, by Miller's method. It finds numbers y_m in proportion to the J_m, and divides
// by their sum y_0 + 2y_2 + 2y_4 + …, which is 1 for the J_m (DLMF 10.12.4).
//
// For m ≥ x the ratio r_m = J_m/J_(m−1) is x/(2m − x·r_(m+1)), and lies between 0 and 1 (DLMF 10.10.1). Going down, that shrinks
// any doubt about the first. For m ≥ x + 1 it is thus at most ρ = x/(2m − x), and the y_m after the last add up to at most
// ρ/(1 − ρ) ≤ x/2 times it.
func byRecurrence(x wide.Number, top int, fall float64) []wide.Number {
	span := x.Interval()
	if x.Is(0) || !(span.Lo > 0 && span.Hi <= longestRecurrence) {
		return atZeroOrUnknown(x, top)
	}
	turn, last := int(math.Ceil(span.Hi)), lastOrder(span.Hi, top, fall)
	y := make([]wide.Number, last+1)
	ratio := wide.Number{Hi: 0.5, Err: 0.5}
	for m := last; m >= turn; m-- {
		ratio = x.Div(wide.Of(float64(2 * m)).Sub(x.Mul(ratio)))
		y[m] = ratio
	}
	y[turn-1] = wide.Of(1)
	for m := turn; m <= last; m++ {
		y[m] = y[m].Mul(y[m-1])
	}
	k := turn - 1
	for ; k > 0 && float64(k+1) > span.Lo; k-- {
		y[k-1] = wide.Of(float64(2 * k)).Div(x).Mul(y[k]).Sub(y[k+1])
	}
	continueWaves(y, x, k, 0, -1)
	var evens wide.Number
	for m := 2; m <= last; m += 2 {
		evens = evens.Add(y[m])
	}
	scale := wide.Of(1).Div(y[0].Add(evens).Add(evens).Widen(wide.Product(span.Hi, y[last].Mag())))
	for m := range top + 1 {
		y[m] = y[m].Mul(scale)
	}
	return y[:top+1]
}

func atZeroOrUnknown(x wide.Number, top int) []wide.Number {
	values := make([]wide.Number, top+1)
	if x.Is(0) {
		values[0] = wide.Of(1)
		return values
	}
	for m := range values {
		values[m] = wide.Unknown
	}
	return values
}

// continueWaves fills y after y[from] as far as y[to], going in that direction, by y_(k−1) + y_(k+1) = 2a·y_k with a = k/x.
// The k that it uses are at most some K ≤ x − 1.
//
// To carry each error along would overestimate it by a factor that is exponential in the steps. Instead note that a step
// keeps Q = u² − 2auv + v², for the errors u and v of two neighbours. Since Q ≥ 2·(1 − a)·|uv|, the change to the next a
// multiplies it by at most (x − k + 1)/(x − k), and all of these together by x/(x − K). A new error adds at most its own size
// to the norm √Q, and u² ≤ Q/(1 − a²) ≤ Q·x/(x − K). So no error exceeds x/(x − K) times the sum of those that were made.
func continueWaves(y []wide.Number, x wide.Number, from, to, direction int) {
	if (to-from)*direction <= 0 {
		return
	}
	least := x.Interval().Lo
	growth := interval.DivUp(least, interval.AddDown(least, -float64(max(from, to))))
	lost := interval.AddUp(y[from].Err, y[from-direction].Err)
	before, current := y[from-direction].Nominal(), y[from].Nominal()
	twice := wide.Of(2).Div(x)
	for k := from; k != to; k += direction {
		next := twice.Mul(wide.Of(float64(k))).Mul(current).Sub(before)
		lost = interval.AddUp(lost, next.Err)
		before, current = current, next.Nominal()
		y[k+direction] = current.Widen(wide.Product(lost, growth))
	}
}
