// Package fine bounds a program of one variable with about 30 digits, where the rounding of float64 hides its value.
//
// The error of a library's sine is some 1e-18, and is the difference of two numbers near 1. An ordinary Taylor model
// rounds each of them to 1e-16. Here the program is written, by Taylor's theorem about a point c, as
//
//	f(c + t) = a₀ + a₁·t + … + aₙ₋₁·tⁿ⁻¹ + A·tⁿ.
//
// The aₖ are worked out in double-double, each with a bound on its error, so what cancels in them does no harm. A is
// coefficient n at an unknown point, and is enclosed over the whole stretch in plain intervals. That is rough, but n is
// large. What is left is a polynomial about as small as f itself, and floats are enough to find its peak or its integral.
//
// A quotient such as sin(x)/x is also expanded about the zero of its divisor, which is then cancelled.
// A model costs a hundred times as much as an ordinary one, and needs every kink and jump to be settled.
package fine

import (
	"cmp"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// terms is the length of the series.
const terms = 28

// Model is a polynomial in u, which runs from −1 to 1 along a stretch, that is within Tail of a program.
type Model struct {
	// Tail is +Inf if the stretch is too wide, or holds a point that is undefined or not smooth.
	Tail float64
	// Noise is how much of the coefficients' widths is left from working them out. Unlike Tail it does not shrink with the stretch.
	Noise float64
	// Work is what the model has cost so far, in units of about a nanosecond.
	Work int64

	stretch    interval.Interval
	polynomial polynomial
	isSquare   bool
}

// Of returns a model of p on the stretch x, which may lack its ends. It reports false if p has no series in the middle.
func Of(p *eval.Program, x eval.Fact) (*Model, bool) {
	best := &Model{Tail: math.Inf(1), stretch: x.Interval}
	if p.Dim() != 1 || !x.IsFinite() {
		return best, false
	}
	root := p.Result()
	last := &p.Nodes[root]
	// The square of an error is modelled as the square of its model, which needs half the digits.
	isSquare := last.Form == eval.FormMul && p.Arg(last, 0) == p.Arg(last, 1)
	if isSquare {
		root = p.Arg(last, 0)
	}
	facts := make([]eval.Fact, len(p.Nodes))
	for r := range p.Nodes {
		facts[r] = x
		n := &p.Nodes[r]
		if n.Form != eval.FormVar {
			facts[r] = p.Deduce(n, facts, nil)
		}
		if x.IsPoint() && p.MayBeOnKink(&p.Nodes[r], facts) { // a derivative has no value there, and the point shows neither side
			return best, false
		}
	}
	var work int64
	found := false
	for k, about := range append([]float64{x.Mid()}, likelyZeros(p, x)...) {
		e := expansion{Program: p, root: root, facts: facts, about: about, hull: x.Hull(interval.Point(about)), mayCancel: !x.MayEqual(about), terms: terms}
		if k == 0 && x.IsPoint() {
			e.terms = 2
		}
		m, ok := e.model(x.Interval)
		work += e.work
		if ok && (!found || m.Tail+m.Noise < best.Tail+best.Noise) {
			best = m
		}
		found = found || ok
	}
	best.Work = work
	if isSquare && found {
		best.square()
	}
	return best, found
}

// likelyZeros returns the points at which a quotient may be 0/0: the origin, and the floats where a line vanishes.
// It keeps the two nearest to x.
func likelyZeros(p *eval.Program, x eval.Fact) []float64 {
	divides := func(n eval.Node) bool { return n.Form == eval.FormDiv && !p.Nodes[p.Arg(&n, 1)].IsConstant() }
	if !slices.ContainsFunc(p.Nodes, divides) {
		return nil
	}
	zeros := []float64{0}
	for r := range p.Nodes {
		n := &p.Nodes[r]
		if n.Form != eval.FormAffine || n.Count != 1 || p.Nodes[p.Arg(n, 0)].Form != eval.FormVar {
			continue
		}
		zero := n.Bias.Neg().Div(p.Weight(n, 0))
		if zero.IsFloat() {
			zeros = append(zeros, zero.Hi)
		}
	}
	zeros = slices.DeleteFunc(zeros, x.MayEqual)
	slices.SortFunc(zeros, func(a, b float64) int { return cmp.Compare(math.Abs(a-x.Mid()), math.Abs(b-x.Mid())) })
	zeros = slices.Compact(zeros)
	return zeros[:min(len(zeros), 2)]
}

// model cuts the series where its remainder is least, and writes it in u.
func (e *expansion) model(x interval.Interval) (*Model, bool) {
	reach := e.hull.Shift(-e.about).Mag()
	_, exponent := math.Frexp(reach)
	e.unit = math.Ldexp(1, min(max(exponent, -1000), 1000)) // so that no power of t leaves the floats
	if !e.run() {
		return nil, false
	}
	at, over := e.at[e.root], e.over[e.root]
	m := &Model{Tail: math.Inf(1), stretch: x}
	kept := 0
	power := 1.0
	for n := 1; n < e.valid[e.root] && e.isDefined(); n++ {
		power = interval.MulUp(power, interval.DivUp(reach, e.unit))
		remainder := interval.MulUp(over[n].Mag(), power)
		if remainder < m.Tail {
			m.Tail, kept = remainder, n
		}
	}
	lo, hi := wide.Of(x.Lo), wide.Of(x.Hi)
	inUnits := wide.Of(0.5 / e.unit)
	centre := lo.Add(hi).Sub(wide.Of(e.about).Mul(wide.Of(2))).Mul(inUnits)
	t := line(centre, hi.Sub(lo).Mul(inUnits), max(kept, 1))
	inU := make(series, len(t))
	for _, c := range slices.Backward(at[:kept]) {
		inU = inU.times(t)
		inU[0] = inU[0].Add(c)
	}
	for _, c := range inU {
		m.polynomial = append(m.polynomial, c.Interval())
		m.Noise += c.Err
	}
	e.work += int64(100 * kept * kept)
	return m, true
}

// isDefined reports whether every node has a value throughout the hull, once common zeros are cancelled.
// A weight of 0 would otherwise hide one that has not.
func (e *expansion) isDefined() bool {
	return !slices.ContainsFunc(e.over, func(s jet.Series) bool { return s != nil && !s[0].IsFinite() })
}
