package taylor

import (
	"math"

	"approx/eval/internal/wide"
	"approx/internal/fused"
)

// Sum gathers a weighted sum of models.
type Sum struct {
	space   *Space
	total   Model
	rounded float64 // the magnitudes of all partial sums, each of which was rounded
	worst   float64 // the largest tail added
}

// NewSum starts a sum at bias.
func (s *Space) NewSum(bias wide.Number) Sum { return Sum{space: s, total: Model{Centre: bias}} }

// Add adds weight·m.
//
// The tail gains m's tail times the weight, and m's polynomial times what the weight has beyond its leading float.
// Each new term is rounded once, by at most ulp of itself or by underflow. Total adds those roundings up.
func (sum *Sum) Add(weight wide.Number, m *Model) {
	total := &sum.total
	total.Centre = total.Centre.Add(weight.Mul(m.Centre))
	tail := wide.Product(weight.Mag(), m.Tail)
	if tail > sum.worst && m.Blame != (Blame{}) {
		sum.worst, total.Blame = tail, m.Blame
	}
	total.Tail = float64((total.Tail + tail + wide.Product(math.Abs(weight.Lo)+weight.Err, m.spread)) * wide.Grow)
	sum.space.Work += int64(16 + len(m.terms))
	if m.spread == 0 {
		return
	}
	if m.degree > total.degree {
		longer := sum.space.blank(m.degree)
		copy(longer.terms, total.terms)
		total.poly = longer
	}
	terms, size := total.terms[:len(m.terms)], 0.0
	for i, c := range m.terms {
		terms[i] = fused.Exact(weight.Hi, c, terms[i])
		size += math.Abs(terms[i])
	}
	sum.rounded = float64((sum.rounded + size + underflow/ulp) * wide.Grow)
}

// Total returns the sum.
func (sum *Sum) Total() Model {
	total := sum.total
	total.spread = magnitude(total.terms)
	total.Tail = float64((total.Tail + wide.Product(sum.rounded, ulp*sumGrow)) * wide.Grow)
	return total
}

// multiply adds to dst the terms of a·b up to dst's degree, and returns a bound on the terms above
// that and on the rounding, for a dst that starts at 0.
//
// No monomial exceeds 1 on the cube, so dropped terms are bounded by their coefficients. A term of dst is n
// multiply-adds. The first adds to 0, so fused or not they round no product more than n times: the term is off by at most
// n·ulp of its products' magnitudes. All products together come to size·above[0].
func (s *Space) multiply(dst, a, b *poly) (lost float64) {
	var above [maxOrder + 2]float64 // above[k] is the magnitude of b's terms from degree k up
	for degree := b.degree; degree >= 0; degree-- {
		above[degree] = above[degree+1] + magnitude(b.terms[s.start(degree):s.ends[degree]])
	}
	size := 0.0
	for i, c := range a.terms {
		if c == 0 {
			continue
		}
		m := &s.monomials[i]
		room := min(dst.degree-m.degree, b.degree)
		size, lost = size+math.Abs(c), fused.MulAdd(math.Abs(c), above[max(room+1, 0)], lost)
		if room < 0 {
			continue
		}
		products := m.products[:s.ends[room]]
		for j, factor := range b.terms[:len(products)] {
			dst.terms[products[j]] = fused.MulAdd(c, factor, dst.terms[products[j]])
		}
		s.Work += int64(4 + len(products))
	}
	// A term of dst is a sum of at most this many products.
	summands := float64(min(len(a.terms), len(b.terms)))
	return float64((lost+wide.Product(wide.Product(size, above[0]), summands*ulp))*sumGrow) + underflow
}

// Mul returns a·b.
func (s *Space) Mul(a, b *Model) Model {
	product := Model{Centre: a.Centre.Mul(b.Centre), poly: s.blank(min(a.degree+b.degree, s.order))}
	var cut float64
	if a.spread != 0 && b.spread != 0 {
		cut = s.multiply(&product.poly, &a.poly, &b.poly)
	}
	for i, c := range a.terms {
		product.terms[i] = fused.Exact(b.Centre.Hi, c, product.terms[i])
	}
	for i, c := range b.terms {
		product.terms[i] = fused.Exact(a.Centre.Hi, c, product.terms[i])
	}
	product.spread = magnitude(product.terms)
	aSize, bSize := a.Centre.Mag()+a.spread, b.Centre.Mag()+b.spread
	// Those two sums were rounded, and left out each centre's low part and error.
	// Each rounding is ulp of a partial sum, and a low part is ulp of its centre: three in all.
	rounding := wide.Product(wide.Product(aSize, b.spread)+wide.Product(bSize, a.spread), 3*ulp*sumGrow) +
		wide.Product(a.Centre.Err, b.spread) + wide.Product(b.Centre.Err, a.spread)
	if a.spread+b.spread > 0 {
		rounding += underflow
	}
	// (A + s)(B + t) − AB is s·(B + t) + t·A.
	fromA, fromB := wide.Product(a.Tail, bSize+b.Tail), wide.Product(b.Tail, aSize)
	product.Tail = float64((cut + rounding + fromA + fromB) * sumGrow)
	switch {
	case cut > fromA && cut > fromB:
		product.Blame.Axis = s.lead(&product.poly, max(1, product.degree-1))
	case fromA > fromB:
		product.Blame = a.Blame
	default:
		product.Blame = b.Blame
	}
	s.Work += int64(60 + 3*len(product.terms))
	return product
}

// Relu returns max(x, 0) for an x in [lo, hi], where lo < 0 < hi: the chord, lowered half-way to the kink.
//
// For any slope from 0 to 1, max(x, 0) − slope·x lies between 0 and the larger of its values at the ends. Half of that
// is the gap. Grow covers the rounding of 1 − slope, and underflow that of halving a subnormal.
func (s *Space) Relu(x *Model, lo, hi float64) Model {
	slope := hi / (hi - lo)
	gap := max(wide.Product(slope, -lo), wide.Product(1-slope, hi)) * (0.5 * wide.Grow)
	sum := s.NewSum(wide.Of(gap))
	sum.Add(wide.Of(slope), x)
	m := sum.Total()
	if gap > m.Tail {
		m.Blame = Blame{Axis: s.Culprit(x).Axis, Kink: true}
	}
	m.Tail = float64((m.Tail + gap + underflow) * wide.Grow)
	return m
}
