package bound

import (
	"approx/eval"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// On one side of a curved jump some function g is not negative. For any multiplier λ, a node f equals
// (f − λg) + λg. So if λ > 0 then f is at least the least value of f − λg, and if λ < 0 at most the greatest.
// The λ that cancels most of f's slope makes that bound sharp. It shows that 1 − x²/9 − y²/9 is not negative where
// x² + y² ≤ 9, but for rounding, and bounds an error to second order where it is largest on a region's edge.

// longestMultiplied is the longest program, in nodes, that is worth a multiplier for each.
const longestMultiplied = 256

// narrowByMultiplier follows the modelling of node r in a pass that has an assumption.
func (a *Analyser) narrowByMultiplier(r eval.Ref) {
	if r == a.assumed.arg {
		a.constraint = a.assumedConstraint()
	}
	f, g := &a.Models[r], &a.constraint
	if r <= a.assumed.arg || len(a.Models) > longestMultiplied || f.IsFlat() || g.IsFlat() || !f.IsFinite() || !g.IsFinite() {
		return
	}
	multiplier := a.Space.SlopeRatio(f, g)
	if multiplier == 0 || multiplier*0 != 0 {
		return
	}
	sum := a.Space.NewSum(wide.Number{})
	sum.Add(wide.Of(1), f)
	sum.Add(wide.Of(-multiplier), g)
	difference := sum.Total()
	span := a.Space.Range(&difference, a.shape())
	switch {
	case !span.IsFinite():
	case multiplier > 0:
		a.Facts[r].Raise(wide.Of(span.Lo), false)
	default:
		a.Facts[r].Lower(wide.Of(span.Hi), false)
	}
}

// assumedConstraint returns a model of a function that is not negative on the assumed side. Of an argument
// bias + w·√s it takes one that is linear in s, since the root has no exact model.
func (a *Analyser) assumedConstraint() taylor.Model {
	p := a.program
	sign := 1 - 2*eval.Truth(a.assumed.below)
	line := func(slope, intercept float64, r eval.Ref) taylor.Model {
		return a.Line(eval.Line{Slope: wide.Of(slope), Intercept: wide.Of(intercept)}, &a.Models[r])
	}
	n := &p.Nodes[a.assumed.arg]
	if n.Form != eval.FormAffine || n.Count != 1 {
		return line(sign, 0, a.assumed.arg)
	}
	root, w := &p.Nodes[p.Arg(n, 0)], p.Weight(n, 0).Interval()
	level := n.Bias.Neg().Interval().Div(w) // of the root, at the jump
	switch {
	case root.Form != eval.FormFunction || root.Op != eval.Sqrt || root.Index != 0 || !level.IsFinite() || !(level.Lo > 0):
		return line(sign, 0, a.assumed.arg)
	case sign*w.Hi < 0:
		return line(-1, interval.MulUp(level.Hi, level.Hi), p.Arg(root, 0))
	}
	return line(1, -interval.MulDown(level.Lo, level.Lo), p.Arg(root, 0))
}
