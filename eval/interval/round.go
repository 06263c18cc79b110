package interval

import (
	"math"

	"approx/internal/fused"
)

const (
	// Below tiny the residual of a product, quotient or root may underflow, so
	// it is taken after an exact scaling by lift.
	tiny = 0x1p-960
	lift = 0x1p600
)

// Up returns the least float above x. It leaves +Inf and NaN as they are.
func Up(x float64) float64 {
	if x <= math.MaxFloat64 {
		bits := int64(math.Float64bits(x + 0)) // adding 0 turns −0 into +0
		return math.Float64frombits(uint64(bits + (bits>>63 | 1)))
	}
	return x
}

// Down returns the greatest float below x. It leaves −Inf and NaN as they are.
func Down(x float64) float64 { return -Up(-x) }

// above rounds a value up, given its nearest float x and anything with the sign
// of value − x. It has no branch, as that sign is unpredictable.
func above(x, residual float64) float64 {
	bits := int64(math.Float64bits(x))
	next := bits + (bits>>63 | 1)
	if residual > 0 {
		bits = next
	}
	return math.Float64frombits(uint64(bits))
}

// below is the downward twin of above.
func below(x, residual float64) float64 {
	bits := int64(math.Float64bits(x))
	next := bits - (bits>>63 | 1)
	if residual < 0 {
		bits = next
	}
	return math.Float64frombits(uint64(bits))
}

// sum returns a + b rounded to nearest, and a residual of the right sign. One of
// the two terms is the exact error, and the other is zero or has its sign.
func sum(a, b float64) (s, residual float64) {
	a, b = float64(a), float64(b) // keeps a caller's product from fusing
	s = a + b
	return s, (b - (s - a)) + (a - (s - b))
}

// AddUp returns a + b rounded towards +Inf.
func AddUp(a, b float64) float64 { return above(sum(a, b)) }

// AddDown returns a + b rounded towards −Inf.
func AddDown(a, b float64) float64 { return below(sum(a, b)) }

// MulUp returns a·b rounded towards +Inf. Zero times an infinity is zero.
func MulUp(a, b float64) float64 {
	p := float64(a * b)
	if math.Abs(p) >= tiny {
		return above(p, fused.Exact(a, b, -p))
	}
	return above(tinyProduct(a, b))
}

// MulDown returns a·b rounded towards −Inf. Zero times an infinity is zero.
func MulDown(a, b float64) float64 {
	p := float64(a * b)
	if math.Abs(p) >= tiny {
		return below(p, fused.Exact(a, b, -p))
	}
	return below(tinyProduct(a, b))
}

func tinyProduct(a, b float64) (p, residual float64) {
	if a == 0 || b == 0 {
		return 0, 0
	}
	p = float64(a * b)
	return p, fused.Exact(a*lift, b*lift, -p*lift*lift)
}

// products returns [a·b, c·d], rounded outwards.
func products(a, b, c, d float64) Interval {
	lo, hi := float64(a*b), float64(c*d)
	if math.Abs(lo) >= tiny && math.Abs(hi) >= tiny {
		return Interval{below(lo, fused.Exact(a, b, -lo)), above(hi, fused.Exact(c, d, -hi))}
	}
	return Interval{MulDown(a, b), MulUp(c, d)}
}

// DivUp returns a/b rounded towards +Inf.
func DivUp(a, b float64) float64 { return above(quotient(a, b)) }

// DivDown returns a/b rounded towards −Inf.
func DivDown(a, b float64) float64 { return below(quotient(a, b)) }

func quotient(a, b float64) (q, residual float64) {
	q = a / b
	if math.Abs(a) >= tiny {
		residual = fused.Exact(-q, b, a)
	} else {
		residual = fused.Exact(-q*lift, b, a*lift)
	}
	if b < 0 {
		return q, -residual
	}
	return q, residual
}

func root(x float64) (r, residual float64) {
	r = math.Sqrt(x)
	if x >= tiny {
		return r, fused.Exact(-r, r, x)
	}
	return r, fused.Exact(-r*lift, r, x*lift)
}
