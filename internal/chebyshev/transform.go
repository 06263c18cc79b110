package chebyshev

import (
	"math"
	"slices"

	"approx/internal/floating"
)

// Transform replaces the values at nodes.Points(len(values)-1) by the
// coefficients of the polynomial through them, in O(n log n).
func (nodes Nodes) Transform(values []float64) {
	nodes.transformer(len(values))(values)
}

// transformer prepares Transform for many slices of one length. The result
// holds scratch space, so it is not safe to share.
func (nodes Nodes) transformer(length int) func([]float64) {
	if length == 1 {
		return func([]float64) {}
	}
	// Around the unit circle the values are an even function, whose Fourier
	// coefficients are the Chebyshev ones. The ends appear there only once.
	period, mirror := 2*length-2, 2*length-2
	var halfStep []complex128
	if nodes == Roots {
		period, mirror = 2*length, 2*length-1
		halfStep = make([]complex128, length)
		for k := range halfStep {
			halfStep[k] = turn(k, period)
		}
	}
	dft := newDFT(period)
	circle := make([]complex128, period)
	return func(values []float64) {
		_, exponent := math.Frexp(floating.Largest(values)) // scaled out, so that sums cannot overflow
		for k := range values {
			v := complex(math.Ldexp(values[length-1-k], -exponent), 0)
			circle[k], circle[(mirror-k)%period] = v, v
		}
		dft(circle)
		for k := range values {
			c := circle[k]
			if nodes == Roots {
				c *= halfStep[k]
			}
			doubling := 1
			if k == 0 || 2*k == period {
				doubling = 0
			}
			values[k] = math.Ldexp(real(c)/float64(period), exponent+doubling)
		}
	}
}

// Interpolate returns the coefficients of the polynomial with the given values
// at nodes.Points(len(values)-1), chopped as by [Chop].
func Interpolate(values []float64, nodes Nodes) []float64 {
	c := slices.Clone(values)
	nodes.Transform(c)
	return Chop(c, floating.Largest(values))
}

// rounding is the share of a function's size that sampling and transforming it
// typically leaves in a coefficient that should be 0.
const rounding = 0x1p-51

// Chop zeroes the coefficients that are only the rounding of values as large as
// scale, and returns c without its trailing zeros, but never empty. A target
// that is noisier than its size suggests, such as sin(1e4·x), keeps its noise.
func Chop(c []float64, scale float64) []float64 {
	length := 1
	for k, v := range c {
		if math.Abs(v) <= rounding*scale {
			c[k] = 0
		} else {
			length = k + 1
		}
	}
	return c[:length]
}
