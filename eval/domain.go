package eval

import (
	"math"

	"approx/eval/interval"
)

// Domain is where a function is defined.
type Domain struct {
	interval.Interval
	OpenBelow bool                         // the lower end is a pole
	hasPole   func(interval.Interval) bool // at points that are no floats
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
	case x.Hi < d.Lo || x.Lo > d.Hi || (d.OpenBelow && x.Hi == d.Lo):
		return Undefined
	case x.Lo < d.Lo || x.Hi > d.Hi || (d.OpenBelow && x.Lo == d.Lo) || (d.hasPole != nil && d.hasPole(x)):
		return Doubtful
	}
	return Defined
}

// onEdge returns the fact of arg, moved onto d's edge if it passes that edge by no more than
// the rounding of its own sum.
func (g *Graph) onEdge(arg Ref, facts []Fact, d *Domain) Fact {
	x := facts[arg]
	excess := max(d.Lo-x.Lo, x.Hi-d.Hi)
	if d.OpenBelow || !(excess > 0) {
		return x
	}
	size := Truth(d.Lo != 0)
	if n := &g.Nodes[arg]; n.Form == FormAffine {
		size = math.Abs(n.Bias.Hi)
		for k, term := range g.ArgsOf(n) {
			size += float64(math.Abs(g.Weight(n, k).Hi) * facts[term].Mig())
		}
	}
	if excess > math.FMA(0x1p-51, size, 0x1p-1070) { // a few terms may each have underflowed
		return x
	}
	return Fact{Interval: d.Clamp(x.Interval), Definedness: x.Definedness}
}

func (d *Domain) Clamp(x interval.Interval) interval.Interval {
	return x.Max(interval.Point(max(d.Lo, -math.MaxFloat64))).Min(interval.Interval{Lo: min(d.Hi, math.MaxFloat64), Hi: d.Hi})
}
