package eval

import (
	"cmp"
	"math"
	"slices"

	"approx/eval/interval"
)

// Op is an operator or a function of the formula language.
type Op uint16

const maxArity = 3

// operation defines an Op: either a smooth function, or a recipe in terms of simpler nodes.
type operation struct {
	name, help string // an operator has no help
	arity      int
	function   *Function
	value      func(x, y, z float64) float64
	build      func(b *Builder, x, y, z Ref) Ref
	recipe     func(g Algebra, args []Ref) Ref   // in place of build; see derived
	member     func(g Algebra, n int, x Ref) Ref // in place of build; see family

	work int // of a Taylor model of the function, in nanoseconds, if that is far more than for most

	arguments string              // their names, if those are not x and y
	defaults  []float64           // of the last arguments
	wholes    []interval.Interval // the ranges of the first arguments, which are whole constants
}

// Algebra is a Builder, or another kind of expression that is made of Ops.
type Algebra interface {
	Var(axis int) Ref
	Const(value float64) Ref
	Apply(op Op, args ...Ref) Ref
}

// Inliner is an Algebra that can take in a whole program.
type Inliner interface {
	// InlineOutputs returns each of p's outputs, with args in place of its variables.
	InlineOutputs(p *Program, args []Ref) []Ref
}

var operations []operation

func (op Op) record() *operation {
	if op >= firstBessel {
		return besselRecord(op)
	}
	return &operations[op]
}

func define(record operation) Op {
	operations = append(operations, record)
	return Op(len(operations) - 1)
}

// Lookup returns the function of that name.
func Lookup(name string) (Op, bool) {
	i := slices.IndexFunc(operations, func(record operation) bool { return record.name == name && record.help != "" })
	return Op(i), i >= 0
}

// Functions returns every Op that is called by name, in alphabetical order.
func Functions() []Op {
	var ops []Op
	for i, record := range operations {
		if record.help != "" {
			ops = append(ops, Op(i))
		}
	}
	slices.SortFunc(ops, func(a, b Op) int { return cmp.Compare(a.Name(), b.Name()) })
	return ops
}

// Name returns how a formula writes op.
func (op Op) Name() string { return op.record().name }

// Help describes a function in a few words.
func (op Op) Help() string { return op.record().help }

// Arity returns the number of arguments.
func (op Op) Arity() int { return op.record().arity }

// Arguments returns the names of the arguments, with commas between.
func (op Op) Arguments() string {
	return cmp.Or(op.record().arguments, [...]string{1: "x", 2: "x, y", 3: "x, lo, hi"}[op.Arity()])
}

// Defaults returns the values of the last arguments, which may be left out.
func (op Op) Defaults() []float64 { return op.record().defaults }

// Wholes returns the ranges of the first arguments, which must be whole constants.
func (op Op) Wholes() []interval.Interval { return op.record().wholes }

// Accepts reports whether args start with the whole numbers that op needs.
func (op Op) Accepts(args []float64) bool {
	for k, allowed := range op.Wholes() {
		if !allowed.Contains(args[k]) || args[k] != math.Trunc(args[k]) {
			return false
		}
	}
	return true
}

// Value returns op of args in float64, the same on every processor. It is NaN where op is
// undefined, and where an argument that counts is NaN.
func (op Op) Value(args ...float64) float64 {
	record := op.record()
	if record.function != nil {
		return record.function.value(args[0])
	}
	if !op.Accepts(args) {
		return math.NaN()
	}
	var x [maxArity]float64
	copy(x[record.arity-len(record.defaults):], record.defaults)
	copy(x[:], args)
	return record.value(x[0], x[1], x[2])
}

// Enclose returns an interval that holds op of any values in args. Those that must be whole constants are points.
func (op Op) Enclose(args ...interval.Interval) (interval.Interval, Definedness) {
	b := NewBuilder(len(args))
	refs := b.Vars()
	for k := range op.Wholes() {
		if !args[k].IsPoint() {
			return interval.Entire, Doubtful
		}
		refs[k] = b.Const(args[k].Lo)
	}
	return b.Program(b.Apply(op, refs...)).Range(args)
}

// strict makes value NaN wherever an argument is.
func strict(value func(x, y float64) float64) func(x, y, z float64) float64 {
	return func(x, y, _ float64) float64 {
		if math.IsNaN(x) || math.IsNaN(y) {
			return math.NaN()
		}
		return value(x, y)
	}
}

func unary(name, help string, value func(x float64) float64, build func(b *Builder, x Ref) Ref) Op {
	return define(operation{
		name: name, help: help, arity: 1,
		value: strict(func(x, _ float64) float64 { return value(x) }),
		build: func(b *Builder, x, _, _ Ref) Ref { return build(b, x) },
	})
}

// derived defines a function in terms of other Ops, which serves every Algebra. value is for constants.
func derived(name, help string, value func(x float64) float64, recipe func(g Algebra, x Ref) Ref) Op {
	op := unary(name, help, value, func(b *Builder, x Ref) Ref { return recipe(b, x) })
	operations[op].recipe = func(g Algebra, args []Ref) Ref { return recipe(g, args[0]) }
	return op
}

// Folding is an Algebra that knows its constants.
type Folding interface {
	Algebra
	Constant(r Ref) (float64, bool)
}

// Expand adds op of args to g in terms of other Ops, if it is defined by them.
func (op Op) Expand(g Folding, args ...Ref) (Ref, bool) {
	record := op.record()
	switch {
	case record.recipe != nil:
		all := slices.Clone(args)
		for _, value := range record.defaults[len(record.defaults)-(record.arity-len(args)):] {
			all = append(all, g.Const(value))
		}
		return record.recipe(g, all), true
	case record.member == nil:
		return 0, false
	}
	n, ok := g.Constant(args[0])
	if !ok || !op.Accepts([]float64{n}) {
		return g.Const(math.NaN()), true
	}
	return record.member(g, int(n), args[1]), true
}

func binary(name, help string, value func(x, y float64) float64, build func(b *Builder, x, y Ref) Ref) Op {
	return define(operation{
		name: name, help: help, arity: 2, value: strict(value),
		build: func(b *Builder, x, y, _ Ref) Ref { return build(b, x, y) },
	})
}
