package eval

import (
	"math"
	"slices"

	"approx/eval/interval"
)

// Domain is where a function is defined.
type Domain struct {
	interval.Interval
	OpenBelow bool // the lower end is a pole
	hasPole   func(interval.Interval) bool
	// polesAreFloats says that hasPole is exact at a point. Otherwise its poles are no floats.
	polesAreFloats bool
}

var (
	everywhere  = Domain{Interval: interval.Entire}
	NonNegative = Domain{Interval: interval.Interval{Hi: math.Inf(1)}}
	positive    = Domain{Interval: NonNegative.Interval, OpenBelow: true}
	aboveMinus1 = Domain{Interval: interval.Interval{Lo: -1, Hi: math.Inf(1)}, OpenBelow: true}
	withinOne   = Domain{Interval: interval.Interval{Lo: -1, Hi: 1}}
	offPoles    = Domain{Interval: interval.Entire, hasPole: interval.HasTanPole}
)

// Covers says whether the function is defined on x.
func (d *Domain) Covers(x interval.Interval) Definedness {
	switch {
	case x.Hi < d.Lo || x.Lo > d.Hi || (d.OpenBelow && x.Hi == d.Lo) || (d.polesAreFloats && x.IsPoint() && d.hasPole(x)):
		return Undefined
	case x.Lo < d.Lo || x.Hi > d.Hi || (d.OpenBelow && x.Lo == d.Lo) || (d.hasPole != nil && d.hasPole(x)):
		return Doubtful
	}
	return Defined
}

// hasPolesAtOpenEndsOnly reports whether x has no poles but ends that it never equals.
func (d *Domain) hasPolesAtOpenEndsOnly(x Fact) bool {
	if x.AboveLo {
		x.Lo = interval.Up(x.Lo)
	}
	if x.BelowHi {
		x.Hi = interval.Down(x.Hi)
	}
	return d.polesAreFloats && x.IsFinite() && (x.Lo > x.Hi || !d.hasPole(x.Interval))
}

// hasPoleAt reports whether the function is infinite at x itself, and not by overflow.
func (d *Domain) hasPoleAt(x float64) bool {
	if d.polesAreFloats {
		return d.hasPole(interval.Interval{Lo: x, Hi: x})
	}
	return d.OpenBelow && x == d.Lo
}

// HasPoleAt reports whether args are a pole of op. Its infinity, unlike an overflow, is no value at all.
// A function that is made of others has its poles from them.
func (op Op) HasPoleAt(args ...float64) bool {
	record := op.record()
	switch {
	case record.function != nil:
		return record.function.Domain.hasPoleAt(args[0])
	case op == Div:
		return args[1] == 0
	case op == Pow:
		return args[0] == 0 && args[1] < 0
	case record.recipe == nil || !math.IsInf(op.Value(args...), 0) || slices.ContainsFunc(args, func(x float64) bool { return math.IsInf(x, 0) }):
		return false
	}
	_, definedness := op.Enclose(PointBox(args)...)
	return definedness == Undefined
}

// The one leniency about domains: an argument that leaves a closed domain by rounding alone stays on its
// edge, as 0.01 − x² does under a square root at 0.1. The function is then taken to be constant past the edge,
// so moving the argument there changes no value. It only decides that the value exists.

// clampedIfRounding returns the fact of arg, moved onto d's edge if it passes that edge by no more than two ulp
// of the terms of its own sum. On a region the terms count at their smallest, so this holds at each point of it.
func (g *Graph) clampedIfRounding(arg Ref, facts []Fact, d *Domain) Fact {
	x := facts[arg]
	excess := d.Excess(x.Interval)
	if d.OpenBelow || !(excess > 0) {
		return x
	}
	size := Truth(d.Lo != 0)
	n := &g.Nodes[arg]
	if n.Form == FormAffine {
		size = math.Abs(n.Bias.Hi)
		for k, term := range g.ArgsOf(n) {
			size += float64(math.Abs(g.Weight(n, k).Hi) * facts[term].Mig())
		}
	}
	if excess > math.FMA(0x1p-51, min(size, math.MaxFloat64), 0x1p-1070) { // a few terms may each have underflowed
		return x
	}
	return Fact{Interval: d.Clamp(x.Interval), Definedness: x.Definedness}
}

// Excess returns how far x goes past an end of d. It is not positive, or is NaN, if x stays within.
func (d *Domain) Excess(x interval.Interval) float64 {
	if math.IsInf(d.Hi, 1) {
		return d.Lo - x.Lo
	}
	return max(d.Lo-x.Lo, x.Hi-d.Hi)
}

// Clamp moves the ends of x into d.
func (d *Domain) Clamp(x interval.Interval) interval.Interval {
	return x.Max(interval.Point(max(d.Lo, -math.MaxFloat64))).Min(interval.Interval{Lo: min(d.Hi, math.MaxFloat64), Hi: d.Hi})
}
