package eval

import "math"

// Comparisons and logic, which give 0 or 1. Any value but 0 is true.
var (
	GreaterEqual = comparison(">=", func(x, y float64) bool { return x >= y }, (*Builder).atLeast)
	LessEqual    = comparison("<=", func(x, y float64) bool { return x <= y }, func(b *Builder, x, y Ref) Ref { return b.atLeast(y, x) })
	Less         = comparison("<", func(x, y float64) bool { return x < y }, func(b *Builder, x, y Ref) Ref { return b.not(b.atLeast(x, y)) })
	Greater      = comparison(">", func(x, y float64) bool { return x > y }, func(b *Builder, x, y Ref) Ref { return b.not(b.atLeast(y, x)) })
	Equal        = comparison("==", func(x, y float64) bool { return x == y }, (*Builder).same)
	NotEqual     = comparison("!=", func(x, y float64) bool { return x != y }, func(b *Builder, x, y Ref) Ref { return b.not(b.same(x, y)) })

	Not = unary("not", "", func(x float64) float64 { return Truth(x == 0) }, func(b *Builder, x Ref) Ref { return b.not(b.truthOf(x)) })
	And = define(operation{
		name: "and", arity: 2,
		value: func(x, y, _ float64) float64 { return choose(x, choose(y, 1, 0), 0) },
		build: func(b *Builder, x, y, _ Ref) Ref { return b.asTruth(b.choose(x, b.truthOf(y), b.Const(0))) },
	})
	Or = define(operation{
		name: "or", arity: 2,
		value: func(x, y, _ float64) float64 { return choose(x, 1, choose(y, 1, 0)) },
		build: func(b *Builder, x, y, _ Ref) Ref { return b.asTruth(b.choose(x, b.Const(1), b.truthOf(y))) },
	})
	// Select is c ? a : b. Only the chosen branch counts.
	Select = define(operation{name: "?:", arity: 3, value: choose, build: (*Builder).choose})
)

func comparison(name string, holds func(x, y float64) bool, build func(b *Builder, x, y Ref) Ref) Op {
	return binary(name, "", func(x, y float64) float64 { return Truth(holds(x, y)) }, build)
}

// Truth is 1 or 0.
func Truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func choose(condition, yes, no float64) float64 {
	switch {
	case math.IsNaN(condition):
		return condition
	case condition != 0:
		return yes
	}
	return no
}

func (b *Builder) asTruth(r Ref) Ref {
	if b.truths == nil {
		b.truths = map[Ref]bool{}
	}
	b.truths[r] = true
	return r
}

// truthOf returns 1 where x is not 0, else 0.
func (b *Builder) truthOf(x Ref) Ref {
	if v, ok := b.Constant(x); ok {
		return b.Const(choose(v, 1, 0))
	}
	if b.Nodes[x].Form == FormStep || b.truths[x] {
		return x
	}
	return b.not(b.same(x, b.Const(0)))
}

func (b *Builder) not(condition Ref) Ref { return b.asTruth(b.line(-1, condition, 1)) }
func (b *Builder) atLeast(x, y Ref) Ref  { return b.step(b.sub(x, y)) }
func (b *Builder) same(x, y Ref) Ref     { return b.asTruth(b.mul(b.atLeast(x, y), b.atLeast(y, x))) }

func (b *Builder) choose(condition, yes, no Ref) Ref {
	switch v, ok := b.finite(condition); {
	case ok && v != 0:
		return yes
	case ok:
		return no
	}
	return b.plain(FormSelect, b.truthOf(condition), yes, no)
}
