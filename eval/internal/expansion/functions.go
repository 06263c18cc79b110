package expansion

import (
	"slices"

	"approx/eval/interval"
	"approx/eval/jet"
)

// Smooth fills dst with the Taylor coefficients of a function over x.
// They are unbounded unless it is smooth on all of x.
type Smooth func(dst jet.Series, x interval.Interval)

func smooth(f func(dst, x jet.Series)) Smooth {
	return func(dst jet.Series, x interval.Interval) {
		variable := make(jet.Series, len(dst))
		variable[0] = x
		variable[1] = interval.Point(1)
		f(dst, variable)
	}
}

// seriesWork is the work of a function's Taylor coefficients, for each of them.
const seriesWork = 600

// Apply returns f of x, if x is bounded and f is smooth on its range.
func (s *Side) Apply(f Smooth, x Expansion) Expansion { return s.apply(f, x, nil) }

// apply is Taylor's theorem about x's constant term c. With u = x − c and some ξ between c and x,
//
//	f(x) = Σ f⁽ᵏ⁾(c)/k!·uᵏ + f⁽ⁿ⁾(ξ)/n!·uⁿ, summed over k < n.
//
// It holds at each t on its own, so c may vary. If exactly is not nil, it gives the first n coefficients.
func (s *Side) apply(f Smooth, x Expansion, exactly func(k int) Number) Expansion {
	span := s.Range(x)
	if !x.known || !span.IsFinite() {
		return Expansion{}
	}
	c, u := x.split(one)
	n := s.maxTerms
	if len(u.terms) == 0 {
		n = 1
	}
	s.Work += int64(2 * n * seriesWork)
	at, over := make(jet.Series, n+1), make(jet.Series, n+1)
	f(at, c.span)
	f(over, span.Hull(c.span))
	if slices.ContainsFunc(over, func(a interval.Interval) bool { return !a.IsFinite() }) {
		return Expansion{}
	}
	sum := Constant(Varying(over[n]))
	for k := n - 1; k >= 0; k-- {
		coefficient := c.mapped(at[k])
		if exactly != nil {
			coefficient = exactly(k)
		}
		coefficient.sensitivity += interval.MulUp(c.sensitivity, float64(k+1)*at[k+1].Mag())
		sum = s.Add(s.Mul(sum, u), Constant(coefficient))
	}
	return sum
}

// repeating gives the Taylor coefficients of a function whose derivatives go round a cycle, from start on.
func repeating(cycle []float64, start int) func(k int) Number {
	return func(k int) Number {
		coefficient := Float(cycle[(start+k)%len(cycle)])
		for j := 2; j <= k; j++ {
			coefficient = coefficient.Div(Float(float64(j)))
		}
		return coefficient
	}
}

// Sin returns the sine of x, and is exact about a multiple of π/2.
func (s *Side) Sin(x Expansion) Expansion { return s.wave(jet.Sin, x, 0) }

// Cos is like Sin.
func (s *Side) Cos(x Expansion) Expansion { return s.wave(jet.Cos, x, 1) }

// Tan returns the tangent of x.
func (s *Side) Tan(x Expansion) Expansion { return s.Div(s.Sin(x), s.Cos(x)) }

// wave returns f(x), where f is the sine moved by that many quarter turns.
func (s *Side) wave(f func(dst, x jet.Series), x Expansion, quarters int) Expansion {
	c, _ := x.split(one)
	turns, ok := c.quarterTurns()
	if !ok {
		return s.apply(smooth(f), x, nil)
	}
	return s.apply(smooth(f), x, repeating([]float64{0, 1, 0, -1}, turns+quarters))
}

// Acos returns the arccosine of x. Beside 1 it is 2·asin(sqrt((1 − x)/2)), and acos(−x) = π − acos(x).
func (s *Side) Acos(x Expansion) Expansion {
	c, _ := x.split(one)
	if c.span.Hi < 0 {
		return s.Add(Constant(QuarterTurns(2)), s.neg(s.Acos(s.neg(x))))
	}
	half := s.Add(Constant(Float(0.5)), s.Scale(Float(-0.5), x))
	return s.Scale(Float(2), s.Apply(smooth(jet.Asin), s.Pow(half, Constant(Float(0.5)))))
}

// Asin returns the arcsine of x.
func (s *Side) Asin(x Expansion) Expansion {
	inside := s.Apply(smooth(jet.Asin), x)
	if inside.known {
		return inside
	}
	return s.Add(Constant(QuarterTurns(1)), s.neg(s.Acos(x)))
}

func (s *Side) neg(x Expansion) Expansion { return s.Scale(Float(-1), x) }

// Relu returns max(x, 0), for an x that may change sign. Only its first monomial is kept.
func (s *Side) Relu(x Expansion) Expansion {
	return s.mapRatio(x, func(ratio interval.Interval) interval.Interval { return ratio.Max(interval.Point(0)) })
}

// Abs is like Relu.
func (s *Side) Abs(x Expansion) Expansion { return s.mapRatio(x, interval.Interval.Abs) }

// mapRatio returns f(x), for an f with f(m·r) = m·f(r) for every positive m.
func (s *Side) mapRatio(x Expansion, f func(interval.Interval) interval.Interval) Expansion {
	if !x.known {
		return x
	}
	first, ratio := s.factor(x)
	return single(Varying(f(ratio)), first)
}
