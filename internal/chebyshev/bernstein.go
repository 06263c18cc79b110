package chebyshev

import "math"

// FromBernstein returns the chopped Chebyshev coefficients of
// Σ values[k]·C(n,k)·u^k·(1-u)^(n-k), where u = (1+t)/2 and n = len(values)-1.
//
// Coefficient j of each summand is of the order of exp(-j²/2n), so about 10√n
// of them carry all 53 bits, and the conversion takes O(n).
func FromBernstein(values []float64) []float64 {
	n := len(values) - 1
	samples := Extrema.Points(min(n, 10*int(math.Sqrt(float64(n))+1)))
	for k, t := range samples {
		samples[k] = binomialMean(values, (1+t)/2, (1-t)/2)
	}
	return Interpolate(samples, Extrema)
}

// binomialMean returns the mean of values[k] for k binomial with the odds p : q.
// It walks outwards from the likeliest k, so no probability under- or overflows.
func binomialMean(values []float64, p, q float64) float64 {
	const negligible = 0x1p-70
	n := len(values) - 1
	mode := min(n, int(p*float64(n+1)))
	total, excess := 1.0, 0.0
	add := func(k int, weight float64) {
		total += weight
		excess += float64(weight * (values[k] - values[mode]))
	}
	for k, weight := mode+1, 1.0; k <= n && weight > negligible; k++ {
		weight = weight * float64(n-k+1) * p / (float64(k) * q)
		add(k, weight)
	}
	for k, weight := mode-1, 1.0; k >= 0 && weight > negligible; k-- {
		weight = weight * float64(k+1) * q / (float64(n-k) * p)
		add(k, weight)
	}
	return values[mode] + excess/total
}
