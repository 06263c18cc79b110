package fast

import (
	"approx/eval"
	"approx/eval/internal/wide"
)

// A term of a sum is rough if it depends on a kink or a jump, and else smooth.

// Terms returns p's smooth terms with its constant, and its rough terms. The two add up to p.
func (p Program) Terms() (smooth, rough Program) {
	roughTerms, smoothTerms := p.sortTerms()
	var bias wide.Number
	out := &p.source.Nodes[p.source.Result()]
	if out.Form == eval.FormAffine {
		bias = out.Bias
	}
	b := eval.NewBuilder(p.Dim())
	renamed := b.InlineAll(p.source.Program, b.Vars())
	smooth = sumOf(b, renamed, bias, smoothTerms)
	if len(roughTerms) == 1 && roughTerms[0].weight.Is(1) {
		return smooth, Of(b.Program(renamed[roughTerms[0].arg]))
	}
	return smooth, sumOf(b, renamed, wide.Number{}, roughTerms)
}

// SmoothCost returns the part of Cost that the smooth terms take.
func (p Program) SmoothCost() (cost int) {
	_, smooth := p.sortTerms()
	if len(smooth) == 0 {
		return 0
	}
	g := p.source.Program
	for r, needed := range g.Ancestry(eval.NoPivot, argsOf(smooth)...) {
		if needed {
			cost += g.CostOf(&g.Nodes[r])
		}
	}
	return cost + len(smooth)
}

// IsSmoothButForATable reports whether p has no switch, or only a table of a variable.
func (p Program) IsSmoothButForATable() bool {
	_, hasLoneTable := p.source.LoneTable()
	return hasLoneTable || !p.source.HasSwitch()
}

// term is one part of a sum.
type term struct {
	arg    eval.Ref
	weight wide.Number
}

func argsOf(terms []term) (args []eval.Ref) {
	for _, t := range terms {
		args = append(args, t.arg)
	}
	return args
}

func sumOf(b *eval.Builder, renamed []eval.Ref, bias wide.Number, terms []term) Program {
	for _, t := range terms {
		b.Push(renamed[t.arg], t.weight)
	}
	return Of(b.Program(b.AddAffine(bias)))
}

// roughNodes marks the nodes that depend on a kink or a jump.
func (p Program) roughNodes() []bool {
	g := p.source.Program
	isRough := make([]bool, len(g.Nodes))
	for r := range g.Nodes {
		n := &g.Nodes[r]
		isRough[r] = n.Form.IsSwitch() || isAnyOf(g.ArgsOf(n), isRough)
	}
	return isRough
}

// sortTerms takes a program that is no sum for its one term.
func (p Program) sortTerms() (rough, smooth []term) {
	g, isRough := p.source.Program, p.roughNodes()
	add := func(t term) {
		if isRough[t.arg] {
			rough = append(rough, t)
		} else {
			smooth = append(smooth, t)
		}
	}
	out := &g.Nodes[g.Result()]
	if out.Form != eval.FormAffine {
		add(term{g.Result(), wide.Of(1)})
		return rough, smooth
	}
	for k, arg := range g.ArgsOf(out) {
		add(term{arg, g.Weight(out, k)})
	}
	return rough, smooth
}
