package eval

import "slices"

// maxDerivativeLen bounds the work of differentiating.
const maxDerivativeLen = 1 << 21

// Gradient returns the partial derivatives of a program made from a formula, one for each axis.
// They ignore jumps, and a point on a kink is open in them. It reports false if p is too long.
func (p *Program) Gradient() ([]*Program, bool) {
	if p.Len()*p.dim > maxDerivativeLen {
		return nil, false
	}
	b := NewBuilder(p.dim)
	d := differentiation{Builder: b, source: p, values: b.InlineAll(p, b.Vars()), slopes: make([]Ref, len(p.Nodes)), zero: b.Const(0)}
	partials := make([]*Program, p.dim)
	for d.axis = range p.dim {
		for r := range p.Result() + 1 {
			var ok bool
			if d.slopes[r], ok = d.slopeOf(r); !ok {
				return nil, false
			}
		}
		partials[d.axis] = b.Program(d.slopes[p.Result()])
	}
	return partials, true
}

// differentiation never goes through Apply, which would round products of constants.
type differentiation struct {
	*Builder
	source         *Program
	axis           int
	values, slopes []Ref
	zero           Ref

	// The node whose slope is being built, and its value.
	node *Node
	own  Ref
}

func (d *differentiation) times(x, y Ref) Ref {
	if x == d.zero || y == d.zero {
		return d.zero
	}
	return d.mul(x, y)
}

// value and slope are those of the node's argument k.
func (d *differentiation) value(k int) Ref { return d.values[d.source.Arg(d.node, k)] }
func (d *differentiation) slope(k int) Ref { return d.slopes[d.source.Arg(d.node, k)] }

func (d *differentiation) slopeOf(r Ref) (Ref, bool) {
	d.node = &d.source.Nodes[r]
	d.own = d.values[r]
	varies := slices.ContainsFunc(d.source.ArgsOf(d.node), func(arg Ref) bool { return d.slopes[arg] != d.zero })
	rule := forms[d.node.Form].slope
	switch {
	case d.node.Form == FormVar:
		return d.Const(Truth(int(d.node.Index) == d.axis)), true
	case !varies:
		return d.zero, true
	case rule == nil:
		return 0, false
	}
	return rule(d), true
}
