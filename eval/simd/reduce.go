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
	return momentsOf(&lanes, x[whole:])
}

// momentsOf adds up the lanes that a kernel has left, and then the elements that it has not taken.
func momentsOf(lanes *[4][group]float64, rest []float64) Moments {
	most, sums := largest(&lanes[0]), powers{total(&lanes[1]), total(&lanes[2]), total(&lanes[3])}
	for _, v := range rest {
		most, sums = greater(math.Abs(v), most), sums.with(math.Abs(v))
	}
	if math.IsNaN(sums.first) {
		most = sums.first
	}
	return Moments{most, sums.first, sums.second, sums.fourth}
}

// powers holds sums of powers of magnitudes.
type powers struct{ first, second, fourth float64 }

func (p powers) with(size float64) powers {
	square := float64(size * size)
	return powers{p.first + size, p.second + square, p.fourth + float64(square*square)}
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

// momentsPortable takes two lanes at a time, whose sums fit in the registers. All lanes share one largest magnitude,
// which it finds as [largest] does.
func momentsPortable(x []float64, sums *[4][group]float64) {
	var most uint64
	for lane := 0; lane < group; lane += 2 {
		var left, right powers
		for i := lane; i < len(x)-1; i += group {
			first, second := math.Float64bits(x[i])&^(1<<63), math.Float64bits(x[i+1])&^(1<<63)
			most = max(most, max(first, second))
			left, right = left.with(math.Float64frombits(first)), right.with(math.Float64frombits(second))
		}
		sums[1][lane], sums[2][lane], sums[3][lane] = left.first, left.second, left.fourth
		sums[1][lane+1], sums[2][lane+1], sums[3][lane+1] = right.first, right.second, right.fourth
	}
	sums[0][0] = math.Float64frombits(most)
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
