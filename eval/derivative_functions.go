package eval

// closedSlope returns the derivative of the smooth function op at x, whose value is y, in terms of the usual
// functions. A constant that is no float, such as π, stays a node, so nothing is rounded.
// It reports false for a function whose derivative has no such form.
func (d *differentiation) closedSlope(op Op, x, y Ref) (Ref, bool) {
	square := func(r Ref) Ref { return d.mul(r, r) }
	inverse := func(r Ref) Ref { return d.div(d.Const(1), r) }
	root := func(r Ref) Ref { return d.function(Sqrt, r) }
	timesPi := func(k float64) Ref { return d.line(4*k, d.function(Atan, d.Const(1)), 0) }
	gaussian := func(rate float64) Ref { return d.function(Exp, d.line(-rate, square(x), 0)) }
	switch op {
	case Sqrt:
		// Where x is 0 there are only limits, as on a kink. If x is 0 all around, so is the root's slope.
		return d.plain(FormSelect, d.plain(FormSide, d.neg(d.switchArgument())), d.zero, d.div(d.Const(0.5), y)), true
	case Cbrt:
		return inverse(d.line(3, square(y), 0)), true
	case Exp, Expm1:
		return d.function(Exp, x), true
	case Log:
		return inverse(x), true
	case Log1p:
		return inverse(d.line(1, x, 1)), true
	case Log2:
		return inverse(d.mul(x, d.function(Log, d.Const(2)))), true
	case Log10:
		return inverse(d.mul(x, d.function(Log, d.Const(10)))), true
	case Sin:
		return d.function(Cos, x), true
	case Cos:
		return d.neg(d.function(Sin, x)), true
	case Tan:
		return d.line(1, square(y), 1), true
	case Asin:
		return inverse(root(d.line(-1, square(x), 1))), true
	case Acos:
		return d.neg(inverse(root(d.line(-1, square(x), 1)))), true
	case Atan:
		return inverse(d.line(1, square(x), 1)), true
	case Sinh:
		return d.function(Cosh, x), true
	case Cosh:
		return d.function(Sinh, x), true
	case Tanh:
		return square(d.function(Sech, x)), true
	case Sech:
		return d.neg(d.mul(y, d.function(Tanh, x))), true
	case LogCosh:
		return d.function(Tanh, x), true
	case Sigmoid:
		return d.mul(y, d.function(Sigmoid, d.neg(x))), true
	case Softplus:
		return d.function(Sigmoid, x), true
	case Erf:
		return d.div(gaussian(1), root(timesPi(0.25))), true
	case Erfc:
		return d.neg(d.div(gaussian(1), root(timesPi(0.25)))), true
	case Gelu:
		below := d.line(0.5, d.function(Erfc, d.neg(d.div(x, root(d.Const(2))))), 0)
		return d.plus(below, d.div(d.mul(x, gaussian(0.5)), root(timesPi(2)))), true
	}
	return 0, false
}

func functionSlope(d *differentiation) Ref {
	n := d.node
	if d.measured && n.Index == 0 {
		closed, ok := d.closedSlope(n.Op, d.value(0), d.own)
		if ok {
			return d.times(closed, d.slope(0))
		}
	}
	derivative := d.AddNode(Node{Form: FormFunction, Op: n.Op, Index: n.Index + 1}, d.value(0))
	return d.times(derivative, d.slope(0))
}
