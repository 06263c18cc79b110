package eval

import "slices"

// Equal reports whether p and q are the same operations on the same constants, and so
// the same function. Two ways of writing one function need not be equal.
func (p *Program) Equal(q *Program) bool {
	return p.dim == q.dim && slices.Equal(p.Nodes, q.Nodes) && slices.Equal(p.Args, q.Args) &&
		slices.Equal(p.weights, q.weights) && p.tails.equal(&q.tails) &&
		slices.EqualFunc(p.Tables, q.Tables, (*Table).equal) && slices.EqualFunc(p.Chebyshevs, q.Chebyshevs, slices.Equal)
}
