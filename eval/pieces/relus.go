package pieces

import (
	"slices"

	"approx/eval"
)

// IsPiecewiseLinear reports whether p is made of sums, ReLUs, magnitudes and maxima, with floats for weights.
func IsPiecewiseLinear(p *eval.Program) bool {
	return hasOnly(p, eval.FormVar, eval.FormAffine, eval.FormRelu, eval.FormAbs, eval.FormMax) && p.HasFloatWeights()
}

func hasOnly(p *eval.Program, forms ...eval.Form) bool {
	for i := range p.Nodes {
		if !slices.Contains(forms, p.Nodes[i].Form) {
			return false
		}
	}
	return true
}

// asReLUs returns p as sums and ReLUs alone, if it is piecewise linear.
func asReLUs(p *eval.Program) (*eval.Program, bool) {
	ok := IsPiecewiseLinear(p)
	if !ok || hasOnly(p, eval.FormVar, eval.FormAffine, eval.FormRelu) {
		return p, ok
	}
	b := eval.NewBuilder(p.Dim())
	renamed := make([]eval.Ref, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		args := make([]eval.Ref, n.Count)
		for k, arg := range p.ArgsOf(n) {
			args[k] = renamed[arg]
		}
		switch n.Form {
		case eval.FormVar:
			renamed[i] = b.Var(int(n.Index))
		case eval.FormAffine:
			renamed[i] = b.Affine(n.Bias.Hi, p.WeightsOf(n), args)
		case eval.FormRelu:
			renamed[i] = b.Apply(eval.Relu, args[0])
		case eval.FormAbs:
			renamed[i] = b.Affine(0, []float64{2, -1}, []eval.Ref{b.Apply(eval.Relu, args[0]), args[0]})
		default: // the arguments of a maximum are x − y, x and y
			renamed[i] = b.Affine(0, []float64{1, 1}, []eval.Ref{b.Apply(eval.Relu, args[0]), args[2]})
		}
	}
	rewritten := b.Program(renamed[p.Result()])
	return rewritten, rewritten.HasFloatWeights()
}
