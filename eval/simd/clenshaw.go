package simd

import "approx/internal/fused"

// Clenshaw sets dst to the sum of coefficients[k]*T_k(t), where T_k is Chebyshev's polynomial.
func Clenshaw(dst, t, coefficients []float64) {
	if len(coefficients) == 0 {
		coefficients = []float64{0}
	}
	clenshawKernel(dst, t[:len(dst)], coefficients)
}

func clenshawPortable(dst, t, coefficients []float64) {
	for ; len(dst) >= 4; dst, t = dst[4:], t[4:] {
		clenshawOfFour((*[4]float64)(dst), (*[4]float64)(t), coefficients)
	}
	if len(dst) > 0 {
		var last [4]float64
		copy(last[:], t)
		clenshawOfFour(&last, &last, coefficients)
		copy(dst, last[:])
	}
}

// clenshawOfFour runs four recurrences side by side, to hide their latency, and two steps a turn.
func clenshawOfFour(dst, t *[4]float64, coefficients []float64) {
	k, top := len(coefficients)-1, 0.0
	if k%2 == 1 {
		k, top = k-1, coefficients[k]
	}
	t0, t1, t2, t3 := 2*t[0], 2*t[1], 2*t[2], 2*t[3]
	a0, a1, a2, a3 := top, top, top, top
	var b0, b1, b2, b3 float64
	for ; k > 0; k -= 2 {
		c := coefficients[k]
		b0, b1 = fused.MulAdd(t0, a0, c-b0), fused.MulAdd(t1, a1, c-b1)
		b2, b3 = fused.MulAdd(t2, a2, c-b2), fused.MulAdd(t3, a3, c-b3)
		c = coefficients[k-1]
		a0, a1 = fused.MulAdd(t0, b0, c-a0), fused.MulAdd(t1, b1, c-a1)
		a2, a3 = fused.MulAdd(t2, b2, c-a2), fused.MulAdd(t3, b3, c-a3)
	}
	c := coefficients[0]
	dst[0], dst[1] = fused.MulAdd(t[0], a0, c-b0), fused.MulAdd(t[1], a1, c-b1)
	dst[2], dst[3] = fused.MulAdd(t[2], a2, c-b2), fused.MulAdd(t[3], a3, c-b3)
}
