package construct_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"approx/eval/fast"
	"approx/internal/model"
)

// sampledOnly starts a spec whose error is only sampled, which finds it to many digits.
const sampledOnly = "check: {prove: false, grid: 4000, samples: 0} | "

const unitSquare = "domain: {x: [0, 1], y: [0, 1]} | "

func TestChebyshevErrors(t *testing.T) {
	for _, row := range [][3]string{
		{"x^5 | domain: [-1, 1]", "degree: 4, points: roots", "1/16"},
		{"(x - 1000)^5 | domain: [998, 1002]", "degree: 4, points: roots", "2"},
		{"x | domain: [3, 5]", "degree: 0", "1"},
		{"x^3*y^2 | domain: {x: [-1, 1], y: [-1, 1]}", "degree: 2", "2/(3*sqrt(3))"},
		// Pachón and Trefethen, BIT 49 (2009), Table 1.
		{"sqrt(x + 1) | domain: [-1, 1]", "degree: 10", "0.04212512276261"},
		{"log(1.0001 + x) | domain: [-1, 1]", "degree: 10", "2.98370118052234"},
	} {
		passes(t, sampledOnly+"target: %s | architecture: {kind: chebyshev, %s} | expect: near(error, %s, 1e-9)", row[0], row[1], row[2])
	}
}

func TestChebyshevKeepsItsDegreeButNotItsRounding(t *testing.T) {
	const cube = "target: x^3 | domain: [-1, 1] | architecture: {kind: chebyshev, degree: %d}"
	passes(t, cube+" | expect: degree == 1009 and parameters == 2 and error == 0", 1009)
	if high, low := build(t, cube, 99991).Lower().Cost(), build(t, cube, 3).Lower().Cost(); high != low {
		t.Errorf("the cube costs %d at degree 99991, and %d at degree 3", high, low)
	}
}

func TestADomainFarFromZeroCostsNoDigits(t *testing.T) {
	passes(t, "target: (x - 1e6)^2*y | domain: {x: [1e6, 1e6 + 1], y: [0, 1]} | epsilon: 0"+
		" | architecture: [{kind: chebyshev, degree: 5}, {kind: least-squares, degree: 3}]")
}

func TestPolynomialKindsRefuse(t *testing.T) {
	const line, plane = "target: abs(x) | domain: [-1, 1] | ", "target: x*y | " + unitSquare
	for _, architecture := range []string{
		"chebyshev, degree: 100001", "bernstein, degree: 2^53", "lagrange, degree: 20000", "minimax, degree: 5000", "taylor, degree: 5000",
		"least-squares, degree: 5000", "least-squares, features: {count: 1e9, formula: x^i}", "kernel, centers: 1e9",
		"cos, terms: 1e6", "exp, terms: 1e9", "relu-ridge, terms: 1e9", "relu-ridge, terms: 4, cells: 1e9",
	} {
		refuses(t, "limit", line+"architecture: {kind: %s}", architecture)
	}
	for _, architecture := range []string{"chebyshev, degree: 1", "least-squares, degree: 3", "kernel, centers: 2", "relu-ridge, terms: 1"} {
		refuses(t, "limit", "target: x[1] | domain: [0, 1] | dim: 64 | architecture: {kind: %s}", architecture)
	}
	for _, kind := range []string{"lagrange", "taylor", "bernstein", "minimax", "cos", "exp"} {
		refuses(t, "one variable.*chebyshev", plane+"epsilon: 1 | architecture: %s", kind)
	}
	for _, kind := range []string{"polynomial", "taylor", "bernstein", "minimax", "cos", "exp", "relu-ridge"} {
		refuses(t, "only data.*least-squares", "data: [[0, 0], [1, 1]] | epsilon: 1 | architecture: %s", kind)
	}
	for _, kind := range []string{"chebyshev", "lagrange", "taylor", "bernstein", "minimax"} {
		refuses(t, `x = 0\b`, "target: 1/x | domain: [-1, 1] | check: {grid: 2, samples: 0, prove: false} | architecture: {kind: %s, degree: 2}", kind)
	}
}

func TestTextsAndTablesComputeTheModel(t *testing.T) {
	const line = "target: exp(x) | domain: [-2, -1] | architecture: "
	const plane = "target: sin(T + 2*row) | domain: {T: [-2, -1], row: [0, 3]} | architecture: "
	for _, text := range []string{
		line + "{kind: taylor, degree: 9}",
		line + "{kind: least-squares, features: [1, -x, 'x > -1.5 ? 1 : 0']}",
		"target: abs(x) | domain: [-1, 2] | architecture: {kind: chebyshev, degree: 1000}",
		"target: 0 | domain: [-1, 2] | architecture: {kind: chebyshev, degree: 3}",
		plane + "{kind: chebyshev, degree: 9}",
		plane + "{kind: least-squares, degree: 4}",
		plane + "{kind: kernel, centers: 3}",
		plane + "{kind: kernel, centers: 3, kernel: polynomial, ridge: 1}",
	} {
		c, construct := builder(t, "%s", text)
		m := construct()
		checkExport(t, m, c.Domain, c.Variables)
		tabled, ok := m.(model.Tabled)
		if !ok {
			continue
		}
		rows, short := tabled.Table(c.Variables, "W")
		problem, _, _ := strings.Cut(text, "architecture")
		exported := build(t, "params: {W: %s} | %sarchitecture: {kind: formula, formula: '%s'}",
			strings.ReplaceAll(fmt.Sprint(rows), " ", ", "), problem, short)
		x := c.Domain.Centre()
		x[0] += 0.123
		if got, want := fast.Of(exported.Lower()).At(x...), fast.Of(m.Lower()).At(x...); !(math.Abs(got-want) < 1e-12) {
			t.Errorf("%s: the table gives %v, and the model %v", text, got, want)
		}
	}
}
