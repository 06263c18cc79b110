package simd

import "math"

// Moments holds the largest of the magnitudes |x| and the sums of their powers.
type Moments struct{ MaxAbs, SumAbs, SumSquare, SumFourth float64 }

// Reduce returns the moments of x, all NaN if any element is. The order of
// summation depends on the length alone.
func Reduce(x []float64) Moments {
	var lanes [4][group]float64 // a row for each field of Moments
	whole := len(x) - len(x)%group
	momentsKernel(x[:whole], &lanes)
	m := Moments{largest(&lanes[0]), total(&lanes[1]), total(&lanes[2]), total(&lanes[3])}
	for _, v := range x[whole:] {
		m = m.with(v)
	}
	if math.IsNaN(m.SumAbs) {
		m.MaxAbs = m.SumAbs
	}
	return m
}

func (m Moments) with(v float64) Moments {
	size, square := math.Abs(v), float64(v*v)
	return Moments{greater(size, m.MaxAbs), m.SumAbs + size, m.SumSquare + square, m.SumFourth + float64(square*square)}
}

func total(v *[group]float64) float64 {
	return ((v[0] + v[1]) + (v[2] + v[3])) + ((v[4] + v[5]) + (v[6] + v[7]))
}

// largest compares magnitudes as integers, which needs no branches.
func largest(v *[group]float64) float64 {
	var most uint64
	for _, size := range v {
		most = max(most, math.Float64bits(size))
	}
	return math.Float64frombits(most)
}

func momentsPortable(x []float64, sums *[4][group]float64) {
	for lane := range group {
		var m Moments
		for i := lane; i < len(x); i += group {
			m = m.with(x[i])
		}
		sums[0][lane], sums[1][lane], sums[2][lane], sums[3][lane] = m.MaxAbs, m.SumAbs, m.SumSquare, m.SumFourth
	}
}

// Extent returns the least and greatest elements of x that are not NaN, or
// +Inf and -Inf if there are none. A zero comes back as +0.
func Extent(x []float64) (lo, hi float64) {
	if len(x) < group {
		lo, hi = extentPortable(x)
	} else {
		lo, hi = extentKernel(x)
	}
	return lo + 0, hi + 0
}

func extentPortable(x []float64) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, v := range x {
		lo, hi = lesser(v, lo), greater(v, hi)
	}
	return lo, hi
}
