package sample

import (
	"fmt"
	"math"
	"testing"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/fixture"
	"approx/internal/measure"
	"approx/spec"
)

const dampedSine = "sin(6*x)*exp(-x)"

// benchmarkPass times a pass on one core. Each run gets a new program, so that
// it also pays for specialising.
func benchmarkPass(b *testing.B, name string, pass passFunc, build func() *eval.Program, m *measure.Measure, points int64) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			b.StopTimer()
			p := build()
			b.StartTimer()
			fixture.Must(pass(b.Context(), p, m, points, 1))
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(points), "ns/point")
	})
}

// BenchmarkCells shows that the time for a point does not grow with the network.
func BenchmarkCells(b *testing.B) {
	for name, pass := range passes {
		for _, cells := range []int{10, 1000, 100_000} {
			build := func() *eval.Program { return hatError(b, dampedSine, cells) }
			benchmarkPass(b, fmt.Sprintf("%s/%d", name, cells), pass, build, measure.Uniform(unit), 2e7)
		}
	}
}

// BenchmarkReferenceVM is what BenchmarkCells replaces: expr's VM for the target
// alone, a point at a time, with the network left out.
func BenchmarkReferenceVM(b *testing.B) {
	target := fixture.Must(fixture.Must(formula.Parse(spec.NewScalar(dampedSine))).Reference(fixture.Scope(1)))
	sup := 0.0
	for i := 0; b.Loop(); i++ {
		sup = max(sup, math.Abs(fixture.Must(target(float64(i%2e7)/2e7))))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N), "ns/point")
}

func BenchmarkNetworks(b *testing.B) {
	for _, c := range []struct {
		name  string
		dim   int
		large int64
		build func() *eval.Program
	}{
		{"sawtooth", 1, 5e7, func() *eval.Program { return sawtoothError(b, 14) }},
		{"sigmoids", 1, 1e7, func() *eval.Program { return fixture.Program(b, 1, "sum(k, 1, 1000, sigmoid(2000*x - 2*k))/1000 - x") }},
		{"boxes", 3, 1e7, func() *eval.Program { return boxError(b, 3, "sin(3*x + y)*exp(-z)", 16, 0.01/16) }},
		{"dense-tanh", 2, 2e6, func() *eval.Program { return denseError(b, eval.Tanh, 64) }},
		{"dense-relu", 2, 2e6, func() *eval.Program { return denseError(b, eval.Relu, 64) }},
	} {
		for name, pass := range passes {
			m := measure.Uniform(fixture.Cube(c.dim, 0, 1))
			benchmarkPass(b, c.name+"/"+name+"/small", pass, c.build, m, 1e5)
			benchmarkPass(b, c.name+"/"+name+"/large", pass, c.build, m, c.large)
		}
	}
}

func BenchmarkMeasures(b *testing.B) {
	must := fixture.Must[*measure.Measure]
	atoms := must(measure.Points(unit, [][]float64{{0.1}, {0.5}, {0.6}}, nil))
	build := func() *eval.Program { return hatError(b, dampedSine, 50) }
	for kind, m := range map[string]*measure.Measure{
		"uniform": measure.Uniform(unit),
		"normal":  must(measure.Normal(unit, one(0.3), one(0.2))),
		"beta":    must(measure.Beta(unit, one(0.5), one(3))),
		"density": must(measure.Density(unit, fixture.Program(b, 1, "1 + sin(9*x)"))),
		"points":  atoms,
		"mixture": must(measure.Mixture([]*measure.Measure{measure.Uniform(unit), atoms}, nil)),
	} {
		for name, pass := range passes {
			benchmarkPass(b, kind+"/"+name+"/small", pass, build, m, 1e5)
			benchmarkPass(b, kind+"/"+name+"/large", pass, build, m, 1e7)
		}
		for _, cells := range []int{50, 10_000} {
			p := hatError(b, dampedSine, cells)
			b.Run(fmt.Sprintf("%s/integrate/%d", kind, cells), func(b *testing.B) {
				for b.Loop() {
					if _, _, err := Integrate(b.Context(), p, m); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkRefine(b *testing.B) {
	for name, p := range map[string]*eval.Program{
		"hat-50":     hatError(b, dampedSine, 50),
		"hat-10000":  hatError(b, dampedSine, 10_000),
		"smooth-2d":  fixture.Program(b, 2, "x*y*exp(-3*x - 5*y)"),
		"boxes-4096": boxError(b, 3, "x*y*z", 16, 0.001),
	} {
		domain := fixture.Cube(p.Dim(), 0, 1)
		starts := fixture.Must(Grid(b.Context(), p, measure.Uniform(domain), 1e5, 1)).Peaks
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Refine(b.Context(), p, domain, starts); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
