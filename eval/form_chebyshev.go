package eval

import (
	"math"

	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/simd"
)

// A Chebyshev node is Σ c_k·T_k(t), where t is its first argument. The c_k are the graph's series of that
// Index or, if that is empty, its other arguments.
func init() {
	forms[FormChebyshev] = form{
		value: func(g *Graph, n *Node, values []float64) float64 {
			return g.chebyshevAt(n, func(r Ref) wide.Number { return wide.Of(values[r]) }).Hi
		},
		batch:        chebyshevBatch,
		fact:         func(g *Graph, n *Node, facts []Fact) Fact { return Fact{Interval: g.chebyshevRange(n, facts)} },
		model:        chebyshevModel,
		slope:        chebyshevSlope,
		cost:         func(g *Graph, n *Node) int { return len(g.Chebyshevs[n.Index]) },
		needsScratch: func(n *Node) bool { return n.Count > 1 },
		exact: func(g *Graph, n *Node, values []wide.Number, _ []Fact) (wide.Number, bool) {
			return g.chebyshevAt(n, func(r Ref) wide.Number { return values[r] }), true
		},
	}
}

func (g *Graph) chebyshevTerms(n *Node) int { return len(g.Chebyshevs[n.Index]) + int(n.Count) - 1 }

// ChebyshevBound bounds |T_k(t)| for every k up to degree. It is 1 on [−1, 1]; rounding can put t just outside.
func ChebyshevBound(t interval.Interval, degree int) float64 {
	if t.Mag() <= 1 {
		return 1
	}
	reach := interval.Point(min(t.Mag(), math.MaxFloat64))
	growth := interval.Log(reach.Add(interval.Sqrt(reach.Sqr().Shift(-1))))
	return interval.Cosh(growth.Scale(float64(degree))).Hi
}

func (g *Graph) chebyshevRange(n *Node, facts []Fact) interval.Interval {
	args := g.ArgsOf(n)
	var first interval.Interval
	var rest float64
	series := g.Chebyshevs[n.Index]
	if series != nil {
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
	// Each addition has kept at least 1 − 2⁻⁵³ of the sum.
	rest = wide.Product(rest, 1+float64(float64(terms)*0x1p-52))
	rest = wide.Product(rest, ChebyshevBound(facts[args[0]].Interval, terms-1))
	if !(rest <= math.MaxFloat64) {
		return interval.Entire
	}
	return first.Widen(rest)
}

// chebyshevAt sums the series at one point by Clenshaw's recurrence. An error made in step k
// reaches the sum multiplied by T_k(t), so the steps' errors are added up instead of carried along.
func (g *Graph) chebyshevAt(n *Node, value func(Ref) wide.Number) wide.Number {
	args, series := g.ArgsOf(n), g.Chebyshevs[n.Index]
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
	return next.Widen(wide.Product(lost, ChebyshevBound(t.Interval(), degree)))
}

var clenshawWeights = []float64{2, -1, 1}

func chebyshevBatch(g *Graph, n *Node, b *Batch) {
	t, dst := b.arg(0), b.result()
	series := g.Chebyshevs[n.Index]
	if series != nil {
		simd.Clenshaw(dst, t, series)
		return
	}
	last := len(b.In) - 1
	if last == 1 {
		copy(dst, b.arg(1))
		return
	}
	next, after := b.Out[1], b.Out[2]
	copy(b.Register(next), b.arg(last))
	clear(b.Register(after))
	for k := last - 1; k > 1; k-- {
		simd.Mul(dst, t, b.Register(next))
		b.operands = [3]int32{b.Out[0], after, b.In[k]}
		simd.Affine(b.Register(after), 0, clenshawWeights, b.operands[:], b.Memory)
		next, after = after, next
	}
	simd.Mul(dst, t, b.Register(next))
	simd.Sub(dst, dst, b.Register(after))
	simd.Add(dst, dst, b.arg(1))
}

func chebyshevModel(m *Modeller, r Ref) taylor.Model {
	n := &m.Graph.Nodes[r]
	series, degree := m.Graph.Chebyshevs[n.Index], m.Graph.chebyshevTerms(n)-1
	t, span := m.arg(r, 0)
	bound := ChebyshevBound(span.Interval, degree)
	model, ok := m.Space.RoughChebyshev(t, series, bound)
	if ok {
		return model
	}
	var constant taylor.Model
	coefficient := func(k int) *taylor.Model {
		if series == nil {
			return &m.Models[m.Graph.Arg(n, k+1)]
		}
		constant.Centre.Hi = series[k]
		return &constant
	}
	return m.Space.Chebyshev(t, degree, coefficient, bound, m.Facts[r].Rad())
}
