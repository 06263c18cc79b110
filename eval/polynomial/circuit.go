package polynomial

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// maxDegree is the highest that is counted: a claim holds it exactly, and the sum of two does not overflow.
const maxDegree = min(1<<53, math.MaxInt/2)

// circuit makes polynomials out of earlier ones, and settles the degree of each as it is made.
type circuit struct {
	one     *step
	point   []residue // at which leading parts are valued
	work    int       // left for multiplying out, in products of machine words
	tooHigh bool      // some degree is past maxDegree, or a denominator is too long to factorise
}

// step is one polynomial of a circuit: a sum, a product, a variable or the constant 1.
type step struct {
	summands []summand
	factors  []*step

	degree   int     // no term is higher; −1 if the polynomial is 0
	attained bool    // the degree is proved to be exactly that
	leading  residue // the terms of that degree, at the circuit's point
	isBlind  bool    // leading is unknown, since the work ran out while the degree was being lowered

	known      *expansion     // its highest terms, as far as they have been multiplied out
	factorised *factorisation // once it has served as a denominator
}

type summand struct {
	weight *big.Rat
	step   *step
}

func newCircuit(dim, length int) *circuit {
	const leastWork, workPerLength = 1 << 27, 1 << 10
	c := &circuit{point: make([]residue, dim), work: leastWork + workPerLength*length}
	c.one = &step{attained: true, leading: 1, known: monomial(make([]int, dim))}
	// Any point gives true answers. A scattered one seldom makes a leading part 0.
	source := rand.NewPCG(1, 2)
	for axis := range c.point {
		c.point[axis] = residue(source.Uint64() % prime)
	}
	return c
}

func (s *step) isZero() bool { return s.degree < 0 }

func (s *step) enclosure() Degree {
	most := max(s.degree, 0)
	if s.attained {
		return Degree{most, most}
	}
	return Degree{0, most}
}

func (c *circuit) variable(axis int) *step {
	powers := make([]int, len(c.point))
	powers[axis] = 1
	return &step{degree: 1, attained: true, leading: c.point[axis], known: monomial(powers)}
}

func (c *circuit) product(a, b *step) *step {
	switch {
	case a.isZero() || b.isZero():
		return c.sum()
	case a == c.one:
		return b
	case b == c.one:
		return a
	}
	c.tooHigh = c.tooHigh || a.degree+b.degree > maxDegree
	return &step{
		factors:  []*step{a, b},
		degree:   min(a.degree+b.degree, maxDegree),
		attained: a.attained && b.attained,
		leading:  a.leading.times(b.leading),
		isBlind:  a.isBlind || b.isBlind,
	}
}

func (c *circuit) sum(summands ...summand) *step {
	s := &step{degree: -1}
	s.summands = slices.DeleteFunc(summands, func(t summand) bool { return t.weight.Sign() == 0 || t.step.isZero() })
	var highest []summand
	for _, t := range s.summands {
		if t.step.degree > s.degree {
			s.degree, highest = t.step.degree, highest[:0]
		}
		if t.step.degree == s.degree {
			highest = append(highest, t)
		}
	}
	for _, t := range highest {
		s.leading = s.leading.plus(t.step.leading.times(quotientResidue(t.weight.Num(), t.weight.Denom())))
		s.isBlind = s.isBlind || t.step.isBlind
	}
	s.attained = s.isZero() || s.leading != 0 && !s.isBlind || len(highest) == 1 && highest[0].step.attained
	if !s.attained {
		c.settle(s)
	}
	return s
}

// settle lowers the degree of a sum past the terms that cancel, as far as the work allows.
func (c *circuit) settle(s *step) {
	for depth := 1; !s.attained; depth *= 2 {
		floor := max(s.degree+1-depth, 0)
		top, ok := c.expand(s, floor)
		switch {
		case !ok:
			return
		case len(top.terms) == 0:
			s.degree = floor - 1
			s.attained = s.isZero()
			s.isBlind = true
		default:
			s.degree, s.attained = top.terms[0].degree, true
			s.leading = top.leadingAt(c.point)
			s.isBlind = false
		}
	}
}

// constantOf returns the value of s, if s is proved constant.
func (c *circuit) constantOf(s *step) (*big.Rat, bool) {
	if s.degree > 0 {
		return nil, false
	}
	e, ok := c.expand(s, 0)
	if !ok || len(e.terms) == 0 {
		return new(big.Rat), ok
	}
	value := new(big.Rat).SetFrac(e.terms[0].numerator, e.denominator)
	// It will be a divisor, and a multiple of the prime has no inverse.
	return value, integerResidue(value.Num()) != 0
}

// residue is a number modulo prime. The prime is above 2⁵³, so it divides no float's numerator or denominator.
type residue uint64

const prime = 1<<63 - 25

var bigPrime = big.NewInt(prime)

func (a residue) plus(b residue) residue { return (a + b) % prime }

func (a residue) times(b residue) residue {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return residue(bits.Rem64(hi, lo, prime))
}

func (a residue) power(n uint64) residue {
	result := residue(1)
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			result = result.times(a)
		}
		a = a.times(a)
	}
	return result
}

func integerResidue(n *big.Int) residue { return residue(new(big.Int).Mod(n, bigPrime).Uint64()) }

// quotientResidue divides by Fermat's little theorem. The denominator is no multiple of the prime.
func quotientResidue(numerator, denominator *big.Int) residue {
	divisor := integerResidue(denominator)
	if divisor == 1 {
		return integerResidue(numerator)
	}
	return integerResidue(numerator).times(divisor.power(prime - 2))
}
