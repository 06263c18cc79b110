package onnx

import (
	"slices"

	"approx/eval"
)

// matcher compares a part of a graph with a spelling, and finds what its variables stand for.
type matcher struct {
	*reader
	spelling
	bound [2]*value
	rank  int // the most axes that a constant in it has
}

func (m *matcher) node(at eval.Ref, c *call) bool {
	s := m.steps[at]
	if c == nil || c.operator != s.operator || len(c.args) != len(s.args) || c.has("axis") {
		return false
	}
	if c.operator == "Cast" && !dataType(c.integer("to", 0)).isFloat() {
		return false
	}
	before := *m
	if m.arguments(s.args, c.args...) {
		return true
	}
	*m = before
	return (c.operator == "Add" || c.operator == "Mul") && m.arguments(s.args, c.args[1], c.args[0])
}

// arguments starts with the last, which in a long sum is the shallow one. A wrong order then fails at once.
func (m *matcher) arguments(steps []eval.Ref, args ...*value) bool {
	for k := len(args) - 1; k >= 0; k-- {
		if args[k] == nil || args[k].err != nil || !m.value(steps[k], args[k]) {
			return false
		}
	}
	return true
}

func (m *matcher) value(at eval.Ref, v *value) bool {
	s := m.steps[at]
	if s.operator != "" {
		return m.node(at, v.maker)
	}
	x, isScalar := m.nearestScalar(v)
	if isScalar {
		m.rank = max(m.rank, len(v.shape))
	}
	_, isExact := m.scalar(v)
	switch {
	case s.variable:
	case m.means.Name == eval.Gelu.Name() || m.means.Name == tanhGelu:
		// Exporters round their irrational constants to float32, even in a model of float64.
		return isScalar && float32(x) == float32(s.value) && (x == 0) == (s.value == 0)
	default:
		return isExact && x == s.value
	}
	if m.bound[s.axis] == nil {
		m.bound[s.axis] = v
	}
	bound := m.bound[s.axis]
	y, wasScalar := m.scalar(bound)
	return bound.array == v.array && slices.Equal(bound.shape, v.shape) || isExact && wasScalar && x == y
}

// nearestScalar returns a constant of one element, which may be rounded, as √2 is.
func (m *matcher) nearestScalar(v *value) (float64, bool) {
	if v.varies || v.size != 1 {
		return 0, false
	}
	return m.numbersOf(v.array).at(0), true
}

// isActivation reports whether the argument varies, and the constants leave its shape as it is.
func (m *matcher) isActivation() bool {
	z := m.bound[0]
	return z.varies && z.elements.isFloat() && m.rank <= len(z.shape)
}
