package rational

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"approx/internal/doubled"
	"approx/internal/floating"
)

// Factored is Gain times a quotient of two products.
type Factored struct {
	Gain                   float64
	Numerator, Denominator []Factor
}

// A Factor is u = (x − Centre)·Scale for a real root, or u² + Lift for a pair of complex ones.
type Factor struct {
	Centre float64
	Scale  float64 // a power of 2 that keeps the factor near 1
	Lift   float64 // 0 for a real root, and otherwise positive
}

func (f Factor) at(x float64) float64 {
	u := (x - f.Centre) * f.Scale
	if f.Lift == 0 {
		return u
	}
	return math.FMA(u, u, f.Lift)
}

func (f Factored) at(x float64) float64 {
	value := one.times(f.Gain)
	for _, factor := range f.Numerator {
		value = value.times(factor.at(x))
	}
	for _, factor := range f.Denominator {
		value = value.over(one.times(factor.at(x)))
	}
	return value.float()
}

// factor writes f as products. It reports false if f has a pole from lo to hi.
func (f fraction) factor(lo, hi float64) (Factored, bool) {
	if f.isZero() {
		return Factored{}, true
	}
	factored := Factored{Gain: 1, Numerator: f.p.factors(lo, hi), Denominator: f.q.factors(lo, hi)}
	if slices.ContainsFunc(factored.Denominator, func(d Factor) bool { return d.Lift == 0 && lo <= d.Centre && d.Centre <= hi }) {
		return factored, false
	}
	// The gain is fitted at all the nodes, so that their rounding averages out.
	var products, squares doubled.Number
	largest := 0.0
	for _, t := range f.p.nodes {
		largest = max(largest, math.Abs(factored.at(t)))
	}
	for _, t := range slices.Concat(f.p.nodes, f.q.nodes) {
		shape := doubled.Number{Hi: factored.at(t) / largest}
		products = products.Add(shape.Times(f.at(t)))
		squares = squares.Add(shape.Mul(shape))
	}
	factored.Gain = products.Div(squares.Times(largest)).Hi
	return factored, floating.Finite(factored.Gain)
}

// factors returns p's real factors, nearest to the domain first, so that zeros and poles pair off.
func (p interpolant) factors(lo, hi float64) []Factor {
	roots := p.roots(hi - lo)
	distance := func(z complex128) float64 { return size(z - complex(min(max(real(z), lo), hi), 0)) }
	slices.SortStableFunc(roots, func(a, b complex128) int { return cmp.Compare(distance(a), distance(b)) })
	var factors []Factor
	for len(roots) > 0 {
		z := roots[0]
		partner := 0 // a real root is nearer to its own mirror image than any other is
		for k, other := range roots {
			if size(other-cmplx.Conj(z)) < size(roots[partner]-cmplx.Conj(z)) {
				partner = k
			}
		}
		_, exponent := math.Frexp(max(size(z-complex(lo, 0)), size(z-complex(hi, 0))))
		factor := Factor{Centre: real(z), Scale: math.Ldexp(1, -exponent)}
		if partner > 0 {
			height := imag(z) * factor.Scale
			factor.Lift = max(height*height, math.SmallestNonzeroFloat64)
			roots = slices.Delete(roots, partner, partner+1)
		}
		factors = append(factors, factor)
		roots = roots[1:]
	}
	return factors
}

func size(z complex128) float64 { return math.Abs(real(z)) + math.Abs(imag(z)) }

// roots finds them all at once by Aberth's method, from starts beside the nodes, which crowd where the roots do.
// It leaves out those so far off that their factor is constant on a domain of this width.
func (p interpolant) roots(width float64) []complex128 {
	const mostSweeps, tooFar = 500, 0x1p62
	weights := p.preciseWeights()
	roots := make([]complex128, len(p.nodes)-1)
	for k := range roots {
		gap := p.nodes[k+1] - p.nodes[k]
		roots[k] = complex(math.FMA(0.4, gap, p.nodes[k]), gap*math.FMA(2, alternate(k), 0.3)) // not symmetric, or they would stay so
	}
	for sweep, moving := 0, true; moving && sweep < mostSweeps; sweep++ {
		moving = false
		for k, z := range roots {
			slope := p.relativeSlope(weights, z)
			for j, other := range roots {
				if j != k {
					slope -= 1 / (z - other)
				}
			}
			step := 1 / slope
			switch {
			case slope == 0:
				roots[k] = cmplx.Inf()
			case !cmplx.IsNaN(step):
				roots[k] -= step
			}
			moving = moving || size(step) > 0x1p-51*size(z)+0x1p-200*width
		}
		roots = slices.DeleteFunc(roots, func(z complex128) bool { return size(z-complex(p.nodes[0], 0)) > tooFar*width })
	}
	return roots
}

// preciseWeights returns p's weights to twice the digits. Far from the nodes, their terms nearly cancel.
func (p interpolant) preciseWeights() []doubled.Number {
	weights := make([]doubled.Number, len(p.nodes))
	for k, t := range p.nodes {
		weight, exponent := doubled.Number{Hi: p.values[k].digits}, p.values[k].exponent-p.exponent
		for _, other := range p.nodes {
			if other != t {
				gap := doubled.Sum(t, -other)
				_, shift := math.Frexp(gap.Hi)
				weight = weight.Div(gap.Scale(math.Ldexp(1, -shift)))
				exponent -= shift
			}
		}
		if weight.Hi != 0 {
			weights[k] = weight.Scale(math.Ldexp(1, exponent))
		}
	}
	return weights
}

// relativeSlope returns p′(z)/p(z), which is Σ 1/(z − t) − (Σ weight/(z − t)²)/(Σ weight/(z − t)).
func (p interpolant) relativeSlope(weights []doubled.Number, z complex128) complex128 {
	var plain, first, second precise
	for k, t := range p.nodes {
		inverse := precise{doubled.Sum(real(z), -t), doubled.Number{Hi: imag(z)}}.inverse()
		term := precise{inverse.re.Mul(weights[k]), inverse.im.Mul(weights[k])}
		plain = plain.plus(inverse)
		first = first.plus(term)
		second = second.plus(term.times(inverse))
	}
	return plain.times(first).plus(precise{second.re.Neg(), second.im.Neg()}).rounded() / first.rounded()
}

// precise is a complex number in double-double.
type precise struct{ re, im doubled.Number }

func (a precise) plus(b precise) precise { return precise{a.re.Add(b.re), a.im.Add(b.im)} }

func (a precise) times(b precise) precise {
	return precise{a.re.Mul(b.re).Sub(a.im.Mul(b.im)), a.re.Mul(b.im).Add(a.im.Mul(b.re))}
}

func (a precise) inverse() precise {
	square := a.re.Mul(a.re).Add(a.im.Mul(a.im))
	return precise{a.re.Div(square), a.im.Neg().Div(square)}
}

func (a precise) rounded() complex128 { return complex(a.re.Hi, a.im.Hi) }
