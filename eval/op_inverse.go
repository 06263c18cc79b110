package eval

import "approx/eval/elementary"

// Inverse functions that are made of others, from which they have their poles, edges and jumps.
var (
	Acosh = derived("acosh", "the inverse hyperbolic cosine", elementary.Acosh, acosh)
	Atanh = derived("atanh", "the inverse hyperbolic tangent", elementary.Atanh, atanh)
	Atan2 = define(operation{
		name: "atan2", help: "the angle of the point (x, y), above −π and up to π; 0 at the origin",
		arity: 2, arguments: "y, x", value: strict(elementary.Atan2), recipe: atan2,
	})
)

// acosh follows from cosh(y) = 1 + 2·sinh²(y/2).
func acosh(g Algebra, x Ref) Ref {
	halfExcess := g.Apply(Mul, g.Const(0.5), g.Apply(Sub, x, g.Const(1)))
	return g.Apply(Mul, g.Const(2), g.Apply(Asinh, g.Apply(Sqrt, halfExcess)))
}

// atanh subtracts logarithms of opposite signs, so nothing cancels.
func atanh(g Algebra, x Ref) Ref {
	return g.Apply(Mul, g.Const(0.5), g.Apply(Sub, g.Apply(Log1p, x), g.Apply(Log1p, g.Apply(Neg, x))))
}

// atan2 divides the smaller coordinate by the larger. Each quotient also stands behind a test of its own
// divisor's sign, by which a proof knows that it is defined beside the origin.
func atan2(g Algebra, args []Ref) Ref {
	y, x := args[0], args[1]
	zero := g.Const(0)
	bySign := func(of, positive, negative Ref) Ref {
		otherwise := g.Apply(Select, g.Apply(Less, of, zero), negative, zero)
		return g.Apply(Select, g.Apply(Greater, of, zero), positive, otherwise)
	}
	// A constant would be rounded to a float64. This depends on x and y, and so is exactly π/4.
	eighth := g.Apply(Atan, g.Apply(Add, g.Const(1), g.Apply(Add, g.Apply(Mul, zero, x), g.Apply(Mul, zero, y))))
	turned := func(eighths float64, angle Ref) Ref {
		return g.Apply(Add, g.Apply(Mul, g.Const(eighths), eighth), angle)
	}
	fromXAxis := g.Apply(Atan, g.Apply(Div, y, x))
	fromYAxis := g.Apply(Neg, g.Apply(Atan, g.Apply(Div, x, y)))
	left := g.Apply(Select, g.Apply(Less, y, zero), turned(-4, fromXAxis), turned(4, fromXAxis))
	return g.Apply(Select, isShallow(g, y, x), bySign(x, fromXAxis, left), bySign(y, turned(2, fromYAxis), turned(-2, fromYAxis)))
}

// isShallow is |x| > |y|. Around a diagonal both of atan2's formulas hold, so this test makes no jump. That is
// not so at the origin, but there the tests of sign are on their thresholds too, and show it.
func isShallow(g Algebra, y, x Ref) Ref {
	across := g.Apply(Abs, x)
	up := g.Apply(Abs, y)
	b, isBuilder := g.(*Builder)
	if !isBuilder {
		return g.Apply(Greater, across, up)
	}
	return b.not(b.AddNode(Node{Form: FormStep, Index: seamlessIndex}, b.sub(up, across)))
}

// seamlessIndex is a bit of a step's Index, beside kinkIndex.
const seamlessIndex = 2

// IsSeamless reports whether n is a step that makes no jump, in the function or in any derivative.
func (n *Node) IsSeamless() bool { return n.Form == FormStep && n.Index&seamlessIndex != 0 }
