// Package polynomial finds the degree and the coefficients of a formula that is a polynomial, exactly.
//
// The formula is first rewritten as a circuit: variables, weighted sums and products, each made from
// earlier ones. The degree of a product is the sum of its factors' degrees. That of a sum is the
// highest of its terms', unless their leading parts cancel.
//
// To see cheaply that they do not, each step of the circuit carries the value of its leading part at
// one fixed point, modulo a prime. If that is not 0, the leading part is not 0. A value of 0 proves
// nothing, so the sum's highest terms are then multiplied out in whole numbers, further and further
// down, until one remains. If that takes too long, only an upper limit on the degree is known.
//
// A rational function is read in the same way, as a pair of circuit steps: a numerator and a denominator.
package polynomial

import (
	"cmp"
	"math/big"
	"slices"

	"approx/eval"
)

// Degree encloses a total degree. That of the polynomial 0 is 0.
type Degree struct{ Least, Most int }

// DegreeOf returns the degree of p, if p is written as a polynomial.
func DegreeOf(p *eval.Program) (Degree, bool) {
	_, result, ok := read(p)
	if !ok {
		return enclosedDegree(p)
	}
	return result.enclosure(), true
}

// Monomial is Coefficient times each variable to its power.
type Monomial struct {
	Coefficient float64
	Powers      []int
}

// Degree is the sum of the powers.
func (m Monomial) Degree() (total int) {
	for _, power := range m.Powers {
		total += power
	}
	return total
}

// Expand returns p multiplied out, lowest degree first, if it is a polynomial of moderate length. Each
// coefficient is the float nearest to the exact one. One that is too small for a float is left out.
func Expand(p *eval.Program) ([]Monomial, bool) {
	c, result, ok := read(p)
	if !ok {
		return nil, false
	}
	all, ok := c.expand(result, 0)
	if !ok {
		return nil, false
	}
	var monomials []Monomial
	quotient, denominator := new(big.Float).SetPrec(53), new(big.Float).SetInt(all.denominator)
	for _, t := range all.terms {
		coefficient, _ := quotient.Quo(new(big.Float).SetInt(t.numerator), denominator).Float64()
		if coefficient != 0 {
			monomials = append(monomials, Monomial{coefficient, t.powers})
		}
	}
	slices.SortFunc(monomials, func(a, b Monomial) int {
		return cmp.Or(a.Degree()-b.Degree(), slices.Compare(b.Powers, a.Powers))
	})
	return monomials, true
}
