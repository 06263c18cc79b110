package taylor

import (
	"slices"
	"sync"
)

// MaxOrder returns the highest order worth its cost in dim variables.
func MaxOrder(dim int) int {
	switch {
	case dim <= 6:
		return [...]int{12, 12, 10, 7, 4, 3, 3}[dim]
	case dim <= 16:
		return 2
	}
	return 1
}

const maxOrder = 12

// basis lists the monomials of dim variables by degree: 1, then u_0 to u_(dim−1), and so on.
type basis struct {
	monomials []monomial
	ends      []int // ends[k] counts the monomials of degree up to k
}

type monomial struct {
	powers   []uint8
	degree   int
	even     bool    // it is never negative
	mean     float64 // over the cube
	products []int32 // the index of its product with each monomial, while that is in the basis
	// The mean over a simplex is this times a complete symmetric function of the corners.
	simplexFactor float64
}

var bases sync.Map // by dimension

func basisOf(dim int) *basis {
	known, ok := bases.Load(dim)
	if !ok {
		known, _ = bases.LoadOrStore(dim, newBasis(dim))
	}
	return known.(*basis)
}

func newBasis(dim int) *basis {
	b, order := &basis{}, MaxOrder(dim)
	index := map[string]int32{}
	admit := func(powers []uint8) {
		if _, ok := index[string(powers)]; !ok {
			index[string(powers)] = int32(len(b.monomials))
			b.monomials = append(b.monomials, newMonomial(powers))
		}
	}
	admit(make([]uint8, dim))
	b.ends = []int{1}
	for degree := range order {
		for _, m := range b.monomials[b.start(degree):] {
			for axis := range dim {
				powers := slices.Clone(m.powers)
				powers[axis]++
				admit(powers)
			}
		}
		b.ends = append(b.ends, len(b.monomials))
	}
	sum := make([]uint8, dim)
	for i := range b.monomials {
		m := &b.monomials[i]
		for _, other := range b.monomials[:b.ends[order-m.degree]] {
			for axis := range sum {
				sum[axis] = m.powers[axis] + other.powers[axis]
			}
			m.products = append(m.products, index[string(sum)])
		}
	}
	return b
}

// start returns the index of the first monomial of a degree.
func (b *basis) start(degree int) int {
	if degree == 0 {
		return 0
	}
	return b.ends[degree-1]
}

func newMonomial(powers []uint8) monomial {
	m := monomial{powers: powers, even: true}
	cube, numerator, denominator := 1.0, 1.0, 1.0 // whole numbers, so the quotients round once
	for _, power := range powers {
		m.even, cube = m.even && power%2 == 0, cube*float64(power+1)
		for k := range power {
			m.degree++
			numerator, denominator = numerator*float64(k+1), denominator*float64(len(powers)+m.degree)
		}
	}
	m.simplexFactor = numerator / denominator
	if m.even {
		m.mean = 1 / cube
	}
	return m
}
