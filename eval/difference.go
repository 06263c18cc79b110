package eval

import "slices"

const (
	// largeProgram is the length from which a program is worth sparing a copy.
	largeProgram = 1 << 18
	// roomForTarget is how many nodes, and how many arguments, a large program leaves free at the end of its arrays.
	roomForTarget = 1 << 12
)

// NewLargeBuilder returns a Builder with room for a program of that size. End it with [Builder.Finish].
func NewLargeBuilder(dim int, r Room) *Builder {
	b := NewBuilder(dim)
	if r.Nodes+r.Args+r.Weights >= largeProgram {
		r = r.plus(Room{roomForTarget, roomForTarget, roomForTarget})
	}
	b.Reserve(r)
	return b
}

// Finish is Program, but empties the Builder. That leaves the rest of its arrays to a [Difference].
func (b *Builder) Finish(out Ref) *Program {
	p := b.Program(out)
	*b = Builder{}
	p.hasRoom.Store(true)
	return p
}

// Difference returns f − g, output by output, with their equal subexpressions shared. They must have as many outputs.
func Difference(f, g *Program) *Program {
	if f.canPrecede(g) {
		b := builderAfter(f, g)
		gap := b.sub(f.Result(), b.Inline(g, b.Vars()))
		if gap == f.Result() {
			return f
		}
		return b.Program(gap)
	}
	b := NewBuilder(f.dim)
	b.Reserve(f.Room().plus(g.Room()))
	x := b.Vars()
	targets := b.InlineOutputs(g, x)
	b.twins.most = b.twins.hashed // f's nodes already differ from each other
	gaps := b.InlineOutputs(f, x)
	for k, target := range targets {
		gaps[k] = b.sub(gaps[k], target)
	}
	return b.Program(b.Outputs(gaps...))
}

// canPrecede reports whether p is large, and g is short enough to go after it.
func (p *Program) canPrecede(g *Program) bool {
	return p.Len() >= largeProgram && g.Len() < roomForTarget && len(p.Outputs()) == 1 && p.tails.isEmpty()
}

// builderAfter returns a Builder that holds f, and is ready for the nodes of g. The first
// such Builder writes after f in f's own arrays. Any other copies them, and gives the same program.
func builderAfter(f, g *Program) *Builder {
	b := NewBuilder(f.dim)
	b.Graph = f.Graph
	b.Tables, b.Chebyshevs, b.tails = slices.Clip(f.Tables), slices.Clip(f.Chebyshevs), tails{}
	if !f.hasRoom.Swap(false) {
		b.Nodes, b.Args, b.weights = slices.Clip(f.Nodes), slices.Clip(f.Args), slices.Clip(f.weights)
	}
	b.twins.firstReader = make([]Ref, 0, len(f.Nodes)+roomForTarget)

	// Only a node that looks like one of g's can be its twin.
	type look struct {
		bias  float64
		count int32
		form  Form
	}
	inG := map[look]bool{{form: FormVar}: true}
	for _, n := range g.Nodes {
		inG[look{n.Bias.Hi, n.Count, n.Form}] = true
	}
	before := f.Graph
	for i := range f.Nodes {
		n := &f.Nodes[i]
		if inG[look{n.Bias.Hi, n.Count, n.Form}] {
			before.Nodes = f.Nodes[:i]
			b.twins.find(&before, n)
		}
	}
	return b
}
