package polynomial

import (
	"math"
	"slices"

	"approx/eval"
)

// highestEnclosed is the highest degree that enclosedDegree looks for.
const highestEnclosed = 256

// enclosedDegree serves where coefficients are no rational numbers, as in exp(−t)·x once t is fixed. The degree is at
// most that as written, and at least that of any term along a line which interval arithmetic shows not to be 0.
func enclosedDegree(p *eval.Program) (Degree, bool) {
	most, ok := writtenDegree(p)
	if !ok {
		return Degree{}, false
	}
	b := eval.NewBuilder(1)
	line := make([]eval.Ref, p.Dim())
	for axis := range line {
		line[axis] = b.Affine(0, []float64{math.Sqrt(float64(1 + axis))}, []eval.Ref{b.Var(0)})
	}
	coefficients, _, err := b.Program(b.Inline(p, line)).Series(0, most)
	if err != nil {
		return Degree{}, false
	}
	least := most
	for least > 0 && coefficients[least] == 0 {
		least--
	}
	return Degree{least, most}, true
}

// writtenDegree returns the degree of p if nothing cancels. Any operation on constants gives a constant.
func writtenDegree(p *eval.Program) (int, bool) {
	degrees := make([]int, len(p.Nodes))
	varies := func(r eval.Ref) bool { return degrees[r] > 0 }
	for r := range p.Nodes {
		n := &p.Nodes[r]
		args := p.ArgsOf(n)
		switch {
		case n.Bias.Err != 0:
			return 0, false // it stands for an unknown function
		case n.Form == eval.FormVar:
			degrees[r] = 1
		case !slices.ContainsFunc(args, varies):
		case n.Form == eval.FormAffine:
			for _, arg := range args {
				degrees[r] = max(degrees[r], degrees[arg])
			}
		case n.Form == eval.FormMul, n.Form == eval.FormDiv && !varies(args[1]):
			degrees[r] = degrees[args[0]] + degrees[args[1]]
		case n.Form == eval.FormPow && isArithmetic(p, n) && p.Nodes[args[1]].Bias.Hi >= 0:
			degrees[r] = degrees[args[0]] * int(min(p.Nodes[args[1]].Bias.Hi, highestEnclosed+1))
		case n.Form == eval.FormChebyshev && len(args) == 1:
			degrees[r] = degrees[args[0]] * (len(p.Chebyshevs[n.Index]) - 1)
		default:
			return 0, false
		}
		if degrees[r] > highestEnclosed {
			return 0, false
		}
	}
	return degrees[p.Result()], true
}
