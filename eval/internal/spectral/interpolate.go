package spectral

import (
	"math"
	"math/bits"

	"approx/eval/internal/wide"
	"approx/internal/fused"
)

// Series is a Chebyshev series that is within Lost of some function on [−1, 1]. If Lost is not finite, it says nothing.
type Series struct {
	Coefficients []float64
	Lost         float64
}

// angleError is how far off an angle given to valuesAt may be.
const angleError = 18 * ulp

// valuesAt returns F(θ) = Re Σ c[k]·exp(ikθ) at each angle, which lies in [−π, π], and a bound on their errors.
//
// On the grid F is within onGrid of the transform. Every θ is within π/n of the grid, and by Bernstein's inequality
// |F′| is at most the degree, n/8, times the sup of |F|. So that sup is at most 1/(1 − π/8) < 1.65 times the grid's.
// Turning an angle into a position adds 2u of it, which is under 7u.
func valuesAt(c []complex128, angles []float64) (values []float64, lost float64) {
	n := powerOfTwo(2 * math.Pi / widestStep * len(c))
	grid := transform(c, n)
	var size, slope, height float64
	for k, v := range c {
		magnitude := math.Abs(real(v)) + math.Abs(imag(v))
		size += magnitude
		slope += float64(float64(k) * magnitude)
	}
	for _, v := range grid {
		height = max(height, math.Abs(real(v)))
	}
	onGrid := wide.Product(transformError(n), size) + underflow
	slope = min(slope, wide.Product(1.65*float64(len(c)), height+onGrid))

	values = make([]float64, len(angles))
	var near stencil
	var gain float64
	for i, angle := range angles {
		near.moveTo(float64(angle * (float64(n) * (1 / (2 * math.Pi)))))
		value := 0.0
		for j, weight := range &near.weights {
			value += float64(weight * real(grid[(near.first+j)&(n-1)]))
		}
		values[i], gain = value, max(gain, near.size)
	}
	// Each product has its weight's error, and goes through as many roundings as there are weights.
	lost = wide.Product(gain, onGrid+wide.Product(weightError+width*ulp, height))
	lost += wide.Product(stencilRemainder, size) + wide.Product(angleError+7*ulp, slope)
	return values, float64(lost * sumGrow)
}

// interpolate returns the polynomial through a function at cos(jπ/m), for j from 0 to m, given values that are each
// within doubt of the function's. m is a power of two from 8 up.
//
// The doubt grows by Lebesgue's constant, at most 1 + (2/π)·ln(m + 1) < 1 + log₂(m)/2. The transform of the values,
// mirrored, has a length of at most 2m·height. The coefficients are its first m + 1 sums over m, halved at the ends.
// By Cauchy and Schwarz their errors add up to at most √m/m times the length of its error.
func interpolate(values []float64, doubt float64) Series {
	m := len(values) - 1
	mirrored := make([]complex128, 2*m)
	height := 0.0
	for j, v := range values {
		mirrored[j], mirrored[(2*m-j)%(2*m)] = complex(v, 0), complex(v, 0)
		height = max(height, math.Abs(v))
	}
	if !(height < 0x1p900) { // the transform could overflow
		return Series{Lost: math.Inf(1)}
	}
	c := make([]float64, m+1)
	for k, sum := range transform(mirrored, 2*m)[:m+1] {
		c[k] = real(sum) / float64(m)
	}
	c[0] /= 2
	c[m] /= 2
	root := math.Sqrt(float64(m))
	lebesgue := fused.Exact(0.5, float64(bits.Len(uint(m-1))), 1)
	lost := wide.Product(lebesgue, doubt) + wide.Product(2*root*transformError(2*m), height) + underflow
	return Series{c, lost}.chopped(doubt / root)
}

// chopped drops the last coefficients while they are within noise of 0.
func (s Series) chopped(noise float64) Series {
	kept := len(s.Coefficients)
	for ; kept > 2 && math.Abs(s.Coefficients[kept-1]) <= noise; kept-- {
		s.Lost += math.Abs(s.Coefficients[kept-1])
	}
	return Series{append([]float64(nil), s.Coefficients[:kept]...), float64(s.Lost * sumGrow)}
}
