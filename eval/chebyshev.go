package eval

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// A Chebyshev node's coefficients are either its series or its arguments after the first.

func (g *graph) chebyshevTerms(n *node) int { return len(g.series[n.index]) + int(n.count) - 1 }

// chebyshevBound bounds |T_k(t)| for every k up to degree. It is 1 on [−1, 1]; rounding can put t just outside.
func chebyshevBound(t interval.Interval, degree int) float64 {
	if t.Mag() <= 1 {
		return 1
	}
	reach := interval.Point(min(t.Mag(), math.MaxFloat64))
	growth := interval.Log(reach.Add(interval.Sqrt(reach.Sqr().Shift(-1))))
	return interval.Cosh(growth.Scale(float64(degree))).Hi
}

func (g *graph) chebyshevRange(n *node, facts []fact) interval.Interval {
	args := g.argsOf(n)
	var first interval.Interval
	var rest float64
	if series := g.series[n.index]; series != nil {
		first = interval.Point(series[0])
		for _, c := range series[1:] {
			rest += math.Abs(c)
		}
	} else {
		first = facts[args[1]].Interval
		for _, c := range args[2:] {
			rest += facts[c].Mag()
		}
	}
	terms := g.chebyshevTerms(n)
	rest = wide.Product(rest, 1+float64(float64(terms)*0x1p-52))
	if rest = wide.Product(rest, chebyshevBound(facts[args[0]].Interval, terms-1)); !(rest <= math.MaxFloat64) {
		return interval.Entire
	}
	return first.Widen(rest)
}

// chebyshevAt sums the series at one point by Clenshaw's recurrence. An error made in step k
// reaches the sum multiplied by T_k(t), so the steps' errors are added up instead of carried along.
func (g *graph) chebyshevAt(n *node, value func(Ref) wide.Number) wide.Number {
	args, series := g.argsOf(n), g.series[n.index]
	t, degree := value(args[0]), g.chebyshevTerms(n)-1
	twice := t.Add(t)
	var next, after wide.Number
	var lost float64
	for k := degree; k >= 0; k-- {
		var coefficient wide.Number
		if series != nil {
			coefficient = wide.Of(series[k])
		} else {
			coefficient = value(args[k+1])
		}
		if k == 0 {
			twice = t
		}
		step := twice.Mul(next).Sub(after).Add(coefficient)
		lost = float64((lost + step.Err) * wide.Grow)
		next, after = step.Nominal(), next
	}
	return next.Widen(wide.Product(lost, chebyshevBound(t.Interval(), degree)))
}
