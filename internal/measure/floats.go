package measure

import "math"

// These sums run in index order. Those of gonum/floats depend on the processor
// and on memory alignment.

func sum(x []float64) float64 {
	total := 0.0
	for _, v := range x {
		total += v
	}
	return total
}

func runningSums(x []float64) []float64 {
	sums := make([]float64, len(x))
	total := 0.0
	for i, v := range x {
		total += v
		sums[i] = total
	}
	return sums
}

func divide(x []float64, by float64) {
	for i := range x {
		x[i] /= by
	}
}

func isPositive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }
