package main

import (
	"math"
	"math/big"
)

// precision, in bits, survives the cancellation of e^800 in the Gaussian tail's series.
const precision = 1400

type exact = *big.Float

func exactly(v float64) exact  { return big.NewFloat(v).SetPrec(precision) }
func plus(a, b exact) exact    { return exactly(0).Add(a, b) }
func minus(a, b exact) exact   { return exactly(0).Sub(a, b) }
func times(a, b exact) exact   { return exactly(0).Mul(a, b) }
func over(a, b exact) exact    { return exactly(0).Quo(a, b) }
func ratio(a, b float64) exact { return over(exactly(a), exactly(b)) }

func nearest(a exact) float64 {
	v, _ := a.Float64()
	return v
}

// series sums the power series in x that starts with first and whose
// coefficient n is next(n) times the one before.
func series(x, first exact, next func(n float64) exact) exact {
	sum, term := first, first
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > -precision; n++ {
		term = times(term, times(x, next(n)))
		sum = plus(sum, term)
	}
	return sum
}

// oddReciprocals is 1/from + z/(from+2) + z²/(from+4) + ..., a tail of the series of atanh.
func oddReciprocals(z exact, from float64) exact {
	return series(z, ratio(1, from), func(n float64) exact { return ratio(from+2*n-2, from+2*n) })
}

// logOf returns log v as 2 atanh((v-1)/(v+1)).
func logOf(v float64) exact {
	s := ratio(v-1, v+1)
	return times(plus(s, s), oddReciprocals(times(s, s), 1))
}

// pi is 6 asin(1/2).
func pi() exact { return plus(exactly(3), times(exactly(0.75), asinTail(exactly(0.25)))) }

// parts splits a into n floats of falling size whose sum is close to it.
func parts(a exact, n int) []value {
	split := make([]value, n)
	for i := range split {
		split[i] = number(nearest(a))
		a = minus(a, exactly(nearest(a)))
	}
	return split
}

// fit returns the coefficients, lowest first, of the polynomial that meets f
// at Chebyshev's nodes on [lo, hi]. That is within a bit or two of the best.
func fit(f func(exact) exact, lo, hi float64, terms int) []value {
	nodes, c := make([]exact, terms), make([]exact, terms)
	for i := range nodes {
		// Rounding keeps the last bit of this processor's cosine out of the result.
		t := math.Round(math.Cos(math.Pi*(float64(i)+0.5)/float64(terms))*0x1p20) / 0x1p20
		nodes[i] = plus(exactly(lo), times(exactly(hi-lo), exactly((1+t)/2)))
		c[i] = f(nodes[i])
	}
	for order := 1; order < terms; order++ { // Newton's divided differences
		for i := terms - 1; i >= order; i-- {
			c[i] = over(minus(c[i], c[i-1]), minus(nodes[i], nodes[i-order]))
		}
	}
	for k := terms - 2; k >= 0; k-- { // from Newton's form to powers
		for i := k; i < terms-1; i++ {
			c[i] = minus(c[i], times(nodes[k], c[i+1]))
		}
	}
	coefficients := make([]value, terms)
	for i := range c {
		coefficients[i] = number(nearest(c[i]))
	}
	return coefficients
}
