package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/internal/floating"
)

// randomFormula writes a formula in the given names, with every construct of the language.
func randomFormula(r *rand.Rand, depth int, names []string) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	if depth == 0 {
		return pick(append([]string{fmt.Sprintf("%.2f", 0.1+2*r.Float64())}, names...)...)
	}
	part := func(more ...string) string { return randomFormula(r, r.IntN(depth), append(more, names...)) }
	switch r.IntN(10) {
	case 0:
		return fmt.Sprintf("(%s %s %s ? %s : %s)", part(), pick("<", "<=", ">", ">=", "==", "!="), part(), part(), part())
	case 1:
		return fmt.Sprintf("(%s < %s < %s %s not (%s > 0))", part(), part(), part(), pick("and", "or"), part())
	case 2:
		return fmt.Sprintf("(let a = %s; %s)", part(), part("a"))
	case 3:
		return fmt.Sprintf("%s(k, 1, %d, %s)", pick("sum", "prod"), r.IntN(4), part("k"))
	case 4:
		return fmt.Sprintf("iterate(t, %s, %d, %s)", part(), r.IntN(3), part("t"))
	case 5, 6:
		return fmt.Sprintf("(%s%s %s %s)", pick("", "-"), part(), pick("+", "-", "*", "/", "^", "%"), part())
	}
	op := eval.Functions()[r.IntN(len(eval.Functions()))]
	args := make([]string, op.Arity())
	for i := range args {
		args[i] = part()
	}
	for i := range op.Wholes() {
		args[i] = fmt.Sprint(r.IntN(6))
	}
	return op.Name() + "(" + strings.Join(args, ", ") + ")"
}

func TestBatchesAgreeWithTheReference(t *testing.T) {
	const formulas, points = 2000, 16
	r := rand.New(rand.NewPCG(1, 2))
	s := (*Scope)(nil).WithVariables("x", "y")
	compared := 0
	for range formulas {
		text := randomFormula(r, 4, []string{"x", "y"})
		p, err := mustParse(t, text).Program(s)
		if err != nil {
			continue // an undefined constant
		}
		reference, err := mustParse(t, text).Reference(s)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		x, y, got := make([]float64, points), make([]float64, points), make([]float64, points)
		for i := range points {
			x[i], y[i] = 4*r.Float64()-2, 4*r.Float64()-2
		}
		fast.Of(p).Values(got, x, y)
		for i := range points {
			want, err := reference(x[i], y[i])
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			if !roundingMatters(p, x[i], y[i]) {
				if compared++; !agree(got[i], want) {
					t.Errorf("%s at (%v, %v): got %v, want %v", text, x[i], y[i], got[i], want)
					break
				}
			}
		}
	}
	if compared < formulas*points*3/4 {
		t.Errorf("only %d of %d points were compared", compared, formulas*points)
	}
}

// roundingMatters reports whether two correct evaluations in float64 may differ at a point.
func roundingMatters(p *eval.Program, x ...float64) bool {
	enclosure, state := bound.Of(p).Enclose(x...)
	return bound.Of(p).Open(x...) || state == eval.Doubtful || state == eval.Defined && enclosure.Width() > 1e-11*max(1, enclosure.Mag())
}

func agree(a, b float64) bool {
	return !floating.Finite(a) && !floating.Finite(b) || math.Abs(a-b) <= 1e-9*max(1, math.Abs(b))
}
