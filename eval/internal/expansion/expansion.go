package expansion

import (
	"cmp"
	"slices"

	"approx/eval/interval"
)

// MaxReach is the largest t. Up to it, L is over 1.
const MaxReach = 0.25

// Side is the stretch 0 < t ≤ reach on which expansions hold, and does their arithmetic.
type Side struct {
	reach    float64
	leastLog interval.Interval // L at t = reach
	maxTerms int

	// Work counts the arithmetic done, in units of about a nanosecond.
	Work int64
	// Cancelled says that first terms have cancelled, so that keeping more terms might show more.
	Cancelled bool
}

// NewSide returns the side up to reach, which is positive and at most MaxReach.
// Its expansions keep maxTerms terms, at least 2.
func NewSide(reach float64, maxTerms int) *Side {
	return &Side{reach: reach, leastLog: minusLog(reach), maxTerms: maxTerms}
}

func minusLog(t float64) interval.Interval { return interval.Log(interval.Point(t)).Neg() }

// Expansion is a function that is proved to have a value at every t of a side.
// The zero value says nothing: the function may be undefined, and so may whatever is made of it.
type Expansion struct {
	terms []term // of distinct monomials, the largest near t = 0 first
	known bool
}

type term struct {
	c Number
	monomial
}

// monomial is tᵖ·Lᵠ, which is positive. The zero value is 1.
type monomial struct{ p, q Number }

func (m monomial) times(n monomial) monomial { return monomial{m.p.Add(n.p), m.q.Add(n.q)} }
func (m monomial) over(n monomial) monomial  { return monomial{m.p.Sub(n.p), m.q.Sub(n.q)} }
func (m monomial) pow(a Number) monomial     { return monomial{m.p.Mul(a), m.q.Mul(a)} }

// order is negative if m/n grows without bound as t falls to 0, and positive if it falls to 0.
func (m monomial) order(n monomial) int { return cmp.Or(compare(m.p, n.p), compare(n.q, m.q)) }

var (
	one       = monomial{}
	distance  = monomial{p: Float(1)}
	logarithm = monomial{q: Float(1)}
)

// Constant returns c.
func Constant(c Number) Expansion { return single(c, one) }

// Line returns at + slope·t, for a slope that is not 0.
func Line(at Number, slope float64) Expansion {
	x := Constant(at)
	x.terms = append(x.terms, term{Float(slope), distance})
	return x
}

func single(c Number, m monomial) Expansion {
	if c.Is(0) {
		return Expansion{known: true}
	}
	return Expansion{terms: []term{{c.shortened(), m}}, known: true}
}

// Known reports whether x says anything.
func (x Expansion) Known() bool { return x.known }

// split returns x's coefficient of m, and its other terms.
func (x Expansion) split(m monomial) (Number, Expansion) {
	i := slices.IndexFunc(x.terms, func(t term) bool { return t.order(m) == 0 })
	if i < 0 {
		return Number{}, x
	}
	return x.terms[i].c, Expansion{terms: slices.Concat(x.terms[:i], x.terms[i+1:]), known: x.known}
}

// Value returns the value of an x that has only a constant term.
func (x Expansion) Value() (Number, bool) {
	c, rest := x.split(one)
	return c, x.known && len(rest.terms) == 0
}

// WithLimit returns x, given that it tends to limit as t falls to 0. If its other terms tend to 0 and its
// constant term does not vary, then that term is the limit, however loosely it was enclosed.
func (x Expansion) WithLimit(limit Number) Expansion {
	c, rest := x.split(one)
	mayStay := func(t term) bool { return t.order(one) < 0 || !t.c.span.IsFinite() }
	if !x.known || c.varies || slices.ContainsFunc(rest.terms, mayStay) {
		return x
	}
	return Expansion{terms: append(Constant(limit).terms, rest.terms...), known: true}
}

// termWork is the work of making and placing one term, and exactWork what an exact coefficient adds.
const termWork, exactWork = 250, 4000

// collect returns the sum of terms, which it reorders.
func (s *Side) collect(terms []term) Expansion {
	slices.SortStableFunc(terms, func(a, b term) int { return a.order(b.monomial) })
	merged := terms[:0]
	for _, t := range terms {
		s.Work += termWork
		if t.c.exact != nil || t.p.exact != nil {
			s.Work += exactWork
		}
		last := len(merged) - 1
		if last < 0 || merged[last].order(t.monomial) != 0 {
			merged = append(merged, t)
			continue
		}
		merged[last].c = merged[last].c.Add(t.c)
		s.Cancelled = s.Cancelled || (last == 0 && merged[0].c.span.Contains(0))
	}
	merged = slices.DeleteFunc(merged, func(t term) bool { return t.c.Is(0) })
	if len(merged) > s.maxTerms {
		last := &merged[s.maxTerms-1]
		late := s.rangeOver(merged[s.maxTerms:], last.monomial)
		last.c = last.c.Add(Varying(late))
		merged = merged[:s.maxTerms]
	}
	for i := range merged {
		merged[i].c = merged[i].c.shortened()
	}
	return Expansion{terms: merged, known: true}
}

// Add returns x + y.
func (s *Side) Add(x, y Expansion) Expansion {
	if !x.known || !y.known {
		return Expansion{}
	}
	return s.collect(slices.Concat(x.terms, y.terms))
}

// Scale returns c·x.
func (s *Side) Scale(c Number, x Expansion) Expansion { return s.Mul(Constant(c), x) }

// Mul returns x·y.
func (s *Side) Mul(x, y Expansion) Expansion {
	if !x.known || !y.known {
		return Expansion{}
	}
	products := make([]term, 0, len(x.terms)*len(y.terms))
	for _, a := range x.terms {
		for _, b := range y.terms {
			products = append(products, term{a.c.Mul(b.c), a.times(b.monomial)})
		}
	}
	return s.collect(products)
}

// Square returns x², and knows that the square of each coefficient is not negative.
func (s *Side) Square(x Expansion) Expansion {
	if !x.known {
		return x
	}
	var products []term
	for i, a := range x.terms {
		square := a.c.Mul(a.c)
		square.span = square.span.Max(interval.Point(0))
		products = append(products, term{square, a.times(a.monomial)})
		for _, b := range x.terms[:i] {
			products = append(products, term{a.c.Mul(b.c).Mul(Float(2)), a.times(b.monomial)})
		}
	}
	return s.collect(products)
}
