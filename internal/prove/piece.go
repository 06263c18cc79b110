package prove

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/interval"
)

// piece is a cell, with what its last enclosure showed.
type piece struct {
	bound.Cell
	priority float64 // the upper bound of a sup, or the gap of an integral
	serial   int64   // breaks ties

	// A sup's witness. It is likely to reach likely.
	likely     float64
	at, inside []float64
	// Its share of an integral.
	integral interval.Interval

	scale     float64
	tail      float64 // of its model, if that chose its axis
	order     int8    // of its children's models
	axis      int8    // along which to split it, or −1
	followCut bool    // its kinks matter more than its curves
	unbounded bool    // its enclosure is infinite, or it may hold an undefined point
	stuck     bool    // only noise is left, which splitting does not reduce
	noisy     bool    // that noise is more than rounding
	consulted bool    // it was made from the original program, or the original has been asked about it
}

// Up to this many kinks are cut first, whatever the model blames.
const fewKinks = 16

func firstOrder(dim int) int8 {
	if dim <= 3 {
		return [...]int8{1, 7, 4, 3}[dim]
	}
	return 2
}

// orderFor lowers the order where kinks will set the error anyway.
func (p *piece) orderFor() int {
	if p.Kinks() > 0 && p.followCut {
		return min(int(p.order), 2)
	}
	return int(p.order)
}

// plan decides how to split p, given its enclosure and the gap between its bounds on the error.
func (p *piece) plan(e bound.Enclosure, gap float64) {
	p.unbounded = e.Defined != eval.Defined || !e.Range.IsFinite()
	p.scale, p.noisy = e.Scale, e.Noise > 0x1p-46*e.Scale
	p.followCut = p.Kinks() > 0 && (e.Kinked || p.Kinks() <= fewKinks || p.unbounded)
	tailMatters := !(e.Tail < gap/8)
	if p.axis, p.tail = int8(e.CurveAxis), 0; (tailMatters || p.unbounded) && e.TailAxis >= 0 {
		p.axis, p.tail = int8(e.TailAxis), e.Tail
	}
	switch {
	case p.followCut || e.Kinked || p.unbounded:
	case e.Tail < 0x1p-22*gap || e.Tail < e.Noise/16:
		p.order = max(p.order-1, min(firstOrder(len(p.Box)), 3))
	case tailMatters && e.Tail > 0x1p-48*e.Scale && e.Tail < e.Range.Rad():
		p.order = min(p.order+1, int8(bound.MaxOrder(len(p.Box))))
	}
}

// sliver is how much narrower than its widest side a piece may get by splits that gain nothing.
const sliver = 0x1p-7

// review turns p's children to their widest axis if they are slivers and both as loose as p. A model
// that is only a range can blame the wrong axis for ever.
func (p *piece) review(children [2]*piece, domain eval.Box) {
	for _, child := range children {
		if child == nil || child.unbounded || child.axis != p.axis || p.axis < 0 || p.tail == 0 || child.tail < 0.9*p.tail {
			return
		}
	}
	for _, child := range children {
		share := func(axis int) float64 { return child.Box[axis].Width() / domain[axis].Width() }
		if widest := widestAxis(child.Box, domain, hasWidth); widest >= 0 && share(int(child.axis)) < sliver*share(widest) {
			child.axis = int8(widest)
		}
	}
}

// divisible says whether a side can be split.
type divisible func(side interval.Interval) bool

func hasWidth(side interval.Interval) bool       { return !side.IsPoint() }
func hasFloatInside(side interval.Interval) bool { return interval.Up(side.Lo) < side.Hi }

