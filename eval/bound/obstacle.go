package bound

import (
	"math"
	"slices"

	"approx/eval"
)

// Obstacle names the part of p that keeps float64 from enclosing it at x, and says what to do about it.
// It returns "" if there is none, or if p is proved undefined there.
func (p *Program) Obstacle(x []float64, variables []string) string {
	e := p.passAt(x)
	if e.facts[p.Result()].Definedness == eval.Undefined {
		return ""
	}
	if pole, ok := e.roundedPole(); ok {
		return p.Text(pole.quotient, variables) + " has a pole that only the rounding of a constant makes: " +
			"rewrite it so that both parts vanish exactly, as sin(pi*(1 - x))/(1 - x) does"
	}
	span, definedness := e.result()
	scale := max(span.Mig(), p.LargestTerm(func(r eval.Ref) float64 { return e.facts[r].Mig() }))
	if definedness == eval.Defined && span.IsFinite() && span.Width() <= 0x1p-36*scale {
		return ""
	}
	r := p.Result()
	for {
		args := e.argsThatCount(r)
		k := slices.IndexFunc(args, e.isLost)
		if k < 0 {
			break
		}
		r = args[k]
	}
	f := e.facts[r]
	switch {
	case f.Mig() >= math.MaxFloat64:
		return p.Text(r, variables) + " overflows a float64: rewrite the formula without that part"
	case f.Mag() < 0x1p-1022:
		return p.Text(r, variables) + " underflows a float64: rewrite the formula without that part"
	case p.Nodes[r].Form == eval.FormAffine && r != p.Result():
		return p.Text(r, variables) + " loses its digits to cancellation: rewrite the formula without that difference"
	}
	return ""
}

// isLost reports whether r has under six digits left.
func (e *pointPass) isLost(r eval.Ref) bool {
	f := &e.facts[r]
	return !f.Sure() || f.Width() > 0x1p-20*f.Mig()
}

// LargestTerm returns the size of the largest term of a program that is a sum, and else 0. size gives that of a node.
func (p *Program) LargestTerm(size func(eval.Ref) float64) (largest float64) {
	for _, output := range p.Outputs() {
		n := &p.Nodes[output]
		if n.Form != eval.FormAffine {
			continue
		}
		largest = max(largest, math.Abs(n.Bias.Hi))
		for k, arg := range p.ArgsOf(n) {
			largest = max(largest, math.Abs(p.Weight(n, k).Hi)*size(arg))
		}
	}
	return largest
}
