package expansion

import (
	"math"
	"math/big"

	"approx/eval/interval"
)

// Number encloses a real number. Sums and products of exact numbers are exact, so that 3·(1/3) − 1 is 0
// and not a small interval around it. The zero value is 0.
type Number struct {
	span interval.Interval
	// exact is nil if the value is unknown, or is a float and so equals both ends of span.
	exact *exact
	// varies says that the value may depend on t.
	varies bool
	// sensitivity estimates how far the value would move if each constant behind it moved by its
	// rounding. It enters no bound, and can only withhold a proof of divergence.
	sensitivity float64
}

// exact is rational + pis·π.
type exact struct{ rational, pis big.Rat }

// piTail encloses π − math.Pi.
var piTail = interval.Interval{Lo: 0x1.1a62633145c06p-53, Hi: 0x1.1a62633145c07p-53}

// Float returns x exactly.
func Float(x float64) Number { return Number{span: interval.Point(x)} }

// Fixed returns a number in span that does not depend on t.
func Fixed(span interval.Interval) Number { return Number{span: span} }

// Varying returns a number that may be anywhere in span at each t.
func Varying(span interval.Interval) Number { return Number{span: span, varies: !span.IsPoint()} }

// Rational returns r exactly.
func Rational(r *big.Rat) Number {
	e := new(exact)
	e.rational.Set(r)
	return e.number()
}

// QuarterTurns returns k·π/2 exactly, for a whole k.
func QuarterTurns(k float64) Number {
	e := new(exact)
	e.pis.SetFloat64(k / 2)
	return e.number()
}

func (e *exact) number() Number {
	if e.pis.Sign() == 0 {
		span := around(&e.rational)
		if span.IsPoint() {
			return Number{span: span}
		}
		return Number{span: span, exact: e}
	}
	// The float part of π is taken exactly, so that π − math.Pi keeps its digits.
	head := new(big.Rat).SetFloat64(math.Pi)
	head.Mul(head, &e.pis).Add(head, &e.rational)
	return Number{span: around(head).Add(around(&e.pis).Mul(piTail)), exact: e}
}

// around encloses r by the neighbours of the float nearest to it.
func around(r *big.Rat) interval.Interval {
	nearest, isExact := r.Float64()
	if isExact {
		return interval.Point(nearest)
	}
	size := min(math.Abs(nearest), math.MaxFloat64)
	span := interval.Interval{Lo: max(interval.Down(size), 0), Hi: interval.Up(size)}
	if r.Sign() < 0 {
		return span.Neg()
	}
	return span
}

// Span returns an interval that holds a.
func (a Number) Span() interval.Interval { return a.span }

// IsExact reports whether a's value is known.
func (a Number) IsExact() bool { return a.exact != nil || a.span.IsPoint() }

// Is reports whether a is exactly x.
func (a Number) Is(x float64) bool { return a.span.Lo == x && a.span.Hi == x }

// Rounded returns a as a constant of a formula, which its author may have meant to within rounding.
func (a Number) Rounded() Number {
	a.sensitivity = 0x1p-53 * a.span.Mag()
	return a
}

// mayBeRounding reports whether a may be 0 but for the rounding of constants, as sin(math.Pi) is.
func (a Number) mayBeRounding() bool { return !(a.span.Mig() > 64*a.sensitivity) }

func (a Number) isRational() bool {
	return a.span.IsPoint() || (a.exact != nil && a.exact.pis.Sign() == 0)
}

// value returns the value of an exact number, not to be changed.
func (a Number) value() *exact {
	if a.exact != nil {
		return a.exact
	}
	e := new(exact)
	e.rational.SetFloat64(a.span.Lo)
	return e
}

// quarterTurns returns k mod 4 if a is exactly k·π/2.
func (a Number) quarterTurns() (int, bool) {
	if a.exact == nil || a.exact.rational.Sign() != 0 {
		return 0, a.Is(0)
	}
	k := new(big.Rat).Add(&a.exact.pis, &a.exact.pis)
	return int(new(big.Int).Mod(k.Num(), big.NewInt(4)).Int64()), k.IsInt()
}

// maxExactBits is how long a coefficient's exact value may grow before only its interval is kept.
const maxExactBits = 1200

func (a Number) shortened() Number {
	if a.exact == nil {
		return a
	}
	for _, r := range []*big.Rat{&a.exact.rational, &a.exact.pis} {
		if r.Num().BitLen() > maxExactBits || r.Denom().BitLen() > maxExactBits {
			return Number{span: a.span, sensitivity: a.sensitivity}
		}
	}
	return a
}

// Add returns a + b.
func (a Number) Add(b Number) Number {
	sum := Number{span: a.span.Add(b.span)}
	switch {
	case sum.span.IsPoint():
	case a.Is(0):
		sum = b
	case b.Is(0):
		sum = a
	case a.IsExact() && b.IsExact():
		x, y, e := a.value(), b.value(), new(exact)
		e.rational.Add(&x.rational, &y.rational)
		e.pis.Add(&x.pis, &y.pis)
		sum = e.number()
	default:
		sum.varies = a.varies || b.varies
	}
	sum.sensitivity = a.sensitivity + b.sensitivity
	return sum
}

// Sub returns a − b.
func (a Number) Sub(b Number) Number { return a.Add(b.Neg()) }

// Neg returns −a.
func (a Number) Neg() Number { return a.Mul(Float(-1)) }

// Mul returns a·b.
func (a Number) Mul(b Number) Number {
	if !b.isRational() {
		a, b = b, a
	}
	product := Number{span: a.span.Mul(b.span)}
	switch {
	case product.span.IsPoint():
	case b.Is(1):
		product = a
	case a.IsExact() && b.isRational():
		x, factor, e := a.value(), &b.value().rational, new(exact)
		e.rational.Mul(&x.rational, factor)
		e.pis.Mul(&x.pis, factor)
		product = e.number()
	default:
		product.varies = a.varies || b.varies
	}
	product.sensitivity = interval.MulUp(a.sensitivity, b.span.Mag()) + interval.MulUp(b.sensitivity, a.span.Mag())
	return product
}

// Div returns a/b, for a b that is not 0.
func (a Number) Div(b Number) Number { return a.Mul(b.pow(Float(-1))) }

// pow returns a to a rational power, where that is defined.
func (a Number) pow(exponent Number) Number {
	power := a.mapped(interval.Pow(a.span, exponent.span))
	if exponent.Is(-1) && a.isRational() && !a.Is(0) && !power.span.IsPoint() {
		power = Rational(new(big.Rat).Inv(&a.value().rational))
	}
	if a.sensitivity > 0 {
		power.sensitivity = a.sensitivity / a.span.Mig() * exponent.span.Mag() * power.span.Mag()
	}
	return power
}

// mapped returns a function of a whose values lie in span.
func (a Number) mapped(span interval.Interval) Number {
	return Number{span: span, varies: a.varies && !span.IsPoint()}
}

// compare orders two rational numbers.
func compare(a, b Number) int {
	switch {
	case a.span.Hi < b.span.Lo:
		return -1
	case a.span.Lo > b.span.Hi:
		return 1
	case a.exact == nil && b.exact == nil:
		return 0
	}
	return a.value().rational.Cmp(&b.value().rational)
}
