package construct_test

import (
	"math"
	"testing"

	"approx/eval/bound"
	"approx/eval/fast"
)

func TestHatOnASquare(t *testing.T) {
	const format = "target: x^2 | domain: [-1, 2] | architecture: {kind: relu-hat, cells: 7, form: %s} | " +
		"expect: [error == (3/7)^2/4, error <= bound, pieces == 7, nodes == %d]"
	passes(t, format, "merged", 7)
	passes(t, format, "hats", 24)
}

func TestHatsDoNotAccumulateRounding(t *testing.T) {
	for _, form := range []string{"merged", "hats"} {
		c, construct := builder(t, "target: 2 + sin(300*x) | domain: [0.1, 0.8] | architecture: {kind: relu-hat, cells: 9999, form: %s}", form)
		if got, _ := bound.Of(construct().Lower()).Enclose(0.8); math.Abs(got.Mid()-fast.Of(c.Target).At(0.8)) > 3*0x1p-48 {
			t.Errorf("%s: the value at the last knot is %v, want %v", form, got, fast.Of(c.Target).At(0.8))
		}
	}
}

func TestHatWritesRoundingAsZero(t *testing.T) {
	// Each unit has a weight and a bias. The output has a bias, and one weight for each true kink.
	passes(t, "target: x/3 + 0.7 | domain: [0.1, 1.1] | epsilon: 0 | architecture: {kind: relu-hat, cells: 1000} | expect: [parameters == 2002, pieces == 1]")
	passes(t, "target: abs(x - 0.6)/7 | domain: [0.1, 1.1] | epsilon: 0 | architecture: {kind: relu-hat, cells: 10} | expect: [parameters == 23, pieces == 2]")
}

func TestListedKnots(t *testing.T) {
	const format = "params: {t: [0, 0.1, 0.4, 1]} | target: x^2 | domain: [0, 1] | architecture: {kind: relu-hat, %s}"
	passes(t, format+" | expect: [error == 0.09, bound == 0.09, size == 3]", "knots: t")
	passes(t, format+" | expect: [error == 0.09, nodes == 12]", "knots: t, form: hats, cells: 3")
	refuses(t, "4: .*ends, 0 and 1", format, "knots: [0.1, 0.5, 1]")
	refuses(t, "ends", format, "knots: [0]")
	refuses(t, "0.4 follows 0.5", format, "knots: [0, 0.5, 0.4, 1]")
	refuses(t, "3 cells", format, "knots: t, cells: 4")
}

func TestAdaptiveKnotsAreNearlyOptimal(t *testing.T) {
	const format = "target: %s | domain: [0, 1] | sweep: {n: [3, 10, 100]} | architecture: {kind: relu-hat, cells: n, knots: adaptive} | expect: error <= %s"
	passes(t, format, "sqrt(x)", "1.01/(2*n*(n + 1))") // the least possible
	passes(t, format, "x^2", "1/(4*n^2)")
	passes(t, format, "abs(x - 0.3) + abs(x - 0.31)", "0")
	// Level errors for x^a are at most (1 − a)/(2a·n²).
	passes(t, format, "x^0.3", "7/(6*n^2)")
	// A first cell of length t costs 0.7·t^0.1 by its chord, and 2^-51·t^-0.9 by the rounding of its
	// slope. Their sum is never below 0.028, so in float64 no more cells can help.
	passes(t, format, "x^0.1", "max(4.5/n^2, 0.028)")
	passes(t, format, "step(x - 0.3) + x", "1")
}
