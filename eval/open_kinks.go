package eval

import "approx/eval/internal/wide"

// WithOpenKinks returns p such that a set which only touches a kink has the derivatives of both its sides. That is for
// a set without volume, such as a line: it has no inside to say from which side the limit is meant.
// The kinks stay as they are in the interior of the condition safe, which may be nil.
func (p *Program) WithOpenKinks(safe *Program) *Program {
	b := NewBuilder(p.dim)
	blur := b.blur()
	if safe != nil && !safe.MayHaveHole() && !safe.mayBeUndefined() { // interior heeds no guard
		blur = b.plain(FormSelect, b.interior(safe), b.Const(0), blur)
	}
	renamed := make([]Ref, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if n.IsKink() {
			renamed[i] = b.AddNode(*n, b.moved(renamed[p.Arg(n, 0)], blur))
		} else {
			renamed[i] = b.copyNode(p, n, renamed)
		}
	}
	return b.Program(renamed[p.Result()])
}

// blur adds a tiny amount of unknown sign.
func (b *Builder) blur() Ref { return b.AddAffine(wide.Number{Err: 0x1p-500}) }

func (b *Builder) moved(x, by Ref) Ref { return b.Affine(0, []float64{1, 1}, []Ref{x, by}) }

func (b *Builder) blurred(x Ref) Ref { return b.moved(x, b.blur()) }

// interior adds a condition whose points are an open set within those of p: its comparisons, made strict.
func (b *Builder) interior(p *Program) Ref {
	type sets struct{ open, closed Ref } // within a truth value's points, and around them
	copies := b.InlineAll(p, b.Vars())
	never, always := b.Const(0), b.Const(1)
	of := make([]sets, len(p.Nodes))
	mayJump := p.mayJumpAtOrBelow()
	for i := range p.Nodes {
		n := &p.Nodes[i]
		args := p.ArgsOf(n)
		switch {
		case n.Form == FormStep && !mayJump[args[0]]:
			of[i] = sets{b.not(b.step(b.neg(copies[args[0]]))), copies[i]}
		case p.isNot(n):
			of[i] = sets{b.not(of[args[0]].closed), b.not(of[args[0]].open)}
		case p.isAnd(n):
			x, y := of[args[0]], of[args[1]]
			of[i] = sets{b.mul(x.open, y.open), b.mul(x.closed, y.closed)}
		case p.isOr(n):
			x, y := of[args[0]], of[args[2]]
			of[i] = sets{b.plain(FormSelect, x.open, always, y.open), b.plain(FormSelect, x.closed, always, y.closed)}
		default:
			of[i] = sets{never, always}
		}
	}
	return of[p.Result()].open
}
