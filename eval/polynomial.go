package eval

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"approx/eval/internal/wide"
)

// Monomial is Coefficient times each variable to its power.
type Monomial struct {
	Coefficient float64
	Powers      []int
}

func (m Monomial) degree() (total int) {
	for _, power := range m.Powers {
		total += power
	}
	return total
}

// maxExpansionWork bounds the products of terms that multiplying out may take.
const maxExpansionWork = 1 << 20

// Polynomial returns p multiplied out, lowest degree first, if it is a polynomial of moderate length.
func (p *Program) Polynomial() ([]Monomial, bool) {
	if _, ok := p.writtenDegree(); !ok {
		return nil, false
	}
	expanded, work := make([]polynomial, len(p.Nodes)), 0
	for i := range p.Nodes {
		if expanded[i] = p.expand(&p.Nodes[i], expanded, &work); work > maxExpansionWork {
			return nil, false
		}
	}
	var terms []Monomial
	for powers, c := range expanded[p.Result()] {
		if math.Abs(c.Hi) <= c.Err {
			continue
		}
		term := Monomial{c.Hi, make([]int, p.dim)}
		for axis, power := range []rune(powers) {
			term.Powers[axis] = int(power)
		}
		terms = append(terms, term)
	}
	slices.SortFunc(terms, func(a, b Monomial) int {
		return cmp.Or(a.degree()-b.degree(), slices.Compare(b.Powers, a.Powers))
	})
	return terms, true
}

// Degree returns the total degree of p, if it is a polynomial. For one too long to multiply out
// Degree is the degree as written, which ignores cancellation.
func (p *Program) Degree() (int, bool) {
	terms, ok := p.Polynomial()
	if !ok {
		return p.writtenDegree()
	}
	if len(terms) == 0 {
		return 0, true
	}
	return terms[len(terms)-1].degree(), true
}

func (p *Program) writtenDegree() (int, bool) {
	degrees := make([]int, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		args := p.ArgsOf(n)
		switch {
		case n.Form == FormVar:
			degrees[i] = 1
		case n.Form == FormAffine:
			for _, arg := range args {
				degrees[i] = max(degrees[i], degrees[arg])
			}
		case n.Form == FormMul:
			degrees[i] = min(degrees[args[0]]+degrees[args[1]], math.MaxInt32)
		case n.Form == FormDiv && p.Nodes[args[1]].IsConstant():
			degrees[i] = degrees[args[0]]
		default:
			return 0, false
		}
	}
	return degrees[p.Result()], true
}

// polynomial maps powers, one rune for each variable, to coefficients.
type polynomial map[string]wide.Number

// Runes from here on are not all valid in a string.
const maxPower = 0xD000

func (p *Program) expand(n *Node, done []polynomial, work *int) polynomial {
	args, powers, result := p.ArgsOf(n), make([]rune, p.dim), polynomial{}
	accumulate := func(key string, c wide.Number) {
		result[key] = result[key].Add(c)
		*work++
	}
	switch n.Form {
	case FormVar:
		powers[n.Index] = 1
		accumulate(string(powers), wide.Of(1))
	case FormDiv:
		for key, c := range done[args[0]] {
			accumulate(key, c.Div(p.Nodes[args[1]].Bias))
		}
	case FormAffine:
		accumulate(string(powers), n.Bias)
		for k, arg := range args {
			for key, c := range done[arg] {
				accumulate(key, c.Mul(p.Weight(n, k)))
			}
		}
	case FormMul:
		if *work += len(done[args[0]]) * len(done[args[1]]); *work > maxExpansionWork {
			return nil
		}
		for _, left := range slices.Sorted(maps.Keys(done[args[0]])) { // a fixed order of additions
			for right, c := range done[args[1]] {
				powers = []rune(left)
				for axis, power := range []rune(right) {
					if powers[axis] += power; powers[axis] > maxPower {
						*work += maxExpansionWork
					}
				}
				accumulate(string(powers), c.Mul(done[args[0]][left]))
			}
		}
	}
	maps.DeleteFunc(result, func(_ string, c wide.Number) bool { return c.Is(0) })
	return result
}
