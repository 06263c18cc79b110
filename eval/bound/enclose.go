package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Enclose returns a tight interval that holds the exact value of p at x.
func (p *Program) Enclose(x ...float64) (interval.Interval, eval.Definedness) {
	e := pointPass{Program: p, box: eval.PointBox(x), facts: make([]eval.Fact, len(p.Nodes)), values: make([]wide.Number, len(p.Nodes))}
	for i := range p.Nodes {
		e.visit(eval.Ref(i))
	}
	result := e.facts[p.Result()]
	if e.blurred && result.Definedness != eval.Undefined {
		a := Analyser{program: p}
		a.region.enter(e.box, ends{}, nil)
		modelled := a.Enclose(MaxOrder(p.Dim()))
		return result.Intersect(modelled.Range), min(result.Definedness, modelled.Defined)
	}
	return result.Interval, result.Definedness
}

// pointPass evaluates in double-double where it can, and in intervals elsewhere.
type pointPass struct {
	*Program
	box    eval.Box
	facts  []eval.Fact
	values []wide.Number
	loose  []eval.Fact // see forgive
	// A quotient has lost its digits, which cancelling a common zero may restore.
	blurred bool
}

func (e *pointPass) visit(r eval.Ref) {
	n := &e.Nodes[r]
	f := e.Deduce(n, e.facts, e.box)
	if f.Definedness != eval.Defined && (n.Form == eval.FormFunction || n.Form == eval.FormPow) {
		f = e.forgive(n, f)
	}
	value := wide.Enclosing(f.Interval)
	if !f.IsPoint() {
		if exact, ok := e.Exact(n, e.values, e.facts); ok && exact.IsFinite() {
			value = exact
			f.Interval = f.Intersect(exact.Interval())
			f.BelowHi = exact.Below(f.Hi)
		}
	}
	e.facts[r], e.values[r] = f, value
	e.blurred = e.blurred || (n.Form == eval.FormDiv && f.Definedness != eval.Undefined && !(f.Width() <= 0x1p-44*f.Mig()))
}

// forgive moves an argument onto its function's edge, if moving each number in the formula by an
// ulp could put it there.
func (e *pointPass) forgive(n *eval.Node, strict eval.Fact) eval.Fact {
	d, args := &eval.NonNegative, e.ArgsOf(n)
	if n.Form == eval.FormFunction {
		d = &n.Smooth().Domain
	}
	x := e.facts[args[0]]
	if d.OpenBelow || x.Definedness != eval.Defined || !x.IsFinite() || d.Covers(e.looseFacts()[args[0]].Interval) == eval.Undefined {
		return strict
	}
	x = eval.Fact{Interval: d.Clamp(x.Interval)}
	if n.Form == eval.FormFunction {
		return eval.FunctionFact(n, x)
	}
	f := eval.PowerFact(x, &x, e.facts[args[1]].Interval)
	f.Definedness = max(f.Definedness, e.facts[args[1]].Definedness)
	return f
}

func (e *pointPass) looseFacts() []eval.Fact {
	if e.loose == nil {
		e.loose = make([]eval.Fact, len(e.Nodes))
		for i := range e.Nodes {
			n := &e.Nodes[i]
			f := e.Deduce(n, e.loose, e.box)
			if !n.IsConstant() && !n.Form.IsSwitch() && n.Form != eval.FormSelect && f.IsFinite() {
				f.Interval = f.Widen(0x1p-52 * max(f.Mag(), math.Abs(n.Bias.Hi)))
			}
			e.loose[i] = f
		}
	}
	return e.loose
}
