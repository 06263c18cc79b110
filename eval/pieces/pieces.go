// Package pieces counts the linear pieces of a ReLU network of one or two variables, over the real numbers.
//
// On an interval, each unit of such a network is a broken line: a first line, and a list of kinks.
// A weighted sum merges the lists of its terms. A ReLU keeps the kinks at which its argument is
// positive, and adds one wherever the argument changes sign. Going through the units in order thus
// gives the kinks of the output, and there is one piece more than there are kinks.
//
// The place of a kink is kept as the line whose root it is, so nothing is ever divided, and every
// decision is the sign of a sum of products of weights. The signs are first taken in double-double
// arithmetic with an error bound. If that leaves one in doubt, the interval is done again with no
// rounding at all.
//
// Some kinks are there only because weights were rounded: 0.1 + 0.2 − 0.3 is not 0 in float64.
// They are counted apart, with how far the function moves if all of them are straightened out.
//
// In two variables the box is cut into convex polygons, unit by unit, with no rounding at all. Polygons that share
// an edge and an affine map are then joined. A first pass ignores what only rounding makes: it does not cut off a
// sliver, and joins maps that differ by rounding. If it has ignored anything, a second pass ignores nothing.
package pieces

import (
	"math"

	"approx/eval"
	"approx/eval/interval"
)

// Count is the number of linear pieces of a function.
type Count struct {
	// Exact counts every kink. Lenient leaves out those that only the rounding of the weights makes,
	// or parts from an end or from another kink.
	Exact, Lenient int
	// Moved encloses the most by which the function changes when those kinks are straightened out.
	Moved interval.Interval
}

// movedShare, times the target's size, is how far ignoring kinks may move the function.
const movedShare = 1e-12

// Range returns the least and the most that `pieces` can be, for a target whose size lies in scale.
// They differ only if scale or Moved is too wide to tell whether the leniency applies.
func (c Count) Range(scale interval.Interval) (least, most int) {
	allowed := scale.Scale(movedShare)
	switch {
	case math.IsInf(scale.Lo, 1), c.Moved.Lo >= allowed.Hi:
		return c.Exact, c.Exact
	case c.Moved.Hi < allowed.Lo:
		return c.Lenient, c.Lenient
	}
	return min(c.Lenient, c.Exact), max(c.Lenient, c.Exact) // in the plane, rounding can join pieces too
}

// Of counts the pieces on side of a program of one variable that is made of sums, ReLUs, magnitudes and maxima. It reports
// false for any other program, for more than limit pieces, and if they take far longer than that many should.
func Of(p *eval.Program, side interval.Interval, limit int) (Count, bool) {
	p, ok := asReLUs(p)
	if !ok || p.Dim() != 1 {
		return Count{}, false
	}
	kinks, ok := countSeparateKinks(p, side)
	if ok {
		return Count{Exact: kinks + 1, Lenient: kinks + 1}, kinks < limit
	}
	c := counter{program: p, lastReaders: lastReaders(p), budget: newBudget(p, limit), tally: newTally(side)}
	if !c.visit(side) {
		return Count{}, false
	}
	count := c.tally.finish()
	return count, count.Lenient <= limit
}

// lastReaders returns, for each node, the last node that has it as an argument.
func lastReaders(p *eval.Program) []eval.Ref {
	last := make([]eval.Ref, len(p.Nodes))
	for i := range p.Nodes {
		for _, arg := range p.ArgsOf(&p.Nodes[i]) {
			last[arg] = eval.Ref(i)
		}
	}
	return last
}

// budget limits a count, since a deep network can have exponentially many kinks.
type budget struct {
	work  int // left, in products of a kink and a weight
	kinks int // the most that a unit or the output may have
	held  int // the most that are kept in memory at once
}

func newBudget(p *eval.Program, limit int) budget {
	const leastWork, workPerPiece, workPerArgument, mostWork = 1 << 23, 256, 16, 1 << 29
	// Rounding can turn one kink into a few.
	const kinksPerPiece = 4
	const leastHeld = 1 << 15
	return budget{
		work:  min(leastWork+workPerPiece*limit, mostWork) + workPerArgument*p.Len(),
		kinks: kinksPerPiece*limit + len(p.Nodes),
		held:  leastHeld + 2*p.Len(),
	}
}

// counter hands the output's kinks to a tally, from left to right.
type counter struct {
	program     *eval.Program
	lastReaders []eval.Ref
	budget      budget
	tally       tally
}

// visit tallies the kinks above side.Lo, up to and including side.Hi.
func (c *counter) visit(side interval.Interval) bool {
	bends, problem := findBends[rounded](c, side)
	if problem == signInDoubt {
		bends, problem = findBends[exact](c, side)
	}
	if problem == tooManyHeld {
		return c.visitInParts(side)
	}
	for _, b := range bends {
		c.tally.add(b)
	}
	return problem == none && c.tally.count.Exact <= c.budget.kinks
}

// visitInParts saves memory. If side cannot be divided, its visits use up the work.
func (c *counter) visitInParts(side interval.Interval) bool {
	const parts = 8
	width, end := side.Hi/parts-side.Lo/parts, side.Hi
	for k := 1; k < parts; k++ {
		side.Hi = min(side.Lo+width, end)
		if side.Lo < side.Hi && !c.visit(side) {
			return false
		}
		side.Lo = side.Hi
	}
	side.Hi = end
	return side.IsPoint() || c.visit(side)
}
