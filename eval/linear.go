package eval

import (
	"math"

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
func (g *graph) linearOf(r Ref) (l linear) {
	n := &g.nodes[r]
	if n.form == formVar {
		l.weights[n.index] = wide.Of(1)
		return l
	}
	l.bias = n.bias
	for k, arg := range g.argsOf(n) {
		axis := g.nodes[arg].index
		l.weights[axis] = l.weights[axis].Add(g.weight(n, k))
	}
	return l
}

// nominal returns l without its errors, and how far from l that can be on box.
func (l linear) nominal(box Box) (linear, float64) {
	slack := l.bias.Err
	for axis, side := range box {
		slack += wide.Product(l.weights[axis].Err, side.Mag())
		l.weights[axis].Err = 0
	}
	l.bias.Err = 0
	return l, float64(slack * wide.Grow)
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
	if ratio := wide.Of(l.weights[lead].Hi / other.weights[lead].Hi); l.isScaled(other, ratio) {
		return ratio, ratio.Hi != 0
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
		if !sameExactly(w, other.weights[axis].Mul(ratio)) {
			return false
		}
	}
	return true
}

func sameExactly(a, b wide.Number) bool { return a == b && a.Err == 0 }

// axisLine returns r as weight·x + bias, if it is that for one variable x.
func (g *graph) axisLine(r Ref) (axis int, l line, ok bool) {
	n := &g.nodes[r]
	if n.form == formVar {
		return int(n.index), line{slope: wide.Of(1)}, true
	}
	if n.form != formAffine || n.count != 1 || g.nodes[g.args[n.first]].form != formVar {
		return 0, line{}, false
	}
	l = line{g.weight(n, 0), n.bias}
	return int(g.nodes[g.args[n.first]].index), l, l.slope.Interval().Mig() > 0
}

// crossing returns the first float of side past which l is no longer certain to be on the side of
// level where it starts, and the first at which it is certain to be on the other. A value equal
// to level is above it.
func (l *line) crossing(side interval.Interval, level float64) (doubt, across float64) {
	guess := (level - l.intercept.Hi) / l.slope.Hi
	if l.slope.IsFloat() && l.intercept.IsFloat() && l.at(guess).Is(level) { // the usual case: an exact kink
		if l.slope.Hi < 0 {
			guess = interval.Up(guess)
		}
		guess = min(max(guess, side.Lo), interval.Up(side.Hi))
		return guess, guess
	}
	before := func(x float64) bool { return l.at(x).Below(level) }
	after := func(x float64) bool { return l.at(x).AtLeast(level) }
	if l.slope.Hi < 0 {
		before, after = after, before
	}
	doubt = firstFloat(side, guess, func(x float64) bool { return !before(x) })
	if doubt > side.Hi || after(doubt) {
		return doubt, doubt
	}
	return doubt, firstFloat(side, doubt, after)
}
