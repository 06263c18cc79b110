package spectral

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/internal/wide"
)

// Wave is Amplitude·cos(Frequency·v + Phase).
type Wave struct{ Amplitude, Frequency, Phase wide.Number }

// spacing is the gap between the frequencies among which each wave is shared out. It is under widestStep.
const spacing = 0.75

// OfWaves returns a series for the sum of waves. Time and memory grow with the highest frequency, which must be moderate.
//
// The sum of harmonics F(spacing·v) is interpolated at m + 1 points. No frequency in it exceeds z, so Lagrange's remainder is at most
// 4·(z/2)^(m+1)/(m + 1)! ≤ 4·(e·z/(2m + 2))^(m+1) times the sum of its amplitudes. With m ≥ e·z/2 + 50 that is under 4·e⁻⁵⁰ < 2⁻⁷⁰ times.
// An angle has the error of a root of unity and one rounding, which angleError covers.
func OfWaves(waves []Wave) Series {
	c, lost := harmonics(waves)
	m := powerOfTwo(int(1.36*spacing*float64(len(c))) + 51)
	angles := make([]float64, m+1)
	for j, root := range rootsOfUnity(2 * m) {
		angles[j] = spacing * real(root)
	}
	for _, v := range c {
		lost += wide.Product(0x1p-70, math.Abs(real(v))+math.Abs(imag(v)))
	}
	series := interpolate(valuesAt(c, angles))
	series.Lost = float64((series.Lost + lost) * sumGrow)
	return series
}

// harmonics returns c for which Re Σ c[k]·exp(ik·spacing·v) is within lost of the sum of waves, for |v| ≤ 1.
//
// As a function of its frequency, a wave is again a wave, whose own frequency is v. So Lagrange's weights share it out
// among the nearest harmonics. Taking the leading floats of its phase and frequency moves it by no more than they move.
// A share has its weight's error, and 3u more for its sine or cosine and two products. Each sum is then rounded once.
func harmonics(waves []Wave) (c []complex128, lost float64) {
	beyondFloat := func(x wide.Number) float64 { return math.Abs(x.Lo) + x.Err }
	var near stencil
	for _, w := range waves {
		position, height := w.Frequency.Div(wide.Of(spacing)), w.Amplitude.Hi
		near.moveTo(position.Hi)
		for len(c) < max(near.first+width, 1-near.first) {
			c = append(c, 0)
		}
		cos, sin := height*elementary.Cos(w.Phase.Hi), height*elementary.Sin(w.Phase.Hi)
		sums := 0.0
		for j, weight := range &near.weights {
			k, share := near.first+j, complex(float64(weight*cos), float64(weight*sin))
			if k < 0 {
				k, share = -k, complex(real(share), -imag(share))
			}
			c[k] += share
			sums += math.Abs(real(c[k])) + math.Abs(imag(c[k]))
		}
		relative := beyondFloat(w.Phase) + beyondFloat(position) + stencilRemainder + wide.Product(weightError+3*ulp, near.size)
		lost += beyondFloat(w.Amplitude) + wide.Product(math.Abs(height), relative) + wide.Product(ulp, sums) + underflow
		lost = float64(lost * (1 + 0x1p-44))
	}
	return c, lost
}
