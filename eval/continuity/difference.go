package continuity

import (
	"maps"
	"slices"

	"approx/eval"
	"approx/eval/interval"
)

// difference encloses the result of second less that of first, at any one point. Both have run on the
// same box. It goes back through sums and selections, so that what the two share cancels exactly:
// x + 1e-20 differs from x, although their intervals overlap.
func difference(first, second *evaluation) interval.Interval {
	shared := sharedNodes(first, second)
	sides := [2]*evaluation{first, second}
	// The difference is total, plus each node's value on each side times its weight there.
	var total, zero interval.Interval
	weights := make([][2]interval.Interval, len(first.Nodes))
	weights[first.result] = [2]interval.Interval{interval.Point(-1), interval.Point(1)}
	for r := first.result; r >= 0; r-- {
		if shared[r] {
			weights[r] = [2]interval.Interval{weights[r][0].Add(weights[r][1])}
		}
		n := &first.Nodes[r]
		for side, e := range sides {
			weight := weights[r][side]
			if weight == zero {
				continue
			}
			operands := e.operands(r)
			switch {
			case n.Form == eval.FormAffine && !e.facts[r].IsPoint():
				total = total.Add(weight.Mul(e.bias(n)))
				for k, arg := range operands {
					weights[arg][side] = weights[arg][side].Add(weight.Mul(e.weight(n, k)))
				}
			case n.Form == eval.FormSelect && len(operands) == 2:
				chosen := operands[1]
				weights[chosen][side] = weights[chosen][side].Add(weight)
			default:
				total = total.Add(weight.Mul(e.facts[r].Interval))
			}
		}
	}
	return total
}

// sharedNodes says which nodes are sure to have the same value in both evaluations.
func sharedNodes(first, second *evaluation) []bool {
	shared := make([]bool, len(first.Nodes))
	differs := func(r eval.Ref) bool { return !shared[r] }
	for r := range first.result + 1 {
		_, isHeldInFirst := first.held[r]
		_, isHeldInSecond := second.held[r]
		switch {
		case !first.known[r] || !second.known[r]:
		case first.facts[r].IsPoint() && first.facts[r].Interval == second.facts[r].Interval:
			shared[r] = true
		case !isHeldInFirst && !isHeldInSecond:
			shared[r] = !slices.ContainsFunc(first.operands(r), differs)
		}
	}
	return shared
}

// stepsHaveNoEffect reports whether each step's value is of no account where its argument is 0,
// whichever values the other switches that are at their thresholds take. All the branches that reach
// a point then agree there, so the program is continuous.
func (s *subject) stepsHaveNoEffect(box eval.Box) bool {
	whole := evaluation{subject: s, box: box}
	whole.run()
	done := branch{}
	for _, r := range whole.open {
		n := &s.Nodes[r]
		_, isDone := done[r]
		if isDone || n.IsSeamless() {
			continue
		}
		if !isStep(n) || *s.work < 0 {
			return false
		}
		var first *evaluation
		for _, held := range s.statesAround(r, whole.open) {
			maps.Copy(done, held)
			maps.Copy(held, whole.settled)
			e := &evaluation{subject: s, box: box, held: held, eitherSide: true, onStep: n}
			if e.run().Definedness != eval.Defined {
				return false
			}
			if first == nil {
				first = e
			} else if difference(first, e).Mag() > 0 && !areOneFormula(first, e) {
				return false
			}
		}
	}
	return true
}

func isStep(n *eval.Node) bool { return n.Form == eval.FormStep || n.Form == eval.FormSide }

// statesAround returns the values that a step has above its threshold and below it, together with each open step whose
// argument is a multiple of its own. On the threshold all are 1, which is a third state unless only their limits count.
func (s *subject) statesAround(r eval.Ref, open []eval.Ref) []branch {
	above, below, on := branch{}, branch{}, branch{}
	hasOpposite, hasValue := false, false
	for _, other := range open {
		n := &s.Nodes[other]
		ratio, level, ok := s.Relate(s.Arg(n, 0), s.Arg(&s.Nodes[r], 0))
		if !ok || !level.Is(0) || !isStep(n) {
			continue
		}
		above[other] = eval.Truth(ratio > 0)
		below[other] = eval.Truth(ratio < 0)
		on[other] = 1
		hasOpposite = hasOpposite || ratio < 0
		hasValue = hasValue || n.Form == eval.FormStep
	}
	if hasOpposite && hasValue {
		return []branch{above, below, on}
	}
	return []branch{above, below}
}
