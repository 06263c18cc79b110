package construct_test

import (
	"strings"
	"testing"

	"approx/verify/result"
)

func notesOf(r result.Result) string { return strings.Join(r.Cases[0].Messages, "\n") }

func TestRationalErrors(t *testing.T) {
	for _, row := range [][3]string{
		// Varga, Ruttan and Carpenter (1993). An even target gains nothing from an odd degree.
		{"abs(x) | domain: [-1, 1]", "2", "4.3689e-2"},
		{"abs(x - 7) | domain: [6, 8]", "9", "7.3656e-4"},
		{"sqrt(x) | domain: [0, 1]", "10", "4.8760e-6"},
		{"abs(x) | domain: [-1, 1]", "[2, 0]", "1/8"},
		// 0 is best where the target itself alternates often enough, and a constant across a jump.
		{"sin(x) | domain: [-1, 1]", "[0, 4]", "sin(1)"},
		{"sin(20*x) | domain: [-1, 1]", "6", "1"},
		{"sign(x) | domain: [-1, 1]", "5", "1"},
		// The best constant is the harmonic mean of 1 and 4.
		{"x | domain: [1, 4] | weight: relative", "0", "3/5"},
		// Zolotarev: the best c*x/(x^2 + k) for the sign on k <= |x| <= 1, here with k = 1/4.
		{"sign(x) | domain: [-1, 1] | where: abs(x) >= 1/4", "[1, 2]", "1/9"},
	} {
		r := passes(t, "target: %s | architecture: {kind: rational, degree: %s} | expect: near(error, %s, 1e-4)", row[0], row[1], row[2])
		if notesOf(r) != "" {
			t.Errorf("%v: %s", row, notesOf(r))
		}
	}
}

// The best function of an even target is even, and so is one of half the type in x².
func TestRationalOfACuspIsThatOfItsSquaredVariable(t *testing.T) {
	half := passes(t, "target: x^(1/4) | domain: [0, 1] | architecture: {kind: rational, degree: 3}")
	passes(t, "target: sqrt(abs(x)) | domain: [-1, 1] | architecture: {kind: rational, degree: 6} | expect: near(error, %v, 1e-5)",
		half.Cases[0].Error.Value.Or(0))
}

// The first types that can follow this target have errors near 1, from which the exchange alone finds no way on.
func TestRationalSettlesOnASwingingTarget(t *testing.T) {
	r := passes(t, "target: sin(12*x) | domain: [-1, 1] | architecture: {kind: rational, degree: 10} | expect: error < 0.1")
	if notesOf(r) != "" {
		t.Error(notesOf(r))
	}
}

// No low type leads up to one that can follow this target. The best function of a type is at least as near
// as the best polynomial of that degree.
func TestRationalSettlesOnATargetWithManySwings(t *testing.T) {
	const target = "target: 2 + cos(60*x)*exp(-x) | domain: [0, 1]"
	polynomial := passes(t, target+" | architecture: {kind: minimax, degree: 26}").Cases[0].Error.Value.Or(0)
	r := passes(t, target+" | architecture: {kind: rational, degree: 26} | expect: error < %v", polynomial)
	if notesOf(r) != "" {
		t.Error(notesOf(r))
	}
}

func TestRationalRecoversARationalTargetAndSaysSo(t *testing.T) {
	for _, target := range []string{"1/(1 + 25*x^2)", "x^3 - x", "(x + 2)/(x^2 + 0.01)", "(1 - x^2)/(3 + x)^2", "3", "0"} {
		r := passes(t, "target: %s | domain: [-1, 1] | epsilon: 0 | architecture: {kind: rational, degree: [6, 5]} | "+
			"expect: numerator_degree == 6 and denominator_degree == 5", target)
		if !strings.Contains(notesOf(r), "only rounding") {
			t.Errorf("%s: the notes are %q", target, notesOf(r))
		}
	}
}

func TestRationalRefusals(t *testing.T) {
	const spec = "target: x | domain: [0, 1] | architecture: {kind: rational, degree: %s}"
	refuses(t, "a list of two", spec, "[1, 2, 3]")
	refuses(t, "more than the limit", spec, "[1, 5000]")
}

// The powers of 1/y in a quotient's series would leave float64 here.
func TestQuotientOfTinyOrHugeNumbersIsProved(t *testing.T) {
	for _, scale := range []string{"1e-150", "1e150"} {
		passes(t, "params: {c: %s} | target: sin(x)/(2 + x^2) | domain: [0, 1] | epsilon: 1e-13 | check: {effort: 0.01} | "+
			"architecture: {kind: formula, formula: c*sin(x)/(2*c + c*x^2)}", scale)
	}
}
