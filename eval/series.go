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
	near := p.Facts(Box{{Lo: interval.Down(centre), Hi: interval.Up(centre)}})
	series := p.Jets(NoPivot, interval.Point(centre), degree+1, near, p.Result())[p.Result()]
	coefficients, doubts = make([]float64, len(series)), make([]float64, len(series))
	for k, c := range series {
		if !c.IsFinite() {
			return nil, nil, ErrNotSmooth
		}
		doubts[k] = c.Width()
		if !c.Contains(0) {
			coefficients[k] = c.Mid()
		}
	}
	return coefficients, doubts, nil
}

// A pivot is a node that stands in for the variable of a series.
const NoPivot Ref = -1

// Ancestry marks the nodes that roots depend on, themselves included, as far back as pivot.
func (g *Graph) Ancestry(pivot Ref, roots ...Ref) []bool {
	marked := make([]bool, slices.Max(roots)+1)
	for _, r := range roots {
		marked[r] = true
	}
	for r := len(marked) - 1; r >= 0; r-- {
		if !marked[r] {
			continue
		}
		if _, _, ok := g.lineOfPivot(Ref(r), pivot); !ok {
			for _, arg := range g.ArgsOf(&g.Nodes[r]) {
				marked[arg] = true
			}
		}
	}
	return marked
}

// lineOfPivot reports whether r is ratio·pivot + level. Folding writes 1 + pivot out in pivot's own
// terms if that is a sum, so r need not read pivot.
func (g *Graph) lineOfPivot(r, pivot Ref) (ratio float64, level wide.Number, ok bool) {
	if pivot == NoPivot || r != pivot && (g.Nodes[r].Form != FormAffine || g.Nodes[r].Count < 2) {
		return 0, level, false
	}
	return g.Relate(r, pivot)
}

// Jets returns the Taylor coefficients over x of roots, which vary with one variable or with pivot
// alone, and of what they depend on. facts settle the switches; a coefficient that does not exist is unbounded.
func (g *Graph) Jets(pivot Ref, x interval.Interval, terms int, facts []Fact, roots ...Ref) []jet.Series {
	needed := g.Ancestry(pivot, roots...)
	all := make([]jet.Series, len(needed))
	for r := range needed {
		if !needed[r] {
			continue
		}
		all[r] = make(jet.Series, terms)
		if ratio, level, ok := g.lineOfPivot(Ref(r), pivot); ok {
			all[r][0] = x.Scale(ratio).Add(level.Interval())
			if terms > 1 {
				all[r][1] = interval.Point(ratio)
			}
		} else {
			g.jetOf(all[r], Ref(r), all, x, facts)
		}
	}
	return all
}

func (g *Graph) jetOf(dst jet.Series, r Ref, all []jet.Series, x interval.Interval, facts []Fact) {
	n := &g.Nodes[r]
	arg, sign, passes := g.PassesThrough(n, facts)
	switch {
	case passes:
		for j, c := range all[arg] {
			dst[j] = c.Scale(sign)
		}
	case n.Form.IsSwitch() && facts[r].IsPoint() && facts[r].Sure():
		dst[0] = facts[r].Interval
	case n.Form == FormVar:
		identitySeries(dst, x)
	case !g.Jet(n, dst, all):
		for j := range dst {
			dst[j] = interval.Entire
		}
	}
}

// Jet sets dst to the series of n from those of the nodes before it, and reports whether its form gives one.
func (g *Graph) Jet(n *Node, dst jet.Series, all []jet.Series) bool {
	rule := forms[n.Form].jet
	return rule != nil && rule(g, n, dst, all)
}

// Coefficients fills dst with the Taylor coefficients, over x, of the function node n.
func (n *Node) Coefficients(dst jet.Series, x interval.Interval) {
	n.Smooth().expand(dst, x, int(n.Index), make(jet.Series, 2*(len(dst)+int(n.Index))))
}
