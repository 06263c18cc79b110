// Package reference gives tests the elementary functions to about 200 bits. It
// sums plain series in math/big, and shares no method or table with the code
// under test.
package reference

import (
	"math"
	"math/big"
	"sync"
)

const (
	precision = 320
	// wide is enough to reduce any float modulo π.
	wide = 1600
)

// Of returns x as a big number.
func Of(x float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(x) }

// Add returns a + b. Like the other operations, it keeps the greater precision.
func Add(a, b *big.Float) *big.Float { return new(big.Float).Add(a, b) }

// Sub returns a − b.
func Sub(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }

// Mul returns a·b.
func Mul(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }

// Div returns a/b.
func Div(a, b *big.Float) *big.Float { return new(big.Float).Quo(a, b) }

// Sqrt returns √x.
func Sqrt(x *big.Float) *big.Float { return new(big.Float).Sqrt(x) }

// Float returns the float nearest to x.
func Float(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

func neg(x *big.Float) *big.Float { return new(big.Float).Neg(x) }

func widened(x *big.Float) *big.Float { return new(big.Float).SetPrec(wide).Set(x) }

// series sums first·(1 + r₁ + r₁r₂ + …), where rₖ = z·p/q for p, q = ratio(k).
func series(first, z *big.Float, ratio func(k float64) (p, q float64)) *big.Float {
	total, term := new(big.Float).Copy(first), new(big.Float).Copy(first)
	for k := 1.0; term.Sign() != 0 && term.MantExp(nil) > total.MantExp(nil)-int(first.Prec()); k++ {
		p, q := ratio(k)
		term.Mul(term, z).Mul(term, big.NewFloat(p)).Quo(term, big.NewFloat(q))
		total.Add(total, term)
	}
	return total
}

func oddRatio(k float64) (p, q float64) { return 2*k - 1, 2*k + 1 }

func smallAtan(x *big.Float) *big.Float { return series(x, neg(Mul(x, x)), oddRatio) }

// twiceAtanh returns log((1 + x)/(1 − x)).
func twiceAtanh(x *big.Float) *big.Float { return series(Add(x, x), Mul(x, x), oddRatio) }

// Pi returns π to 1600 bits, by Machin's formula.
var Pi = sync.OnceValue(func() *big.Float {
	one := widened(Of(1))
	return Sub(Mul(Of(16), smallAtan(Div(one, Of(5)))), Mul(Of(4), smallAtan(Div(one, Of(239)))))
})

var ln2 = sync.OnceValue(func() *big.Float { return twiceAtanh(Div(Of(1), Of(3))) })

// Expm1 returns eˣ − 1, for |x| < 10⁶.
func Expm1(x *big.Float) *big.Float {
	if math.Abs(Float(x)) > 1 {
		return Sub(Exp(x), Of(1))
	}
	return series(x, x, func(k float64) (p, q float64) { return 1, k + 1 })
}

// Exp returns eˣ, for |x| < 10⁶.
func Exp(x *big.Float) *big.Float {
	if math.Abs(Float(x)) > 1 {
		root := Exp(Div(x, Of(2)))
		return Mul(root, root)
	}
	return Add(Expm1(x), Of(1))
}

// Log returns the natural logarithm.
func Log(x *big.Float) *big.Float {
	k := Mul(x, Of(math.Sqrt2)).MantExp(nil) - 1
	m := new(big.Float).SetMantExp(x, -k)
	return Add(Mul(Of(float64(k)), ln2()), twiceAtanh(Div(Sub(m, Of(1)), Add(m, Of(1)))))
}

// Log1p returns log(1 + x).
func Log1p(x *big.Float) *big.Float {
	if math.Abs(Float(x)) > 0.25 {
		return Log(Add(x, Of(1)))
	}
	return twiceAtanh(Div(x, Add(x, Of(2))))
}

// Pow returns xʸ for x > 0.
func Pow(x, y *big.Float) *big.Float { return Exp(Mul(y, Log(x))) }

// Sin returns the sine.
func Sin(x *big.Float) *big.Float {
	turn := Mul(Of(2), Pi())
	turns, _ := Div(x, turn).Int(nil)
	r := Sub(x, Mul(turn, new(big.Float).SetInt(turns))).SetPrec(precision)
	return series(r, neg(Mul(r, r)), func(k float64) (p, q float64) { return 1, 2 * k * (2*k + 1) })
}

// Cos returns the cosine.
func Cos(x *big.Float) *big.Float { return Sin(Add(x, Div(Pi(), Of(2)))) }

// Atan returns the arctangent.
func Atan(x *big.Float) *big.Float {
	if math.Abs(Float(x)) < 0.1 {
		return smallAtan(x)
	}
	return Mul(Of(2), Atan(Div(x, Add(Of(1), Sqrt(Add(Of(1), Mul(x, x)))))))
}

// Asin returns the arcsine.
func Asin(x *big.Float) *big.Float {
	return Mul(Of(2), Atan(Div(x, Add(Of(1), Sqrt(Sub(Of(1), Mul(x, x)))))))
}

// Erf returns the error function by its Maclaurin series, for |x| ≤ 12.
func Erf(x *big.Float) *big.Float {
	total := series(x, neg(Mul(x, x)), func(k float64) (p, q float64) { return 2*k - 1, k * (2*k + 1) })
	return Div(Add(total, total), Sqrt(Pi()))
}

// Erfc returns 1 − erf(x), for x ≥ −12. Past 12 it sums 140 terms of the asymptotic series.
func Erfc(x *big.Float) *big.Float {
	if Float(x) <= 12 {
		return Sub(Of(1), Erf(new(big.Float).SetPrec(640).Set(x)))
	}
	first := Div(Exp(neg(Mul(x, x))), Mul(x, Sqrt(Pi()))).SetPrec(precision)
	return series(first, Div(Of(-0.5), Mul(x, x)), func(k float64) (p, q float64) {
		if k > 140 {
			return 0, 1
		}
		return 2*k - 1, 1
	})
}
