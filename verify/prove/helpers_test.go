package prove

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/formula"
	"approx/eval/interval"
	"approx/spec"
)

// compile returns the program of a formula in x, y and z, as many as box has axes.
func compile(t testing.TB, text string, box eval.Box) *eval.Program {
	t.Helper()
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	var scope *formula.Scope
	p, err := f.Program(scope.WithVariables([]string{"x", "y", "z", "u", "v", "w"}[:len(box)]...))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

// cube returns [lo, hi]^dim.
func cube(dim int, lo, hi float64) eval.Box {
	box := make(eval.Box, dim)
	for axis := range box {
		box[axis] = interval.Interval{Lo: lo, Hi: hi}
	}
	return box
}

func tighten(t testing.TB, q *Quantity, goal Goal) Bounds {
	t.Helper()
	if err := Tighten(t.Context(), goal, q); err != nil {
		t.Fatal(err)
	}
	return q.Bounds()
}

// wantEnclosed fails unless b is proved, holds the true value and is as tight as asked.
func wantEnclosed(t *testing.T, b Bounds, want, precision float64) {
	t.Helper()
	slack := 1e-14 * math.Abs(want)
	if b.Lower > want+slack || b.Upper < want-slack {
		t.Errorf("UNSOUND: [%v, %v] misses %v", b.Lower, b.Upper, want)
	}
	if b.Statistical || !(relativeGap(b) <= precision || b.Upper <= 1e-12) {
		t.Errorf("[%v, %v] (statistical: %v) is wider than %v, at %v", b.Lower, b.Upper, b.Statistical, precision, b.Doubt)
	}
}

// randomFormula returns a formula that is defined everywhere, with kinks and jumps both flat and curved.
func randomFormula(r *rand.Rand, dim, depth int) string {
	number := func() string { return fmt.Sprintf("(%.4g)", math.Round(r.NormFloat64()*20)/10) }
	if depth == 0 {
		x, y := "xyz"[r.IntN(dim)], "xyz"[r.IntN(dim)]
		return []string{string(x), number(), fmt.Sprintf("(%s*%c + %s*%c + %s)", number(), x, number(), y, number()), fmt.Sprintf("(%c/3 - %c)", x, y)}[r.IntN(4)]
	}
	shapes := []string{
		"(%[1]s + %[2]s)", "(%[1]s - %[2]s)", "(%[1]s * %[2]s)", "(%[1]s + %[2]s)", "(%[1]s * %[2]s)", "(%[1]s/(1 + %[2]s^2))", "(%[1]s^3)",
		"sin(%[1]s)", "cos(%[1]s)", "tanh(%[1]s)", "atan(%[1]s)", "erf(%[1]s)", "sigmoid(%[1]s)", "gelu(%[1]s)", "softplus(%[1]s)", "sech(%[1]s)",
		"exp(-%[1]s^2)", "sqrt(abs(%[1]s))", "cbrt(%[1]s)", "log(1 + %[1]s^2)", "asin(sin(%[1]s)/2)", "(abs(%[1]s)^1.5)", "(2^sin(%[1]s))", "tan(cos(%[1]s))",
		"abs(%[1]s)", "relu(%[1]s)", "max(%[1]s, %[2]s)", "min(%[1]s, %[2]s)", "abs(%[1]s)", "relu(%[1]s)", "clamp(%[1]s, -0.5, 1)",
		"step(%[1]s)", "sign(%[1]s)", "floor(%[1]s)", "round(%[1]s)", "mod(%[1]s, 1.5)", "(%[1]s > 0.25 ? %[2]s : %[3]s)",
	}
	part := func() string { return randomFormula(r, dim, r.IntN(depth)) }
	return fmt.Sprintf(shapes[r.IntN(len(shapes))], randomFormula(r, dim, depth-1), part(), part())
}

func randomBox(r *rand.Rand, dim int) eval.Box {
	box := make(eval.Box, dim)
	for axis := range box {
		lo := math.Round(r.NormFloat64()*8) / 8
		box[axis] = interval.Interval{Lo: lo, Hi: lo + []float64{0.1, 1, 2, 3.3}[r.IntN(4)]}
	}
	return box
}

func randomPoint(r *rand.Rand, box eval.Box) []float64 {
	x := make([]float64, len(box))
	for axis, side := range box {
		share := r.Float64()
		if r.IntN(4) == 0 { // kinks and ends lie on round numbers
			share = float64(r.IntN(9)) / 8
		}
		x[axis] = min(side.Lo+share*(side.Hi-side.Lo), side.Hi)
	}
	return x
}

// randomNetwork returns a dense network with normal weights.
func randomNetwork(r *rand.Rand, dim int, activation eval.Op, widths ...int) *eval.Program {
	b := eval.NewBuilder(dim)
	inputs := b.Vars()
	unit := func() eval.Ref {
		weights := make([]float64, len(inputs))
		for k := range weights {
			weights[k] = r.NormFloat64() * math.Sqrt(2/float64(len(inputs)))
		}
		return b.Affine(r.NormFloat64()/2, weights, inputs)
	}
	for _, width := range widths {
		layer := make([]eval.Ref, width)
		for i := range layer {
			layer[i] = b.Apply(activation, unit())
		}
		inputs = layer
	}
	return b.Program(unit())
}
