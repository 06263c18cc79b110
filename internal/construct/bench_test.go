package construct_test

import (
	"fmt"
	"testing"
)

// BenchmarkKinds runs a whole spec of each kind, at a small and a large size: it builds the
// model, samples it, and proves that its error is within a tenth of the one sampled.
func BenchmarkKinds(b *testing.B) {
	const (
		line   = "target: sin(3*x) | domain: [0, 1]"
		kink   = "target: abs(x) | domain: [-1, 1]"
		square = "target: sin(3*x + y) | domain: {x: [0, 1], y: [0, 1]}"
		rows   = " | data: {points: n, noise: 0.1}"
	)
	for _, row := range []struct {
		name, problem, architecture string
		small, large                int // values of n
	}{
		{"attention", square, "attention, keys: n", 10, 32},
		{"bernstein", kink, "bernstein, degree: n", 1e3, 1e5},
		{"chebyshev", kink, "chebyshev, degree: n", 100, 1000},
		{"chebyshev-tensor", square, "chebyshev, degree: n", 8, 256},
		{"cos", kink, "cos, terms: n", 100, 1000},
		{"exp", line, "exp, terms: n", 4, 12},
		{"formula", "target: x/2 | domain: [-3, 3]", "formula, formula: 'sum(k, 1, n, -(-1)^k*sin(k*x)/k)'", 30, 300},
		{"fourier", "target: sign(x - 0.3) | domain: [-1, 1]", "fourier, terms: n", 100, 1000},
		{"graph", "target: max(x[1], x[2]) | domain: [0, 1] | dim: 2", "graph, beta: 9, rounds: n", 1, 100},
		{"kernel", line, "kernel, centers: n", 200, 2000},
		{"lagrange", kink, "lagrange, degree: n", 10, 100},
		{"least-squares", kink, "least-squares, degree: n", 50, 500},
		{"least-squares-features", kink, "least-squares, features: {count: n, formula: cos(i*x)}", 10, 100},
		{"linear", square + rows, "linear", 1e4, 1e6},
		{"memorize", line + rows, "memorize", 1e4, 1e5},
		{"memorize-square", square + rows, "memorize", 1e4, 1e5},
		{"minimax", kink, "minimax, degree: n", 100, 1000},
		{"network", line, "network, layers: [{repeat: 2, units: n, weights: sin(i*j)/n, bias: cos(i)/n, activation: relu}, {weights: 1}]", 10, 300},
		{"partition", square, "partition, cells: n", 100, 300},
		{"polynomial", line, "polynomial, degree: n", 10, 1000},
		{"random-features", "target: x[1]*x[2] + sin(x[3] - x[4]) | domain: [-1, 1] | dim: 4 | norm: L2", "random-features, units: n", 100, 1000},
		{"rational", kink, "rational, degree: n", 8, 40},
		{"relu", line, "relu, cells: n", 100, 1e4},
		{"relu-box", square + " | norm: L1", "relu-box, cells: n", 10, 100},
		{"relu-deep", "target: x^2 | domain: [0, 1]", "relu-deep, levels: n", 4, 14},
		{"relu-deep-series", line, "relu-deep, levels: n", 4, 8},
		{"relu-hat", line, "relu-hat, cells: n", 1e4, 1e5},
		{"relu-hat-adaptive", line, "relu-hat, knots: adaptive, cells: n", 1e3, 1e4},
		{"relu-hat-hats", line, "relu-hat, form: hats, cells: n", 1e4, 1e5},
		{"relu-ridge", square, "relu-ridge, terms: n", 4, 9},
		{"relu-simplex", square, "relu-simplex, cells: n", 10, 100},
		{"sigmoid", line, "sigmoid, cells: n", 1e3, 1e4},
		{"spline", "target: sin(1000*x) | domain: [0, 1]", "spline, cells: n", 1e4, 1e5},
		{"taylor", "target: 1/(1 - x) | domain: [-0.99, 0.99]", "taylor, degree: n", 50, 500},
		{"threshold", line, "threshold, cells: n", 1e4, 1e5},
		{"trained", line + " | data: {points: 40}", "trained, hidden: n", 1e3, 1e4},
		{"trained-dense", square, "trained, activation: tanh, hidden: [n, 16]", 16, 160},
	} {
		for _, n := range []int{row.small, row.large} {
			b.Run(fmt.Sprintf("%s/%d", row.name, n), func(b *testing.B) {
				text := fmt.Sprintf("params: {n: %d} | %s | architecture: {kind: %s}", n, row.problem, row.architecture)
				sampled := passes(b, "%s | check: {prove: false}", text).Cases[0].Error.Value.Or(0)
				b.ReportAllocs()
				for b.Loop() {
					passes(b, "%s | expect: error <= %g", text, 1.1*sampled+1e-13)
				}
			})
		}
	}
}
