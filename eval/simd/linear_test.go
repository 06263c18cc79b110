package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"approx/internal/fused"
)

func tabulate(n int, f func(i int) float64) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = f(i)
	}
	return x
}

func TestFillAndRamp(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		const first = 1<<40 - 17
		for _, n := range lengths() {
			blank := make([]float64, n)
			wantIdentical(t, "Fill", written(t, blank, func(dst []float64) { Fill(dst, 2.5) }), slices.Repeat([]float64{2.5}, n))
			want := tabulate(n, func(i int) float64 { return fused.MulAdd(float64(first+int64(i)), 0.1, -3) })
			wantIdentical(t, "Ramp", written(t, blank, func(dst []float64) { Ramp(dst, first, 0.1, -3) }), want)
		}
	})
}

// A layer's rows lie shuffled in one buffer.
type layer struct {
	base, bias, weights []float64
	out, in             []int32
}

func randomLayer(r *rand.Rand, rows, columns, stride int) layer {
	var offsets []int32
	for _, row := range r.Perm(rows + columns) {
		offsets = append(offsets, int32(row*stride))
	}
	return layer{normals(r, (rows+columns)*stride), normals(r, rows), normals(r, rows*columns), offsets[:rows], offsets[rows:]}
}

// sums returns a row's outputs by the definition.
func (l layer) sums(row, n int, relu bool) []float64 {
	return tabulate(n, func(i int) float64 {
		sum := l.bias[row]
		for k, offset := range l.in {
			sum = fused.MulAdd(l.weights[row*len(l.in)+k], l.base[int(offset)+i], sum)
		}
		if relu {
			return max(sum, 0)
		}
		return sum
	})
}

func TestAffine(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := seeded()
		for _, n := range lengths() {
			for i, run := range []func([]float64, float64, []float64, []int32, []float64){Affine, AffineRelu} {
				l := randomLayer(r, 1, r.IntN(6), n+1)
				l.base[r.IntN(len(l.base))] = math.NaN()
				want := l.sums(0, n, i == 1)
				apply := func(dst []float64) { run(dst, l.bias[0], l.weights, l.in, l.base) }
				wantIdentical(t, "apart", written(t, make([]float64, n), apply), want)
				if len(l.in) > 0 {
					row := l.base[l.in[0]:][:n]
					apply(row)
					wantIdentical(t, "over a row", row, want)
				}
			}
		}
	})
}

func TestDense(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := seeded()
		for _, n := range lengths() {
			for i, run := range []func([]float64, int, []int32, []float64, []float64, []int32){Dense, DenseRelu} {
				l := randomLayer(r, 1+r.IntN(14), r.IntN(9), n+3)
				l.base[r.IntN(len(l.base))] = math.NaN()
				want := slices.Clone(l.base)
				for row, offset := range l.out {
					copy(want[offset:], l.sums(row, n, i == 1))
				}
				wantIdentical(t, "buffer", written(t, l.base, func(base []float64) { run(base, n, l.out, l.bias, l.weights, l.in) }), want)
			}
		}
	})
}

func TestRowsOutsideTheBufferPanic(t *testing.T) {
	base, ones := make([]float64, 16), []float64{1, 1, 1, 1}
	for name, call := range map[string]func(){
		"Affine past the end": func() { Affine(base[:8], 0, ones[:1], []int32{9}, base) },
		"Affine before it":    func() { Affine(base[:8], 0, ones[:1], []int32{-1}, base) },
		"Dense input":         func() { Dense(base, 2, []int32{0, 2, 4, 6}, ones, ones, []int32{15}) },
		"Dense output":        func() { Dense(base, 2, []int32{0, 2, 4, 15}, ones, ones, []int32{8}) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}

func TestAddPolynomialSumsTheBinomialSeries(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := seeded()
		for _, n := range lengths() {
			degree := r.IntN(12)
			c := tabulate(degree+1, func(k int) float64 { return float64(combin.Binomial(degree, k)) })
			x, start := tabulate(n, func(int) float64 { return 5 + within(r, 2) }), normals(r, n)
			add := func(dst []float64) { AddPolynomial(dst, x, c, 5, 0.5) }
			got, twin := written(t, start, add), slices.Clone(start)
			on(portable, func() { add(twin) })
			wantIdentical(t, "against the twin", got, twin)
			for i := range x {
				if want := start[i] + math.Pow(1+(x[i]-5)/2, float64(degree)); !(math.Abs(got[i]-want) < 1e-11) {
					t.Fatalf("degree %d at %v gives %v, want %v", degree, x[i], got[i], want)
				}
			}
		}
	})
}

func TestSweepSumsAnArithmeticSeries(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := seeded()
		for _, n := range append(lengths(), LongestSweep) {
			// −(1 + 2t)² at t = i/2 is −(i + 1)², whose sums are exact.
			got, size := Sweep([]float64{-1, -4, -4}, 0, 0.5, n), float64(n)
			squares := size * (size + 1) * (2*size + 1) / 6
			if got.MaxAbs != size*size || got.SumAbs != squares || math.Abs(got.SumSquare-squares*(3*size*size+3*size-1)/5) > 1e-14*got.SumSquare {
				t.Fatalf("the first %d squares give %+v", n, got)
			}
			c := normals(r, 1+r.IntN(16))
			var twin Moments
			on(portable, func() { twin = Sweep(c, -1, 1e-3, n) })
			if got = Sweep(c, -1, 1e-3, n); got != twin {
				t.Fatalf("%d points give %+v, and %+v in the twin", n, got, twin)
			}
		}
	})
}

func TestClenshawSumsCosines(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := seeded()
		for _, n := range lengths() {
			c, x := normals(r, r.IntN(12)), tabulate(n, func(int) float64 { return within(r, 1) })
			got, twin := written(t, x, func(dst []float64) { Clenshaw(dst, dst, c) }), make([]float64, n)
			on(portable, func() { Clenshaw(twin, x, c) })
			wantIdentical(t, "against the twin", got, twin)
			for i := range x {
				want := 0.0
				for k := range c {
					want += c[k] * math.Cos(float64(k)*math.Acos(x[i]))
				}
				if !(math.Abs(got[i]-want) < 1e-11) {
					t.Fatalf("the series %v at %v is %v, want %v", c, x[i], got[i], want)
				}
			}
		}
	})
}
