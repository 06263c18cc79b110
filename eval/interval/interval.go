// Package interval is outward-rounded interval arithmetic.
//
// Every result contains the exact result for every choice of operands, on every
// processor. A result that is exact is not widened.
//
// As in IEEE 1788, a function encloses its values over the part of the argument
// inside its domain, and a pole gives an infinite end. There is no empty
// interval: an argument wholly outside the domain gives [Entire]. A caller that
// must know whether a function is defined tests the domain itself.
package interval

import "math"

// Interval is the set of reals from Lo to Hi, with Lo ≤ Hi. Lo = −Inf or
// Hi = +Inf means unbounded on that side. Neither end is NaN.
type Interval struct{ Lo, Hi float64 }

var (
	// Entire is the whole real line.
	Entire = Interval{math.Inf(-1), math.Inf(1)}
	// Pi is the tightest interval around π.
	Pi = Interval{0x1.921fb54442d18p1, 0x1.921fb54442d19p1}
)

// Point returns [x, x]. An infinity or NaN is no real number, and gives Entire.
func Point(x float64) Interval {
	if x*0 != 0 {
		return Entire
	}
	return Interval{x, x}
}

// Mid returns a finite float of x, as near its middle as possible. It is 0 for
// Entire, and the finite end of a half line.
func (x Interval) Mid() float64 {
	mid := float64((x.Lo + x.Hi) * 0.5)
	if mid*0 == 0 {
		return mid
	}
	return x.hugeMid()
}

func (x Interval) hugeMid() float64 {
	switch {
	case x == Entire:
		return 0
	case math.IsInf(x.Lo, -1):
		return x.Hi
	case math.IsInf(x.Hi, 1):
		return x.Lo
	}
	return float64(x.Lo*0.5) + float64(x.Hi*0.5)
}

// Rad returns the least r for which Mid ± r covers x.
func (x Interval) Rad() float64 {
	mid := x.Mid()
	return max(AddUp(x.Hi, -mid), AddUp(mid, -x.Lo))
}

// Width returns Hi − Lo, rounded up.
func (x Interval) Width() float64 { return AddUp(x.Hi, -x.Lo) }

// Mag returns the greatest absolute value in x.
func (x Interval) Mag() float64 { return max(-x.Lo, x.Hi) }

// Mig returns the least absolute value in x.
func (x Interval) Mig() float64 { return max(x.Lo, -x.Hi, 0) }

// Contains reports whether v lies in x.
func (x Interval) Contains(v float64) bool { return x.Lo <= v && v <= x.Hi }

// IsPoint reports whether x holds one number only.
func (x Interval) IsPoint() bool { return x.Lo == x.Hi }

// IsFinite reports whether x is bounded.
func (x Interval) IsFinite() bool { return x.Lo >= -math.MaxFloat64 && x.Hi <= math.MaxFloat64 }

// Hull returns the least interval that covers x and y.
func (x Interval) Hull(y Interval) Interval { return Interval{min(x.Lo, y.Lo), max(x.Hi, y.Hi)} }

// Intersect returns the common part of x and y. If they do not meet, it returns
// the end of y nearest to x.
func (x Interval) Intersect(y Interval) Interval {
	return Interval{min(max(x.Lo, y.Lo), y.Hi), max(min(x.Hi, y.Hi), y.Lo)}
}

// Widen moves both ends outwards by r ≥ 0. A NaN gives Entire.
func (x Interval) Widen(r float64) Interval {
	if math.IsNaN(r) {
		return Entire
	}
	return x.Add(Interval{-r, r})
}
