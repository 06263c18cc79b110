package eval

import (
	"math"

	"approx/eval/interval"
	"approx/internal/doubled"
)

// maxOrder is the highest n of a polynomial family. Rounding in T_n grows like n².
const maxOrder = 10_000

// The orthogonal polynomials. They are built from sums, products and quotients by whole numbers alone, so they are exact
// and have a degree. Their three-term recurrences serve only for constants: a bound on the error would more than double at each step.
var (
	Chebyshev = family("chebyshev", "the Chebyshev polynomial T_n", maxOrder, chebyshevValue, chebyshev)
	Legendre  = family("legendre", "the Legendre polynomial P_n", maxOrder, legendreValue, legendre)
)

// family defines a function of a constant whole n, from 0 to highest, and of x.
func family(name, help string, highest float64, value func(n int, x float64) float64, recipe func(g Algebra, n int, x Ref) Ref) Op {
	return define(operation{
		name: name, help: help + ", for a constant whole n", arity: 2, arguments: "n, x",
		wholes: []interval.Interval{{Hi: highest}},
		value:  strict(func(n, x float64) float64 { return value(int(n), x) }),
		member: recipe,
	})
}

// byRecurrence returns p_n(x), where p_0 = 1, p_1 = x and c·p_(k+1) = a·x·p_k − b·p_(k−1) for a, b, c = weights(k).
func byRecurrence(n int, x float64, weights func(k float64) (a, b, c float64)) float64 {
	if n == 0 {
		return 1
	}
	before, current := doubled.Of(1), doubled.Of(x)
	for k := 1; k < n; k++ {
		a, b, c := weights(float64(k))
		next := current.Times(x).Times(a).Sub(before.Times(b)).Div(doubled.Of(c))
		before, current = current, next
	}
	if math.IsNaN(current.Hi) { // it has overflowed, beyond the last zero
		return math.Copysign(math.Inf(1), choose(float64(n%2), x, 1))
	}
	return current.Hi
}

func chebyshevValue(n int, x float64) float64 {
	return byRecurrence(n, x, func(float64) (a, b, c float64) { return 2, 1, 1 })
}

func legendreValue(n int, x float64) float64 {
	return byRecurrence(n, x, func(k float64) (a, b, c float64) { return 2*k + 1, k, k + 1 })
}

// chebyshevs builds the T_n of one argument, each once.
type chebyshevs struct {
	g     Algebra
	built map[int]Ref
}

func newChebyshevs(g Algebra, x Ref) chebyshevs {
	return chebyshevs{g, map[int]Ref{1: x, 0: g.Apply(Pow, x, g.Const(0))}}
}

// of returns T_n, by T_(i+j) = 2·T_i·T_j − T_(j−i) for the two halves of n.
func (t chebyshevs) of(n int) Ref {
	known, ok := t.built[n]
	if ok {
		return known
	}
	g := t.g
	twice := g.Apply(Mul, g.Const(2), g.Apply(Mul, t.of(n/2), t.of(n-n/2)))
	t.built[n] = g.Apply(Sub, twice, t.of(n%2))
	return t.built[n]
}

func chebyshev(g Algebra, n int, x Ref) Ref { return newChebyshevs(g, x).of(n) }

// legendre sums P_n = Σ c_k·c_(n−k)·T_|n−2k| over k = 0, …, n, where c_k = (1/2)·(3/4)·…·((2k − 1)/2k); see DLMF 18.5.11.
// No weight is negative, so nothing cancels. They are not floats, so the sum is nested by their ratios.
func legendre(g Algebra, n int, x Ref) Ref {
	t := newChebyshevs(g, x)
	times := func(r Ref, numerator, denominator int) Ref {
		return g.Apply(Div, g.Apply(Mul, g.Const(float64(numerator)), r), g.Const(float64(denominator)))
	}
	term := func(k int) Ref { // with its twin at n − k
		if 2*k == n {
			return t.of(0)
		}
		return g.Apply(Mul, g.Const(2), t.of(n-2*k))
	}
	sum := term(n / 2)
	for k := n / 2; k > 0; k-- {
		sum = g.Apply(Add, term(k-1), times(sum, (2*k-1)*(n-k+1), k*(2*n-2*k+1)))
	}
	for k := 1; k <= n; k++ {
		sum = times(sum, 2*k-1, 2*k)
	}
	return sum
}
