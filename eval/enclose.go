package eval

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Enclose returns a tight interval that holds the exact value of p at x.
func (p *Program) Enclose(x ...float64) (interval.Interval, Definedness) {
	e := pointPass{Program: p, box: PointBox(x), facts: make([]fact, len(p.nodes)), values: make([]wide.Number, len(p.nodes))}
	for i := range p.nodes {
		e.visit(Ref(i))
	}
	result := e.facts[p.result()]
	if e.blurred && result.defined != Undefined {
		a := Analyser{program: p}
		a.region.enter(e.box, nil)
		modelled := a.Enclose(MaxOrder(p.dim))
		return result.Intersect(modelled.Range), min(result.defined, modelled.Defined)
	}
	return result.Interval, result.defined
}

// pointPass evaluates in double-double where it can, and in intervals elsewhere.
type pointPass struct {
	*Program
	box    Box
	facts  []fact
	values []wide.Number
	loose  []fact // see forgive
	// A quotient has lost its digits, which cancelling a common zero may restore.
	blurred bool
}

func (e *pointPass) visit(r Ref) {
	n := &e.nodes[r]
	f := e.deduce(n, e.facts, e.box)
	if f.defined != Defined && (n.form == formFunction || n.form == formPow) {
		f = e.forgive(n, f)
	}
	value := wide.Enclosing(f.Interval)
	if !f.IsPoint() {
		if exact, ok := e.exactly(n); ok && exact.IsFinite() {
			value = exact
			f.Interval = f.Intersect(exact.Interval())
			f.belowHi = exact.Below(f.Hi)
		}
	}
	e.facts[r], e.values[r] = f, value
	e.blurred = e.blurred || (n.form == formDiv && f.defined != Undefined && !(f.Width() <= 0x1p-44*f.Mig()))
}

func (e *pointPass) exactly(n *node) (wide.Number, bool) {
	args := e.argsOf(n)
	value := func(k int) wide.Number { return e.values[args[k]] }
	switch n.form {
	case formAffine:
		sum := n.bias
		for k := range args {
			sum = sum.Add(e.weight(n, k).Mul(value(k)))
		}
		return sum, true
	case formMul:
		return value(0).Mul(value(1)), true
	case formDiv:
		return value(0).Div(value(1)), true
	case formChebyshev:
		return e.chebyshevAt(n, func(r Ref) wide.Number { return e.values[r] }), true
	case formTable:
		t := e.tables[n.index]
		first, last := t.pieces(&e.facts[args[0]])
		return t.lines[first].slope.Mul(value(0)).Add(t.lines[first].intercept), first == last
	}
	if arg, sign, ok := e.passesThrough(n, e.facts); ok {
		return e.values[arg].Mul(wide.Of(sign)), true
	}
	return wide.Number{}, false
}

// passesThrough reports whether the facts make n equal to sign·arg.
func (g *graph) passesThrough(n *node, facts []fact) (arg Ref, sign float64, ok bool) {
	args := g.argsOf(n)
	if len(args) == 0 {
		return 0, 0, false
	}
	x := &facts[args[0]]
	switch {
	case x.defined != Defined:
	case (n.form == formRelu || n.form == formAbs) && x.Lo >= 0:
		return args[0], 1, true
	case n.form == formAbs && x.Hi <= 0:
		return args[0], -1, true
	case (n.form == formMax && x.Lo >= 0) || (n.form == formSelect && x.Lo > 0):
		return args[1], 1, true
	case (n.form == formMax && x.Hi <= 0) || (n.form == formSelect && x.Hi < 1):
		return args[2], 1, true
	}
	return 0, 0, false
}

// forgive moves an argument onto its function's edge, if moving each number in the formula by an
// ulp could put it there.
func (e *pointPass) forgive(n *node, strict fact) fact {
	d, args := &nonNegative, e.argsOf(n)
	if n.form == formFunction {
		d = &n.smooth().domain
	}
	x := e.facts[args[0]]
	if d.openBelow || x.defined != Defined || !x.IsFinite() || d.covers(e.looseFacts()[args[0]].Interval) == Undefined {
		return strict
	}
	x = fact{Interval: d.clamp(x.Interval)}
	if n.form == formFunction {
		return functionFact(n, x)
	}
	f := powerFact(x, &x, e.facts[args[1]].Interval)
	f.defined = max(f.defined, e.facts[args[1]].defined)
	return f
}

func (e *pointPass) looseFacts() []fact {
	if e.loose == nil {
		e.loose = make([]fact, len(e.nodes))
		for i := range e.nodes {
			n := &e.nodes[i]
			f := e.deduce(n, e.loose, e.box)
			if !n.isConstant() && !n.form.isSwitch() && n.form != formSelect && f.IsFinite() {
				f.Interval = f.Widen(0x1p-52 * max(f.Mag(), math.Abs(n.bias.Hi)))
			}
			e.loose[i] = f
		}
	}
	return e.loose
}
