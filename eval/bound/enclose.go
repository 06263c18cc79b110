package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Enclose returns a tight interval that holds the exact value of p at x. Beside a pole that only a rounded constant
// makes, it also holds the value that the real constant would give, so that such a pole refutes nothing.
// On a kink it holds the derivative from every side.
func (p *Program) Enclose(x ...float64) (interval.Interval, eval.Definedness) {
	e := p.runAt(x, true)
	span, definedness := e.result()
	if definedness != eval.Undefined {
		if pole, ok := e.roundedPole(); ok {
			span = span.Hull(pole.values)
		}
	}
	return span, definedness
}

// pointPass evaluates in double-double where it can, and in intervals elsewhere.
type pointPass struct {
	*Program
	box       eval.Box
	facts     []eval.Fact
	values    []wide.Number
	perturbed []eval.Fact // see perturbedFacts
	// A quotient has lost its digits, which cancelling a common zero may restore.
	blurred bool
	// The slope of a kink that the point is on is taken from either side, and there has been such a kink.
	eitherSide, onKink bool
}

func (p *Program) passAt(x []float64) *pointPass { return p.runAt(x, false) }

func (p *Program) runAt(x []float64, eitherSide bool) *pointPass {
	e := &pointPass{Program: p, eitherSide: eitherSide, box: eval.PointBox(x), facts: make([]eval.Fact, len(p.Nodes)), values: make([]wide.Number, len(p.Nodes))}
	for i := range p.Nodes {
		e.visit(eval.Ref(i))
	}
	return e
}

func (e *pointPass) result() (interval.Interval, eval.Definedness) {
	result := e.facts[e.Result()]
	if e.blurred && !e.onKink && result.Definedness != eval.Undefined {
		a := Analyser{program: e.Program}
		a.region.enter(e.box, ends{}, nil)
		modelled := a.Enclose(MaxOrder(e.Dim()))
		return result.Intersect(modelled.Range), min(result.Definedness, modelled.Defined)
	}
	return result.Interval, result.Definedness
}

func (e *pointPass) visit(r eval.Ref) {
	n := &e.Nodes[r]
	f := e.factOf(n)
	value := wide.Enclosing(f.Interval)
	if !f.IsPoint() {
		if exact, ok := e.Exact(n, e.values, e.facts); ok && exact.IsFinite() {
			value = exact
			f.Narrow(exact.Interval())
			f.BelowHi = f.BelowHi || exact.Below(f.Hi)
		}
	}
	e.facts[r], e.values[r] = f, value
	e.blurred = e.blurred || (n.Form == eval.FormDiv && f.Definedness != eval.Undefined && !(f.Width() <= 0x1p-44*f.Mig()))
}

// factOf is interval arithmetic for one node, which keeps an argument on its function's edge if only rounding puts it outside.
func (e *pointPass) factOf(n *eval.Node) eval.Fact {
	f := e.Deduce(n, e.facts, e.box)
	if e.eitherSide && e.MayBeOnKink(n, e.facts) {
		e.onKink = true
		sides := interval.Interval{Hi: 1}
		if n.Form == eval.FormFloor {
			sides = f.Hull(f.Shift(-1))
		}
		f = eval.Fact{Interval: sides, Definedness: f.Definedness}
	}
	if f.Definedness == eval.Defined || (n.Form != eval.FormFunction && n.Form != eval.FormPow) {
		return f
	}
	domain := &eval.NonNegative
	if n.Form == eval.FormFunction {
		domain = &n.Smooth().Domain
	}
	arg := e.Arg(n, 0)
	if !e.leavesByRoundingAlone(arg, domain) {
		return f
	}
	clamped := eval.Fact{Interval: domain.Clamp(e.facts[arg].Interval)}
	if n.Form == eval.FormFunction {
		return eval.FunctionFact(n, clamped)
	}
	exponent := e.facts[e.Arg(n, 1)]
	f = eval.PowerFact(clamped, &e.facts[arg], exponent.Interval)
	f.Definedness = max(f.Definedness, exponent.Definedness)
	return f
}

// leavesByRoundingAlone reports whether arg passes an edge of the domain, and moving each number in the
// formula by an ulp could put it back.
func (e *pointPass) leavesByRoundingAlone(arg eval.Ref, d *eval.Domain) bool {
	x := e.facts[arg]
	excess := d.Excess(x.Interval)
	if d.OpenBelow || !x.Sure() || !(excess > 0) {
		return false
	}
	// An interval that a jump, a pole or an overflow has widened reaches the domain too, so that is not enough.
	return excess <= 0x1p-40*e.largestPartOf(arg) && d.Covers(e.perturbedFacts()[arg].Interval) != eval.Undefined
}

// largestPartOf returns the size of the largest finite number that went into r.
func (e *pointPass) largestPartOf(r eval.Ref) float64 {
	needed := make([]bool, r+1)
	needed[r] = true
	largest := 0.0
	for ; r >= 0; r-- {
		if !needed[r] {
			continue
		}
		n := &e.Nodes[r]
		if e.facts[r].Sure() {
			largest = max(largest, e.facts[r].Mig(), math.Abs(n.Bias.Hi))
		}
		for _, arg := range e.ArgsOf(n) {
			needed[arg] = true
		}
	}
	return largest
}

// perturbedFacts encloses each node if every step on the way may be off by an ulp.
func (e *pointPass) perturbedFacts() []eval.Fact {
	if e.perturbed == nil {
		e.perturbed = make([]eval.Fact, len(e.Nodes))
		for i := range e.Nodes {
			n := &e.Nodes[i]
			f := e.Deduce(n, e.perturbed, e.box)
			if !n.IsConstant() && !n.Form.IsSwitch() && n.Form != eval.FormSelect && f.IsFinite() {
				f.Interval = f.Widen(0x1p-52 * max(f.Mag(), math.Abs(n.Bias.Hi)))
			}
			e.perturbed[i] = f
		}
	}
	return e.perturbed
}
