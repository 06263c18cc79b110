package formula

import (
	"math"
	"math/big"
	"sync"
)

// Snap returns the integer within one part in 1e12 of x if there is one, and else x.
func Snap(x float64) float64 {
	whole := math.Round(x)
	if math.Abs(x-whole) <= 1e-12*math.Abs(whole) {
		return whole
	}
	return x
}

// whole returns x as an integer, if it snaps to one that a float64 counts exactly.
func whole(x float64) (int, bool) {
	n := int(x)
	if float64(n) == x && math.Abs(x) <= 1<<53 {
		return n, true
	}
	x = Snap(x)
	return int(x), x == math.Round(x) && math.Abs(x) <= 1<<53
}

// factorials holds each n! that is finite, correctly rounded.
var factorials = sync.OnceValue(func() (table [171]float64) {
	product := big.NewInt(1)
	for n := range table {
		table[n], _ = product.Mul(product, big.NewInt(int64(max(n, 1)))).Float64()
	}
	return table
})

func factorial(x float64) float64 {
	n, ok := whole(x)
	switch {
	case !ok || n < 0:
		return math.NaN()
	case n >= len(factorials()):
		return math.Inf(1)
	}
	return factorials()[n]
}

// binomial returns n choose k, correctly rounded, and the work that it took.
func binomial(x, y float64) (value float64, work int) {
	n, okN := whole(x)
	k, okK := whole(y)
	if !okN || !okK || n < 0 {
		return math.NaN(), 1
	}
	if k < 0 || k > n {
		return 0, 1
	}
	var product, factor big.Int
	product.SetInt64(1)
	for i := 0; i < min(k, n-k) && product.BitLen() <= 1024; i++ {
		product.Mul(&product, factor.SetInt64(int64(n-i)))
		product.Quo(&product, factor.SetInt64(int64(i+1)))
		work += 2 * functionCost
	}
	value, _ = product.Float64()
	return value, work
}
