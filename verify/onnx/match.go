package onnx

import "approx/eval"

// matcher compares a part of a graph with a spelling, and finds what its variables stand for.
type matcher struct {
	values map[string]*value
	steps  []step
	bound  [2]*value
	rank   int // the most axes that a constant in it has
}

func (m *matcher) node(at eval.Ref, n *node) bool {
	s := m.steps[at]
	if n == nil || n.operator != s.operator || len(n.inputs) != len(s.args) {
		return false
	} else if n.operator == "Cast" && !dataType(n.integer("to", 0)).isFloat() {
		return false
	}
	before := *m
	if m.arguments(s.args, n.inputs...) {
		return true
	}
	*m = before
	return (n.operator == "Add" || n.operator == "Mul") && m.arguments(s.args, n.inputs[1], n.inputs[0])
}

// arguments starts with the last, which in a long sum is the shallow one. A wrong order then fails at once.
func (m *matcher) arguments(steps []eval.Ref, names ...string) bool {
	for k := len(names) - 1; k >= 0; k-- {
		if v := m.values[names[k]]; v == nil || !m.value(steps[k], v) {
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
	x, isScalar := v.scalar()
	if isScalar {
		m.rank = max(m.rank, len(v.shape))
	}
	if !s.variable {
		// Exporters round constants to float32, even in a model of float64.
		return isScalar && float32(x) == float32(s.value) && (x == 0) == (s.value == 0)
	}
	if m.bound[s.axis] == nil {
		m.bound[s.axis] = v
	}
	y, wasScalar := m.bound[s.axis].scalar()
	return m.bound[s.axis] == v || isScalar && wasScalar && x == y
}

// keepsShape reports whether the constants leave the shape of the activation's argument as it is.
func (m *matcher) keepsShape() bool { return m.bound[0].err != nil || m.rank <= len(m.bound[0].shape) }

func (v *value) scalar() (float64, bool) {
	if v.err != nil || !v.isConstant() || v.size != 1 {
		return 0, false
	}
	return v.at(0), true
}
