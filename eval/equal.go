package eval

import "slices"

// Equal reports whether p and q are the same operations on the same constants, and so
// the same function. Two ways of writing one function need not be equal.
func (p *Program) Equal(q *Program) bool {
	sameTable := func(a, b *table) bool { return slices.Equal(a.breaks, b.breaks) && slices.Equal(a.lines, b.lines) }
	return p.dim == q.dim && slices.Equal(p.nodes, q.nodes) && slices.Equal(p.args, q.args) &&
		slices.Equal(p.weights, q.weights) && slices.Equal(p.tails, q.tails) &&
		slices.EqualFunc(p.tables, q.tables, sameTable) && slices.EqualFunc(p.series, q.series, slices.Equal)
}
