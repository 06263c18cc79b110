package construct

import (
	"cmp"
	"math"

	"approx/eval/elementary"
)

// wide is the unrounded sum hi + lo: a number of about 32 digits. Constructions track in it
// what their float64 weights really add up to.
type wide struct{ hi, lo float64 }

func widen(v float64) wide { return wide{hi: v} }

func normalised(hi, lo float64) wide {
	hi, lo = elementary.TwoSum(hi, lo)
	return wide{hi, lo}
}

func (a wide) plus(b wide) wide {
	sum, lost := elementary.TwoSum(a.hi, b.hi)
	return normalised(sum, lost+(a.lo+b.lo))
}

func (a wide) minus(b wide) wide { return a.plus(wide{-b.hi, -b.lo}) }

func (a wide) times(b wide) wide {
	product, lost := elementary.TwoProduct(a.hi, b.hi)
	return normalised(product, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, lost)))
}

// over returns a/b, rounded to float64.
func (a wide) over(b wide) float64 {
	q := a.hi / b.hi
	return q + a.minus(b.times(widen(q))).hi/b.hi
}

func (a wide) compare(b wide) int { return cmp.Or(cmp.Compare(a.hi, b.hi), cmp.Compare(a.lo, b.lo)) }

// ceiling returns the first float64 that is not below a.
func (a wide) ceiling() float64 {
	if a.lo > 0 {
		return math.Nextafter(a.hi, math.Inf(1))
	}
	return a.hi
}
