package polynomial

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"
	"sort"
)

// expansion is all the terms of a polynomial whose degree is floor or more. It is never changed.
type expansion struct {
	floor       int
	terms       []term   // highest degree first; none is 0
	denominator *big.Int // of them all, which spares a greatest common divisor for each
}

type term struct {
	powers    []int
	degree    int
	numerator *big.Int
}

func monomial(powers []int) *expansion {
	t := term{powers, Monomial{Powers: powers}.Degree(), big.NewInt(1)}
	return &expansion{terms: []term{t}, denominator: big.NewInt(1)}
}

// from returns the terms of e whose degree is floor or more.
func (e *expansion) from(floor int) *expansion {
	count := sort.Search(len(e.terms), func(i int) bool { return e.terms[i].degree < floor })
	return &expansion{floor, e.terms[:count], e.denominator}
}

// leadingAt returns the value of the terms of the highest degree.
func (e *expansion) leadingAt(point []residue) residue {
	var total residue
	for _, t := range e.from(e.terms[0].degree).terms {
		value := integerResidue(t.numerator)
		for axis, power := range t.powers {
			value = value.times(point[axis].power(uint64(power)))
		}
		total = total.plus(value)
	}
	return total.times(quotientResidue(big.NewInt(1), e.denominator))
}

// expand multiplies out the terms of s from floor up. It reports false once the work is used up.
func (c *circuit) expand(s *step, floor int) (*expansion, bool) {
	floor = max(floor, 0)
	switch {
	case s.degree < floor:
		return &expansion{floor: floor, denominator: big.NewInt(1)}, true
	case s.known != nil && s.known.floor <= floor:
		return s.known.from(floor), true
	case c.work < 0:
		return nil, false
	}
	multiplyOut := c.expandSum
	if s.factors != nil {
		multiplyOut = c.expandProduct
	}
	e, ok := multiplyOut(s, floor)
	if ok {
		s.known = e
	}
	return e, ok
}

func (c *circuit) expandSum(s *step, floor int) (*expansion, bool) {
	parts := make([]*expansion, len(s.summands))
	denominators := make([]*big.Int, len(s.summands))
	common := big.NewInt(1)
	for i, t := range s.summands {
		part, ok := c.expand(t.step, floor)
		if !ok || !c.spend(part.denominator, t.weight.Denom()) || !c.spend(common, part.denominator) {
			return nil, false
		}
		parts[i] = part
		denominators[i] = new(big.Int).Mul(part.denominator, t.weight.Denom())
		shared := new(big.Int).GCD(nil, nil, common, denominators[i])
		common.Mul(common, shared.Quo(denominators[i], shared))
	}
	total := collector{circuit: c}
	for i, t := range s.summands {
		factor := term{powers: c.one.known.terms[0].powers, numerator: new(big.Int).Quo(common, denominators[i])}
		factor.numerator.Mul(factor.numerator, t.weight.Num())
		if !total.addProducts(factor, parts[i].terms) {
			return nil, false
		}
	}
	return total.expansion(floor, common), true
}

func (c *circuit) expandProduct(s *step, floor int) (*expansion, bool) {
	a, b := s.factors[0], s.factors[1]
	left, ok := c.expand(a, floor-b.degree)
	if !ok {
		return nil, false
	}
	right, ok := c.expand(b, floor-a.degree)
	if !ok || !c.spend(left.denominator, right.denominator) {
		return nil, false
	}
	total := collector{circuit: c}
	for _, t := range left.terms {
		if !total.addProducts(t, right.from(floor-t.degree).terms) {
			return nil, false
		}
	}
	return total.expansion(floor, new(big.Int).Mul(left.denominator, right.denominator)), true
}

// spend charges for one product of terms with these numerators, and reports whether the work allows it.
func (c *circuit) spend(a, b *big.Int) bool {
	const perTerm, perVariable, perWord = 128, 8, 8
	const wordBits = 64 // on any processor, so that all give the same answer
	wordsA, wordsB := a.BitLen()/wordBits+1, b.BitLen()/wordBits+1
	c.work -= perTerm + perVariable*len(c.point) + perWord*(wordsA+wordsB) + wordsA*wordsB
	return c.work >= 0
}

// collector adds up terms of equal powers.
type collector struct {
	*circuit
	terms   []term
	places  map[string]int // in terms, by powers
	key     []byte
	scratch big.Int
}

// addProducts adds factor times each of terms.
func (c *collector) addProducts(factor term, terms []term) bool {
	if c.places == nil {
		c.places = map[string]int{}
	}
	for _, t := range terms {
		if !c.spend(factor.numerator, t.numerator) {
			return false
		}
		c.key = c.key[:0]
		for axis, power := range t.powers {
			c.key = binary.AppendUvarint(c.key, uint64(power+factor.powers[axis]))
		}
		place, seen := c.places[string(c.key)]
		if !seen {
			powers := slices.Clone(t.powers)
			for axis, power := range factor.powers {
				powers[axis] += power
			}
			place = len(c.terms)
			c.places[string(c.key)] = place
			c.terms = append(c.terms, term{powers, t.degree + factor.degree, new(big.Int)})
		}
		total := c.terms[place].numerator
		total.Add(total, c.scratch.Mul(factor.numerator, t.numerator))
	}
	return true
}

func (c *collector) expansion(floor int, denominator *big.Int) *expansion {
	terms := slices.DeleteFunc(c.terms, func(t term) bool { return t.numerator.Sign() == 0 })
	slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(b.degree, a.degree) })
	return &expansion{floor, terms, denominator}
}
