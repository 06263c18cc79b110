package eval

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/internal/wide"
)

// At returns p(x) in float64, the same on every processor. An argument outside a function's
// domain by no more than rounding is on its edge. Where p is undefined the result is NaN or infinite.
func (p *Program) At(x ...float64) float64 {
	var small [32]float64
	values := resized(small[:0], len(p.nodes))
	for i := range p.nodes {
		values[i] = p.valueOf(&p.nodes[i], values, x)
	}
	result := values[p.result()]
	if result-result == 0 {
		return result
	}
	// Rounding, underflow or overflow on the way may be to blame.
	if span, defined := p.Enclose(x...); defined == Defined && span.IsFinite() {
		return span.Mid()
	}
	return result
}

func (g *graph) valueOf(n *node, values, point []float64) float64 {
	args := g.argsOf(n)
	switch n.form {
	case formVar:
		return point[n.index]
	case formAffine:
		return g.affineValue(n, values)
	}
	x := values[args[0]]
	if math.IsNaN(x) {
		return x
	}
	switch n.form {
	case formMul:
		return x * values[args[1]]
	case formDiv:
		return unlessPole(x/values[args[1]], values[args[1]] == 0)
	case formPow:
		y := values[args[1]]
		return unlessPole(elementary.Pow(x, y), (x == 0 && y < 0) || math.IsNaN(y))
	case formFunction:
		f := n.smooth()
		if n.index > 0 {
			return math.NaN() // a derivative has only an enclosure
		}
		return unlessPole(f.value(x), f.domain.openBelow && x == f.domain.Lo)
	case formChebyshev:
		return g.chebyshevAt(n, func(r Ref) wide.Number { return wide.Of(values[r]) }).Hi
	case formLogSumExp:
		return logSumExp(args, values)
	case formSelect:
		return choose(x, values[args[1]], values[args[2]])
	case formRelu:
		return max(x, 0)
	case formAbs:
		return math.Abs(x)
	case formMax:
		return max(values[args[1]], values[args[2]])
	case formStep, formSide:
		return truth(x >= 0)
	case formFloor:
		return math.Floor(x)
	}
	t := g.tables[n.index]
	return t.lines[t.piece(x)].at(x).Hi
}

// unlessPole keeps later operations from turning a pole's infinity back into a number.
func unlessPole(value float64, pole bool) float64 {
	if pole {
		return math.NaN()
	}
	return value
}

func (g *graph) affineValue(n *node, values []float64) float64 {
	sum, lost := n.bias.Hi, n.bias.Lo
	for k, arg := range g.argsOf(n) {
		w := g.weight(n, k)
		product, productRest := elementary.TwoProduct(w.Hi, values[arg])
		var sumRest float64
		sum, sumRest = elementary.TwoSum(sum, product)
		lost += sumRest + productRest + float64(w.Lo*values[arg])
	}
	if math.IsInf(sum, 0) {
		return sum
	}
	return sum + lost
}

func logSumExp(args []Ref, values []float64) float64 {
	top, sum := math.Inf(-1), 0.0
	for _, arg := range args {
		top = max(top, values[arg])
	}
	for _, arg := range args {
		sum += elementary.Exp(values[arg] - top)
	}
	return top + elementary.Log(sum)
}

// Open reports whether rounding leaves the side of a jump open at x, as for floor(10*x) at 0.3.
// Such a point does not count. The answer depends on how p is written, so ask the original program.
func (p *Program) Open(x ...float64) bool { return p.jumps && p.OpenOn(PointBox(x)) }

// OpenOn reports whether every point of box is open, through a jump that depends only on axes
// along which box has no width.
func (p *Program) OpenOn(box Box) bool {
	if !p.jumps {
		return false
	}
	facts := p.facts(box)
	type state struct{ varies, open bool }
	states := make([]state, len(p.nodes))
	for i := range p.nodes {
		n, s := &p.nodes[i], &states[i]
		args := p.argsOf(n)
		for _, arg := range args {
			s.varies, s.open = s.varies || states[arg].varies, s.open || states[arg].open
		}
		switch n.form {
		case formVar:
			s.varies = !box[n.index].IsPoint()
		case formSelect:
			condition := facts[args[0]]
			s.open = states[args[0]].open || (condition.Lo > 0 && states[args[1]].open) || (condition.Hi < 1 && states[args[2]].open)
		case formStep, formFloor, formTable:
			unsettled := !facts[i].IsPoint() && facts[args[0]].sure()
			s.open = s.open || (unsettled && !s.varies && (n.form != formTable || p.tables[n.index].jumps))
		case formSide:
			s.open = s.open || (!s.varies && facts[args[0]].Contains(0))
		}
	}
	return states[p.result()].open
}
