package polynomial

import (
	"math"
	"math/big"

	"approx/eval"
)

// read rewrites p as a circuit, if p is written as a polynomial, and returns the step that is its result.
func read(p *eval.Program) (c *circuit, result *step, ok bool) {
	for i := range p.Nodes {
		if !isArithmetic(p, &p.Nodes[i]) {
			return nil, nil, false
		}
	}
	if !p.HasFloatWeights() {
		return nil, nil, false
	}
	c = newCircuit(p.Dim(), p.Len())
	steps := make([]*step, len(p.Nodes))
	for i := range p.Nodes {
		steps[i] = c.readNode(p, &p.Nodes[i], steps)
		if steps[i] == nil || c.tooHigh {
			return nil, nil, false
		}
	}
	return c, steps[p.Result()], true
}

// isArithmetic reports whether n is of a form that can keep polynomials polynomials.
func isArithmetic(p *eval.Program, n *eval.Node) bool {
	switch n.Form {
	case eval.FormVar, eval.FormAffine, eval.FormMul, eval.FormDiv, eval.FormChebyshev:
		return true
	case eval.FormPow:
		exponent := &p.Nodes[p.ArgsOf(n)[1]]
		power := exponent.Bias.Hi
		return exponent.IsConstant() && power == math.Trunc(power) && 0 <= power && power <= maxDegree
	}
	return false
}

// readNode returns nil for a quotient that is not by a constant other than 0.
func (c *circuit) readNode(p *eval.Program, n *eval.Node, steps []*step) *step {
	args := p.ArgsOf(n)
	switch n.Form {
	case eval.FormVar:
		return c.variable(int(n.Index))
	case eval.FormMul:
		return c.product(steps[args[0]], steps[args[1]])
	case eval.FormDiv:
		divisor, ok := c.constantOf(steps[args[1]])
		if !ok || divisor.Sign() == 0 {
			return nil
		}
		return c.sum(summand{divisor.Inv(divisor), steps[args[0]]})
	case eval.FormPow:
		return c.power(steps[args[0]], int(p.Nodes[args[1]].Bias.Hi))
	case eval.FormChebyshev:
		var coefficients []*step
		for _, value := range p.Chebyshevs[n.Index] {
			coefficients = append(coefficients, c.sum(times(value, c.one)))
		}
		for _, arg := range args[1:] {
			coefficients = append(coefficients, steps[arg])
		}
		return c.chebyshev(steps[args[0]], coefficients)
	}
	summands := []summand{times(n.Bias.Hi, c.one)}
	for k, arg := range args {
		summands = append(summands, times(p.Weight(n, k).Hi, steps[arg]))
	}
	return c.sum(summands...)
}

func times(weight float64, s *step) summand { return summand{new(big.Rat).SetFloat64(weight), s} }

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

// chebyshev returns Σ coefficients[k]·T_k(t), by Clenshaw's recurrence.
func (c *circuit) chebyshev(t *step, coefficients []*step) *step {
	next, after := c.sum(), c.sum()
	for k := len(coefficients) - 1; k > 0; k-- {
		next, after = c.sum(times(2, c.product(t, next)), times(-1, after), times(1, coefficients[k])), next
	}
	return c.sum(times(1, c.product(t, next)), times(-1, after), times(1, coefficients[0]))
}
