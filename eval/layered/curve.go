package layered

import (
	"math"

	"approx/eval"
)

// parabola says that a function of middle + t is within rest of value + slope·t + bend·t², for |t| up to some radius.
// rest is not finite if the function may be undefined there.
type parabola struct{ value, slope, bend, rest float64 }

// stretch names a function and a range of its argument. Ranges are rounded outwards to few digits, so that many
// units and boxes share the parabola of one.
type stretch struct {
	middle float64
	radius float32
	curve  int32
}

// fitter finds parabolas by Taylor models, and remembers them. What it returns does not depend on what it remembers.
type fitter struct {
	curves     []*eval.Program
	remembered memo
	modeller   eval.Modeller
	pieces     []piece
}

const (
	// A radius keeps this many bits after its first, and middles lie this many bits closer together than that.
	radiusBits, middleBits = 2, 2
)

// around returns a stretch that holds c ± reach. It reports false if those are out of the range that it can name.
func around(curve int32, c, reach float64) (stretch, bool) {
	const dropped = 52 - radiusBits
	// Below this floor the allowance for rounding outweighs the parabola's rest.
	reach = max(reach, 0x1p-16*math.Abs(c), 0x1p-100)
	step := math.Float64frombits(math.Float64bits(reach)&(0x7ff<<52)) / (1 << middleBits)
	middle := math.RoundToEven(c/step) * step
	// The two roundings of this sum are far below the one unit by which the last line raises it.
	needed := (reach + math.Abs(c-middle)) * grow
	radius := math.Float64frombits((math.Float64bits(needed)>>dropped + 1) << dropped)
	return stretch{middle, float32(radius), curve}, radius < 0x1p100
}

// near describes a curve on c ± reach.
func (f *fitter) near(curve int32, c, reach float64) local {
	s, ok := around(curve, c, reach)
	if !ok {
		return local{size: math.Inf(1)}
	}
	known, ok := f.remembered.find(s)
	if !ok {
		*known = f.fit(s)
	}
	offset, radius := c-s.middle, float64(s.radius)
	half := float64(known.bend*reach*reach) / 2
	return local{
		centre: known.value + float64(offset*(known.slope+float64(known.bend*offset))) + half,
		slope:  known.slope + float64(2*known.bend*offset),
		defect: math.Abs(half) + known.rest,
		shift:  -half,
		bend:   known.bend,
		rest:   known.rest,
		size:   math.Abs(known.value) + float64(radius*(math.Abs(known.slope)+float64(4*radius*math.Abs(known.bend)))) + known.rest,
	}
}

// constantOn describes a curve by its range. That serves at the edge of its domain, as for sqrt(x) at 0, which every stretch oversteps.
func constantOn(whole *eval.Program, box eval.Box) local {
	span, defined := whole.Range(box)
	if defined != eval.Defined || !span.IsFinite() {
		return local{size: math.Inf(1)}
	}
	return local{centre: span.Mid(), defect: span.Rad(), rest: span.Rad(), size: span.Mag()}
}
