package simd

import (
	"fmt"
	"testing"
)

// perElement times a kernel on every path, at a small region's length and a full batch's.
func perElement(b *testing.B, name string, prepare func(n int) func()) {
	for p := range bestPath() + 1 {
		for _, n := range []int{50, 512} {
			b.Run(fmt.Sprintf("%s/%s/%d", name, p, n), func(b *testing.B) {
				run := prepare(n)
				on(p, func() {
					for b.Loop() {
						run()
					}
				})
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/element")
			})
		}
	}
}

// batch returns draws from [0, 1). Go aligns an allocation of this size to a cache line.
func batch(stream uint64, n int) []float64 { return drawn(0, stream, 512)[:n] }

func BenchmarkElementwise(b *testing.B) {
	for _, k := range allElementwise() {
		perElement(b, k.name, func(n int) func() {
			dst, x, y, z := batch(0, n), batch(1, n), batch(2, n), batch(3, n)
			return func() { k.run(dst, x, y, z) }
		})
	}
}

func BenchmarkBulk(b *testing.B) {
	const stride = 520
	for name, run := range map[string]func(dst []float64){
		"Fill":   func(dst []float64) { Fill(dst, 1) },
		"Ramp":   func(dst []float64) { Ramp(dst, 5, 0.1, 1) },
		"Reduce": func(x []float64) { Reduce(x) },
	} {
		perElement(b, name, func(n int) func() { x := batch(0, n); return func() { run(x) } })
	}
	perElement(b, "Uniform", func(n int) func() {
		dst, r := batch(0, n), NewRandom(0, 0)
		return func() { r.Uniform(dst, 0, 1) }
	})
	perElement(b, "Clenshaw80", func(n int) func() {
		dst, t, c := batch(0, n), batch(1, n), normals(seeded(), 81)
		return func() { Clenshaw(dst, t, c) }
	})
	perElement(b, "Polynomial8", func(n int) func() {
		dst, x, c := batch(0, n), batch(1, n), normals(seeded(), 9)
		return func() { AddPolynomial(dst, x, c, 0, 1) }
	})
	perElement(b, "Affine8", func(n int) func() {
		dst, l := batch(0, n), randomLayer(seeded(), 1, 8, stride)
		return func() { Affine(dst, 1, l.weights, l.in, l.base) }
	})
	perElement(b, "Dense64x64", func(n int) func() {
		l := randomLayer(seeded(), 64, 64, stride)
		return func() { Dense(l.base, n, l.out, l.bias, l.weights, l.in) }
	})
}

func BenchmarkTable(b *testing.B) {
	for _, pieces := range []int{3, 16, 1000, 1_000_000} {
		for _, layout := range []string{"even", "graded"} {
			table := randomTable(seeded(), layout, pieces)
			perElement(b, fmt.Sprint(layout, pieces, "-random"), func(n int) func() {
				dst, x := batch(0, n), batch(1, n)
				return func() { table.Eval(dst, x) }
			})
			perElement(b, fmt.Sprint(layout, pieces, "-sorted"), func(n int) func() {
				dst, x := batch(0, n), batch(1, n)
				Ramp(x, 0, 1e-7, 0.5)
				return func() { table.Eval(dst, x) }
			})
		}
	}
}

func BenchmarkNewTable(b *testing.B) {
	for _, pieces := range []int{3, 1_000_000} {
		t := randomTable(seeded(), "even", pieces)
		b.Run(fmt.Sprint(pieces), func(b *testing.B) {
			for b.Loop() {
				NewTable(t.starts, t.values, t.slopes)
			}
		})
	}
}
