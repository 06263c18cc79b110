package oracle

import (
	"math/big"
	"sync"
)

const (
	// exactBits hold any sum of floats exactly, and any product of a few.
	exactBits = 2400
	// seriesBits is how far a power series is summed, relative to its first term.
	seriesBits = 400
)

// A number is never changed once it is made.
type number = *big.Float

func fresh() number             { return new(big.Float).SetPrec(exactBits) }
func exact(x float64) number    { return fresh().SetFloat64(x) }
func plus(a, b number) number   { return fresh().Add(a, b) }
func minus(a, b number) number  { return fresh().Sub(a, b) }
func times(a, b number) number  { return fresh().Mul(a, b) }
func over(a, b number) number   { return fresh().Quo(a, b) }
func magnitude(a number) number { return fresh().Abs(a) }
func root(a number) number      { return fresh().Sqrt(a) }

func larger(a, b number) number {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}

func smaller(a, b number) number {
	if a.Cmp(b) > 0 {
		return b
	}
	return a
}

func nearest(a number) float64 {
	x, _ := a.Float64()
	return x
}

func wholePart(a number) number {
	whole, accuracy := a.Int(nil)
	if accuracy == big.Above {
		whole.Sub(whole, big.NewInt(1))
	}
	return fresh().SetInt(whole)
}

func wholePower(a number, n int) number {
	product := exact(1)
	for range n {
		product = times(product, a)
	}
	return product
}

// sumTerms adds first and the terms after it, each of which is the last times z·ratio(k).
func sumTerms(first, z number, ratio func(k int64) (numerator, denominator int64)) number {
	term := new(big.Float).SetPrec(seriesBits).Set(first)
	factor := new(big.Float).SetPrec(seriesBits).Set(z)
	total := new(big.Float).Copy(term)
	var whole big.Float
	for k := int64(1); term.Sign() != 0 && term.MantExp(nil) > first.MantExp(nil)-seriesBits; k++ {
		numerator, denominator := ratio(k)
		term.Mul(term, factor)
		term.Mul(term, whole.SetInt64(numerator))
		term.Quo(term, whole.SetInt64(denominator))
		total.Add(total, term)
	}
	return fresh().Set(total)
}

// exponential halves its argument until it is small, and squares the result back.
func exponential(x number) number {
	const vanishing = -1e6
	if nearest(x) < vanishing {
		return exact(0)
	}
	halvings := max(x.MantExp(nil)+8, 0)
	small := fresh().SetMantExp(x, -halvings)
	y := plus(exact(1), sumTerms(small, small, func(k int64) (int64, int64) { return 1, k + 1 }))
	for range halvings {
		y = times(y, y)
	}
	return y
}

// sine divides its argument by 3 until it is small, and uses sin 3t = 3 sin t − 4 sin³ t.
func sine(x number) number {
	if x.Sign() != 0 && x.MantExp(nil) > -2 {
		s := sine(over(x, exact(3)))
		return times(s, minus(exact(3), times(exact(4), times(s, s))))
	}
	return sumTerms(x, times(x, x), func(k int64) (int64, int64) { return -1, 2 * k * (2*k + 1) })
}

func hyperbolicTangent(x number) number {
	decay := exponential(times(exact(-2), magnitude(x)))
	return times(exact(float64(x.Sign())), over(minus(exact(1), decay), plus(exact(1), decay)))
}

// logNearOne is 2·artanh((x − 1)/(x + 1)).
func logNearOne(x number) number {
	t := over(minus(x, exact(1)), plus(x, exact(1)))
	return sumTerms(plus(t, t), times(t, t), func(k int64) (int64, int64) { return 2*k - 1, 2*k + 1 })
}

var logOfTwo = sync.OnceValue(func() number { return logNearOne(exact(2)) })

func logarithm(x number) number {
	mantissa := fresh()
	exponent := x.MantExp(mantissa)
	return plus(logNearOne(mantissa), times(exact(float64(exponent)), logOfTwo()))
}

// realPower returns x^p for x ≥ 0 and p > 0.
func realPower(x, p number) number {
	if x.Sign() == 0 {
		return x
	}
	return exponential(times(p, logarithm(x)))
}
