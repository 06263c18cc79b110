package eval

import "approx/eval/internal/wide"

// WithOpenKinks returns p such that a set which only touches a kink has the derivatives of both its sides. That is for
// a set without volume, such as a line: it has no inside to say from which side the limit is meant.
func (p *Program) WithOpenKinks() *Program {
	b := NewBuilder(p.dim)
	renamed := make([]Ref, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if n.IsKink() {
			renamed[i] = b.AddNode(*n, b.blurred(renamed[p.Arg(n, 0)]))
		} else {
			renamed[i] = b.copyNode(p, n, renamed)
		}
	}
	return b.Program(renamed[p.Result()])
}

// blurred returns x, moved by a tiny amount of unknown sign.
func (b *Builder) blurred(x Ref) Ref {
	return b.Affine(0, []float64{1, 1}, []Ref{x, b.AddAffine(wide.Number{Err: 0x1p-500})})
}
