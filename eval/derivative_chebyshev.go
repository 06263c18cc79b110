package eval

import (
	"math"
	"math/big"
	"slices"
)

// The derivative of Σ c_k·T_k is Σ s_k·T_k, where s_(k−1) = s_(k+1) + 2k·c_k, and s_0 is then halved.

func chebyshevSlope(d *differentiation) Ref {
	t := d.value(0)
	series := d.source.Chebyshevs[d.node.Index]
	if series != nil {
		total := d.zero
		for _, part := range slopeSeries(series) {
			total = d.plus(total, d.series(t, part))
		}
		return d.times(total, d.slope(0))
	}
	terms := int(d.node.Count) - 1
	slopes := make([]Ref, terms)
	alongT := slices.Repeat([]Ref{d.zero}, terms+1)
	for k := terms - 1; k >= 0; k-- {
		slopes[k] = d.slope(k + 1)
		if k > 0 {
			alongT[k-1] = d.Affine(0, []float64{1, float64(2 * k)}, []Ref{alongT[k+1], d.value(k + 1)})
		}
	}
	alongT[0] = d.line(0.5, alongT[0], 0)
	total := d.zero
	if slices.ContainsFunc(slopes, func(slope Ref) bool { return slope != d.zero }) {
		total = d.Chebyshev(t, slopes)
	}
	return d.plus(total, d.times(d.Chebyshev(t, alongT[:terms-1]), d.slope(0)))
}

func (b *Builder) series(t Ref, coefficients []float64) Ref {
	constants := make([]Ref, len(coefficients))
	for k, c := range coefficients {
		constants[k] = b.Const(c)
	}
	return b.Chebyshev(t, constants)
}

// exactBits hold any sum of floats that are multiplied by whole numbers below 2⁶⁴: floats span 2098 bits.
const exactBits = 2098 + 2*64

// slopeSeries returns series of floats that add up to exactly the derivative. Each holds what those before it have rounded away.
func slopeSeries(series []float64) (parts [][]float64) {
	if slices.ContainsFunc(series, func(c float64) bool { return c*0 != 0 }) {
		return [][]float64{{math.NaN()}}
	}
	exact := func(x float64) *big.Float { return new(big.Float).SetPrec(exactBits).SetFloat64(x) }
	sums := [2]*big.Float{exact(0), exact(0)} // over the even k so far, and over the odd
	for k := len(series) - 1; k > 0; k-- {
		sum := sums[k%2]
		sum.Add(sum, exact(0).Mul(exact(series[k]), exact(float64(2*k))))
		rest := exact(0).Set(sum)
		if k == 1 {
			rest.Mul(rest, exact(0.5))
		}
		// Every term is a multiple of the least float, so the rest comes to 0.
		for part := 0; rest.Sign() != 0; part++ {
			if part == len(parts) {
				parts = append(parts, make([]float64, k))
			}
			nearest, _ := rest.Float64()
			if math.IsInf(nearest, 0) {
				return [][]float64{{math.NaN()}}
			}
			parts[part][k-1] = nearest
			rest.Sub(rest, exact(nearest))
		}
	}
	return parts
}
