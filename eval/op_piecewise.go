package eval

import "math"

// Functions with kinks or jumps.
var (
	Abs   = unary("abs", "the absolute value", math.Abs, func(b *Builder, x Ref) Ref { return b.plain(FormAbs, x) })
	Relu  = unary("relu", "max(x, 0)", func(x float64) float64 { return max(x, 0) }, (*Builder).relu)
	Step  = unary("step", "1 where x ≥ 0, else 0", func(x float64) float64 { return Truth(x >= 0) }, (*Builder).step)
	Sign  = derived("sign", "−1, 0 or 1", func(x float64) float64 { return Truth(x > 0) - Truth(x < 0) }, sign)
	Floor = unary("floor", "the greatest integer not above x", math.Floor, (*Builder).floor)
	Ceil  = derived("ceil", "the least integer not below x", math.Ceil, ceil)
	Round = derived("round", "the nearest integer, halves away from 0", math.Round, round)
	Max   = binary("max", "the largest argument", math.Max, (*Builder).max)
	Min   = binary("min", "the smallest argument", math.Min, (*Builder).min)
	Clamp = define(operation{
		name: "clamp", help: "clamp(x, lo, hi) is min(max(x, lo), hi)", arity: 3,
		value: func(x, lo, hi float64) float64 { return min(max(x, lo), hi) },
		build: func(b *Builder, x, lo, hi Ref) Ref { return b.min(b.max(x, lo), hi) },
	})
)

func (b *Builder) relu(x Ref) Ref  { return b.plain(FormRelu, x) }
func (b *Builder) step(x Ref) Ref  { return b.plain(FormStep, x) }
func (b *Builder) floor(x Ref) Ref { return b.plain(FormFloor, x) }

func ceil(g Algebra, x Ref) Ref { return g.Apply(Neg, g.Apply(Floor, g.Apply(Neg, x))) }
func sign(g Algebra, x Ref) Ref {
	return g.Apply(Sub, g.Apply(Step, x), g.Apply(Step, g.Apply(Neg, x)))
}

func round(g Algebra, x Ref) Ref {
	up := func(x Ref) Ref { return g.Apply(Floor, g.Apply(Add, g.Apply(Relu, x), g.Const(0.5))) }
	return g.Apply(Sub, up(x), up(g.Apply(Neg, x)))
}

func (b *Builder) max(x, y Ref) Ref {
	x, y = min(x, y), max(x, y)
	return b.plain(FormMax, b.sub(x, y), x, y)
}

func (b *Builder) min(x, y Ref) Ref { return b.neg(b.max(b.neg(x), b.neg(y))) }
