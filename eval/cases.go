package eval

import (
	"slices"

	"approx/eval/internal/wide"
)

// assumption says on which side of a curved jump the points are. No cut can follow such a jump,
// but a bound for each side in turn is a bound for the cell, and a guard then guards its branch.
type assumption struct {
	holds bool // there is an assumption
	arg   Ref  // the step's argument
	below bool // it is negative, rather than non-negative
}

// With more steps than this open, settling one gains little.
const maxOpenSteps = 4

// byCases follows a pass that left a step unsettled.
func (a *Analyser) byCases() (fact, bool) {
	if len(a.openSteps) == 0 || len(a.openSteps) > maxOpenSteps || a.program.kinks.count > 0 {
		return fact{}, false
	}
	arg := a.program.args[a.program.nodes[a.openSteps[0]].first]
	if a.facts[arg].defined != Defined {
		return fact{}, false
	}
	above, _ := a.pass(assumption{holds: true, arg: arg})
	below, _ := a.pass(assumption{holds: true, arg: arg, below: true})
	// A side that is undefined throughout may hold no point.
	return fact{Interval: above.Hull(below.Interval), defined: min(max(above.defined, below.defined), Doubtful)}, true
}

// apply narrows the fact of node r, if r is a linear function of the assumed argument.
func (s assumption) apply(g *graph, r Ref, f *fact) {
	if !s.holds {
		return
	}
	ratio, level, ok := g.relate(r, s.arg)
	switch {
	case !ok:
	case (ratio > 0) == s.below:
		f.lower(level, s.below)
	default:
		f.raise(level, s.below)
	}
}

// relate reports whether r = ratio·z + level.
func (g *graph) relate(r, z Ref) (ratio float64, level wide.Number, ok bool) {
	if r == z {
		return 1, level, true
	}
	parts := func(r Ref) (bias wide.Number, args []Ref, weight func(int) wide.Number) {
		if n := &g.nodes[r]; n.form == formAffine && n.count > 0 {
			return n.bias, g.argsOf(n), func(k int) wide.Number { return g.weight(n, k) }
		}
		return bias, []Ref{r}, func(int) wide.Number { return wide.Of(1) }
	}
	bias, args, weight := parts(r)
	if len(args) == 1 && args[0] == z && weight(0).IsFloat() {
		return weight(0).Hi, bias, weight(0).Hi != 0
	}
	zBias, zArgs, zWeight := parts(z)
	if !slices.Equal(args, zArgs) {
		return 0, level, false
	}
	ratio = weight(0).Hi / zWeight(0).Hi
	for k := range args {
		if !sameExactly(weight(k), zWeight(k).Mul(wide.Of(ratio))) {
			return 0, level, false
		}
	}
	return ratio, bias.Sub(zBias.Mul(wide.Of(ratio))), ratio != 0
}
