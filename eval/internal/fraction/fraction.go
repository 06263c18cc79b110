// Package fraction is exact rational arithmetic. It is math/big's, but takes a short cut for the small
// fractions that hand-written weights give, which is some thirty times quicker.
package fraction

import (
	"math"
	"math/big"
)

// Number is a fraction in lowest terms. The zero value is 0.
type Number struct {
	// A small fraction is top/(below + 1). Both parts are under 2³¹, so a sum of two products fits an int64.
	top, below int32
	large      *big.Rat // never changed; nil for a small fraction
}

// Of returns the value of a finite float.
func Of(x float64) Number {
	if x == math.Trunc(x) && math.Abs(x) <= math.MaxInt32 {
		return Number{top: int32(x)}
	}
	return ofRat(new(big.Rat).SetFloat64(x))
}

func ofRat(r *big.Rat) Number {
	if r.Num().BitLen() < 32 && r.Denom().BitLen() < 32 {
		return Number{top: int32(r.Num().Int64()), below: int32(r.Denom().Int64() - 1)}
	}
	return Number{large: r}
}

// reduced needs a positive bottom.
func reduced(top, bottom int64) Number {
	if bottom != 1 {
		divisor := bottom
		for rest := max(top, -top); rest != 0; {
			divisor, rest = rest, divisor%rest
		}
		top, bottom = top/divisor, bottom/divisor
	}
	if max(top, -top, bottom) > math.MaxInt32 {
		return Number{large: big.NewRat(top, bottom)}
	}
	return Number{top: int32(top), below: int32(bottom - 1)}
}

func (a Number) parts() (top, bottom int64) { return int64(a.top), int64(a.below) + 1 }

func (a Number) rat() *big.Rat {
	if a.large != nil {
		return a.large
	}
	return big.NewRat(a.parts())
}

// IsZero reports whether a is 0.
func (a Number) IsZero() bool { return a.top == 0 && a.large == nil }

// Sign returns −1, 0 or 1.
func (a Number) Sign() int {
	if a.large != nil {
		return a.large.Sign()
	}
	return int(min(max(a.top, -1), 1))
}

// Add returns a + b.
func (a Number) Add(b Number) Number {
	switch {
	case a.IsZero():
		return b
	case b.IsZero():
		return a
	case a.large != nil || b.large != nil:
		return ofRat(new(big.Rat).Add(a.rat(), b.rat()))
	}
	p, q := a.parts()
	r, s := b.parts()
	return reduced(p*s+r*q, q*s)
}

// Mul returns a·b.
func (a Number) Mul(b Number) Number {
	switch {
	case a.IsZero() || b.IsZero():
		return Number{}
	case a.large != nil || b.large != nil:
		return ofRat(new(big.Rat).Mul(a.rat(), b.rat()))
	}
	p, q := a.parts()
	r, s := b.parts()
	return reduced(p*r, q*s)
}

// Neg returns −a.
func (a Number) Neg() Number {
	if a.large != nil {
		return Number{large: new(big.Rat).Neg(a.large)}
	}
	return Number{top: -a.top, below: a.below}
}

// Inv returns 1/a, for an a that is not 0.
func (a Number) Inv() Number {
	if a.large != nil {
		return Number{large: new(big.Rat).Inv(a.large)}
	}
	top, bottom := a.parts()
	return reduced(bottom*int64(a.Sign()), max(top, -top))
}

// Cmp returns the sign of a − b.
func (a Number) Cmp(b Number) int { return a.Add(b.Neg()).Sign() }

// Floor returns the greatest whole number that is not above a.
func (a Number) Floor() Number {
	r := a.rat()
	return ofRat(new(big.Rat).SetInt(new(big.Int).Div(r.Num(), r.Denom())))
}

// Float returns the nearest float.
func (a Number) Float() float64 {
	x, _ := a.rat().Float64()
	return x
}

// Ceiling returns the least float that is not below a.
func (a Number) Ceiling() float64 {
	x := max(a.Float(), -math.MaxFloat64)
	if !math.IsInf(x, 1) && Of(x).Cmp(a) < 0 {
		return math.Nextafter(x, math.Inf(1))
	}
	return x
}

// Work is about the nanoseconds that an operation on a takes.
func (a Number) Work() int64 {
	if a.large == nil {
		return 5
	}
	words := int64(len(a.large.Num().Bits()) + len(a.large.Denom().Bits()))
	return 300 + words*(150+words)
}

func (a Number) String() string { return a.rat().RatString() }
