package eval

import (
	"errors"
	"slices"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// ErrNotSmooth reports a kink, a jump or a singularity at the centre of a series.
var ErrNotSmooth = errors.New("it has a kink, a jump or a singularity there")

// Series returns the Taylor coefficients about centre of a program of one variable, and how far off each may be.
func (p *Program) Series(centre float64, degree int) (coefficients, doubts []float64, err error) {
	near := p.facts(Box{{Lo: interval.Down(centre), Hi: interval.Up(centre)}})
	series := p.jets(noPivot, interval.Point(centre), degree+1, near, p.result())[p.result()]
	coefficients, doubts = make([]float64, len(series)), make([]float64, len(series))
	for k, c := range series {
		if !c.IsFinite() {
			return nil, nil, ErrNotSmooth
		}
		if doubts[k] = c.Width(); !c.Contains(0) {
			coefficients[k] = c.Mid()
		}
	}
	return coefficients, doubts, nil
}

// A pivot is a node that stands in for the variable of a series.
const noPivot Ref = -1

// ancestry marks the nodes that roots depend on, themselves included, as far back as pivot.
func (g *graph) ancestry(pivot Ref, roots ...Ref) []bool {
	marked := make([]bool, slices.Max(roots)+1)
	for _, r := range roots {
		marked[r] = true
	}
	for r := len(marked) - 1; r >= 0; r-- {
		if !marked[r] {
			continue
		}
		if _, _, ok := g.lineOfPivot(Ref(r), pivot); !ok {
			for _, arg := range g.argsOf(&g.nodes[r]) {
				marked[arg] = true
			}
		}
	}
	return marked
}

// lineOfPivot reports whether r is ratio·pivot + level. Folding writes 1 + pivot out in pivot's own
// terms if that is a sum, so r need not read pivot.
func (g *graph) lineOfPivot(r, pivot Ref) (ratio float64, level wide.Number, ok bool) {
	if pivot == noPivot || r != pivot && (g.nodes[r].form != formAffine || g.nodes[r].count < 2) {
		return 0, level, false
	}
	return g.relate(r, pivot)
}

// jets returns the Taylor coefficients over x of roots, which vary with one variable or with pivot
// alone, and of what they depend on. facts settle the switches; a coefficient that does not exist is unbounded.
func (g *graph) jets(pivot Ref, x interval.Interval, terms int, facts []fact, roots ...Ref) []jet.Series {
	needed := g.ancestry(pivot, roots...)
	all := make([]jet.Series, len(needed))
	for r := range needed {
		if !needed[r] {
			continue
		}
		all[r] = make(jet.Series, terms)
		if ratio, level, ok := g.lineOfPivot(Ref(r), pivot); ok {
			if all[r][0] = x.Scale(ratio).Add(level.Interval()); terms > 1 {
				all[r][1] = interval.Point(ratio)
			}
		} else {
			g.jetOf(all[r], Ref(r), all, x, facts)
		}
	}
	return all
}

func (g *graph) jetOf(dst jet.Series, r Ref, all []jet.Series, x interval.Interval, facts []fact) {
	n := &g.nodes[r]
	args := g.argsOf(n)
	switch arg, sign, passes := g.passesThrough(n, facts); {
	case passes:
		for j, c := range all[arg] {
			dst[j] = c.Scale(sign)
		}
	case n.form.isSwitch() && facts[r].IsPoint() && facts[r].sure():
		dst[0] = facts[r].Interval
	case n.form == formVar:
		identitySeries(dst, x)
	case n.form == formAffine:
		dst[0] = n.bias.Interval()
		for k, arg := range args {
			weight := g.weight(n, k).Interval()
			for j, c := range all[arg] {
				if dst[j] = dst[j].Add(c.Mul(weight)); !c.IsFinite() {
					dst[j] = interval.Entire
				}
			}
		}
	case n.form == formMul:
		jet.Mul(dst, all[args[0]], all[args[1]])
	case n.form == formDiv:
		jet.Div(dst, all[args[0]], all[args[1]])
	case n.form == formPow && g.nodes[args[1]].isConstant() && g.nodes[args[1]].bias.IsFloat():
		jet.PowConst(dst, all[args[0]], g.nodes[args[1]].bias.Hi)
	case n.form == formPow && all[args[0]][0].Lo > 0:
		exponent := make(jet.Series, len(dst))
		jet.Log(dst, all[args[0]])
		jet.Mul(exponent, dst, all[args[1]])
		jet.Exp(dst, exponent)
	case n.form == formFunction && n.index == 0 && n.smooth().domain.covers(all[args[0]][0]) == Defined:
		n.smooth().series(dst, all[args[0]])
	case n.form == formFunction && n.index > 0:
		composeJet(dst, n, all[args[0]])
	default:
		for j := range dst {
			dst[j] = interval.Entire
		}
	}
}

// composeJet applies a derivative of a function to a series, by Horner's rule.
func composeJet(dst jet.Series, n *node, inner jet.Series) {
	outer, product, offset := make(jet.Series, len(dst)), make(jet.Series, len(dst)), slices.Clone(inner)
	n.smooth().expand(outer, inner[0], int(n.index), make(jet.Series, 2*(len(dst)+int(n.index))))
	offset[0] = interval.Point(0)
	for _, c := range slices.Backward(outer) {
		jet.Mul(product, dst, offset)
		copy(dst, product)
		dst[0] = c
	}
}
