package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/polytope"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// linear is an affine function of the first few variables.
type linear struct {
	weights [polytope.MaxDim]wide.Number
	bias    wide.Number
}

// halfSpace is where a linear function is non-negative, or positive if strict. Its numbers are exact.
type halfSpace struct {
	linear
	strict bool
}

func (h *halfSpace) complement() *halfSpace {
	other := &halfSpace{strict: !h.strict}
	for axis, w := range h.weights {
		other.weights[axis] = w.Neg()
	}
	other.bias = h.bias.Neg()
	return other
}

// linearOf returns a linear node of a program with few variables.
func linearOf(g *eval.Graph, r eval.Ref) (l linear) {
	n := &g.Nodes[r]
	if n.Form == eval.FormVar {
		l.weights[n.Index] = wide.Of(1)
		return l
	}
	l.bias = n.Bias
	for k, arg := range g.ArgsOf(n) {
		axis := g.Nodes[arg].Index
		l.weights[axis] = l.weights[axis].Add(g.Weight(n, k))
	}
	return l
}

// nominal returns l without its errors, and how far from l that can be on box.
// Grow covers the sum over at most three axes.
func (l linear) nominal(box eval.Box) (linear, float64) {
	slack := l.bias.Err
	for axis, side := range box {
		slack += wide.Product(l.weights[axis].Err, side.Mag())
		l.weights[axis].Err = 0
	}
	l.bias.Err = 0
	return l, float64(slack * wide.Grow)
}

// ofModestSize returns an exact l times a power of two that keeps its weights far from underflow and overflow.
func (l linear) ofModestSize() linear {
	largest := 0.0
	for _, w := range l.weights {
		largest = max(largest, math.Abs(w.Hi))
	}
	_, exponent := math.Frexp(largest)
	if -500 < exponent && exponent < 500 {
		return l
	}
	scale := wide.Of(math.Ldexp(1, min(-exponent, 1000)))
	for axis, w := range l.weights {
		l.weights[axis] = w.Mul(scale).Nominal()
	}
	l.bias = l.bias.Mul(scale).Nominal()
	return l
}

// multipleOf returns the ratio of l's weights to other's, if they are exactly parallel.
// All the weights must be exact.
func (l *linear) multipleOf(other *linear) (wide.Number, bool) {
	lead := 0
	for axis, w := range other.weights {
		if math.Abs(w.Hi) > math.Abs(other.weights[lead].Hi) {
			lead = axis
		}
	}
	for axis, w := range l.weights {
		left, right := w.Hi*other.weights[lead].Hi, other.weights[axis].Hi*l.weights[lead].Hi
		if !(math.Abs(left-right) <= 0x1p-48*math.Abs(left)) {
			return wide.Number{}, false
		}
	}
	rounded := wide.Of(l.weights[lead].Hi / other.weights[lead].Hi)
	if l.isScaled(other, rounded) {
		return rounded, rounded.Hi != 0
	}
	for axis, w := range l.weights {
		if axis != lead && !w.Mul(other.weights[lead]).Sub(other.weights[axis].Mul(l.weights[lead])).Is(0) {
			return wide.Number{}, false
		}
	}
	ratio := l.weights[lead].Div(other.weights[lead])
	return ratio, ratio.IsFinite() && ratio.Hi != 0
}

func (l *linear) isScaled(other *linear, ratio wide.Number) bool {
	for axis, w := range l.weights {
		if !w.Equals(other.weights[axis].Mul(ratio)) {
			return false
		}
	}
	return true
}

// axisLine returns r as weight·x + bias, if it is that for one variable x.
func axisLine(g *eval.Graph, r eval.Ref) (axis int, l eval.Line, ok bool) {
	n := &g.Nodes[r]
	if n.Form == eval.FormVar {
		return int(n.Index), eval.Line{Slope: wide.Of(1)}, true
	}
	if n.Form != eval.FormAffine || n.Count != 1 || g.Nodes[g.Args[n.First]].Form != eval.FormVar {
		return 0, eval.Line{}, false
	}
	l = eval.Line{Slope: g.Weight(n, 0), Intercept: n.Bias}
	return int(g.Nodes[g.Args[n.First]].Index), l, l.Slope.Interval().Mig() > 0
}

// crossing returns the first float of side past which l is no longer certain to be on the side of
// level where it starts, and the first at which it is certain to be on the other. A value equal
// to level is above it.
func crossing(l *eval.Line, side interval.Interval, level float64) (doubt, across float64) {
	guess := (level - l.Intercept.Hi) / l.Slope.Hi
	if l.Slope.IsFloat() && l.Intercept.IsFloat() && l.At(guess).Is(level) { // the usual case: an exact kink
		if l.Slope.Hi < 0 {
			guess = interval.Up(guess)
		}
		guess = min(max(guess, side.Lo), interval.Up(side.Hi))
		return guess, guess
	}
	before := func(x float64) bool { return l.At(x).Below(level) }
	after := func(x float64) bool { return l.At(x).AtLeast(level) }
	if l.Slope.Hi < 0 {
		before, after = after, before
	}
	doubt = side.FirstFloat(guess, func(x float64) bool { return !before(x) })
	if doubt > side.Hi || after(doubt) {
		return doubt, doubt
	}
	return doubt, side.FirstFloat(doubt, after)
}
