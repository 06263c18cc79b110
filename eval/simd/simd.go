// Package simd holds the vector kernels behind batch evaluation.
package simd

import (
	"math"
	"math/rand/v2"
	"sort"
)

func unary(dst, a []float64, f func(float64) float64) {
	for i := range dst {
		dst[i] = f(a[i])
	}
}

// Select sets dst to a where cond is not zero and to b where it is.
func Select(dst, cond, a, b []float64) {
	for i := range dst {
		switch c := cond[i]; {
		case math.IsNaN(c):
			dst[i] = c
		case c != 0:
			dst[i] = a[i]
		default:
			dst[i] = b[i]
		}
	}
}

// Fill sets every element of dst to v.
func Fill(dst []float64, v float64) {
	for i := range dst {
		dst[i] = v
	}
}

// Affine sets dst[i] to bias plus the sum of weights[k]*base[offsets[k]+i].
func Affine(dst []float64, bias float64, weights []float64, offsets []int32, base []float64) {
	for i := range dst {
		s := bias
		for k, w := range weights {
			s = math.FMA(w, base[int(offsets[k])+i], s)
		}
		dst[i] = s
	}
}

// AffineRelu is Affine followed by Relu.
func AffineRelu(dst []float64, bias float64, weights []float64, offsets []int32, base []float64) {
	Affine(dst, bias, weights, offsets, base)
	Relu(dst, dst)
}

// Dense applies Affine for each row of weights. Outputs must not overlap inputs.
func Dense(base []float64, n int, out []int32, bias, weights []float64, in []int32) {
	for r, o := range out {
		Affine(base[o:int(o)+n], bias[r], weights[r*len(in):][:len(in)], in, base)
	}
}

// Clenshaw sets dst to the Chebyshev series with these coefficients at t.
func Clenshaw(dst, t, coefficients []float64) {
	for i := range dst {
		var b1, b2 float64
		for k := len(coefficients) - 1; k > 0; k-- {
			b1, b2 = math.FMA(2*t[i], b1, coefficients[k]-b2), b1
		}
		dst[i] = math.FMA(t[i], b1, coefficients[0]-b2)
	}
}

// Table is a piecewise linear function.
type Table struct{ starts, values, slopes []float64 }

// NewTable returns the table whose piece k is values[k] + slopes[k]*(x-starts[k]).
func NewTable(starts, values, slopes []float64) *Table { return &Table{starts, values, slopes} }

// Eval sets dst to the table's values at x.
func (t *Table) Eval(dst, x []float64) {
	unary(dst, x, func(v float64) float64 {
		k := sort.Search(len(t.starts)-1, func(k int) bool { return t.starts[k+1] > v })
		return math.FMA(t.slopes[k], v-t.starts[k], t.values[k])
	})
}

// Ramp sets dst[i] to (first+i)*step + origin, rounded once.
func Ramp(dst []float64, first int64, step, origin float64) {
	for i := range dst {
		dst[i] = math.FMA(float64(first+int64(i)), step, origin)
	}
}

// Random is a seeded stream of random numbers.
type Random struct{ state rand.PCG }

// NewRandom returns the given stream of a seed.
func NewRandom(seed, stream uint64) Random { return Random{*rand.NewPCG(seed, stream)} }

// Uint64 returns 64 random bits.
func (r *Random) Uint64() uint64 { return r.state.Uint64() }

// Uniform fills dst with uniform draws from [lo, lo+width].
func (r *Random) Uniform(dst []float64, lo, width float64) {
	for i := range dst {
		dst[i] = math.FMA(float64(r.Uint64()>>11)*0x1p-53, width, lo)
	}
}

// Moments summarises a slice.
type Moments struct{ MaxAbs, SumAbs, SumSquare, SumFourth float64 }

// Reduce returns the moments of x.
func Reduce(x []float64) (m Moments) {
	for _, v := range x {
		m.MaxAbs = max(m.MaxAbs, math.Abs(v))
		m.SumAbs += math.Abs(v)
		m.SumSquare += v * v
		m.SumFourth += v * v * v * v
	}
	return m
}

// Add applies the operation elementwise.
func Add(dst, a, b []float64) {
	for i := range dst {
		x, y := a[i], b[i]
		dst[i] = x + y
	}
}

// Sub applies the operation elementwise.
func Sub(dst, a, b []float64) {
	for i := range dst {
		x, y := a[i], b[i]
		dst[i] = x - y
	}
}

