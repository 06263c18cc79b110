package simd

import (
	"math"
	"testing"
)

// stepOf and selectOf state the definitions in the plainest way.
func stepOf(x float64) float64 {
	switch {
	case x >= 0:
		return 1
	case x < 0:
		return 0
	}
	return x
}

func selectOf(cond, a, b float64) float64 {
	switch {
	case math.IsNaN(cond):
		return cond
	case cond != 0:
		return a
	}
	return b
}

// An elementwise kernel is given three inputs, and may use fewer.
type elementwise struct {
	name string
	run  func(dst, a, b, c []float64)
	want func(a, b, c float64) float64
}

func unary(name string, run func(dst, a []float64), want func(float64) float64) elementwise {
	return elementwise{name, func(dst, a, _, _ []float64) { run(dst, a) }, func(a, _, _ float64) float64 { return want(a) }}
}

func binary(name string, run func(dst, a, b []float64), want func(a, b float64) float64) elementwise {
	return elementwise{name, func(dst, a, b, _ []float64) { run(dst, a, b) }, func(a, b, _ float64) float64 { return want(a, b) }}
}

var exactKernels = []elementwise{
	binary("Add", Add, func(a, b float64) float64 { return a + b }),
	binary("Sub", Sub, func(a, b float64) float64 { return a - b }),
	binary("Mul", Mul, func(a, b float64) float64 { return a * b }),
	binary("Div", Div, func(a, b float64) float64 { return a / b }),
	binary("Max", Max, func(a, b float64) float64 { return max(a, b) }),
	unary("Abs", Abs, math.Abs),
	unary("Relu", Relu, func(a float64) float64 { return max(a, 0) }),
	unary("Step", Step, stepOf),
	unary("Floor", Floor, math.Floor),
	unary("Sqrt", Sqrt, math.Sqrt),
	{"Select", Select, selectOf},
}

// edgePairs returns every pair of edges, as two columns.
func edgePairs() (a, b []float64) {
	for _, x := range edges() {
		for _, y := range edges() {
			a, b = append(a, x), append(b, y)
		}
	}
	return a, b
}

func TestArithmeticIsExact(t *testing.T) {
	a, b := edgePairs()
	c, got := mixed(seeded(), len(a)), make([]float64, len(a))
	eachPath(t, func(t *testing.T) {
		for _, k := range exactKernels {
			k.run(got, a, b, c)
			for i := range got {
				if want := k.want(a[i], b[i], c[i]); ulps(got[i], want) != 0 {
					t.Fatalf("%s(%v, %v, %v) = %v, want %v", k.name, a[i], b[i], c[i], got[i], want)
				}
			}
		}
	})
}

func allElementwise() []elementwise {
	all := append([]elementwise{binary("Pow", Pow, nil)}, exactKernels...)
	for _, f := range functions {
		all = append(all, unary(f.name, f.run, f.want))
	}
	return all
}

func TestPathsAgreeBitForBit(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := seeded()
		for _, n := range append(lengths(), 10000) {
			a, b, c, want := mixed(r, n), mixed(r, n), mixed(r, n), make([]float64, n)
			for _, k := range allElementwise() {
				on(portable, func() { k.run(want, a, b, c) })
				wantIdentical(t, k.name, written(t, make([]float64, n), func(dst []float64) { k.run(dst, a, b, c) }), want)
				wantIdentical(t, k.name+" over a", written(t, a, func(dst []float64) { k.run(dst, dst, b, c) }), want)
				wantIdentical(t, k.name+" over b", written(t, b, func(dst []float64) { k.run(dst, a, dst, c) }), want)
			}
		}
	})
}
