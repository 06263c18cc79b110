package fine

import (
	"math"
	"slices"

	"approx/eval/interval"
	"approx/eval/jet"
)

// polynomial has interval coefficients, from the constant term up, and a variable that runs from −1 to 1.
type polynomial []interval.Interval

// half returns the polynomial on the lower half of its stretch, for a side of −1, or on the upper half, for 1.
func (p polynomial) half(side float64) polynomial {
	q := slices.Clone(p)
	for first := range len(q) - 1 {
		for k := len(q) - 2; k >= first; k-- {
			q[k] = q[k].Add(q[k+1].Scale(side / 2))
		}
	}
	for k := range q {
		q[k] = q[k].Scale(math.Ldexp(1, -k))
	}
	// Terms that no longer matter join the constant one, since |uᵏ| ≤ 1.
	for len(q) > 3 && q[len(q)-1].Mag() <= 0x1p-60*q[0].Mag() {
		q[0] = q[0].Widen(q[len(q)-1].Mag())
		q = q[:len(q)-1]
	}
	return q
}

func (p polynomial) at(u float64) (value interval.Interval) {
	for _, c := range slices.Backward(p) {
		value = value.Scale(u).Add(c)
	}
	return value
}

// span encloses the polynomial's values. An odd power runs from −1 to 1, and an even one from 0.
func (p polynomial) span() interval.Interval {
	total := p[0]
	for k := 1; k < len(p); k++ {
		total = total.Add(p[k].Mul(interval.Interval{Lo: -float64(k % 2), Hi: 1}))
	}
	return total
}

// totalWidth is the width of the coefficients, which no halving reduces.
func (p polynomial) totalWidth() (sum float64) {
	for _, c := range p {
		sum += c.Width()
	}
	return sum
}

// mean encloses the polynomial's mean.
func (p polynomial) mean() (sum interval.Interval) {
	for k := 0; k < len(p); k += 2 {
		sum = sum.Add(p[k].Div(interval.Point(float64(k + 1))))
	}
	return sum
}

// square makes m the model of the program's square. For a polynomial p and a rest r, (p + r)² − p² is r·(2p + r).
func (m *Model) square() {
	size := m.polynomial.span().Mag()
	padded := append(slices.Clone(m.polynomial), make(polynomial, len(m.polynomial)-1)...)
	m.polynomial = make(polynomial, len(padded))
	jet.Sqr(jet.Series(m.polynomial), jet.Series(padded))
	m.Tail = interval.MulUp(m.Tail, interval.AddUp(2*size, m.Tail))
	m.Noise *= 2 * size
	m.isSquare = true
}

// maxHalvings bounds the work on one polynomial.
const maxHalvings = 1 << 10

// halves counts the work of halving p, and reports false if there has been too much.
func (m *Model) halves(p polynomial, left *int) (lower, upper polynomial, ok bool) {
	if *left == 0 {
		return nil, nil, false
	}
	*left--
	m.Work += int64(500 + 20*len(p)*len(p))
	return p.half(-1), p.half(1), true
}

// Range encloses the program on the stretch. It is tight only on a narrow one.
func (m *Model) Range() interval.Interval {
	if math.IsInf(m.Tail, 1) {
		return interval.Entire
	}
	return m.polynomial.span().Widen(m.Tail)
}

// Peak is where a model's magnitude is largest.
type Peak struct {
	// Upper is proved to bound the program's magnitude on the stretch.
	Upper float64
	// The magnitude is about Likely at At.
	At, Likely float64
}

// Peak halves the polynomial's stretch until its largest magnitude is known to 13 digits, or is at most enough.
func (m *Model) Peak(enough float64) Peak {
	peak := Peak{Upper: m.Range().Mag(), At: m.stretch.Mid()}
	if math.IsInf(peak.Upper, 1) {
		return peak
	}
	upper, best, left := 0.0, 0.0, maxHalvings
	var visit func(p polynomial, centre, radius float64)
	visit = func(p polynomial, centre, radius float64) {
		for _, u := range [...]float64{0, -1, 1} {
			size := math.Abs(p.at(u).Mid())
			if size > peak.Likely {
				peak.Likely, best = size, centre+float64(u*radius)
			}
		}
		bound := p.span().Mag()
		if bound > max(enough-m.Tail, float64(peak.Likely*(1+0x1p-44))+2*p.totalWidth()+m.Tail/4) {
			below, above, ok := m.halves(p, &left)
			if ok {
				side := 1.0
				if below.span().Mag() > above.span().Mag() { // the higher one first, which may rule out the other
					below, above, side = above, below, -1
				}
				visit(above, centre+float64(side*radius/2), radius/2)
				visit(below, centre-float64(side*radius/2), radius/2)
				return
			}
		}
		upper = max(upper, bound)
	}
	visit(m.polynomial, 0, 1)
	peak.Upper = interval.AddUp(upper, m.Tail)
	peak.At = float64(m.stretch.Lo*((1-best)/2)) + float64(m.stretch.Hi*((1+best)/2))
	peak.At = min(max(peak.At, m.stretch.Lo), m.stretch.Hi)
	return peak
}

// Mean encloses the program's mean on the stretch, or that of its magnitude.
func (m *Model) Mean(ofMagnitude bool) interval.Interval {
	if !m.Range().IsFinite() {
		return interval.Entire
	}
	if !ofMagnitude || m.isSquare {
		return m.polynomial.mean().Widen(m.Tail)
	}
	left := maxHalvings
	negligible := 0x1p-44*m.polynomial.span().Mag() + m.Tail/64
	// Where the sign may change, the mean of |p| is from |mean of p| to the largest |p|.
	var mean func(p polynomial, share float64) interval.Interval
	mean = func(p polynomial, share float64) interval.Interval {
		span, signed := p.span(), p.mean().Abs()
		if !span.Contains(0) {
			return signed
		}
		if span.Mag()*share > negligible && span.Mag() > 4*p.totalWidth() {
			below, above, ok := m.halves(p, &left)
			if ok {
				return mean(below, share/2).Add(mean(above, share/2)).Scale(0.5)
			}
		}
		return interval.Interval{Lo: min(signed.Lo, span.Mag()), Hi: span.Mag()}
	}
	return mean(m.polynomial, 1).Widen(m.Tail).Max(interval.Point(0))
}
