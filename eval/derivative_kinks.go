package eval

import (
	"math"
	"slices"
)

// Where a function changes formula, its derivative has a limit from each side and no value of its own. So every
// switch in a derivative is marked as a kink, and what it gives on its threshold refutes nothing.
//
// The slope of a ReLU is a [FormSide], which a region that only touches the threshold may settle either way.
// That is sound even where the argument is 0 all over, since both slopes are then 0. It is not so for a step,
// whose branches may differ there. A step therefore becomes a side only if its argument is linear.
// One that may guard a hole, as in x == 0 ? 1 : sin(x)/x, stays a step too, since a side would not keep the point out.

// kinkIndex is a bit of the Index of a step or a floor inside a derivative.
const kinkIndex = 1

// IsKink reports whether n is a switch inside a derivative.
func (n *Node) IsKink() bool {
	return n.Form == FormSide || (n.Form == FormStep || n.Form == FormFloor) && n.Index&kinkIndex != 0
}

// MayBeOnKink reports whether n is a switch inside a derivative, and its argument may be on a threshold.
func (g *Graph) MayBeOnKink(n *Node, facts []Fact) bool {
	if !n.IsKink() {
		return false
	}
	x := &facts[g.Arg(n, 0)]
	if n.Form == FormFloor {
		return math.Ceil(x.Lo) <= x.Hi
	}
	return x.Contains(0)
}

// HasKink reports whether p holds a derivative that may jump.
func (p *Program) HasKink() bool {
	return p.jumps && slices.ContainsFunc(p.Nodes, func(n Node) bool { return n.IsKink() })
}

// JumpsOnlyOnKinks reports whether p holds a derivative that may jump, and has no other jump.
// Only its limits then count, and so only its values on open sets.
func (p *Program) JumpsOnlyOnKinks() bool {
	return p.HasKink() && !slices.ContainsFunc(p.Nodes, func(n Node) bool { return p.MayJumpAt(&n) && !n.IsKink() })
}

// limitOf adds a copy of node r, as a kink if it is a switch that jumps.
func (d *differentiation) limitOf(r Ref) Ref {
	n := &d.source.Nodes[r]
	d.node = n
	args := d.source.ArgsOf(n)
	switch n.Form {
	case FormVar:
		d.isLine[r] = true
		return d.Var(int(n.Index))
	case FormAffine:
		d.isLine[r] = !slices.ContainsFunc(args, func(arg Ref) bool { return !d.isLine[arg] })
	case FormSide:
		return d.side()
	case FormStep, FormFloor:
		if n.Form == FormStep && d.isLine[args[0]] && !d.mayGuard {
			return d.side()
		}
		return d.AddNode(Node{Form: n.Form, Index: n.Index | kinkIndex}, d.switchArgument())
	}
	return d.copyNode(d.source, n, d.values)
}

// side tells on which side of 0 the node's first argument lies.
func (d *differentiation) side() Ref { return d.plain(FormSide, d.switchArgument()) }

// switchArgument returns the node's first argument. Across a variable that will be fixed, it
// is moved by a tiny amount of unknown sign. Its slope is no guide to that: t² moves off 0 with a slope of 0.
func (d *differentiation) switchArgument() Ref {
	if !d.across || d.slope(0) == d.zero {
		return d.value(0)
	}
	return d.blurred(d.value(0))
}
