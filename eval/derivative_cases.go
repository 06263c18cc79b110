package eval

import "slices"

// ByCases returns a program that equals p on box, with the choice made by each [FormSide] moved
// to the top, as far as that stays short. Intervals then see each case whole: |c ? a : 0| + |c ? 0 : b|
// becomes c ? |a| : |b|, which is bounded by the larger of the two and not by their sum.
func (p *Program) ByCases(box Box) *Program {
	const mostCopies, mostLen = 32, 1 << 14
	copies := min(mostCopies, mostLen/p.Len())
	return p.byCases(box, &copies)
}

func (p *Program) byCases(box Box, copies *int) *Program {
	side, ok := p.outermostOpenSide(box)
	if !ok || *copies <= 1 {
		return p
	}
	*copies--
	above := p.withSide(side, 1).byCases(box, copies)
	below := p.withSide(side, 0).byCases(box, copies)
	b := NewBuilder(p.dim)
	x := b.Vars()
	return b.Program(b.plain(FormSelect, b.InlineAll(p, x)[side], b.Inline(above, x), b.Inline(below, x)))
}

// outermostOpenSide passes over a side that is undefined somewhere, since a guard may protect it.
func (p *Program) outermostOpenSide(box Box) (Ref, bool) {
	for r, f := range slices.Backward(p.Facts(box)) {
		if p.Nodes[r].Form == FormSide && f.Definedness == Defined && !f.IsPoint() {
			return Ref(r), true
		}
	}
	return 0, false
}

// withSide returns p with a value in place of one node, and without the branches that this rules out.
func (p *Program) withSide(side Ref, value float64) *Program {
	b := NewBuilder(p.dim)
	renamed := make([]Ref, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		switch {
		case Ref(i) == side:
			renamed[i] = b.Const(value)
		case n.Form == FormSelect && p.Arg(n, 0) == side:
			renamed[i] = renamed[p.Arg(n, 2-int(value))]
		default:
			renamed[i] = b.copyNode(p, n, renamed)
		}
	}
	return b.Program(renamed[p.Result()])
}

// GuardRoots returns a derivative p in which that of a square root is 0 where its argument is 0.
// The slope of x·√x is then defined at 0. The result is still the derivative almost everywhere: where an
// argument is 0 on a whole region, its root is constant there.
func (p *Program) GuardRoots(box Box) *Program {
	b, facts := NewBuilder(p.dim), p.Facts(box)
	renamed := make([]Ref, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		renamed[i] = b.copyNode(p, n, renamed)
		isRootSlope := n.Form == FormFunction && n.Index > 0 && n.Op == Sqrt
		if isRootSlope && !facts[p.Arg(n, 0)].NonZero() {
			renamed[i] = b.choose(renamed[p.Arg(n, 0)], renamed[i], b.Const(0))
		}
	}
	return b.Program(renamed[p.Result()])
}
