package singular

import (
	"math"

	"approx/eval"
	"approx/eval/internal/expansion"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// expander expands the nodes of a function on one side of a point, or at the point itself.
type expander struct {
	*Function
	*expansion.Side
	point *point

	nodes []expansion.Expansion
	facts []eval.Fact
	wides []wide.Number // the facts again, for the forms that are tighter that way
}

// nodeWork is the work of a node, apart from the arithmetic of its expansion.
const nodeWork = 600

// expand returns the expansions up to root, where the variable is p + slope·t. The slope may be 0.
func (f *Function) expand(root eval.Ref, p *point, slope float64, side *expansion.Side) *expander {
	count := root + 1
	e := &expander{
		Function: f, Side: side, point: p,
		nodes: make([]expansion.Expansion, count), facts: make([]eval.Fact, count), wides: make([]wide.Number, count),
	}
	variable := expansion.Constant(p.position())
	if slope != 0 {
		variable = expansion.Line(p.position(), slope)
	}
	for r := range count {
		e.facts[r] = eval.Fact{Interval: interval.Entire, Definedness: eval.Doubtful}
		if !f.needed[r] {
			continue
		}
		side.Work += nodeWork
		ratio, level, ok := f.lineOf(r, f.variable)
		n := &f.graph.Nodes[r]
		switch {
		case ok:
			e.record(r, e.line(ratio, variable, level))
		case n.Form != eval.FormVar:
			e.record(r, e.node(n))
		case f.known != nil:
			e.record(r, expansion.Constant(expansion.Varying(f.known[r].Interval)))
		}
	}
	f.Work += side.Work
	return e
}

func (e *expander) record(r eval.Ref, x expansion.Expansion) {
	if e.point.isEnclosed() {
		ratio, level, ok := e.lineOf(r, e.point.node)
		if ok && level.IsExact() {
			x = x.WithLimit(ratio.Mul(e.point.level).Add(level))
		}
	}
	e.nodes[r] = x
	if x.Known() {
		b := e.Side.Range(x)
		e.facts[r] = eval.Fact{Interval: b.Interval, AboveLo: b.AboveLo, BelowHi: b.BelowHi}
	}
}

// lineOf reports whether r is z, or is a sum that folding has written out in the terms of the sum z.
// Then r = ratio·z + level.
func (f *Function) lineOf(r, z eval.Ref) (ratio, level expansion.Number, ok bool) {
	n := &f.graph.Nodes[r]
	if r != z && (n.Form != eval.FormAffine || n.Count < 2) {
		return ratio, level, false
	}
	factor, offset, ok := f.graph.Relate(r, z)
	return expansion.Float(factor), constant(offset), ok
}

// constant returns a weight or a bias. Its error may stand for a term that was dropped, and so may vary.
func constant(w wide.Number) expansion.Number {
	if !w.IsFinite() {
		return expansion.Varying(interval.Entire)
	}
	nominal := expansion.Float(w.Hi).Add(expansion.Float(w.Lo))
	return nominal.Add(expansion.Varying(interval.Interval{Lo: -w.Err, Hi: w.Err})).Rounded()
}

func (e *expander) line(ratio expansion.Number, x expansion.Expansion, level expansion.Number) expansion.Expansion {
	return e.Add(e.Scale(ratio, x), expansion.Constant(level))
}

// node is the form's own rule, or else its range.
func (e *expander) node(n *eval.Node) expansion.Expansion {
	arg, sign, passes := e.graph.PassesThrough(n, e.facts)
	if passes {
		return e.Scale(expansion.Float(sign), e.nodes[arg])
	}
	x := e.byRule(n)
	if x.Known() {
		return x
	}
	return e.byRange(n)
}

func (e *expander) byRule(n *eval.Node) expansion.Expansion {
	args := e.graph.ArgsOf(n)
	arg := func(k int) expansion.Expansion { return e.nodes[args[k]] }
	switch n.Form {
	case eval.FormAffine:
		return e.affine(n)
	case eval.FormMul:
		if args[0] == args[1] {
			return e.Square(arg(0))
		}
		return e.Mul(arg(0), arg(1))
	case eval.FormDiv:
		return e.Div(arg(0), arg(1))
	case eval.FormPow:
		return e.Pow(arg(0), arg(1))
	case eval.FormFunction:
		return e.function(n, arg(0))
	case eval.FormAbs:
		return e.Abs(arg(0))
	case eval.FormRelu:
		return e.Relu(arg(0))
	case eval.FormMax:
		return e.Add(e.Relu(arg(0)), arg(2))
	case eval.FormSelect:
		either := expansion.Varying(interval.Interval{Hi: 1})
		if arg(0).Known() {
			return e.Add(e.Scale(either, arg(1)), e.Scale(either, arg(2)))
		}
	case eval.FormTable:
		table := e.graph.Tables[n.Index]
		first, last := table.Pieces(&e.facts[args[0]])
		if first == last {
			return e.line(constant(table.Line(first).Slope), arg(0), constant(table.Line(first).Intercept))
		}
	}
	return expansion.Expansion{}
}

func (e *expander) affine(n *eval.Node) expansion.Expansion {
	if !n.Bias.IsFinite() {
		return expansion.Expansion{}
	}
	sum := expansion.Constant(constant(n.Bias))
	var bounded interval.Interval
	for k, arg := range e.graph.ArgsOf(n) {
		weight := e.graph.Weight(n, k)
		if e.needed[arg] {
			sum = e.Add(sum, e.Scale(constant(weight), e.nodes[arg]))
		} else {
			bounded = bounded.Add(weight.Interval().Mul(e.known[arg].Interval))
		}
	}
	return e.Add(sum, expansion.Constant(expansion.Varying(bounded)))
}

// function has a rule for each function that can be singular, or is exact somewhere that matters.
func (e *expander) function(n *eval.Node, x expansion.Expansion) expansion.Expansion {
	if n.Index > 0 {
		return e.derivative(n, x)
	}
	one := expansion.Float(1)
	switch n.Op {
	case eval.Sqrt:
		return e.Pow(x, expansion.Constant(expansion.Float(0.5)))
	case eval.Cbrt:
		return e.Cbrt(x)
	case eval.Log:
		return e.Log(x)
	case eval.Log1p:
		return e.Log(e.line(one, x, one))
	case eval.Log2:
		return e.logarithm(2, x)
	case eval.Log10:
		return e.logarithm(10, x)
	case eval.Exp:
		return e.Exp(x)
	case eval.Expm1:
		return e.line(one, e.Exp(x), one.Neg())
	case eval.Sin:
		return e.Sin(x)
	case eval.Cos:
		return e.Cos(x)
	case eval.Tan:
		return e.Tan(x)
	case eval.Asin:
		return e.Asin(x)
	case eval.Acos:
		return e.Acos(x)
	case eval.Gamma, eval.LogGamma:
		return e.gamma(n, x)
	}
	return e.Apply(coefficients(n), x)
}

// gamma takes out the nearest pole, at −m, by Γ(x) = Γ(x + m + 1)/(x·(x + 1)···(x + m)). It serves for log|Γ| too.
func (e *expander) gamma(n *eval.Node, x expansion.Expansion) expansion.Expansion {
	const furthest = 100
	one := expansion.Float(1)
	m := -math.Round(e.facts[e.graph.Arg(n, 0)].Mid())
	if !x.Known() || m < 0 || m > furthest {
		return e.Apply(coefficients(n), x)
	}
	product := x
	for j := 1.0; j <= m; j++ {
		product = e.Mul(product, e.line(one, x, expansion.Float(j)))
	}
	moved := e.Apply(coefficients(n), e.line(one, x, expansion.Float(m+1)))
	if n.Op == eval.Gamma {
		return e.Div(moved, product)
	}
	if e.Side.Range(product).Hi <= 0 {
		product = e.Scale(one.Neg(), product)
	}
	return e.Add(moved, e.Scale(one.Neg(), e.Log(product)))
}

// coefficients returns the Taylor coefficients of a function node.
func coefficients(n *eval.Node) expansion.Smooth {
	return func(dst jet.Series, x interval.Interval) {
		if n.Smooth().Domain.Covers(x) == eval.Defined {
			n.Coefficients(dst, x)
			return
		}
		for k := range dst {
			dst[k] = interval.Entire
		}
	}
}

func (e *expander) logarithm(base float64, x expansion.Expansion) expansion.Expansion {
	return e.Scale(expansion.Fixed(interval.Log(interval.Point(base)).Inv()), e.Log(x))
}

// derivative expands a derivative of a function. Those of roots and of the logarithm are powers.
func (e *expander) derivative(n *eval.Node, x expansion.Expansion) expansion.Expansion {
	one := expansion.Float(1)
	factor, power, order := one, expansion.Float(0.5), n.Index
	switch n.Op {
	case eval.Sqrt:
	case eval.Log:
		power, order = one.Neg(), order-1
	default:
		return e.Apply(coefficients(n), x)
	}
	if !e.facts[e.graph.Arg(n, 0)].Positive() {
		return expansion.Expansion{}
	}
	for range order {
		factor = factor.Mul(power)
		power = power.Sub(one)
	}
	return e.Scale(factor, e.Pow(x, expansion.Constant(power)))
}

// byRange is interval arithmetic, which serves for sin(1/x) and for any form without a rule here.
func (e *expander) byRange(n *eval.Node) expansion.Expansion {
	f := e.graph.Deduce(n, e.facts, nil)
	if f.Definedness != eval.Defined {
		return expansion.Expansion{}
	}
	if n.Form == eval.FormChebyshev {
		for _, arg := range e.graph.ArgsOf(n) {
			e.wides[arg] = wide.Enclosing(e.facts[arg].Interval)
		}
		sum, _ := e.graph.Exact(n, e.wides, e.facts)
		f.Narrow(sum.Interval())
		e.Side.Work += int64(100 * len(e.graph.Chebyshevs[n.Index]))
	}
	return expansion.Constant(expansion.Varying(f.Interval))
}
