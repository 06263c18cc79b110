package spectral

import (
	"math"
	"math/big"
)

// A stencil holds Lagrange's weights for the whole numbers around a position.
type stencil struct {
	first   int // the lowest of those numbers
	weights [width]float64
	size    float64 // the sum of the weights' magnitudes, which is about 2 at most
}

const (
	width = 40
	// widestStep is the most that a wave's phase may change from one whole number to the next.
	widestStep = math.Pi / 4

	// stencilRemainder is how far exact weights may miss a wave of height 1. Its derivative of order 40 is at most
	// (π/4)⁴⁰. The product of the distances is largest midway, at 40!·C(40, 20)/4⁴⁰. So Lagrange's remainder is under 0.07u.
	stencilRemainder = ulp / 8
	// weightError is a weight's relative error: 39 differences, 39 products, and its divisor's own rounding.
	weightError = 80 * ulp
)

// inverseDivisors holds 1/Π(j − i) over the i that are not j.
var inverseDivisors = func() (inverses [width]float64) {
	for j := range inverses {
		divisor := big.NewInt(1)
		for i := range width {
			if i != j {
				divisor.Mul(divisor, big.NewInt(int64(j-i)))
			}
		}
		inverses[j], _ = new(big.Rat).SetFrac(big.NewInt(1), divisor).Float64()
	}
	return inverses
}()

// moveTo finds the weights for a position.
func (s *stencil) moveTo(position float64) {
	s.first = int(math.Floor(position)) + 1 - width/2
	var gaps [width]float64
	node, before := float64(s.first), 1.0
	for j := range width {
		gaps[j] = position - node
		s.weights[j] = before * inverseDivisors[j]
		before *= gaps[j]
		node++
	}
	after, size := 1.0, 0.0
	for j := width - 1; j >= 0; j-- {
		s.weights[j] = float64(s.weights[j] * after)
		size += math.Abs(s.weights[j])
		after *= gaps[j]
	}
	s.size = size
}
