package eval

import "approx/eval/internal/wide"

// maxDerivativeLen bounds the work of differentiating.
const maxDerivativeLen = 1 << 21

// Gradient returns the partial derivatives of a program made from a formula, one for each axis.
// They ignore jumps, and a point on a kink is open in them. It reports false if p is too long.
func (p *Program) Gradient() ([]*Program, bool) {
	if p.Len()*p.dim > maxDerivativeLen {
		return nil, false
	}
	b := NewBuilder(p.dim)
	d := differentiation{Builder: b, source: p, values: b.inline(p, b.Vars()), slopes: make([]Ref, len(p.nodes)), zero: b.Const(0)}
	partials := make([]*Program, p.dim)
	for d.axis = range p.dim {
		for r := range p.result() + 1 {
			var ok bool
			if d.slopes[r], ok = d.slopeOf(r); !ok {
				return nil, false
			}
		}
		partials[d.axis] = b.Program(d.slopes[p.result()])
	}
	return partials, true
}

// differentiation never goes through Apply, which would round products of constants.
type differentiation struct {
	*Builder
	source         *Program
	axis           int
	values, slopes []Ref
	zero           Ref
}

func (d *differentiation) times(x, y Ref) Ref {
	if x == d.zero || y == d.zero {
		return d.zero
	}
	return d.mul(x, y)
}

func (d *differentiation) slopeOf(r Ref) (Ref, bool) {
	n := &d.source.nodes[r]
	args := d.source.argsOf(n)
	value, slope := func(k int) Ref { return d.values[args[k]] }, func(k int) Ref { return d.slopes[args[k]] }
	varies := false
	for k := range args {
		varies = varies || slope(k) != d.zero
	}
	switch {
	case n.form == formVar:
		return d.Const(truth(int(n.index) == d.axis)), true
	case !varies, n.form == formStep, n.form == formSide, n.form == formFloor:
		return d.zero, true
	}
	switch n.form {
	case formAffine:
		for k := range args {
			if slope(k) != d.zero {
				d.push(slope(k), d.source.weight(n, k))
			}
		}
		return d.constant(wide.Number{}), true
	case formMul:
		return d.plus(d.times(slope(0), value(1)), d.times(value(0), slope(1))), true
	case formDiv:
		if slope(1) == d.zero {
			return d.div(slope(0), value(1)), true
		}
		return d.div(d.sub(d.times(slope(0), value(1)), d.times(value(0), slope(1))), d.mul(value(1), value(1))), true
	case formPow:
		lower := d.line(1, value(1), -1)
		if p, ok := d.finite(value(1)); ok && wide.Of(p).Sub(wide.Of(1)).IsFloat() {
			lower = d.Const(p - 1)
		}
		throughBase := d.times(d.mul(value(1), d.pow(value(0), lower)), slope(0))
		return d.plus(throughBase, d.times(d.mul(d.values[r], d.function(Log, value(0))), slope(1))), true
	case formFunction:
		return d.times(d.add(node{form: formFunction, op: n.op, index: n.index + 1}, value(0)), slope(0)), true
	case formSelect:
		return d.plain(formSelect, value(0), slope(1), slope(2)), true
	case formRelu:
		return d.plain(formSelect, d.plain(formSide, value(0)), slope(0), d.zero), true
	case formAbs:
		return d.plain(formSelect, d.plain(formSide, value(0)), slope(0), d.neg(slope(0))), true
	case formMax:
		return d.plain(formSelect, d.plain(formSide, value(0)), slope(1), slope(2)), true
	}
	return 0, false
}
