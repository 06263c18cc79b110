package precise

import "math"

// A pair is the number hi + lo, where hi is the float nearest to it. Barring
// underflow, products, quotients and roots are good to 2⁻¹⁰⁰ of the result, and
// sums to 2⁻¹⁰³ of the larger term.
type pair struct{ hi, lo float64 }

// TwoSum returns the rounded sum of a and b, and its error.
func TwoSum(a, b float64) (s, e float64) {
	a, b = float64(a), float64(b) // keeps a caller's product from fusing
	s = a + b
	v := s - a
	return s, (a - (s - v)) + (b - v)
}

// TwoProduct returns the rounded product of a and b, and its error.
func TwoProduct(a, b float64) (p, e float64) {
	p = float64(a * b)
	return p, math.FMA(a, b, -p)
}

func sum(a, b float64) pair {
	s, e := TwoSum(a, b)
	return pair{s, e}
}

// join adds a small number to a larger one.
func join(large, small float64) pair {
	s := large + small
	return pair{s, small - (s - large)}
}

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

// scale multiplies by a power of two.
func (a pair) scale(power float64) pair { return pair{float64(a.hi * power), float64(a.lo * power)} }

func (a pair) add(b pair) pair {
	s, e := TwoSum(a.hi, b.hi)
	return join(s, e+(a.lo+b.lo))
}

func (a pair) plus(b float64) pair {
	s, e := TwoSum(a.hi, b)
	return join(s, e+a.lo)
}

func (a pair) mul(b pair) pair {
	p := float64(a.hi * b.hi)
	return join(p, math.FMA(a.hi, b.hi, -p)+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a pair) times(b float64) pair {
	p := float64(a.hi * b)
	return join(p, math.FMA(a.hi, b, -p)+float64(a.lo*b))
}

func (a pair) div(b pair) pair {
	q := float64(a.hi / b.hi)
	return join(q, float64((math.FMA(-q, b.hi, a.hi)+(a.lo-float64(q*b.lo)))/b.hi))
}

func (a pair) sqrt() pair {
	if a.hi == 0 {
		return pair{}
	}
	r := math.Sqrt(a.hi)
	return join(r, (math.FMA(-r, r, a.hi)+a.lo)/(r+r))
}

// cubic returns c0 + c1·x + c2·x² + c3·x³.
func cubic(x, c0, c1, c2, c3 float64) float64 {
	return (c0 + float64(c1*x)) + float64(x*x*(c2+float64(c3*x)))
}
