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
