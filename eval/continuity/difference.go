package continuity

import (
	"slices"

	"approx/eval"
	"approx/eval/interval"
)

// difference encloses the result of second less that of first, at any one point. Both have run on the
// same box. It goes back through sums and selections, so that what the two share cancels exactly:
// x + 1e-20 differs from x, although their intervals overlap.
func difference(first, second *evaluation) interval.Interval {
	return differenceApartFrom(nil, first, second)
}

// differenceApartFrom is difference, but leaves out its multiples of the variables, and adds their weights to slopes.
// If that is nil it leaves out nothing.
func differenceApartFrom(slopes []interval.Interval, first, second *evaluation) interval.Interval {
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
			case n.Form == eval.FormVar && slopes != nil:
				slopes[n.Index] = slopes[n.Index].Add(weight)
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

// differByMultipleOf reports whether two results differ by exactly a multiple of a linear
// function of the variables, as the branches of x > y ? x : y do. They then agree where it is 0.
func (s *subject) differByMultipleOf(r eval.Ref, first, second *evaluation) bool {
	line := &s.Nodes[r]
	if line.Form != eval.FormAffine || line.IsConstant() || !s.IsLinear(r) || s.Weight(line, 0).Interval().Contains(0) {
		return false
	}
	slopes := make([]interval.Interval, s.Dim())
	rest := differenceApartFrom(slopes, first, second)
	axisOf := func(k int) int32 { return s.Nodes[s.Arg(line, k)].Index }
	multiple := slopes[axisOf(0)].Div(s.Weight(line, 0).Interval())
	rest = rest.Sub(multiple.Mul(line.Bias.Interval()))
	for k := range int(line.Count) {
		slopes[axisOf(k)] = slopes[axisOf(k)].Sub(multiple.Mul(s.Weight(line, k).Interval()))
	}
	return !slices.ContainsFunc(append(slopes, rest), func(left interval.Interval) bool { return left.Mag() != 0 })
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
	for _, r := range whole.open {
		n := &s.Nodes[r]
		if n.Form != eval.FormStep && n.Form != eval.FormSide || *s.work < 0 {
			return false
		}
		var sides [2]*evaluation
		for value := range sides {
			sides[value] = &evaluation{subject: s, box: box, held: whole.settled.with(r, float64(value)), eitherSide: true, onStep: n}
			if sides[value].run().Definedness != eval.Defined {
				return false
			}
		}
		if difference(sides[0], sides[1]).Mag() > 0 && !s.differByMultipleOf(s.Arg(n, 0), sides[0], sides[1]) {
			return false
		}
	}
	return true
}
