package singular

import (
	"math"
	"math/big"

	"approx/eval"
	"approx/eval/internal/expansion"
	"approx/eval/interval"
)

// point is a value of the variable, base + offset. If the offset is only enclosed, the base is a float
// so near that distances from the point keep their digits, and node is proved to equal level there.
type point struct {
	base   float64
	offset expansion.Number
	node   eval.Ref
	level  expansion.Number
}

func exactly(x expansion.Number) *point { return &point{offset: x} }

func (p *point) isEnclosed() bool { return !p.offset.IsExact() }

func (p *point) position() expansion.Number { return expansion.Float(p.base).Add(p.offset) }

// nearby returns an exact number that is the point, or very near it.
func (p *point) nearby() expansion.Number {
	if p.isEnclosed() {
		return expansion.Float(p.base).Add(expansion.Float(p.offset.Span().Mid()))
	}
	return p.position()
}

// to encloses x less the point.
func (p *point) to(x expansion.Number) interval.Interval {
	return x.Sub(expansion.Float(p.base)).Sub(p.offset).Span()
}

// mayBe reports whether two points may be the same.
func (p *point) mayBe(q *point) bool {
	return expansion.Float(q.base).Sub(expansion.Float(p.base)).Add(q.offset).Sub(p.offset).Span().Contains(0)
}

// valueAt returns node r where the variable is x.
func (f *Function) valueAt(r eval.Ref, x expansion.Number) (expansion.Number, bool) {
	return f.expand(r, exactly(x), 0, expansion.NewSide(expansion.MaxReach, fewTerms)).nodes[r].Value()
}

// guess returns a simple point of s where node r is exactly level. That finds multiple zeros too.
func (f *Function) guess(r eval.Ref, level expansion.Number, s Stretch) (*point, bool) {
	for _, x := range []expansion.Number{s.Lo.At, s.Hi.At, simplestIn(s.hull())} {
		value, ok := f.valueAt(r, x)
		if ok && value.Sub(level).Is(0) {
			return exactly(x), true
		}
	}
	return nil, false
}

// simplestIn returns the fraction with the least denominator in x, by continued fractions.
func simplestIn(x interval.Interval) expansion.Number {
	switch {
	case x.Contains(0):
		return expansion.Float(0)
	case x.Hi < 0:
		return simplestIn(x.Neg()).Neg()
	}
	return expansion.Rational(simplestBetween(new(big.Rat).SetFloat64(x.Lo), new(big.Rat).SetFloat64(x.Hi)))
}

func simplestBetween(lo, hi *big.Rat) *big.Rat {
	if lo.IsInt() {
		return lo
	}
	whole := new(big.Rat).SetInt(new(big.Int).Quo(lo.Num(), lo.Denom()))
	next := new(big.Rat).Add(whole, big.NewRat(1, 1))
	if next.Cmp(hi) <= 0 {
		return next
	}
	inverseOfRest := func(x *big.Rat) *big.Rat { return new(big.Rat).Inv(new(big.Rat).Sub(x, whole)) }
	rest := simplestBetween(inverseOfRest(hi), inverseOfRest(lo))
	return whole.Add(whole, new(big.Rat).Inv(rest))
}

// newtonSteps doubles the digits often enough to reach all that a float has.
const newtonSteps = 8

// solve encloses a point of window where node r is level, by the interval Newton method. Let r be smooth
// on X, with slopes in D ∌ 0, and let x be in X. If x − (r(x) − level)/D lies in X, then r passes
// level there, by the mean value theorem. facts hold on the window, and the graph has no other variable.
func (f *Function) solve(r eval.Ref, level expansion.Number, window interval.Interval, facts []eval.Fact) (found *point, ok bool) {
	around := window
	for range newtonSteps {
		x := around.Mid()
		value, known := f.valueAt(r, expansion.Float(x))
		slope := f.graph.Jets(eval.NoPivot, around, 2, facts, r)[r][1]
		if !known || !slope.IsFinite() || slope.Contains(0) {
			break
		}
		offset := level.Sub(value).Span().Div(slope)
		next := offset.Shift(x)
		if next.Lo >= around.Lo && next.Hi <= around.Hi {
			found = &point{base: x, offset: expansion.Fixed(offset), node: r, level: level}
		}
		// A little room keeps the next result inside, whatever its rounding.
		next = next.Widen(next.Width()/8 + math.Ldexp(next.Mag(), -50)).Intersect(window)
		if !(next.Width() < around.Width()) && found != nil {
			break
		}
		around = next
	}
	return found, found != nil
}
