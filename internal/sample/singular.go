package sample

import (
	"cmp"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/singular"
)

// mendSingular corrects the panels that have closed in on a singular point. Splitting stops at the spacing of
// the floats, and (1 − x)^−0.9 has a fortieth of its integral after the last float below 1.
func (q *quadrature) mendSingular(panels []panel, totals *integrals) {
	const tiny, unresolved, mostPoints = 0x1p-24, 1e-11, 64
	isTiny := func(p panel) bool { return p.hi-p.lo < tiny*q.length }
	isOpen := func(p panel) bool {
		return isTiny(p) && (p.error[1] > unresolved*totals[1] || p.error[2] > unresolved*totals[2])
	}
	if !q.line.IsUniform() || !slices.ContainsFunc(panels, isOpen) {
		return
	}
	slices.SortFunc(panels, func(a, b panel) int { return cmp.Compare(a.lo, b.lo) })
	for first, points := 0, 0; first < len(panels) && points < mostPoints; first++ {
		end := first
		for end < len(panels) && isTiny(panels[end]) {
			end++
		}
		if slices.ContainsFunc(panels[first:end], isOpen) {
			q.expandOver(panels[first:end])
			points++
		}
		first = end
	}
}

// expandOver gives the first of some neighbouring panels the integrals of them all, where an expansion knows them well.
func (q *quadrature) expandOver(run []panel) {
	const longProgram, tight = 1 << 12, 1e-3
	if q.program.Len() > longProgram {
		return
	}
	stretch := singular.Between(eval.Fact{Interval: interval.Interval{Lo: run[0].lo, Hi: run[len(run)-1].hi}})
	b := eval.NewBuilder(1)
	value := b.Apply(eval.Mul, b.Const(math.Ldexp(1, -q.exponent)), b.Inline(q.program, b.Vars()))
	for k, power := range []eval.Ref{value, b.Apply(eval.Mul, value, value)} {
		integral, ok := singular.OfProgram(b.Program(power)).Integrate(stretch, true)
		if !ok || !integral.Diverges && !(integral.Width() <= tight*integral.Lo) {
			continue
		}
		for i := range run {
			run[i].value[k+1] = 0
		}
		run[0].value[k+1] = 2 * integral.Mid() / q.length // the rule's weights add up to 2
		if integral.Diverges {
			run[0].value[k+1] = math.Inf(1)
		}
	}
}
