package measure

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/simd"
	"approx/internal/floating"
)

// The rules here are computed with + − × ÷ and sqrt in a fixed order. Those of
// gonum differ between processors, and its Legendre rule of 26 nodes is wrong.

// rule is a quadrature rule in one variable, with rising nodes.
type rule struct{ nodes, weights []float64 }

// legendre returns the n-point Gauss–Legendre rule on [−1, 1], by Newton's
// method on the three-term recurrence.
func legendre(n int) rule {
	r := rule{make([]float64, n), make([]float64, n)}
	for i := range (n + 1) / 2 {
		x := elementary.Cos(math.Pi * (float64(i) + 0.75) / (float64(n) + 0.5))
		if 2*i+1 == n {
			x = 0
		}
		for range 5 {
			value, slope := legendreAt(n, x)
			x -= value / slope
		}
		_, slope := legendreAt(n, x)
		weight := 2 / ((1 - x) * (1 + x) * slope * slope)
		r.nodes[i], r.nodes[n-1-i] = -x, x
		r.weights[i], r.weights[n-1-i] = weight, weight
	}
	return r
}

func legendreAt(n int, x float64) (value, slope float64) {
	previous, value := 1.0, x
	for k := 2.0; k <= float64(n); k++ {
		previous, value = value, (float64((2*k-1)*x*value)-float64((k-1)*previous))/k
	}
	return value, float64(n) * (previous - float64(x*value)) / ((1 - x) * (1 + x))
}

// appendOn appends a rule for [−1, 1], stretched over [lo, hi].
func (r *rule) appendOn(unit rule, lo, hi float64) {
	mid, radius := midRadius(lo, hi)
	for i, t := range unit.nodes {
		r.nodes = append(r.nodes, floating.Clamp(math.FMA(radius, t, mid), lo, hi))
		r.weights = append(r.weights, radius*unit.weights[i])
	}
}

// support returns the rule without the nodes whose weight has underflowed.
func (r rule) support() (kept rule) {
	for i, w := range r.weights {
		if w > 0x1p-1000 {
			kept.nodes = append(kept.nodes, r.nodes[i])
			kept.weights = append(kept.weights, w)
		}
	}
	return kept
}

// compress returns the Gauss rule of n nodes for the discrete measure r, unless r
// is hardly longer. It gives the same integrals up to degree 2n − 1.
func (r rule) compress(n int) rule {
	r = r.support()
	if len(r.nodes) <= 2*n {
		return r
	}
	mass := sum(r.weights)
	lo, hi := r.nodes[0], r.nodes[len(r.nodes)-1]
	mid, radius := midRadius(lo, hi)
	if radius == 0 {
		return rule{[]float64{lo}, []float64{mass}}
	}
	t, root := make([]float64, len(r.nodes)), make([]float64, len(r.nodes))
	for i, x := range r.nodes {
		t[i], root[i] = (x-mid)/radius, math.Sqrt(r.weights[i]/mass)
	}
	unit := stieltjes(t, root, n).rule()
	total := sum(unit.weights)
	if !(math.Abs(total-1) < 1e-12) {
		return r // too few points for n polynomials: the recurrence has lost its way
	}
	divide(unit.weights, total/mass)
	for i, t := range unit.nodes {
		unit.nodes[i] = floating.Clamp(math.FMA(radius, t, mid), lo, hi)
	}
	return unit
}

// jacobi is the symmetric tridiagonal matrix of the recurrence that orthonormal
// polynomials on [−1, 1] obey. Row k has beside[k] to the left of diagonal[k].
type jacobi struct{ diagonal, beside []float64 }

// stieltjes returns up to n rows for the probabilities root² at the points t. It
// stops early if the points can tell no more polynomials apart.
func stieltjes(t, root []float64, n int) (j jacobi) {
	const exhausted = 1e-14
	previous, current := make([]float64, len(t)), root
	for beside := 0.0; len(j.diagonal) < n; {
		diagonal := 0.0
		for i, v := range current {
			diagonal += float64(t[i] * v * v)
		}
		j.diagonal = append(j.diagonal, diagonal)
		j.beside = append(j.beside, beside)
		square := 0.0
		for i, v := range current {
			previous[i] = float64((t[i]-diagonal)*v) - float64(beside*previous[i])
			square += float64(previous[i] * previous[i])
		}
		beside = math.Sqrt(square)
		if beside < exhausted {
			break
		}
		divide(previous, beside)
		previous, current = current, previous
	}
	return j
}

// rule returns the Gauss rule: the eigenvalues, with their Christoffel numbers.
func (j jacobi) rule() rule {
	r := rule{nodes: j.eigenvalues()}
	for _, t := range r.nodes {
		previous, current, squares := 0.0, 1.0, 1.0
		for k := 1; k < len(j.diagonal) && squares < 0x1p900; k++ {
			next := (float64((t-j.diagonal[k-1])*current) - float64(j.beside[k-1]*previous)) / j.beside[k]
			previous = current
			current = next
			squares = squares + float64(next*next)
		}
		r.weights = append(r.weights, 1/squares)
	}
	return r
}

// eigenvalues bisects for all of them at once. The negative pivots of the
// matrix shifted by t count the eigenvalues below t.
func (j jacobi) eigenvalues() []float64 {
	n := len(j.diagonal)
	t, pivots, below := make([]float64, n), make([]float64, n), make([]int, n)
	for step := 0.5; step > 0x1p-56; step /= 2 {
		clear(below)
		simd.Fill(pivots, 1)
		for k, diagonal := range j.diagonal {
			square := j.beside[k] * j.beside[k]
			for i, pivot := range pivots {
				pivots[i] = diagonal - t[i] - square/pivot
				below[i] += int(math.Float64bits(pivots[i]) >> 63)
			}
		}
		for i := range t {
			if below[i] > i {
				t[i] -= step
			} else {
				t[i] += step
			}
		}
	}
	return t
}
