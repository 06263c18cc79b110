package eval

// IsCondition reports whether p is made of comparisons and logic, so that its only values are 0 and 1.
func (p *Program) IsCondition() bool {
	isTruth := make([]bool, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		args := p.ArgsOf(n)
		switch {
		case n.IsConstant():
			isTruth[i] = n.Bias.Is(0) || n.Bias.Is(1)
		case n.Form == FormStep:
			isTruth[i] = true
		case n.Form == FormAffine:
			isTruth[i] = len(args) == 1 && isTruth[args[0]] && n.Bias.Is(1) && p.Weight(n, 0).Is(-1)
		case n.Form == FormMul:
			isTruth[i] = isTruth[args[0]] && isTruth[args[1]]
		case n.Form == FormSelect:
			isTruth[i] = isTruth[args[1]] && isTruth[args[2]]
		}
	}
	return isTruth[p.Result()]
}

// Where returns the program that is p where a condition holds, and 0 elsewhere. There p need not be defined.
// A nil condition holds everywhere.
func (p *Program) Where(condition *Program) *Program {
	if condition == nil {
		return p
	}
	b := NewBuilder(p.dim)
	x := b.Vars()
	holds := b.Inline(condition, x) // first, so that its steps are the first that a bound tries both sides of
	outputs := b.InlineOutputs(p, x)
	for k, output := range outputs {
		outputs[k] = b.plain(FormSelect, holds, output, b.Const(0))
	}
	return b.Program(b.Outputs(outputs...))
}
