package claim

import (
	"cmp"
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/quantity"
)

// A theorem's bound is often attained exactly, so a comparison forgives rounding.
const (
	relativeSlack = 1e-9    // of any comparison
	errorSlack    = 0x1p-48 // times the scale, on an error
	mostSlack     = 1e-3    // relative, in all
	zeroSlack     = 1e-12   // times the scale: an error up to this counts as 0
)

// AtMost decides error <= limit, with a claim's allowances.
func AtMost(err interval.Interval, limit float64, scale Scale) Truth {
	truth, _ := withScale(scale, func(w *worksheet) (Truth, error) {
		w.addInput(quantity.Error, err)
		return w.cells[w.Apply(eval.LessEqual, w.Var(0), w.Const(limit))].value.truth(), nil
	})
	return truth
}

// CountsAsZero reports whether an error is small enough to be rounding alone, at a scale of which 0 stands for 1.
func CountsAsZero(err, scale float64) bool { return err <= zeroSlack*cmp.Or(scale, 1) }

// A Scale encloses S for one of the errors. It is asked only where S can decide a claim.
type Scale func(*quantity.Quantity, quantity.Care) interval.Interval

func anyScale(*quantity.Quantity) interval.Interval { return quantity.AnySize() }

// withScale decides a claim knowing as little of S as will do: at first nothing, which
// is enough unless the claim lies within the reach of an allowance.
func withScale(scale Scale, decide func(*worksheet) (Truth, error)) (Truth, error) {
	w := &worksheet{scale: anyScale}
	if scale == nil {
		w.scale = func(*quantity.Quantity) interval.Interval { return interval.Point(1) }
	}
	truth, err := decide(w)
	for _, care := range []quantity.Care{quantity.Quick, quantity.Thorough} {
		if err != nil || truth != Undecided || !w.needsScale {
			break
		}
		w = &worksheet{scale: func(q *quantity.Quantity) interval.Interval { return scale(q, care) }}
		truth, err = decide(w)
	}
	return truth, err
}

// An allowance says how far one side of a comparison may overshoot the other.
type allowance struct {
	absolute interval.Interval // besides the relative slack
	// The slack is relative to the side that is not an error; if both or neither are, to the smaller.
	leftIsError, rightIsError bool
}

// atMost reports whether a <= b, give or take the allowance with this absolute part.
func (s allowance) atMost(a, b, absolute float64) bool {
	if a <= b || math.IsInf(a, 0) || math.IsInf(b, 0) {
		return a <= b
	}
	size := min(math.Abs(a), math.Abs(b))
	if s.leftIsError && !s.rightIsError {
		size = math.Abs(b)
	} else if s.rightIsError && !s.leftIsError {
		size = math.Abs(a)
	}
	return a-b <= min(float64(relativeSlack*size)+absolute, mostSlack*size)
}

func (s allowance) lessEqual(a, b interval.Interval) Truth {
	switch {
	case s.atMost(a.Hi, b.Lo, s.absolute.Lo):
		return Holds
	case !s.atMost(a.Lo, b.Hi, s.absolute.Hi):
		return Fails
	}
	return Undecided
}

func (s allowance) greaterEqual(a, b interval.Interval) Truth {
	s.leftIsError, s.rightIsError = s.rightIsError, s.leftIsError
	return s.lessEqual(b, a)
}

// hingesOnScale reports whether knowing S exactly could settle a <= b or a >= b.
func (s allowance) hingesOnScale(a, b interval.Interval) bool {
	least, most := s, s
	least.absolute = interval.Interval{Lo: s.absolute.Lo, Hi: s.absolute.Lo}
	most.absolute = interval.Interval{Lo: s.absolute.Hi, Hi: s.absolute.Hi}
	return least.lessEqual(a, b) != most.lessEqual(a, b) || least.greaterEqual(a, b) != most.greaterEqual(a, b)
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
