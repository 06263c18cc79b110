package proof

import (
	"math"

	"approx/eval/interval"
)

// Enclosure is an interval that is proved to hold a quantity. Only this package makes one that says
// anything: the zero value holds every number.
type Enclosure struct {
	span     interval.Interval
	proved   bool
	infinite bool
}

func enclosing(span interval.Interval) Enclosure { return Enclosure{span: span, proved: true} }

var infinity = Enclosure{span: interval.Interval{Lo: math.MaxFloat64, Hi: math.Inf(1)}, proved: true, infinite: true}

// IsInfinite reports whether the quantity is proved to be +∞. Its interval then starts at the largest float.
func (e Enclosure) IsInfinite() bool { return e.infinite }

// Interval returns the enclosure's two ends.
func (e Enclosure) Interval() interval.Interval {
	if !e.proved {
		return interval.Entire
	}
	return e.span
}

// Over encloses the quotient of two quantities.
func (e Enclosure) Over(divisor Enclosure) Enclosure {
	return enclosing(e.Interval().Div(divisor.Interval()))
}

// Intersect joins two enclosures of one quantity.
func (e Enclosure) Intersect(other Enclosure) Enclosure {
	if e.infinite || other.infinite {
		return infinity
	}
	return enclosing(e.Interval().Intersect(other.Interval()))
}
