package pieces

import (
	"math"
	"math/big"

	"approx/eval/internal/wide"
)

// number is an arithmetic in which broken lines are worked out. Its zero value is 0.
type number[N any] interface {
	from(x float64) N
	plus(b N) N
	times(b N) N
	negated() N
	// sign returns −1, 0 or 1, and whether that is certain.
	sign() (int, bool)
	// over encloses the quotient by b.
	over(b N) wide.Number
}

// rounded is quick, and knows a bound on its error.
type rounded wide.Number

func (rounded) from(x float64) rounded    { return rounded{Hi: x} }
func (a rounded) plus(b rounded) rounded  { return rounded(wide.Number(a).Add(wide.Number(b))) }
func (a rounded) times(b rounded) rounded { return rounded(wide.Number(a).Mul(wide.Number(b))) }
func (a rounded) negated() rounded        { return rounded(wide.Number(a).Neg()) }

func (a rounded) sign() (int, bool) {
	// Lo is at most 2⁻⁵³ of Hi, so an error under half of Hi cannot change the sign.
	certain := wide.Number(a).IsFinite() && (a.Err == 0 || 2*a.Err < math.Abs(a.Hi))
	switch {
	case a.Hi > 0:
		return 1, certain
	case a.Hi < 0:
		return -1, certain
	}
	return 0, certain
}

func (a rounded) over(b rounded) wide.Number {
	if wide.Number(b).Is(1) {
		return wide.Number(a)
	}
	return wide.Number(a).Div(wide.Number(b))
}

// exact has as many digits as it takes. A nil value is 0.
type exact struct{ value *big.Float }

func unrounded() *big.Float { return new(big.Float).SetPrec(big.MaxPrec) }

func (exact) from(x float64) exact {
	if x == 0 {
		return exact{}
	}
	return exact{big.NewFloat(x)}
}

func (a exact) plus(b exact) exact {
	switch {
	case a.value == nil:
		return b
	case b.value == nil:
		return a
	}
	return exact{unrounded().Add(a.value, b.value)}
}

func (a exact) times(b exact) exact {
	if a.value == nil || b.value == nil {
		return exact{}
	}
	return exact{unrounded().Mul(a.value, b.value)}
}

func (a exact) negated() exact {
	if a.value == nil {
		return a
	}
	return exact{unrounded().Neg(a.value)}
}

func (a exact) sign() (int, bool) { //nolint:unparam // the interface's other arithmetic can be in doubt
	if a.value == nil {
		return 0, true
	}
	return a.value.Sign(), true
}

func (a exact) over(b exact) wide.Number {
	if a.value == nil {
		return wide.Number{}
	}
	// Scaling both by one power of 2 keeps the quotient, and brings the divisor into the range of floats.
	shift := -b.value.MantExp(nil)
	return enclose(a.value, shift).Div(enclose(b.value, shift))
}

// enclose returns x·2^shift as two floats and what they leave out.
func enclose(x *big.Float, shift int) wide.Number {
	rest := new(big.Float).SetMantExp(x, shift)
	var sum wide.Number
	for range 2 {
		part, _ := rest.Float64()
		if math.IsInf(part, 0) {
			return wide.Number{Err: math.Inf(1)}
		}
		sum = sum.Add(wide.Of(part))
		rest = unrounded().Sub(rest, big.NewFloat(part))
	}
	if rest.Sign() == 0 {
		return sum
	}
	nearest, _ := rest.Float64()
	return sum.Widen(math.Nextafter(math.Abs(nearest), math.Inf(1)))
}
