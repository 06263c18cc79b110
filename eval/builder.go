package eval

import (
	"slices"

	"approx/eval/internal/wide"
)

// Builder makes Programs. It stores equal subexpressions once and otherwise keeps what it is
// given, because how a formula is written decides where rounding leaves a jump open.
type Builder struct {
	store
	truths map[Ref]bool // values that are 0 or 1
}

// NewBuilder returns a Builder of functions of dim variables.
func NewBuilder(dim int) *Builder {
	b := &Builder{}
	b.reset(dim, true)
	return b
}

// Len returns the number of operations stored.
func (b *Builder) Len() int { return len(b.nodes) }

// Program returns the function whose value is out. The Builder stays usable.
func (b *Builder) Program(out Ref) *Program {
	// What is stored never changes, so a large network need not be copied for the sake of a few idle units.
	const idleShare = 1 << 14
	if nodes, args := b.mark(out); len(b.nodes)-nodes > nodes/idleShare || int(out) != len(b.nodes)-1 || len(b.tails) > 0 {
		return b.copyMarked(out, nodes, args)
	}
	p := &Program{graph: b.graph}
	p.survey()
	return p
}

// Reserve makes room for that many more operations, with that many arguments in all.
func (b *Builder) Reserve(operations, args int) { b.reserve(operations, args) }

// Var returns the variable of an axis, counted from 0.
func (b *Builder) Var(axis int) Ref { return b.add(node{form: formVar, index: int32(axis)}) }

// Vars returns every variable.
func (b *Builder) Vars() []Ref {
	vars := make([]Ref, b.dim)
	for axis := range vars {
		vars[axis] = b.Var(axis)
	}
	return vars
}

// Const returns the constant v. NaN and the infinities are undefined wherever they count.
func (b *Builder) Const(v float64) Ref { return b.constant(wide.Of(v)) }

// Constant returns the value of r, if it is a constant.
func (b *Builder) Constant(r Ref) (float64, bool) {
	n := &b.nodes[r]
	return n.bias.Hi, n.isConstant()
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
	record := &operations[op]
	switch {
	case constant:
		return b.Const(op.Value(values[:len(args)]...))
	case record.function != nil:
		return b.function(op, args[0])
	}
	return record.build(b, refs[0], refs[1], refs[2])
}

// Affine returns bias + Σ weights[k]·args[k].
func (b *Builder) Affine(bias float64, weights []float64, args []Ref) Ref {
	for k, arg := range args {
		b.push(arg, wide.Of(weights[k]))
	}
	return b.constant(wide.Of(bias))
}

// Chebyshev returns Σ coefficients[k]·T_k(t).
func (b *Builder) Chebyshev(t Ref, coefficients []Ref) Ref {
	values := make([]float64, len(coefficients))
	for k, coefficient := range coefficients {
		v, ok := b.Constant(coefficient)
		if !ok {
			// The coefficients follow t as arguments, and the series is empty.
			b.series = append(b.series, nil)
			return b.add(node{form: formChebyshev, index: int32(len(b.series) - 1)}, append([]Ref{t}, coefficients...)...)
		}
		values[k] = v
	}
	switch len(values) {
	case 0:
		return b.Const(0)
	case 1:
		return coefficients[0]
	}
	b.series = append(b.series, values)
	return b.add(node{form: formChebyshev, index: int32(len(b.series) - 1)}, t)
}

// Steps returns values[k] where breaks[k−1] ≤ x < breaks[k]. The breaks must rise.
func (b *Builder) Steps(x Ref, breaks, values []float64) Ref {
	if len(breaks) == 0 {
		return b.Const(values[0])
	}
	t := &table{breaks: slices.Clone(breaks), lines: make([]line, len(values)), jumps: true}
	for k, v := range values {
		t.lines[k].intercept = wide.Of(v)
	}
	return b.lookup(t, x)
}

// LogSumExp returns ln Σ exp(args[k]), which does not overflow on the way.
func (b *Builder) LogSumExp(args []Ref) Ref {
	if len(args) == 1 {
		return args[0]
	}
	return b.add(node{form: formLogSumExp}, args...)
}

// Inline returns p with args in place of its variables.
func (b *Builder) Inline(p *Program, args []Ref) Ref { return b.inline(p, args)[p.result()] }

// inline copies p and returns the new name of each of its nodes.
func (b *Builder) inline(p *Program, args []Ref) []Ref {
	renamed := make([]Ref, len(p.nodes))
	for i := range p.nodes {
		n := &p.nodes[i]
		if n.form == formVar {
			renamed[i] = args[n.index]
			continue
		}
		for k, arg := range p.argsOf(n) {
			b.push(renamed[arg], p.weight(n, k))
		}
		renamed[i] = b.add(b.adopt(&p.graph, *n))
	}
	return renamed
}

func (s *store) lookup(t *table, x Ref) Ref {
	s.tables = append(s.tables, t)
	return s.add(node{form: formTable, index: int32(len(s.tables) - 1)}, x)
}

func (b *Builder) function(op Op, x Ref) Ref { return b.add(node{form: formFunction, op: op}, x) }

func (b *Builder) plain(f form, args ...Ref) Ref { return b.add(node{form: f}, args...) }
