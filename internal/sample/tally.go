package sample

import (
	"math"

	"approx/eval/simd"
)

// wide is the non-negative number value·2^exponent. It holds the powers of
// errors that float64 could not.
type wide struct {
	value    float64
	exponent int
}

func (a wide) plus(b wide) wide {
	switch {
	case a.exponent == b.exponent:
		return wide{a.value + b.value, a.exponent}
	case b.value == 0:
		return a
	case a.value == 0 || a.exponent < b.exponent:
		a, b = b, a
	}
	return wide{a.value + math.Ldexp(b.value, b.exponent-a.exponent), a.exponent}
}

func (a wide) times(c float64) wide { return wide{float64(a.value * c), a.exponent} }

func (a wide) float() float64 { return math.Ldexp(a.value, a.exponent) }

// root needs an even exponent, which sums of squares have.
func (a wide) root() wide { return wide{math.Sqrt(a.value), a.exponent / 2} }

// tally holds sums of |p|, p² and p⁴.
type tally struct{ abs, square, fourth wide }

func (t tally) plus(u tally) tally {
	return tally{t.abs.plus(u.abs), t.square.plus(u.square), t.fourth.plus(u.fourth)}
}

func (t tally) times(c float64) tally {
	return tally{t.abs.times(c), t.square.times(c), t.fourth.times(c)}
}

// norms returns L1 and L2, given a tally under a probability and the measure's mass.
func (t tally) norms(mass float64) (l1, l2 float64) {
	return t.abs.float() * mass, t.square.root().float() * math.Sqrt(mass)
}

// tallyOf sums finite values, whose moments are given. It may overwrite scratch,
// which may be values itself.
func tallyOf(values []float64, m simd.Moments, scratch []float64) tally {
	exponent := 0
	if m.MaxAbs > 0 && !isModerate(m.MaxAbs) {
		exponent = exponentOf(m.MaxAbs)
		scale := math.Ldexp(1, -exponent)
		for i, v := range values {
			scratch[i] = v * scale
		}
		m = simd.Reduce(scratch[:len(values)])
	}
	return tally{wide{m.SumAbs, exponent}, wide{m.SumSquare, 2 * exponent}, wide{m.SumFourth, 4 * exponent}}
}

// isModerate reports whether the fourth power of a size is far from overflow and underflow.
func isModerate(size float64) bool { return 0x1p-100 <= size && size <= 0x1p100 }

// exponentOf returns e such that x/2^e is near 1, and 2^−e is finite.
func exponentOf(x float64) int {
	_, exponent := math.Frexp(x)
	return max(exponent, -1000)
}

// weightedTally sums w·|v| and w·v² for weights of at most about 1.
func weightedTally(values, weights, scratch []float64) (t tally) {
	scratch = scratch[:len(values)]
	simd.Mul(scratch, weights, values)
	t.abs = tallyOf(scratch, simd.Reduce(scratch), scratch).abs
	simd.Sqrt(scratch, weights)
	simd.Mul(scratch, scratch, values)
	t.square = tallyOf(scratch, simd.Reduce(scratch), scratch).square
	return t
}

// standardError is that of a mean of n draws, given the mean and the mean square.
func standardError(mean, square wide, n int64) wide {
	if n < 2 {
		return mean
	}
	m := math.Ldexp(mean.value, mean.exponent-square.exponent/2)
	return wide{max(square.value-float64(m*m), 0) / float64(n-1), square.exponent}.root()
}
