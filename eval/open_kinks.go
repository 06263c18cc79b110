package eval

import "approx/eval/internal/wide"

// WithOpenKinks returns p such that a set which only touches a kink has the derivatives of both its sides. That is for
// a set without volume, such as a line: it has no inside to say from which side the limit is meant.
// The kinks stay as they are in the interior of the condition safe, which may be nil.
func (p *Program) WithOpenKinks(safe *Program) *Program {
	b := NewBuilder(p.dim)
	blur := b.blur()
	if safe != nil && !safe.MayHaveHole() && !safe.mayBeUndefined() { // a bracket heeds no guard
		blur = b.plain(FormSelect, b.bracket(safe).open, b.Const(0), blur)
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
