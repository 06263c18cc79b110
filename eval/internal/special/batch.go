package special

import (
	"math"

	"approx/eval/elementary"
)

// The functions here are good to some ulp of the larger values nearby. dst may be x.

// stirlingRest returns the sum of the cᵢ/z²ⁱ⁻¹, for z ≥ startForFloats.
func stirlingRest(z float64) float64 {
	inverse := 1 / z
	square := float64(inverse * inverse)
	sum := 0.0
	for _, c := range [...]float64{1.0 / 156, -691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12} {
		sum = float64(sum*square) + c
	}
	return float64(sum * inverse)
}

// roughGamma is for x between leastShifted and 171. It takes z^z by halves, which do not overflow, and makes up for the rounding of z.
func roughGamma(x float64) float64 {
	m := shiftsOf(x, startForFloats)
	product := 1.0
	for j := m - 1; j >= 0; j-- {
		product *= x + float64(j)
	}
	z := x + float64(m)
	dropped := x - (z - float64(m))
	half := elementary.Pow(z, (z-0.5)/2)
	rest := stirlingRest(z)
	const slopeAtStart = 2.5 // about that of log Γ, from 12 to 13
	rest += float64(slopeAtStart * dropped)
	exponential := 1 + float64(rest*(1+float64(rest*(1.0/2+float64(rest*(1.0/6+float64(rest*(1.0/24+float64(rest*(1.0/120+rest/720))))))))))
	return half * elementary.Exp(-z) * (math.Sqrt2 * math.SqrtPi) * exponential * half / product
}

// GammaBatch sets dst to Γ(x).
func GammaBatch(dst, x []float64) {
	for i, v := range x[:len(dst)] {
		if leastShifted < v && v < 171 && !isPole(v) {
			dst[i] = roughGamma(v)
		} else {
			dst[i] = Gamma(v)
		}
	}
}

// LogGammaBatch sets dst to log|Γ(x)|.
func LogGammaBatch(dst, x []float64) {
	const halfLogTwoPi = 0.91893853320467274178
	const nearZero = 0x1p-6 // where the value would keep too few digits
	for i, v := range x[:len(dst)] {
		switch {
		case startForFloats <= v && v < 0x1p1000:
			dst[i] = float64((v-0.5)*(elementary.Log(v)-1)) + (halfLogTwoPi - 0.5 + stirlingRest(v))
		case leastShifted < v && v < startForFloats && !isPole(v) && min(math.Abs(v), math.Abs(v-1), math.Abs(v-2)) > nearZero:
			dst[i] = elementary.Log(math.Abs(roughGamma(v)))
		default:
			dst[i] = LogGamma(v)
		}
	}
}

// Batch sets dst to J_n(x).
func (n BesselJ) Batch(dst, x []float64) {
	for i, v := range x[:len(dst)] {
		size := math.Abs(v)
		switch {
		case size*0 != 0 || size == 0:
			dst[i] = n.Value(v)
		case isFar(size, int(n)):
			dst[i] = parity(int(n), v) * n.upwards(size)
		default:
			dst[i] = parity(int(n), v) * n.downwards(size)
		}
	}
}

func (n BesselJ) upwards(x float64) float64 {
	j0, j1 := hankel(x)
	current, next := j0.Mid(), j1.Mid()
	for k := 1; k <= int(n); k++ {
		current, next = next, float64(float64(2*k)/x*next)-current
	}
	return current
}

// downwards is Miller's method: ratios while the order is above x, and values from there on.
func (n BesselJ) downwards(x float64) float64 {
	turn := int(math.Ceil(x))
	ratio := 0.0
	// These two are in units of the value at order m − 1.
	wanted, evens := 1.0, 0.0
	for m := lastOrder(x, int(n), 0x1p-56); m >= turn; m-- {
		ratio = x / (float64(2*m) - float64(x*ratio))
		evens = float64((evens + float64(1-m%2)) * ratio)
		if m <= int(n) {
			wanted *= ratio
		}
	}
	current, above := 1.0, ratio
	for k := turn - 1; k > 0; k-- {
		evens += float64(float64(1-k%2) * current)
		current, above = float64(float64(2*k)/x*current)-above, current
		if k-1 == int(n) {
			wanted = current
		}
	}
	return wanted / (current + float64(2*evens))
}
