package simd

import "approx/internal/fused"

// AddPolynomial adds to dst the sum of coefficients[k]*t^k, where t is (x - centre)*scale. It uses Horner's rule.
func AddPolynomial(dst, x, coefficients []float64, centre, scale float64) {
	if len(coefficients) > 0 {
		hornerKernel(dst, x[:len(dst)], coefficients, centre, scale)
	}
}

func hornerPortable(dst, x, coefficients []float64, centre, scale float64) {
	for ; len(dst) >= 4; dst, x = dst[4:], x[4:] {
		hornerOfFour((*[4]float64)(dst), (*[4]float64)(x), coefficients, centre, scale)
	}
	if len(dst) > 0 {
		var sums, points [4]float64
		copy(sums[:], dst)
		copy(points[:], x)
		hornerOfFour(&sums, &points, coefficients, centre, scale)
		copy(dst, sums[:])
	}
}

// hornerOfFour runs four sums side by side, to hide their latency.
func hornerOfFour(dst, x *[4]float64, coefficients []float64, centre, scale float64) {
	t0, t1, t2, t3 := (x[0]-centre)*scale, (x[1]-centre)*scale, (x[2]-centre)*scale, (x[3]-centre)*scale
	top := coefficients[len(coefficients)-1]
	s0, s1, s2, s3 := top, top, top, top
	for k := len(coefficients) - 2; k >= 0; k-- {
		c := coefficients[k]
		s0, s1, s2, s3 = fused.MulAdd(s0, t0, c), fused.MulAdd(s1, t1, c), fused.MulAdd(s2, t2, c), fused.MulAdd(s3, t3, c)
	}
	dst[0], dst[1], dst[2], dst[3] = dst[0]+s0, dst[1]+s1, dst[2]+s2, dst[3]+s3
}
