package eval

import (
	"cmp"
	"math"
	"slices"

	"approx/eval/interval"
)

// Op is an operator or a function of the formula language.
type Op uint8

const maxArity = 3

// operation defines an Op: either a smooth function, or a recipe in terms of simpler nodes.
type operation struct {
	name, help string // an operator has no help
	arity      int
	function   *Function
	value      func(x, y, z float64) float64
	build      func(b *Builder, x, y, z Ref) Ref
	recipe     func(g Algebra, x Ref) Ref // see derived
}

// Algebra is a Builder, or another kind of expression that is made of Ops.
type Algebra interface {
	Var(axis int) Ref
	Const(value float64) Ref
	Apply(op Op, args ...Ref) Ref
}

var operations []operation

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
func (op Op) Name() string { return operations[op].name }

// Help describes a function in a few words.
func (op Op) Help() string { return operations[op].help }

// Arity returns the number of arguments.
func (op Op) Arity() int { return operations[op].arity }

// Value returns op of args in float64, the same on every processor. It is NaN where op is
// undefined, and where an argument that counts is NaN.
func (op Op) Value(args ...float64) float64 {
	record := &operations[op]
	if record.function != nil {
		return record.function.value(args[0])
	}
	var x [maxArity]float64
	copy(x[:], args)
	return record.value(x[0], x[1], x[2])
}

// Enclose returns an interval that holds op of any values in args.
func (op Op) Enclose(args ...interval.Interval) (interval.Interval, Definedness) {
	b := NewBuilder(len(args))
	return b.Program(b.Apply(op, b.Vars()...)).Range(args)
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
	operations[op].recipe = recipe
	return op
}

// Expand adds op of x to g in terms of other Ops, if it is defined by them.
func (op Op) Expand(g Algebra, x Ref) (Ref, bool) {
	if recipe := operations[op].recipe; recipe != nil {
		return recipe(g, x), true
	}
	return 0, false
}

func binary(name, help string, value func(x, y float64) float64, build func(b *Builder, x, y Ref) Ref) Op {
	return define(operation{
		name: name, help: help, arity: 2, value: strict(value),
		build: func(b *Builder, x, y, _ Ref) Ref { return build(b, x, y) },
	})
}
