package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
)

// sin(pi*x)/(1 − x) has no pole at 1 if pi is π. But pi is a float64, and so the numerator is 1.2e-16 there.
// Such a pole shows as a quotient of small parts, whose value hangs on the last bits of its constants.
// Finding one only ever widens an enclosure, so no threshold here bears on soundness.

// roundedPole is such a quotient, at a point beside its pole.
type roundedPole struct {
	quotient eval.Ref
	values   interval.Interval // of the whole program, for any real constants that round to the stored ones
}

// small is how near 0 both parts of a quotient must be for it to be looked at.
const small = 0x1p-5

// MayHaveRoundedPole reports whether a pole of p in box may be due to the rounding of a constant alone. To tell, the box
// must be narrow: the points that are looked at lie a little way from it on each side.
func (p *Program) MayHaveRoundedPole(box eval.Box) bool {
	if !p.hasRoundedConstant() {
		return false
	}
	around := box.Clone()
	for axis, side := range box {
		margin := 0x1p-40 * max(side.Mag(), 0x1p-8)
		if side.Width() > margin {
			return true
		}
		around[axis] = side.Widen(margin)
	}
	return slices.ContainsFunc(around.Diagonal(), func(x []float64) bool {
		_, ok := p.passAt(x).roundedPole()
		return ok
	})
}

func (e *pointPass) roundedPole() (roundedPole, bool) {
	var suspects []eval.Ref
	for r := range e.Result() + 1 {
		n := &e.Nodes[r]
		if e.isNearZeroOverZero(n) {
			suspects = append(suspects, r)
		}
	}
	if len(suspects) == 0 || !e.hasRoundedConstant() {
		return roundedPole{}, false
	}
	loose := e.extendedPassAt(e.box.Centre(), 192, roundingOf)
	for _, r := range slices.Backward(suspects) {
		f := loose.facts[r]
		if f.Definedness != eval.Undefined && !(f.Width() <= 0x1p-44*f.Mig()) && e.mayShareAZero(r, loose) && e.counts(r) {
			return roundedPole{r, loose.facts[e.Result()].Interval}, true
		}
	}
	return roundedPole{}, false
}

// isNearZeroOverZero reports whether n divides what is small by what is small, or multiplies it by the inverse of that.
func (e *pointPass) isNearZeroOverZero(n *eval.Node) bool {
	if n.Form != eval.FormDiv && n.Form != eval.FormMul {
		return false
	}
	isSmall := func(r eval.Ref) bool { return !e.Nodes[r].IsConstant() && e.facts[r].Mig() < small }
	a, b := e.Arg(n, 0), e.Arg(n, 1)
	if n.Form == eval.FormDiv {
		return isSmall(a) && isSmall(b)
	}
	return isSmall(a) && e.isLargeByDivision(b) || isSmall(b) && e.isLargeByDivision(a)
}

// mayShareAZero tells the quotient from one with a true pole: for some constants within rounding, its numerator
// is not far larger than its divisor.
func (e *pointPass) mayShareAZero(quotient eval.Ref, loose *pointPass) bool {
	const far = 0x1p20
	n := &e.Nodes[quotient]
	a, b := e.Arg(n, 0), e.Arg(n, 1)
	if n.Form == eval.FormDiv {
		return loose.facts[a].Mig() <= far*e.facts[b].Mag()
	}
	if e.isLargeByDivision(a) {
		a, b = b, a
	}
	return loose.facts[a].Mig()*e.facts[b].Mig() <= far
}

func (e *pointPass) isLargeByDivision(r eval.Ref) bool {
	n := &e.Nodes[r]
	divides := n.Form == eval.FormDiv || n.Form == eval.FormPow || n.Form == eval.FormFunction && (n.Op == eval.Tan || n.Op == eval.Gamma)
	return divides && e.facts[r].Mag() > 1/small
}

// counts reports whether the result reads r, other than in a branch that is not chosen.
func (e *pointPass) counts(r eval.Ref) bool {
	read := make([]bool, len(e.Nodes))
	read[e.Result()] = true
	for reader := e.Result(); reader > r; reader-- {
		if read[reader] {
			for _, arg := range e.argsThatCount(reader) {
				read[arg] = true
			}
		}
	}
	return read[r]
}

func (e *pointPass) argsThatCount(r eval.Ref) []eval.Ref {
	n := &e.Nodes[r]
	if arg, _, ok := e.PassesThrough(n, e.facts); ok {
		return []eval.Ref{arg}
	}
	return e.ValueArgs(n)
}

func (p *Program) hasRoundedConstant() bool {
	isRounded := func(x float64) bool { return roundingOf(x) > 0 }
	return slices.ContainsFunc(p.AllWeights(), isRounded) || slices.ContainsFunc(p.Nodes, func(n eval.Node) bool { return isRounded(n.Bias.Hi) })
}

// roundingOf returns how far a constant may be from the number that was meant: two ulp, as it may have been
// worked out in several steps, or nothing if it is as short as 3 or 0.75.
func roundingOf(x float64) float64 {
	const lastBits = 1<<20 - 1
	if math.Float64bits(x)&lastBits == 0 || x*0 != 0 {
		return 0
	}
	return 0x1p-51 * math.Abs(x)
}
