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
	d := newDifferentiation(p)
	partials := make([]*Program, p.dim)
	for axis := range partials {
		d.along(axis)
		partials[axis] = d.Program(d.slopes[p.Result()])
	}
	return partials, true
}

// Differentiate returns a graph that holds the value of each of p's nodes, and its derivative along an axis.
func (p *Program) Differentiate(axis int) (g *Graph, values, slopes []Ref) {
	d := newDifferentiation(p)
	d.along(axis)
	return &d.Graph, d.values, d.slopes
}

// differentiation never goes through Apply, which would round products of constants.
type differentiation struct {
	*Builder
	source         *Program
	axis           int
	values, slopes []Ref
	zero           Ref
	// See op_diff.go for these.
	measured, across bool
	mayGuard         bool
	isLine           []bool // by node: it is an affine function of the variables

	// The node whose slope is being built, and its value.
	node *Node
	own  Ref
}

func newDifferentiation(p *Program) *differentiation {
	b := NewBuilder(p.dim)
	return &differentiation{Builder: b, source: p, values: b.InlineAll(p, b.Vars()), slopes: make([]Ref, len(p.Nodes)), zero: b.Const(0)}
}

// along fills in every node's slope along an axis.
func (d *differentiation) along(axis int) {
	d.axis = axis
	for r := range d.source.Result() + 1 {
		d.slopes[r] = d.slopeOf(r)
	}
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

func (d *differentiation) slopeOf(r Ref) Ref {
	d.node = &d.source.Nodes[r]
	d.own = d.values[r]
	varies := slices.ContainsFunc(d.source.ArgsOf(d.node), func(arg Ref) bool { return d.slopes[arg] != d.zero })
	switch {
	case d.node.Form == FormVar:
		return d.Const(Truth(int(d.node.Index) == d.axis))
	case !varies:
		return d.zero
	}
	return forms[d.node.Form].slope(d)
}
