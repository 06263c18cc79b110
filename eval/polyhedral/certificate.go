package polyhedral

import "approx/eval/internal/fraction"

// constraint says that a function is not negative, or is positive if it is strict.
type constraint struct {
	affine
	strict bool
}

// multiple is a constraint, by its place in a list, times a weight.
type multiple struct {
	constraint int
	weight     fraction.Number
}

// ceiling checks that f plus the multiples is a constant, and that no weight is negative. Wherever the constraints
// hold, f is then at most that constant. It is strictly below, if a strict constraint takes part.
func (c *counter) ceiling(f affine, constraints []constraint, multiples []multiple) (bound fraction.Number, strictly, ok bool) {
	sum := affine(c.scaled(one, f))
	for _, m := range multiples {
		if m.weight.Sign() < 0 {
			return bound, false, false
		}
		c.addTo(sum, m.weight, constraints[m.constraint].affine)
		strictly = strictly || constraints[m.constraint].strict && !m.weight.IsZero()
	}
	return sum[0], strictly, sum.isConstant()
}

// provesEmpty checks that no point meets the constraints, since by the multiples the function 0 would be negative there.
func (c *counter) provesEmpty(constraints []constraint, multiples []multiple) bool {
	bound, strictly, ok := c.ceiling(make(affine, len(constraints[0].affine)), constraints, multiples)
	return ok && (bound.Sign() < 0 || bound.IsZero() && strictly)
}
