package statistical

import (
	"math"

	"approx/eval/interval"
)

// lambdaFor makes 4e^−λ under 1e-14/parts. A Mean of under 2²⁵ blocks can be read at no more than 100 sizes, so a
// sum of that many parts fails with probability under 1e-12. A verdict may thus rest on a thousand such sums, one
// for each of its quantities at each size that is tried, and still fail with probability under 1e-9.
func lambdaFor(parts int) float64 {
	return interval.Log(interval.Point(float64(max(parts, 1)))).Shift(33.7).Hi
}

// tally sums the values of the draws that are surely kept.
type tally struct {
	count   float64
	sum     interval.Interval
	squares float64 // at least the sum of the squares
	unsure  float64 // draws that may or may not be kept, and of whose values nothing is known
	work    int64
}

func (t tally) plus(other tally) tally {
	return tally{
		count:   t.count + other.count,
		sum:     t.sum.Add(other.sum),
		squares: interval.AddUp(t.squares, other.squares),
		unsure:  t.unsure + other.unsure,
		work:    t.work + other.work,
	}
}

// tallyOf sums up to 2¹⁶ values, or their magnitudes, divided by unit.
func tallyOf(values []interval.Interval, magnitude bool, reach, unit float64) tally {
	var lows, highs, sizes, squares float64
	scale := 1 / unit
	for _, v := range values {
		if !(v.Lo >= -reach && v.Hi <= reach) {
			v = v.Intersect(interval.Interval{Lo: -reach, Hi: reach})
		}
		if magnitude {
			v = v.Abs()
		}
		size := float64(v.Mag() * scale)
		lows += float64(v.Lo * scale)
		highs += float64(v.Hi * scale)
		sizes += size
		squares += float64(size * size)
	}
	// A sum of n ≤ 2¹⁶ terms is off by under n·2⁻⁵³ of their magnitudes, to first order; twice that covers the
	// rest, and the rounding of the squares. Scaling and squaring can each lose half a subnormal.
	const summation = 0x1p-36
	n := float64(len(values))
	underflow := float64(n * math.SmallestNonzeroFloat64)
	return tally{
		count:   n,
		sum:     interval.Interval{Lo: lows, Hi: highs}.Widen(interval.MulUp(sizes, summation)).Widen(underflow),
		squares: interval.AddUp(interval.MulUp(squares, 1+summation), underflow),
	}
}

// bernstein applies the inequality to values that lie in span.
func (t tally) bernstein(span interval.Interval, lambda float64) interval.Interval {
	extra := interval.Interval{Hi: t.unsure}
	n := extra.Shift(t.count)
	sum := t.sum.Add(extra.Mul(span))
	squares := extra.Mul(span.Sqr()).Shift(t.squares)
	variance := squares.Sub(sum.Sqr().Div(n)).Div(n.Shift(-1))
	fromVariance := interval.Sqrt(variance.Scale(2 * lambda).Div(n))
	fromRange := interval.Point(span.Width()).Scale(7).Scale(lambda).Div(n.Shift(-1).Scale(3))
	return sum.Div(n).Widen(fromVariance.Add(fromRange).Hi)
}
