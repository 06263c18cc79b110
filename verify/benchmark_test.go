package verify_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/verify"
	"approx/verify/result"
)

func benchmark(b *testing.B, text string) {
	b.ReportAllocs()
	for b.Loop() {
		if r := run(b, text, verify.Options{}); r.Status != result.Pass {
			b.Fatal(r.Status, messages(r))
		}
	}
}

func BenchmarkFiveLines(b *testing.B) {
	benchmark(b, unit+"target: sin(2*pi*x) | norm: sup | epsilon: 1e-3 | architecture: relu")
}

func BenchmarkStatedSize(b *testing.B) {
	for _, cells := range []int{40, 10_000, 100_000} {
		b.Run(fmt.Sprint(cells), func(b *testing.B) {
			benchmark(b, fmt.Sprintf(unit+"target: sin(6*x)*exp(-x) | epsilon: 0.5 | architecture: {kind: relu-hat, cells: %d}", cells))
		})
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, epsilon := range []string{"0.05", "0.002"} {
		b.Run(epsilon, func(b *testing.B) { benchmark(b, unit+"target: sqrt(x) | architecture: relu-hat | epsilon: "+epsilon) })
	}
}

func BenchmarkSweep(b *testing.B) {
	for _, cases := range []int{10, 1000} {
		b.Run(fmt.Sprint(cases), func(b *testing.B) {
			benchmark(b, fmt.Sprintf(unit+"target: sin(k*x/1000) | sweep: {k: 1..%d} | architecture: {kind: relu-hat, cells: 8}", cases))
		})
	}
}

// randomLayers writes a dense network with normal weights.
func randomLayers(activation string, widths ...int) string {
	r := rand.New(rand.NewPCG(1, 1))
	list := func(n int, entry func() string) string {
		entries := make([]string, n)
		for i := range entries {
			entries[i] = entry()
		}
		return "[" + strings.Join(entries, ", ") + "]"
	}
	var layers []string
	for l, units := range widths[1:] {
		normal := func() string { return fmt.Sprint(r.NormFloat64() / math.Sqrt(float64(widths[l]))) }
		if units == 1 {
			activation = "identity"
		}
		layers = append(layers, fmt.Sprintf("{activation: %s, bias: %s, weights: %s}",
			activation, list(units, normal), list(units, func() string { return list(widths[l], normal) })))
	}
	return "architecture: {kind: network, layers: [" + strings.Join(layers, ", ") + "]}"
}

const (
	plane = "target: sin(x*y) | domain: {x: [-1, 1], y: [-1, 1]} | "
	space = "target: sin(x*y + z) | domain: {x: [-1, 1], y: [-1, 1], z: [-1, 1]} | "
)

func BenchmarkProofs(b *testing.B) {
	const onePercent = " | check: {precision: 0.01}"
	for _, row := range [][2]string{
		{"hat 1e4", square + "epsilon: 2.5e-9 | architecture: {kind: relu-hat, cells: 10000}"},
		{"hat 1e4 L1", square + "norm: L1 | epsilon: 1.7e-9 | architecture: {kind: relu-hat, cells: 10000}"},
		{"square 8 levels", square + "epsilon: 4^-9 | architecture: {kind: relu-deep, levels: 8}"},
		{"square 14 levels", square + "epsilon: 4^-15 | architecture: {kind: relu-deep, levels: 14}"},
		{"chebyshev 1000", "target: abs(x) | domain: [-1, 1] | epsilon: 1e-3 | architecture: {kind: chebyshev, degree: 1000}"},
		{"relu 2-8-1", plane + randomLayers("relu", 2, 8, 1) + onePercent},
		{"relu 2-32-32-1", plane + randomLayers("relu", 2, 32, 32, 1) + onePercent},
		{"relu 2-32-32-1 L1", plane + "norm: L1 | " + randomLayers("relu", 2, 32, 32, 1) + onePercent},
		{"tanh 2-64-64-1", plane + randomLayers("tanh", 2, 64, 64, 1) + onePercent},
		{"relu 3-8-1", space + randomLayers("relu", 3, 8, 1) + onePercent},
		{"relu 3-64-64-1", space + randomLayers("relu", 3, 64, 64, 1) + onePercent},
		{"simplices in 2", plane + "epsilon: 2e-3 | architecture: relu"},
		{"simplices in 3", space + "epsilon: 0.1 | architecture: relu"},
	} {
		b.Run(row[0], func(b *testing.B) { benchmark(b, row[1]) })
	}
}

func BenchmarkNormsAndMeasures(b *testing.B) {
	for _, measure := range [][2]string{
		{"uniform", "uniform"},
		{"lebesgue", "lebesgue"},
		{"normal", "{kind: normal, mean: 0.3, sd: 0.2}"},
		{"beta", "{kind: beta, alpha: 0.5, beta: 2}"},
		{"density", "{kind: density, formula: 1 + x^2}"},
		{"points", "{kind: points, at: [0.1, 0.5, 0.77]}"},
		{"mixture", "{kind: mixture, parts: [{kind: uniform, weight: 1}, {kind: normal, mean: 0, sd: 1, weight: 2}]}"},
	} {
		for _, norm := range []string{"sup", "L1", "L2"} {
			for _, cells := range []int{10, 1000} {
				b.Run(fmt.Sprintf("%s/%s/%d", measure[0], norm, cells), func(b *testing.B) {
					benchmark(b, fmt.Sprintf(unit+"target: sin(6*x) | norm: %s | measure: %s | architecture: {kind: relu-hat, cells: %d}", norm, measure[1], cells))
				})
			}
		}
	}
}

// BenchmarkGrowth runs each feature at one size and at ten times that.
func BenchmarkGrowth(b *testing.B) {
	for _, path := range fixture.Must(filepath.Glob("testdata/growth/*.yaml")) {
		text := string(fixture.Must(os.ReadFile(path)))
		for _, scale := range []string{"1", "10"} {
			b.Run(strings.TrimSuffix(filepath.Base(path), ".yaml")+"/"+scale, func(b *testing.B) {
				benchmark(b, strings.Replace(text, "scale: 1", "scale: "+scale, 1))
			})
		}
	}
}
