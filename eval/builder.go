package eval

import (
	"math"

	"approx/eval/internal/wide"
)

// Builder makes Programs. It stores equal subexpressions once and otherwise keeps what it is
// given, because how a formula is written decides where rounding leaves a jump open.
type Builder struct {
	Store
	truths map[Ref]bool // values that are 0 or 1

	operands []Operand // of Diff
	diffWork int
}

// NewBuilder returns a Builder of functions of dim variables.
func NewBuilder(dim int) *Builder {
	b := &Builder{}
	b.Reset(dim, true)
	return b
}

// Len returns the number of operations stored.
func (b *Builder) Len() int { return len(b.Nodes) }

// Program returns the function whose value is out. The Builder stays usable.
func (b *Builder) Program(out Ref) *Program {
	p := b.neededBy(out)
	p.spared = p.lenOfRamps()
	return p
}

func (b *Builder) neededBy(out Ref) *Program {
	// What is stored never changes, so a large network need not be copied for the sake of a few idle units.
	const idleShare = 1 << 14
	b.Mark(out)
	if len(b.Nodes)-b.live.Nodes > max(b.live.Nodes/idleShare, b.live.Weights/largeProgram) || int(out) != len(b.Nodes)-1 || !b.tails.isEmpty() {
		return b.copyMarked()
	}
	p := &Program{Graph: b.Graph}
	p.survey()
	return p
}

// Var returns the variable of an axis, counted from 0.
func (b *Builder) Var(axis int) Ref { return b.AddNode(Node{Form: FormVar, Index: int32(axis)}) }

// Vars returns every variable.
func (b *Builder) Vars() []Ref {
	vars := make([]Ref, b.dim)
	for axis := range vars {
		vars[axis] = b.Var(axis)
	}
	return vars
}

// Const returns the constant v. NaN and the infinities are undefined wherever they count.
func (b *Builder) Const(v float64) Ref { return b.AddAffine(wide.Of(v)) }

// Constant returns the value of r, if it is a constant.
func (b *Builder) Constant(r Ref) (float64, bool) {
	n := &b.Nodes[r]
	return n.Bias.Hi, n.IsConstant()
}

// Apply returns op of args. If they are all constants, so is the result, rounded to float64.
func (b *Builder) Apply(op Op, args ...Ref) Ref {
	var values [maxArity]float64
	var refs [maxArity]Ref
	constant := true
	for i, arg := range args {
		v, ok := b.Constant(arg)
		values[i], refs[i], constant = v, arg, constant && ok
	}
	record := op.record()
	switch {
	case constant:
		return b.Const(op.Value(values[:len(args)]...))
	case record.function != nil:
		return b.function(op, args[0])
	case record.build != nil:
		return record.build(b, refs[0], refs[1], refs[2])
	}
	result, ok := op.Expand(b, args...)
	if !ok { // it takes only constants
		return b.Const(math.NaN())
	}
	return result
}

// Product returns x·y. Unlike Apply it does not round that of two constants.
func (b *Builder) Product(x, y Ref) Ref { return b.mul(x, y) }

// Quotient returns x/y. Unlike Apply it does not round that of two constants.
func (b *Builder) Quotient(x, y Ref) Ref { return b.div(x, y) }

// Affine returns bias + Σ weights[k]·args[k].
func (b *Builder) Affine(bias float64, weights []float64, args []Ref) Ref {
	for k, arg := range args {
		b.Push(arg, wide.Of(weights[k]))
	}
	return b.AddAffine(wide.Of(bias))
}

// Chebyshev returns Σ coefficients[k]·T_k(t).
func (b *Builder) Chebyshev(t Ref, coefficients []Ref) Ref {
	values := make([]float64, len(coefficients))
	for k, coefficient := range coefficients {
		v, ok := b.Constant(coefficient)
		if !ok {
			// The coefficients follow t as arguments, and the series is empty.
			b.Chebyshevs = append(b.Chebyshevs, nil)
			return b.AddNode(Node{Form: FormChebyshev, Index: int32(len(b.Chebyshevs) - 1)}, append([]Ref{t}, coefficients...)...)
		}
		values[k] = v
	}
	switch len(values) {
	case 0:
		return b.Const(0)
	case 1:
		return coefficients[0]
	}
	b.Chebyshevs = append(b.Chebyshevs, values)
	return b.AddNode(Node{Form: FormChebyshev, Index: int32(len(b.Chebyshevs) - 1)}, t)
}

// Steps returns values[k] where breaks[k−1] ≤ x < breaks[k]. The breaks must rise. Both slices are kept, and must not change.
func (b *Builder) Steps(x Ref, breaks, values []float64) Ref {
	if len(breaks) == 0 {
		return b.Const(values[0])
	}
	return b.AddTable(Staircase(breaks, values), x)
}

// LogSumExp returns ln Σ exp(args[k]), which does not overflow on the way.
func (b *Builder) LogSumExp(args []Ref) Ref {
	if len(args) == 1 {
		return args[0]
	}
	return b.AddNode(Node{Form: FormLogSumExp}, args...)
}

// Inline returns p with args in place of its variables.
func (b *Builder) Inline(p *Program, args []Ref) Ref { return b.InlineAll(p, args)[p.Result()] }

// InlineAll copies p and returns the new name of each of its nodes.
func (b *Builder) InlineAll(p *Program, args []Ref) []Ref {
	renamed := make([]Ref, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if n.Form == FormVar {
			renamed[i] = args[n.Index]
		} else {
			renamed[i] = b.copyNode(p, n, renamed)
		}
	}
	return renamed
}

// copyNode adds one of p's nodes, given the new names of those before it.
func (b *Builder) copyNode(p *Program, n *Node, renamed []Ref) Ref {
	for k, arg := range p.ArgsOf(n) {
		b.Push(renamed[arg], p.Weight(n, k))
	}
	return b.AddNode(b.Adopt(&p.Graph, *n))
}

func (b *Builder) function(op Op, x Ref) Ref { return b.AddNode(Node{Form: FormFunction, Op: op}, x) }

func (b *Builder) plain(f Form, args ...Ref) Ref { return b.AddNode(Node{Form: f}, args...) }
