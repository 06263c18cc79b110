// Package taylor is arithmetic on Taylor models: a polynomial on the cube [−1, 1]^d with a bound
// on its distance from a function. See Makino and Berz, "Taylor models and other validated
// functional inclusion methods" (2003).
//
// Every rounding is added to the bound. The constant term is in double-double, so on a small
// region a model is about as accurate as the values that went into it.
package taylor

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Model says that a function is within Centre.Err + Tail of Centre + Σ terms[i]·monomial i.
// Centre.Err is the noise, which a smaller region would not reduce.
type Model struct {
	Centre wide.Number
	Tail   float64
	Blame  Blame
	poly
}

// poly is a polynomial with float coefficients. A Model's has no constant term.
type poly struct {
	terms  []float64
	degree int
	spread float64 // at least the sum of the terms' magnitudes
}

// Blame says how to split a region so that the tail shrinks.
type Blame struct {
	Axis int8 // counted from 1; 0 if none is known
	Kink bool // the tail comes from a switch
}

// Space does arithmetic on models of one dimension and order. Its models last until Reset.
type Space struct {
	*basis
	dim, order int
	arena      []float64
	radii      [maxDim]float64
	// Work counts about the nanoseconds that the arithmetic has taken.
	Work int64
}

const (
	maxDim = 64

	ulp = 0x1p-53 // the most that a rounding changes a number, relatively
	// sumGrow covers the rounding of a sum of up to 2²³ non-negative floats.
	sumGrow = 1 + 0x1p-30
	// underflow covers all the subnormal roundings of one operation.
	underflow = 0x1p-1050
)

// Reset frees the models and sets the dimension and order of the next.
func (s *Space) Reset(dim, order int) {
	if s.basis == nil || dim != s.dim {
		s.basis = basisOf(dim)
	}
	s.dim, s.order, s.arena = dim, max(1, min(order, len(s.ends)-1)), s.arena[:0]
}

// Size returns how many floats a model of full order takes.
func (s *Space) Size() int { return s.ends[s.order] }

func (s *Space) blank(degree int) poly {
	n := s.ends[degree]
	if len(s.arena)+n > cap(s.arena) {
		s.arena = make([]float64, 0, max(2*cap(s.arena), n, 1024))
	}
	terms := s.arena[len(s.arena):][:n:n]
	s.arena = s.arena[:len(s.arena)+n]
	clear(terms)
	return poly{terms: terms, degree: degree}
}

func magnitude(terms []float64) (sum float64) {
	for _, c := range terms {
		sum += math.Abs(c)
	}
	return float64(sum * sumGrow)
}

// Constant returns the model of a number.
func Constant(value wide.Number) Model { return Model{Centre: value} }

// Flat returns the model that knows only a range.
func Flat(span interval.Interval, blame Blame) Model {
	value := wide.Enclosing(span)
	switch {
	case !value.IsFinite():
		return Model{Tail: math.Inf(1), Blame: blame}
	case value.Err <= 0x1p-50*math.Abs(value.Hi):
		return Model{Centre: value}
	}
	return Model{Centre: value.Nominal(), Tail: value.Err, Blame: blame}
}

// Variable returns the model of centre + radius·u along an axis.
func (s *Space) Variable(axis int, centre, radius wide.Number) Model {
	m := Model{Centre: centre, Tail: float64((math.Abs(radius.Lo) + radius.Err) * wide.Grow)}
	s.radii[axis] = radius.Hi
	if radius.Hi != 0 {
		m.poly = s.blank(1)
		m.terms[1+axis], m.spread = radius.Hi, radius.Hi
	}
	return m
}

// IsFinite reports whether m says anything.
func (m *Model) IsFinite() bool { return m.Centre.IsFinite() && m.Tail+m.spread <= math.MaxFloat64 }

// IsFlat reports whether m's polynomial is constant.
func (m *Model) IsFlat() bool { return m.spread == 0 }

// Spread bounds the sum of the magnitudes of m's terms, the constant left out.
func (m *Model) Spread() float64 { return m.spread }

// Culprit says how to split a region so that m's range shrinks.
func (s *Space) Culprit(m *Model) Blame {
	if m.Tail > m.spread {
		return m.Blame
	}
	return Blame{Axis: s.lead(&m.poly, 1)}
}

// lead returns the axis, from 1, that matters most to the terms from a degree up, or 0.
func (s *Space) lead(p *poly, from int) (axis int8) {
	if from > p.degree {
		return 0
	}
	if s.dim == 1 {
		return 1
	}
	var shares [maxDim]float64
	for i := s.start(from); i < len(p.terms); i++ {
		c := math.Abs(p.terms[i])
		if c != 0 {
			for j, power := range s.monomials[i].powers {
				shares[j] += float64(c * float64(power))
			}
		}
	}
	most := 0.0
	for j, share := range shares[:s.dim] {
		// A product of two variables blames both, and only splitting the wider keeps a cell from becoming a sliver.
		if share > 1.5*most || (1.5*share > most && s.radii[j] > s.radii[axis-1]) {
			axis, most = int8(j+1), share
		}
	}
	s.Work += int64(len(p.terms) * s.dim)
	return axis
}
