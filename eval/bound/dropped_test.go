package bound_test

import (
	"math/big"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/internal/example"
	ref "approx/eval/internal/reference"
	"approx/internal/fixture"
)

func TestSpecialisingCarriesWhatItDrops(t *testing.T) {
	const sliver = 1e-14
	formula := func(text string) *eval.Program { return fixture.Program(t, 2, text) }
	softMaximum := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.LogSumExp([]eval.Ref{x[0], example.Line(b, 0x1p-30, x[1], -48.001)})
	})
	for name, c := range map[string]struct {
		program *eval.Program
		atZero  *big.Float
	}{
		"a kink that is nearly passed":      {formula("relu(x + y - 1e-14)"), ref.Exact(0)},
		"a kink that is nearly not reached": {formula("relu(1e-14 - x - y)"), ref.Exact(sliver)},
		"both sides of a kink":              {formula("abs(x + y - 1e-14)"), ref.Exact(sliver)},
		"a negligible term":                 {formula("1 + 1e-25*cos(x) + y"), ref.Exact(1, 1e-25)},
		"a function that barely moves":      {formula("exp(1e-16*x + 1e-17)"), ref.Exp(ref.Of(1e-17))},
		"a negligible logit":                {softMaximum, ref.Log1p(ref.Exp(ref.Of(-48.001)))},
	} {
		// What is left is affine, so at the origin it is its bias.
		special := bound.Of(c.program).Specialise(fixture.Cube(2, 0, 1))
		result := special.Nodes[special.Result()]
		if result.Form != eval.FormAffine || !special.IsLinear(special.Result()) {
			t.Errorf("%s was not dropped", name)
		} else if !ref.Near(c.atZero, result.Bias.Err, result.Bias.Hi, result.Bias.Lo) {
			t.Errorf("%s: %v misses %v", name, result.Bias, c.atZero)
		}
	}
}

func TestAPassOverPiecesCoversAPieceThatStartsBetweenFloats(t *testing.T) {
	// It is 1 + 1/9 at 1/3, and has fallen by 0.1 at the next float.
	p := fixture.Program(t, 1, "x^2 + step(3*x - 1) - 1e15*relu(3*x - 1) + 1e15*relu(3*x - 1 - 1e-14) + sum(k, 1, 20, 1e-9*relu(x - k/21))")
	cell := bound.NewCell(bound.Of(p), fixture.Cube(1, 0, 1))
	var a bound.Analyser
	a.Enter(&cell)
	got := a.Enclose(6).Range
	if !cell.IsTabular() || got.Hi < 1.111 {
		t.Errorf("got %v; tabular: %v", got, cell.IsTabular())
	}
}

func TestATableKeepsTheErrorsOfItsKinks(t *testing.T) {
	// The inner ReLU becomes 5e-15 ± 5e-15, so the outer one's kink is taken to be later than it is where y and z are 0.
	p := fixture.Program(t, 3, "relu(x - 0.5 + relu(1e-14 - y - z)) + sum(k, 1, 20, relu(x - 0.6 - k/100))")
	const x = 0.5 - 0x1p-47
	got, _ := bound.Of(p).Specialise(fixture.Cube(3, 0, 1)).Enclose(x, 0, 0)
	if !ref.Between(ref.Exact(x, -0.5, 1e-14), got.Lo, got.Hi) {
		t.Errorf("%v misses the value just past the kink", got)
	}
}
