package polynomial

import (
	"math"

	"approx/eval"
)

// read rewrites p as a circuit, if p is written as a polynomial, and returns the step that is its result.
func read(p *eval.Program) (c *circuit, result *step, ok bool) {
	c, whole, ok := readQuotient(p, false)
	return c, whole.top, ok
}

// readQuotient gives each node a pair of steps. Unless mayDivide is set, it reports false at a divisor that varies.
func readQuotient(p *eval.Program, mayDivide bool) (c *circuit, result quotient, ok bool) {
	for i := range p.Nodes {
		if !isArithmetic(p, &p.Nodes[i]) {
			return nil, result, false
		}
	}
	if !p.HasFloatWeights() {
		return nil, result, false
	}
	c = newCircuit(p.Dim(), p.Len())
	values := make([]quotient, len(p.Nodes))
	for i := range p.Nodes {
		values[i], ok = c.readNode(p, &p.Nodes[i], values)
		if !ok || c.tooHigh || !mayDivide && values[i].bottom != c.one {
			return nil, result, false
		}
	}
	return c, values[p.Result()], true
}

// isArithmetic reports whether n is of a form that keeps rational functions rational.
func isArithmetic(p *eval.Program, n *eval.Node) bool {
	switch n.Form {
	case eval.FormVar, eval.FormAffine, eval.FormMul, eval.FormDiv, eval.FormChebyshev:
		return true
	case eval.FormPow:
		exponent := &p.Nodes[p.ArgsOf(n)[1]]
		power := exponent.Bias.Hi
		return exponent.IsConstant() && exponent.Bias.Lo == 0 && power == math.Trunc(power) && math.Abs(power) <= maxDegree
	}
	return false
}

// readNode reports false for a division by 0, and for a series whose coefficients are no polynomials.
func (c *circuit) readNode(p *eval.Program, n *eval.Node, values []quotient) (quotient, bool) {
	args := make([]quotient, n.Count)
	for k, arg := range p.ArgsOf(n) {
		args[k] = values[arg]
	}
	switch n.Form {
	case eval.FormVar:
		return c.whole(c.variable(int(n.Index))), true
	case eval.FormMul:
		return quotient{c.product(args[0].top, args[1].top), c.product(args[0].bottom, args[1].bottom)}, true
	case eval.FormDiv:
		return c.divided(args[0], args[1])
	case eval.FormPow:
		exponent := p.Nodes[p.Arg(n, 1)].Bias.Hi
		size := int(math.Abs(exponent))
		power := quotient{c.power(args[0].top, size), c.power(args[0].bottom, size)}
		if exponent < 0 {
			return c.divided(c.whole(c.one), power)
		}
		return power, true
	case eval.FormChebyshev:
		var coefficients []*step
		for _, value := range p.Chebyshevs[n.Index] {
			coefficients = append(coefficients, c.sum(times(value, c.one)))
		}
		for _, arg := range args[1:] {
			if arg.bottom != c.one {
				return quotient{}, false
			}
			coefficients = append(coefficients, arg.top)
		}
		return c.chebyshev(args[0], coefficients), true
	}
	return c.weightedSum(n.Bias.Hi, p.WeightsOf(n), args), true
}

func (c *circuit) power(base *step, n int) *step {
	switch {
	case n == 0:
		return c.one
	case n%2 == 1:
		return c.product(base, c.power(base, n-1))
	}
	half := c.power(base, n/2)
	return c.product(half, half)
}