// Mul applies the operation elementwise.
func Mul(dst, a, b []float64) {
	for i := range dst {
		x, y := a[i], b[i]
		dst[i] = x * y
	}
}

// Div applies the operation elementwise.
func Div(dst, a, b []float64) {
	for i := range dst {
		x, y := a[i], b[i]
		dst[i] = x / y
	}
}

// Min applies the operation elementwise.
func Min(dst, a, b []float64) {
	for i := range dst {
		x, y := a[i], b[i]
		dst[i] = min(x, y)
	}
}

// Max applies the operation elementwise.
func Max(dst, a, b []float64) {
	for i := range dst {
		x, y := a[i], b[i]
		dst[i] = max(x, y)
	}
}

// Pow applies the operation elementwise.
func Pow(dst, a, b []float64) {
	for i := range dst {
		x, y := a[i], b[i]
		dst[i] = math.Pow(x, y)
	}
}

// Abs applies the function elementwise.
func Abs(dst, a []float64) { unary(dst, a, math.Abs) }

// Floor applies the function elementwise.
func Floor(dst, a []float64) { unary(dst, a, math.Floor) }

// Round applies the function elementwise.
func Round(dst, a []float64) { unary(dst, a, math.Round) }

// Sqrt applies the function elementwise.
func Sqrt(dst, a []float64) { unary(dst, a, math.Sqrt) }

// Cbrt applies the function elementwise.
func Cbrt(dst, a []float64) { unary(dst, a, math.Cbrt) }

// Exp applies the function elementwise.
func Exp(dst, a []float64) { unary(dst, a, math.Exp) }

// Expm1 applies the function elementwise.
func Expm1(dst, a []float64) { unary(dst, a, math.Expm1) }

// Log applies the function elementwise.
func Log(dst, a []float64) { unary(dst, a, math.Log) }

// Log1p applies the function elementwise.
func Log1p(dst, a []float64) { unary(dst, a, math.Log1p) }

// Log2 applies the function elementwise.
func Log2(dst, a []float64) { unary(dst, a, math.Log2) }

// Log10 applies the function elementwise.
func Log10(dst, a []float64) { unary(dst, a, math.Log10) }

// Sin applies the function elementwise.
func Sin(dst, a []float64) { unary(dst, a, math.Sin) }

// Cos applies the function elementwise.
func Cos(dst, a []float64) { unary(dst, a, math.Cos) }

// Tan applies the function elementwise.
func Tan(dst, a []float64) { unary(dst, a, math.Tan) }

// Asin applies the function elementwise.
func Asin(dst, a []float64) { unary(dst, a, math.Asin) }

// Acos applies the function elementwise.
func Acos(dst, a []float64) { unary(dst, a, math.Acos) }

// Atan applies the function elementwise.
func Atan(dst, a []float64) { unary(dst, a, math.Atan) }

// Sinh applies the function elementwise.
func Sinh(dst, a []float64) { unary(dst, a, math.Sinh) }

// Cosh applies the function elementwise.
func Cosh(dst, a []float64) { unary(dst, a, math.Cosh) }

// Tanh applies the function elementwise.
func Tanh(dst, a []float64) { unary(dst, a, math.Tanh) }

// Erf applies the function elementwise.
func Erf(dst, a []float64) { unary(dst, a, math.Erf) }

// Relu applies the function elementwise.
func Relu(dst, a []float64) { unary(dst, a, func(x float64) float64 { return max(x, 0) }) }

// Step applies the function elementwise.
func Step(dst, a []float64) {
	unary(dst, a, func(x float64) float64 { return max(0, min(1, math.Floor(x)+1)) })
}

// Sech applies the function elementwise.
func Sech(dst, a []float64) { unary(dst, a, func(x float64) float64 { return 1 / math.Cosh(x) }) }

// Sigmoid applies the function elementwise.
func Sigmoid(dst, a []float64) {
	unary(dst, a, func(x float64) float64 { return 1 / (1 + math.Exp(-x)) })
}

// Softplus applies the function elementwise.
func Softplus(dst, a []float64) {
	unary(dst, a, func(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) })
}

// Gelu applies the function elementwise.
func Gelu(dst, a []float64) {
	unary(dst, a, func(x float64) float64 { return x * math.Erfc(-x/math.Sqrt2) / 2 })
}