// split returns p's two halves, not yet entered. It reports false if there is no cut and no side to split.
func (p *piece) split(domain eval.Box, maySplit divisible) (halves [2]piece, ok bool) {
	below, above, ok := bound.Cell{}, bound.Cell{}, false
	if p.followCut {
		below, above, ok = p.Cut()
	}
	if !ok {
		axis := int(p.axis)
		if axis < 0 || !maySplit(p.Box[axis]) {
			axis = widestAxis(p.Box, domain, maySplit)
		}
		if axis < 0 {
			return halves, false
		}
		below, above = p.Split(axis, splitPoint(p.Box[axis], domain[axis], p.unbounded))
	}
	child := piece{order: p.order, followCut: p.followCut}
	halves = [2]piece{child, child}
	halves[0].Cell, halves[1].Cell = below, above
	return halves, true
}

func widestAxis(box, domain eval.Box, maySplit divisible) int {
	widest, most := -1, -1.0
	for axis, side := range box {
		if share := side.Width() / domain[axis].Width(); maySplit(side) && share > most {
			widest, most = axis, share
		}
	}
	return widest
}

// splitPoint is the middle, except in the hunt for a singular point at 0, where halving would take a thousand steps.
func splitPoint(side, whole interval.Interval, hunting bool) float64 {
	switch {
	case !hunting || !side.Contains(0):
		return side.Mid()
	case side.Lo < 0 && side.Hi > 0:
		return 0
	case side.Width() < 0x1p-10*whole.Width():
		return (side.Lo + side.Hi) * 0x1p-24
	}
	return side.Mid()
}

// probe looks for a pole in an unbounded piece. It returns the corner or the centre at which the
// program is largest, and its magnitude there, which is +Inf if that is not a number.
func (p *piece) probe() (at []float64, size float64) {
	lo, hi := make([]float64, len(p.Box)), make([]float64, len(p.Box))
	for axis, side := range p.Box {
		lo[axis], hi[axis] = side.Lo, side.Hi
	}
	size = -1
	for _, x := range [][]float64{lo, hi, p.Box.Centre()} {
		v := math.Abs(fast.From(p.Program).At(x...))
		if !(v <= math.MaxFloat64) {
			return x, math.Inf(1)
		}
		if v > size {
			at, size = x, v
		}
	}
	return at, size
}

// witnesses yields the witness, then points further inside, then round points near them, since
// those are the floats that a cell as thin as a line may hold.
func (p *piece) witnesses(yield func([]float64) bool) {
	for _, try := range []struct{ inward, grain float64 }{{0, 0}, {0x1p-44, 0}, {0x1p-26, 0}, {0.5, 0}, {0, 0x1p-20}, {1, 0x1p-20}, {1, 0x1p-4}} {
		x := make([]float64, len(p.at))
		for axis, side := range p.Box {
			v := math.FMA(try.inward, p.inside[axis]-p.at[axis], p.at[axis])
			if _, exponent := math.Frexp(side.Width()); math.Ldexp(try.grain, exponent) > 0 {
				v -= math.Remainder(v, math.Ldexp(try.grain, exponent))
			}
			x[axis] = min(max(v, side.Lo), side.Hi)
		}
		if !yield(x) {
			return
		}
	}
}

// pointValue is what the original program says of one point.
type pointValue struct {
	interval.Interval
	counts bool // rounding leaves no jump open
	sure   bool // it is defined for certain
}

// consult evaluates p at x, and fails if it is undefined or infinite at a point that counts.
func consult(p *eval.Program, x []float64) (pointValue, error) {
	if bound.Of(p).Open(x...) {
		return pointValue{}, nil
	}
	span, defined := bound.Of(p).Enclose(x...)
	if defined == eval.Undefined || (defined == eval.Defined && span.Mig() >= math.MaxFloat64) {
		return pointValue{}, &eval.UndefinedError{At: slices.Clone(x)}
	}
	return pointValue{span, true, defined == eval.Defined}, nil
}

// consultCost is the work of one consult.
func consultCost(p *eval.Program) int64 {
	if p.MayJump() {
		return int64(500 + 45*p.Cost() + 40*p.Len())
	}
	return int64(500 + 45*p.Cost() + 20*p.Len())
}
