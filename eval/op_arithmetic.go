package eval

import (
	"math"

	"approx/eval/elementary"
)

// Arithmetic.
var (
	Add = binary("+", "", func(x, y float64) float64 { return x + y }, (*Builder).plus)
	Sub = binary("-", "", func(x, y float64) float64 { return x - y }, (*Builder).sub)
	Mul = binary("*", "", func(x, y float64) float64 { return x * y }, (*Builder).mul)
	Div = binary("/", "", func(x, y float64) float64 { return x / y }, (*Builder).div)
	Neg = unary("-", "", func(x float64) float64 { return -x }, (*Builder).neg)
	Pow = binary("pow", "x to the power y; 0^0 is 1", elementary.Pow, (*Builder).pow)
	Mod = binary("mod", "the remainder of x/y, with the sign of y", flooredRemainder, (*Builder).mod)
)

// Whole powers up to this are multiplied out, which keeps them exact polynomials.
const maxMultipliedPower = 1 << 17

func flooredRemainder(x, y float64) float64 {
	r := math.Mod(x, y)
	if r != 0 && (r < 0) != (y < 0) {
		return r + y
	}
	return r
}

// finite returns r's value if it is a constant that can be a weight.
func (b *Builder) finite(r Ref) (float64, bool) {
	v, ok := b.Constant(r)
	return v, ok && v*0 == 0
}

func (b *Builder) line(weight float64, x Ref, bias float64) Ref {
	if weight == 1 && bias == 0 {
		return x
	}
	return b.Affine(bias, []float64{weight}, []Ref{x})
}

// combine returns x + sign·y.
func (b *Builder) combine(x Ref, sign float64, y Ref) Ref {
	if c, ok := b.finite(y); ok {
		return b.line(1, x, sign*c)
	}
	if c, ok := b.finite(x); ok {
		return b.line(sign, y, c)
	}
	if x == y {
		return b.line(1+sign, x, 0)
	}
	if x > y {
		return b.Affine(0, []float64{sign, 1}, []Ref{y, x})
	}
	return b.Affine(0, []float64{1, sign}, []Ref{x, y})
}

func (b *Builder) plus(x, y Ref) Ref { return b.combine(x, 1, y) }
func (b *Builder) sub(x, y Ref) Ref  { return b.combine(x, -1, y) }
func (b *Builder) neg(x Ref) Ref     { return b.line(-1, x, 0) }
func (b *Builder) div(x, y Ref) Ref  { return b.plain(FormDiv, x, y) }

func (b *Builder) mul(x, y Ref) Ref {
	if c, ok := b.finite(y); ok {
		return b.line(c, x, 0)
	}
	if c, ok := b.finite(x); ok {
		return b.line(c, y, 0)
	}
	return b.plain(FormMul, min(x, y), max(x, y))
}

func (b *Builder) mod(x, y Ref) Ref { return b.sub(x, b.mul(y, b.floor(b.div(x, y)))) }

func (b *Builder) pow(x, y Ref) Ref {
	p, ok := b.finite(y)
	switch {
	case ok && p == 0.5:
		return b.function(Sqrt, x)
	case !ok || p != math.Trunc(p) || math.Abs(p) > maxMultipliedPower:
		return b.plain(FormPow, x, y)
	case p < 0:
		return b.div(b.Const(1), b.wholePower(x, int(-p)))
	}
	return b.wholePower(x, int(p))
}

func (b *Builder) wholePower(x Ref, n int) Ref {
	switch {
	case n == 0:
		return b.line(0, x, 1) // still undefined where x is
	case n == 1:
		return x
	case n%2 == 1:
		return b.mul(x, b.wholePower(x, n-1))
	}
	half := b.wholePower(x, n/2)
	return b.mul(half, half)
}
