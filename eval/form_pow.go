package eval

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
	"approx/eval/simd"
)

// A power's arguments are its base and its exponent. A negative base needs a whole exponent.
func init() {
	forms[FormPow] = form{
		value: func(g *Graph, n *Node, values []float64) float64 {
			x, y := values[g.Arg(n, 0)], values[g.Arg(n, 1)]
			return unlessPole(elementary.Pow(x, y), Pow.HasPoleAt(x, y) || math.IsNaN(y))
		},
		batch: binaryBatch(simd.Pow),
		fact: func(g *Graph, n *Node, facts []Fact) Fact {
			base := g.Arg(n, 0)
			return PowerFact(g.clampedIfRounding(base, facts, &NonNegative), &facts[base], facts[g.Arg(n, 1)].Interval)
		},
		model:       powerModel,
		mayHavePole: func(*Node) bool { return true },
		cost:        costs(20),
		isNonZero:   firstIsNonZero,
		jet:         powerJet,
		slope:       powerSlope,
	}
}

// PowerFact encloses a power. clamped is the base, moved onto 0 if it is negative by rounding alone.
func PowerFact(clamped Fact, base *Fact, exponent interval.Interval) Fact {
	whole := exponent.IsPoint() && exponent.Lo == math.Trunc(exponent.Lo)
	if !whole && base.Lo < 0 && clamped.Lo >= 0 && math.Ceil(exponent.Lo) <= exponent.Hi {
		// Where the exponent is whole a negative base has a power of its own, of either sign.
		f := PowerFact(clamped, &clamped, exponent)
		if f.Definedness == Undefined {
			return Fact{Interval: interval.Entire, Definedness: Doubtful}
		}
		own := interval.Pow(interval.Interval{Hi: -base.Lo}, exponent)
		return Fact{Interval: f.Hull(own).Hull(own.Neg()), Definedness: f.Definedness}
	}
	if !whole {
		base = &clamped
	}
	f := Fact{Interval: interval.Pow(base.Interval, exponent)}
	switch {
	case base.Positive() || (exponent.Lo >= 0 && (whole || base.Lo >= 0)) || (whole && base.Negative()):
	case base.Mag() == 0 && exponent.Hi < 0, base.Hi < 0 && math.Ceil(exponent.Lo) > exponent.Hi:
		return nowhere
	case base.Lo < 0 && !exponent.IsPoint():
		f = Fact{Interval: interval.Entire, Definedness: Doubtful}
	default:
		f.Definedness = Doubtful
	}
	return f
}

func powerModel(m *Modeller, r Ref) taylor.Model {
	x, span := m.arg(r, 0)
	y, exponent := m.arg(r, 1)
	if exponent.IsPoint() {
		p := exponent.Lo
		f := Function{series: func(dst, x jet.Series) { jet.PowConst(dst, x, p) }, Domain: positive}
		if p == math.Trunc(p) {
			f.Domain = everywhere
		}
		return m.compose(&f, 0, x, span.Interval)
	}
	logarithm := m.compose(operations[Log].function, 0, x, span.Interval)
	if !logarithm.IsFinite() {
		return taylor.Flat(interval.Entire, m.Space.Culprit(x))
	}
	product := m.Space.Mul(&logarithm, y)
	return m.compose(operations[Exp].function, 0, &product, m.Space.Range(&product, m.Shape))
}

func powerJet(g *Graph, n *Node, dst jet.Series, all []jet.Series) bool {
	base, exponent := all[g.Arg(n, 0)], &g.Nodes[g.Arg(n, 1)]
	switch {
	case exponent.IsConstant() && exponent.Bias.IsFloat():
		jet.PowConst(dst, base, exponent.Bias.Hi)
	case base[0].Lo > 0:
		product := make(jet.Series, len(dst))
		jet.Log(dst, base)
		jet.Mul(product, dst, all[g.Arg(n, 1)])
		jet.Exp(dst, product)
	default:
		return false
	}
	return true
}

func powerSlope(d *differentiation) Ref {
	base, exponent := d.value(0), d.value(1)
	lower := d.line(1, exponent, -1)
	if p, ok := d.finite(exponent); ok && wide.Of(p).Sub(wide.Of(1)).IsFloat() {
		lower = d.Const(p - 1)
	}
	throughBase := d.times(d.mul(exponent, d.pow(base, lower)), d.slope(0))
	throughExponent := d.times(d.mul(d.own, d.function(Log, base)), d.slope(1))
	return d.plus(throughBase, throughExponent)
}
