package claim

import (
	"math"

	"approx/eval"
	"approx/eval/interval"
)

// A theorem's bound is often attained exactly, so a comparison forgives rounding.
const (
	relativeSlack = 1e-9    // of any comparison
	errorSlack    = 0x1p-48 // times the scale, on an error
	mostSlack     = 1e-3    // relative, in all
	zeroSlack     = 1e-12   // times the scale: an error up to this counts as 0
)

func scaleOr1(scale float64) float64 {
	if scale > 0 {
		return scale
	}
	return 1
}

// AtMost decides error <= limit, with a claim's allowances.
func AtMost(err interval.Interval, limit, scale float64) Truth {
	w := &worksheet{scale: scale}
	w.addInput(err, true)
	return w.cells[w.Apply(eval.LessEqual, w.Var(0), w.Const(limit))].value.truth()
}

// CountsAsZero reports whether an error is small enough to be rounding alone.
func CountsAsZero(err, scale float64) bool { return err <= zeroSlack*scaleOr1(scale) }

// An allowance says how far one side of a comparison may overshoot the other.
type allowance struct {
	absolute float64 // besides the relative slack
	// The slack is relative to the side that is not an error; if both or neither are, to the smaller.
	leftIsError, rightIsError bool
}

// atMost reports whether a <= b, give or take the allowance.
func (s allowance) atMost(a, b float64) bool {
	if a <= b || math.IsInf(a, 0) || math.IsInf(b, 0) {
		return a <= b
	}
	size := min(math.Abs(a), math.Abs(b))
	if s.leftIsError && !s.rightIsError {
		size = math.Abs(b)
	} else if s.rightIsError && !s.leftIsError {
		size = math.Abs(a)
	}
	return a-b <= min(float64(relativeSlack*size)+s.absolute, mostSlack*size)
}

func (s allowance) lessEqual(a, b interval.Interval) Truth {
	switch {
	case s.atMost(a.Hi, b.Lo):
		return Holds
	case !s.atMost(a.Lo, b.Hi):
		return Fails
	}
	return Undecided
}

func (s allowance) greaterEqual(a, b interval.Interval) Truth {
	s.leftIsError, s.rightIsError = s.rightIsError, s.leftIsError
	return s.lessEqual(b, a)
}

// compare decides a comparison. The strict ones are the negations of the others.
func (s allowance) compare(op eval.Op, a, b interval.Interval) Truth {
	below, above := s.lessEqual(a, b), s.greaterEqual(a, b)
	switch op {
	case eval.LessEqual:
		return below
	case eval.GreaterEqual:
		return above
	case eval.Greater:
		return below.not()
	case eval.Less:
		return above.not()
	case eval.Equal:
		return below.and(above)
	}
	return below.and(above).not()
}

func compareConstants(op eval.Op, a, b float64) float64 {
	return allowance{}.compare(op, interval.Point(a), interval.Point(b)).interval().Lo
}

func (t Truth) not() Truth { return [...]Truth{Undecided: Undecided, Holds: Fails, Fails: Holds}[t] }

func (t Truth) and(u Truth) Truth {
	switch {
	case t == Fails || u == Fails:
		return Fails
	case t == Holds && u == Holds:
		return Holds
	}
	return Undecided
}

// interval returns the values that the truth may have in arithmetic.
func (t Truth) interval() interval.Interval {
	return [...]interval.Interval{Undecided: {Hi: 1}, Holds: {Lo: 1, Hi: 1}, Fails: {}}[t]
}
