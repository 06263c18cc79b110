// Package sawtooth approximates polynomials by deep ReLU networks.
//
// The tooth s(t) = 2·relu(t) − 4·relu(t − 1/2), composed with itself k times, is a sawtooth s_k,
// and t − Σ_{k≤m} s_k(t)/4^k interpolates t² on [0, 1] at the multiples of 2^-m. Two such squares
// make a product, and products make any polynomial (Yarotsky, Neural Networks 94, 2017).
//
// A [Recipe] first writes the polynomial exactly, as squares and products of earlier results, which
// are called gates. For a number of levels m it then tells the size and the error that the network
// will have, and builds it by putting sawteeth in place of each gate.
package sawtooth

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/polynomial"
	"approx/internal/chebyshev"
)

// Recipe writes a polynomial with squares and products, before any is approximated.
type Recipe struct {
	gates     []*gate // the inputs, then each gate after those it reads
	inputs    int
	output    form
	quadratic bool
	factors   map[[2]int]form // by axis and degree
}

// gate is an input, the square of one form or the product of two.
type gate struct {
	index   int
	args    []form
	exact   interval.Interval // holds its value
	savings int               // levels that it can do without
}

// form is an affine function of gates.
type form struct {
	bias  float64
	parts []part
	exact interval.Interval // holds its value
}

type part struct {
	weight float64
	gate   *gate
}

func constant(c float64) form { return form{bias: c, exact: interval.Point(c)} }

// add adds weight·g to f.
func (f *form) add(weight float64, g form) {
	f.bias = math.FMA(weight, g.bias, f.bias)
	f.exact = f.exact.Add(g.exact.Scale(weight))
	for _, p := range g.parts {
		f.parts = append(f.parts, part{weight * p.weight, p.gate})
	}
}

func (g *gate) value() form { return form{parts: []part{{1, g}}, exact: g.exact} }

func (r *Recipe) addGate(exact interval.Interval, args ...form) form {
	g := &gate{index: len(r.gates), args: args, exact: exact}
	r.gates = append(r.gates, g)
	return g.value()
}

func (r *Recipe) square(a form) form     { return r.addGate(a.exact.Sqr(), a) }
func (r *Recipe) product(a, b form) form { return r.addGate(a.exact.Mul(b.exact), a, b) }

// basis returns a basis polynomial of positive degree in one variable.
type basis func(r *Recipe, axis, degree int) form

// InPowers is the recipe for a sum of monomials.
func InPowers(domain eval.Box, terms []polynomial.Monomial) *Recipe {
	return newRecipe(domain, terms, power)
}

// InChebyshev is the recipe for a sum of products of Chebyshev polynomials, each on its side of
// the domain. A term's Powers are their degrees.
func InChebyshev(domain eval.Box, terms []polynomial.Monomial) *Recipe {
	return newRecipe(domain, terms, doubling)
}

func newRecipe(domain eval.Box, terms []polynomial.Monomial, b basis) *Recipe {
	r := &Recipe{inputs: len(domain), factors: map[[2]int]form{}}
	for _, side := range domain {
		r.addGate(side)
	}
	r.quadratic = !slices.ContainsFunc(terms, func(t polynomial.Monomial) bool { return t.Degree() > 2 })
	terms = slices.Clone(terms)
	slices.SortFunc(terms, func(a, b polynomial.Monomial) int { return slices.Compare(a.Powers, b.Powers) })
	r.output = r.expand(terms, 0, b)
	return r
}

// expand sums sorted terms over the axes from axis on. Terms of one degree on this axis share a
// single product, so two variables cost about as many gates as the degree, not its square.
func (r *Recipe) expand(terms []polynomial.Monomial, axis int, b basis) (sum form) {
	if axis == r.inputs {
		return constant(terms[0].Coefficient)
	}
	for len(terms) > 0 {
		degree, count := terms[0].Powers[axis], 1
		for count < len(terms) && terms[count].Powers[axis] == degree {
			count++
		}
		group := terms[:count]
		terms = terms[count:]
		if degree == 0 {
			sum.add(1, r.expand(group, axis+1, b))
			continue
		}
		factor := r.factor(axis, degree, b)
		if !slices.ContainsFunc(group[0].Powers[axis+1:], func(k int) bool { return k > 0 }) {
			sum.add(group[0].Coefficient, factor)
			group = group[1:]
		}
		if len(group) > 0 {
			sum.add(1, r.product(factor, r.expand(group, axis+1, b)))
		}
	}
	return sum
}

func (r *Recipe) factor(axis, degree int, b basis) form {
	key := [2]int{axis, degree}
	_, known := r.factors[key]
	if !known {
		r.factors[key] = b(r, axis, degree)
	}
	return r.factors[key]
}

func power(r *Recipe, axis, degree int) form {
	x := r.gates[axis].value()
	switch {
	case degree == 1:
		return x
	case degree%2 == 0:
		return r.square(r.factor(axis, degree/2, power))
	}
	return r.product(r.factor(axis, degree-1, power), x)
}

// doubling uses T_2k = 2·T_k² − 1 and T_(2k+1) = 2·T_k·T_(k+1) − T_1.
func doubling(r *Recipe, axis, degree int) (t form) {
	lower := func(degree int) form { return r.factor(axis, degree, doubling) }
	switch {
	case degree == 1:
		side := chebyshev.NewAxis(r.gates[axis].exact)
		t = constant(-side.Centre * side.Scale)
		t.add(side.Scale, r.gates[axis].value())
	case degree%2 == 0:
		t = constant(-1)
		t.add(2, r.square(lower(degree/2)))
	default:
		t.add(2, r.product(lower(degree/2), lower(degree/2+1)))
		t.add(-1, lower(1))
	}
	t.exact = interval.Interval{Lo: -1, Hi: 1}
	return t
}

// Magnitude bounds the polynomial term by term. Far above its true size, it means cancellation.
func (r *Recipe) Magnitude() float64 { return r.output.exact.Mag() }

// Economise takes levels from the gates that have less than the average effect on the output, and
// so at most about doubles the error. No gate loses more than most levels.
func (r *Recipe) Economise(most int) {
	effect := make([]float64, len(r.gates))
	spread := func(f form, by float64) {
		for _, p := range f.parts {
			effect[p.gate.index] = math.FMA(by, math.Abs(p.weight), effect[p.gate.index])
		}
	}
	spread(r.output, 1)
	mean := 0.0
	for _, g := range slices.Backward(r.gates[r.inputs:]) {
		a, b := g.args[0], g.args[len(g.args)-1]
		spread(a, effect[g.index]*b.exact.Mag())
		spread(b, effect[g.index]*a.exact.Mag())
		effect[g.index] *= g.exact.Mag()
		mean += effect[g.index] / float64(len(r.gates)-r.inputs)
	}
	for _, g := range r.gates[r.inputs:] {
		_, exponent := math.Frexp(mean / effect[g.index])
		g.savings = max(min((exponent-1)/2, most), 0)
	}
}
