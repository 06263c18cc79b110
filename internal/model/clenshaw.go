package model

import (
	"slices"

	"approx/eval"
)

// Trace adds the polynomial to g as plain arithmetic, by Clenshaw's recurrence.
// Unlike a formula's text, that serves any degree.
func (p *Polynomial) Trace(g eval.Algebra) eval.Ref {
	t := make([]eval.Ref, len(p.axes))
	for j, axis := range p.axes {
		t[j] = g.Apply(eval.Mul, g.Apply(eval.Sub, g.Var(j), g.Const(axis.Centre)), g.Const(axis.Scale))
	}
	return p.series.trace(g, t)
}

func (s series) trace(g eval.Algebra, t []eval.Ref) eval.Ref {
	coefficients := make([]eval.Ref, 0, len(s.nested)+len(s.numbers))
	for _, inner := range s.nested {
		coefficients = append(coefficients, inner.trace(g, t[1:]))
	}
	for _, c := range s.numbers {
		coefficients = append(coefficients, g.Const(c))
	}
	factor := g.Apply(eval.Add, t[0], t[0])
	next := g.Const(0)
	after := g.Const(0)
	for k, c := range slices.Backward(coefficients) {
		if k == 0 {
			factor = t[0]
		}
		next, after = g.Apply(eval.Add, g.Apply(eval.Sub, g.Apply(eval.Mul, factor, next), after), c), next
	}
	return next
}
