package bound

import "approx/eval"

// assumption says on which side of a curved jump the points are. No cut can follow such a jump,
// but a bound for each side in turn is a bound for the cell, and a guard then guards its branch.
type assumption struct {
	holds bool     // there is an assumption
	arg   eval.Ref // the step's argument
	below bool     // it is negative, rather than non-negative
}

// With more steps than this open, settling one gains little.
const maxOpenSteps = 4

// byCases follows a pass that left a step unsettled.
func (a *Analyser) byCases() (eval.Fact, bool) {
	a.jump.isKnown = false
	if len(a.OpenSteps) == 0 || len(a.OpenSteps) > maxOpenSteps || a.program.kinks.count > 0 {
		return eval.Fact{}, false
	}
	arg := a.program.Args[a.program.Nodes[a.OpenSteps[0]].First]
	if a.Facts[arg].Definedness != eval.Defined {
		return eval.Fact{}, false
	}
	a.jump = curvedJump{isKnown: true, arg: a.Models[arg]}
	above, aboveModel := a.pass(assumption{holds: true, arg: arg})
	below, belowModel := a.pass(assumption{holds: true, arg: arg, below: true})
	a.jump.sides[0].model, a.jump.sides[0].span = aboveModel, above.Interval
	a.jump.sides[1].model, a.jump.sides[1].span = belowModel, below.Interval
	// A side that is undefined throughout may hold no point.
	return eval.Fact{Interval: above.Hull(below.Interval), Definedness: min(max(above.Definedness, below.Definedness), eval.Doubtful)}, true
}

// apply narrows the fact of node r, if r is a linear function of the assumed argument.
func (s assumption) apply(g *eval.Graph, r eval.Ref, f *eval.Fact) {
	if !s.holds {
		return
	}
	ratio, level, ok := g.Relate(r, s.arg)
	switch {
	case !ok:
	case (ratio > 0) == s.below:
		f.Lower(level, s.below)
	default:
		f.Raise(level, s.below)
	}
}
