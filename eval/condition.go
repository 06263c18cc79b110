package eval

import "slices"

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
		case p.isNot(n):
			isTruth[i] = isTruth[args[0]]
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

// conjuncts returns nodes of a condition that all hold exactly where it does.
func (p *Program) conjuncts() (parts []Ref) {
	isNeeded := make([]bool, len(p.Nodes))
	isNeeded[p.Result()] = true
	for r := p.Result(); r >= 0; r-- {
		n := &p.Nodes[r]
		switch {
		case !isNeeded[r]:
		case p.isAnd(n):
			isNeeded[p.Arg(n, 0)] = true
			isNeeded[p.Arg(n, 1)] = true
		default:
			parts = append(parts, r)
		}
	}
	return parts
}

func (p *Program) isZero(r Ref) bool { return p.Nodes[r].IsConstant() && p.Nodes[r].Bias.Is(0) }

// isNot, isAnd and isOr report whether n is that operator, if its arguments are truth values.
func (p *Program) isNot(n *Node) bool {
	return n.Form == FormAffine && n.Count == 1 && n.Bias.Is(1) && p.Weight(n, 0).Is(-1)
}

func (p *Program) isAnd(n *Node) bool {
	return n.Form == FormMul || n.Form == FormSelect && p.isZero(p.Arg(n, 2))
}

func (p *Program) isOr(n *Node) bool {
	return n.Form == FormSelect && p.Nodes[p.Arg(n, 1)].IsConstant() && p.Nodes[p.Arg(n, 1)].Bias.Is(1)
}

// mayJumpAtOrBelow reports, for each node, whether it or anything that it reads may jump.
func (p *Program) mayJumpAtOrBelow() []bool {
	mayJump := make([]bool, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		mayJump[i] = p.MayJumpAt(n) || slices.ContainsFunc(p.ArgsOf(n), func(arg Ref) bool { return mayJump[arg] })
	}
	return mayJump
}

// Equations returns some functions that are 0 wherever the condition p holds.
func (p *Program) Equations() (sides []*Program) {
	for _, side := range p.equationsAmong(p.conjuncts()) {
		sides = append(sides, p.Part(side))
	}
	return sides
}

// IsOpenCondition reports whether the way that the condition p is written shows its points to be an open set:
// it joins strict comparisons of functions that do not jump.
func (p *Program) IsOpenCondition() bool { return NewBuilder(p.dim).bracket(p).isOpen }

// A bracket holds the points of a condition between those of two others.
type bracket struct {
	open, closed     Ref  // an open set within the points, and a closed set around them
	isOpen, isClosed bool // the points themselves are such a set
}

// bracket adds the condition p twice: with its comparisons made strict, and with none of them strict.
func (b *Builder) bracket(p *Program) bracket {
	copies := b.InlineAll(p, b.Vars())
	never, always := b.Const(0), b.Const(1)
	or := func(x, y Ref) Ref { return b.plain(FormSelect, x, always, y) }
	joined := func(join func(x, y Ref) Ref, x, y bracket) bracket {
		return bracket{join(x.open, y.open), join(x.closed, y.closed), x.isOpen && y.isOpen, x.isClosed && y.isClosed}
	}
	of := make([]bracket, len(p.Nodes))
	mayJump := p.mayJumpAtOrBelow()
	for i := range p.Nodes {
		n := &p.Nodes[i]
		args := p.ArgsOf(n)
		switch {
		case n.Form == FormStep && !mayJump[args[0]]:
			of[i] = bracket{open: b.not(b.step(b.neg(copies[args[0]]))), closed: copies[i], isClosed: true}
		case p.isNot(n):
			x := of[args[0]]
			of[i] = bracket{b.not(x.closed), b.not(x.open), x.isClosed, x.isOpen}
		case p.isAnd(n):
			of[i] = joined(b.mul, of[args[0]], of[args[1]])
		case p.isOr(n):
			of[i] = joined(or, of[args[0]], of[args[2]])
		default:
			isFixed := n.IsConstant() && (n.Bias.Is(0) || n.Bias.Is(1))
			of[i] = bracket{never, always, isFixed, isFixed}
		}
	}
	return of[p.Result()]
}

// equationsAmong returns each node that one of the parts keeps from being negative, and another from being positive.
func (p *Program) equationsAmong(parts []Ref) (sides []Ref) {
	const mostSteps = 64
	var atLeastZero []Ref
	for _, r := range parts {
		n := &p.Nodes[r]
		if n.Form != FormStep || len(atLeastZero) == mostSteps {
			continue
		}
		for _, other := range atLeastZero {
			ratio, level, ok := p.Relate(p.Arg(n, 0), other)
			if ok && ratio < 0 && level.Is(0) {
				sides = append(sides, other)
			}
		}
		atLeastZero = append(atLeastZero, p.Arg(n, 0))
	}
	return sides
}

// IsConvexCondition reports whether the way that the condition p is written shows its points to be a convex set:
// each of its parts holds a concave function above 0, or a convex one below.
func (p *Program) IsConvexCondition() bool {
	shapes := p.curvatures()
	for _, r := range p.conjuncts() {
		n, wanted := &p.Nodes[r], concave
		if p.isNot(n) {
			n, wanted = &p.Nodes[p.Arg(n, 0)], convex
		}
		if n.Form != FormStep || shapes[p.Arg(n, 0)]&wanted == 0 {
			return false
		}
	}
	return true
}

// A curvature has a bit for each shape that a function is known to have. An affine function has both.
type curvature uint8

const (
	convex curvature = 1 << iota
	concave
	affine = convex | concave
)

func (p *Program) curvatures() []curvature {
	shapes := make([]curvature, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		args := p.ArgsOf(n)
		switch {
		case n.Form == FormVar:
			shapes[i] = affine
		case n.Form == FormAffine:
			shapes[i] = affine
			for k, arg := range args {
				shape := shapes[arg]
				if p.Weight(n, k).Hi < 0 && shape != affine && shape != 0 {
					shape ^= affine
				}
				shapes[i] &= shape
			}
		case n.Form == FormAbs && shapes[args[0]] == affine, n.Form == FormMul && args[0] == args[1] && shapes[args[0]] == affine:
			shapes[i] = convex
		}
	}
	return shapes
}
