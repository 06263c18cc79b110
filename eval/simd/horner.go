package simd

import (
	"math"

	"approx/internal/fused"
)

// AddPolynomial adds to dst the sum of coefficients[k]*t^k, where t is (x - centre)*scale. It needs a coefficient.
func AddPolynomial(dst, x, coefficients []float64, centre, scale float64) {
	_ = coefficients[0]
	hornerKernel(dst, x[:len(dst)], coefficients, centre, scale)
}

func hornerPortable(dst, x, coefficients []float64, centre, scale float64) {
	for ; len(dst) >= 4; dst, x = dst[4:], x[4:] {
		a, b, c, d := hornerOfFour(coefficients, (x[0]-centre)*scale, (x[1]-centre)*scale, (x[2]-centre)*scale, (x[3]-centre)*scale)
		dst[0], dst[1], dst[2], dst[3] = dst[0]+a, dst[1]+b, dst[2]+c, dst[3]+d
	}
	for i := range dst {
		value, _, _, _ := hornerOfFour(coefficients, (x[i]-centre)*scale, 0, 0, 0)
		dst[i] += value
	}
}

// hornerOfFour follows Horner's rule at four points side by side, to hide its latency.
func hornerOfFour(coefficients []float64, t0, t1, t2, t3 float64) (s0, s1, s2, s3 float64) {
	top := coefficients[len(coefficients)-1]
	s0, s1, s2, s3 = top, top, top, top
	for k := len(coefficients) - 2; k >= 0; k-- {
		c := coefficients[k]
		s0, s1, s2, s3 = fused.MulAdd(s0, t0, c), fused.MulAdd(s1, t1, c), fused.MulAdd(s2, t2, c), fused.MulAdd(s3, t3, c)
	}
	return s0, s1, s2, s3
}

// LongestSweep is the most points that [Sweep] takes.
const LongestSweep = 2048

// counts holds 0, 1, 2 and so on.
var counts = func() []float64 {
	all := make([]float64, LongestSweep)
	for i := range all {
		all[i] = float64(i)
	}
	return all
}()

// Sweep returns the moments, but for the fourth, of a polynomial's values at first + i*step for each i below n.
// It needs a coefficient. It stores no value, and so is several times quicker than [AddPolynomial] and [Reduce].
func Sweep(coefficients []float64, first, step float64, n int) Moments {
	_ = coefficients[0]
	var lanes [4][group]float64
	whole := n - n%group
	sweepKernel(coefficients, counts[:whole], first, step, &lanes)
	var rest [group]float64
	for i := whole; i < n; i += 4 {
		at := func(j int) float64 { return fused.MulAdd(float64(i+j), step, first) }
		values := rest[i-whole:]
		values[0], values[1], values[2], values[3] = hornerOfFour(coefficients, at(0), at(1), at(2), at(3))
	}
	m := momentsOf(&lanes, rest[:n-whole])
	m.SumFourth = 0
	return m
}

// sweepPortable takes two lanes of two groups at a time, whose sums fit in the registers. All lanes share one largest
// magnitude.
func sweepPortable(coefficients, counts []float64, first, step float64, sums *[4][group]float64) {
	most := 0.0
	for lane := 0; lane < group; lane += 2 {
		var leftSum, rightSum, leftSquares, rightSquares float64
		add := func(left, right float64) {
			left, right = math.Abs(left), math.Abs(right)
			if left > most || right > most {
				most = max(left, right)
			}
			leftSum, rightSum = leftSum+left, rightSum+right
			leftSquares, rightSquares = leftSquares+float64(left*left), rightSquares+float64(right*right)
		}
		at := func(count float64) float64 { return fused.MulAdd(count, step, first) }
		for i := lane; i < len(counts); i += 2 * group {
			count := counts[i]
			a, b, c, d := hornerOfFour(coefficients, at(count), at(count+1), at(count+group), at(count+group+1))
			add(a, b)
			if i+group < len(counts) {
				add(c, d)
			}
		}
		sums[1][lane], sums[1][lane+1], sums[2][lane], sums[2][lane+1] = leftSum, rightSum, leftSquares, rightSquares
	}
	sums[0][0] = most
}
