package simd

import (
	"math"
	"slices"
	"testing"
)

func (m Moments) fields() []float64 { return []float64{m.MaxAbs, m.SumAbs, m.SumSquare, m.SumFourth} }

func TestReduceMatchesFaulhaber(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		for _, length := range lengths() {
			x, n := tabulate(length, func(i int) float64 { return float64((i + 1) * (1 - i%2*2)) }), float64(length)
			squares := n * (n + 1) * (2*n + 1) / 6
			wantIdentical(t, "1, -2, 3, ...", Reduce(x).fields(), []float64{n, n * (n + 1) / 2, squares, math.Abs(squares * (3*n*n + 3*n - 1) / 5)})
		}
	})
}

func TestReduceAgreesWithItsTwin(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := seeded()
		for _, n := range lengths() {
			for _, x := range [][]float64{normals(r, n), mixed(r, n)} {
				var want Moments
				on(portable, func() { want = Reduce(x) })
				wantIdentical(t, "moments", Reduce(x).fields(), want.fields())
			}
		}
	})
}

func TestNaNAnywhere(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := seeded()
		for n := 2; n <= 70; n++ {
			for i := range n {
				x := normals(r, n)
				others := slices.Concat(x[:i], x[i+1:])
				x[i] = math.NaN()
				wantIdentical(t, "Reduce", Reduce(x).fields(), slices.Repeat(x[i:i+1], 4))
				lo, hi := Extent(x)
				wantIdentical(t, "Extent", []float64{lo, hi}, []float64{slices.Min(others), slices.Max(others)})
			}
		}
	})
}
