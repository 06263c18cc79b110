package reference

import (
	"math"
	"math/big"
	"math/rand/v2"
)

// A Function can be evaluated at any float from Lo to Hi.
type Function struct {
	Lo, Hi float64
	Value  func(x *big.Float) *big.Float
}

// Functions returns the functions of one argument, by name.
func Functions() map[string]Function {
	const most, least = math.MaxFloat64, math.SmallestNonzeroFloat64
	type number = *big.Float
	sinh := func(x number) number { return Div(Sub(Expm1(x), Expm1(neg(x))), Of(2)) }
	cosh := func(x number) number { return Div(Add(Exp(x), Exp(neg(x))), Of(2)) }
	asinh := func(x number) number {
		square, sign := Mul(x, x), Of(float64(x.Sign()))
		return Mul(sign, Log1p(Add(Mul(sign, x), Div(square, Add(Of(1), Sqrt(Add(Of(1), square)))))))
	}
	return map[string]Function{
		"exp":      {-900, 900, Exp},
		"expm1":    {-100, 900, Expm1},
		"log":      {least, most, Log},
		"log1p":    {-1 + 0x1p-53, most, Log1p},
		"log2":     {least, most, func(x number) number { return Div(Log(x), ln2()) }},
		"log10":    {least, most, func(x number) number { return Div(Log(x), Log(Of(10))) }},
		"sin":      {-most, most, Sin},
		"cos":      {-most, most, Cos},
		"tan":      {-most, most, func(x number) number { return Div(Sin(x), Cos(x)) }},
		"asin":     {-1, 1, Asin},
		"acos":     {-1, 1 - 0x1p-53, func(x number) number { return Sub(Div(Pi(), Of(2)), Asin(x)) }},
		"atan":     {-most, most, Atan},
		"sinh":     {-900, 900, sinh},
		"cosh":     {-900, 900, cosh},
		"tanh":     {-60, 60, func(x number) number { return Div(sinh(x), cosh(x)) }},
		"asinh":    {-most, most, asinh},
		"sech":     {-900, 900, func(x number) number { return Div(Of(1), cosh(x)) }},
		"erf":      {-7, 7, Erf},
		"erfc":     {-7, 30, Erfc},
		"sqrt":     {0, most, Sqrt},
		"cbrt":     {least, most, func(x number) number { return Exp(Div(Log(x), Of(3))) }},
		"sigmoid":  {-900, 100, func(x number) number { return Div(Of(1), Add(Of(1), Exp(neg(x)))) }},
		"softplus": {-900, 100, func(x number) number { return Log1p(Exp(x)) }},
		"gelu":     {-60, 12, func(x number) number { return Mul(Div(x, Of(2)), Erfc(Div(neg(x), Sqrt(Of(2))))) }},
	}
}

// Draw returns an argument for f. It favours the places where methods change or fail.
func (f Function) Draw(r *rand.Rand) float64 {
	for {
		x := Awkward(r)
		if f.Lo <= x && x <= f.Hi {
			return x
		}
	}
}

// Awkward returns a finite float of any size, often a moderate one or one next to a special value.
func Awkward(r *rand.Rand) float64 {
	x := 1 + r.Float64()
	switch r.IntN(10) {
	case 0:
		x = math.Ldexp(x, r.IntN(2098)-1075)
	case 1:
		x = math.Ldexp(x, -r.IntN(64))
	case 2:
		x = 1 + math.Ldexp(x-1.5, -r.IntN(54))
	case 3:
		x = Float(Mul(Pi(), Of(float64(r.Int64N(1<<r.IntN(40)))/2)))
	case 4:
		x = 700 + 50*r.Float64()
	case 5:
		x = float64(r.IntN(400)) / 8
	case 6:
		x = 50 * r.Float64()
	default:
		x = math.Ldexp(x, r.IntN(12)-8)
	}
	return math.Copysign(x, r.Float64()-0.5)
}

// Within reports whether lo ≤ x ≤ hi, up to the 2⁻¹⁸⁰ of itself that x may be off by.
func Within(x *big.Float, lo, hi float64) bool {
	slack := Mul(new(big.Float).Abs(x), Of(0x1p-180))
	return Add(x, slack).Cmp(Of(lo)) >= 0 && Sub(x, slack).Cmp(Of(hi)) <= 0
}
