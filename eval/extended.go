package eval

import (
	"approx/eval/internal/extended"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// ExtendedPass evaluates a graph at a point with more digits, and a wider exponent, than a float64 has.
type ExtendedPass struct {
	Graph     *Graph
	Precision extended.Precision
	// Values and Facts are those of the nodes so far.
	Values []extended.Interval
	Facts  []Fact
	// Slack, if not nil, says by how much a weight or constant may differ from the one that is stored.
	Slack func(x float64) float64
}

// Value encloses n, whose fact is f. It is unknown where f is all that can be said.
func (e *ExtendedPass) Value(n *Node, f Fact) extended.Interval {
	p, g := e.Precision, e.Graph
	arg := func(k int) extended.Interval { return e.Values[g.Arg(n, k)] }
	switch n.Form {
	case FormAffine:
		sum := e.number(n.Bias)
		for k := range int(n.Count) {
			sum = p.Add(sum, p.Mul(e.number(g.Weight(n, k)), arg(k)))
		}
		return sum
	case FormMul:
		return p.Mul(arg(0), arg(1))
	case FormDiv:
		return p.Div(arg(0), arg(1))
	case FormPow:
		return p.Pow(arg(0), arg(1))
	case FormLogSumExp:
		sum := extended.Point(0)
		for k := range int(n.Count) {
			sum = p.Add(sum, p.Exp(arg(k)))
		}
		return p.Log(sum)
	case FormFunction:
		// At the quick precision, float64 does as well wherever it neither overflows nor underflows.
		inRange := f.IsFinite() && f.Width() <= 0x1p-46*f.Mig()
		rule := n.Smooth().extended
		if rule != nil && n.Index == 0 && (p != extended.Quick || !inRange) {
			return rule(p, arg(0))
		}
	}
	if passed, sign, ok := g.PassesThrough(n, e.Facts); ok {
		return p.Mul(extended.Point(sign), e.Values[passed])
	}
	return extended.Interval{}
}

func (e *ExtendedPass) number(x wide.Number) extended.Interval {
	radius := x.Err
	if e.Slack != nil {
		radius = interval.AddUp(radius, e.Slack(x.Hi))
	}
	if x.Lo == 0 && radius == 0 {
		return extended.Point(x.Hi)
	}
	x.Err = radius
	return e.Precision.OfWide(x)
}

// ValueWide returns the smooth function op of x, to about 32 digits if it has an extended version. A value
// such as sin(0) comes out exactly.
func (op Op) ValueWide(x wide.Number) wide.Number {
	const precision extended.Precision = 160
	f := op.record().function
	if f.Domain.Covers(x.Interval()) != Defined {
		return wide.Unknown
	}
	span := f.enclose(x.Interval())
	if span.IsPoint() || f.extended == nil {
		return wide.Enclosing(span)
	}
	return precision.Wide(f.extended(precision, precision.OfWide(x)).Within(span))
}
