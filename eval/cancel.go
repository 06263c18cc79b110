package eval

import (
	"math"
	"slices"

	"approx/eval/internal/taylor"
	"approx/eval/interval"
	"approx/eval/jet"
)

// The highest order of a common zero that is cancelled.
const maxZeroOrder = 8

// cancel models a quotient of one variable beside a point where both its parts vanish, such as
// sin(x)/x beside 0, by dividing that zero out of both series.
func (a *Analyser) cancel(r Ref) (taylor.Model, bool) {
	p := a.program
	args := p.argsOf(&p.nodes[r])
	for _, arg := range args {
		if f := &a.facts[arg]; f.Mig() > max(2*f.Width(), 0x1p-12) || f.defined != Defined || p.nodes[arg].isConstant() {
			return taylor.Model{}, false
		}
	}
	variable, zeros := p.likelyZeros(args)
	a.space.Work += int64(20 * p.Len())
	if variable < 0 {
		return taylor.Model{}, false
	}
	side := a.facts[variable].Interval
	for _, zero := range slices.Compact(append(zeros, interval.Down(side.Lo), interval.Up(side.Hi))) {
		// At the zero itself the quotient is undefined, however its neighbours behave.
		if side.Contains(zero) || side.Shift(-zero).Mig() > max(2*side.Width(), 0x1p-6) {
			continue
		}
		e, ok := a.dividedSeries(args, zero, side)
		if !ok {
			continue
		}
		degree, remainder := e.Degree()
		if math.IsInf(remainder, 1) {
			continue
		}
		e.At = e.At[:degree+1]
		e.MoveTo(a.models[variable].Centre.Hi)
		a.facts[r].defined = Defined
		return a.space.Compose(&e, &a.models[variable], remainder), true
	}
	return taylor.Model{}, false
}

// likelyZeros returns the only variable that roots depend on, or −1, and the roots of their linear parts.
func (p *Program) likelyZeros(roots []Ref) (variable Ref, zeros []float64) {
	variable = -1
	for r, needed := range p.ancestry(roots...) {
		if !needed {
			continue
		}
		if p.nodes[r].form == formVar {
			if variable >= 0 {
				return -1, nil
			}
			variable = Ref(r)
		}
		if _, l, ok := p.axisLine(Ref(r)); ok && len(zeros) < 4 {
			zeros = append(zeros, -l.intercept.Hi/l.slope.Hi)
		}
	}
	return variable, zeros
}

// dividedSeries expands a quotient about a common zero of order k. Coefficient j of f(x)/(x − zero)^k
// is a mean of f's coefficient j + k between zero and x, so shifting the series keeps them enclosures.
func (a *Analyser) dividedSeries(args []Ref, zero float64, side interval.Interval) (e taylor.Expansion, ok bool) {
	p, nothing := a.program, interval.Point(0)
	if values := p.jets(interval.Point(zero), 1, a.facts, args...); values[args[0]][0] != nothing || values[args[1]][0] != nothing {
		return e, false
	}
	terms := a.space.Order() + 2
	at := p.jets(interval.Point(zero), terms+maxZeroOrder, a.facts, args...)
	order := slices.IndexFunc(at[args[1]], func(c interval.Interval) bool { return c != nothing })
	if order < 0 || order > maxZeroOrder || slices.ContainsFunc(at[args[0]][:order], func(c interval.Interval) bool { return c != nothing }) {
		return e, false
	}
	span := side.Hull(interval.Point(zero))
	over := p.jets(span, terms+order, a.facts, args...)
	a.space.Work += int64(1000 * len(over))
	e = taylor.Expansion{About: zero, Reach: span.Shift(-zero).Mag(), At: make(jet.Series, terms), Over: make(jet.Series, terms)}
	jet.Div(e.At, at[args[0]][order:][:terms], at[args[1]][order:][:terms])
	jet.Div(e.Over, over[args[0]][order:], over[args[1]][order:])
	return e, !over[args[1]][order].Contains(0)
}
