package rational

import (
	"math"
	"slices"
)

// scaled is digits·2^exponent. Products of a hundred gaps between points leave the range of float64.
type scaled struct {
	digits   float64
	exponent int
}

var one = scaled{digits: 1}

func (a scaled) times(x float64) scaled {
	product := a.digits * x
	if math.Abs(product) > 0x1p-200 && math.Abs(product) < 0x1p200 {
		return scaled{product, a.exponent}
	}
	digits, exponent := math.Frexp(x)
	return scaled{a.digits * digits, a.exponent + exponent}.normal()
}

// normal has digits of at least 1/2 and under 1 in size, or 0.
func (a scaled) normal() scaled {
	digits, exponent := math.Frexp(a.digits)
	return scaled{digits, a.exponent + exponent}
}

func (a scaled) product(b scaled) scaled {
	return scaled{a.digits, a.exponent + b.exponent}.times(b.digits)
}

func (a scaled) over(b scaled) scaled {
	return scaled{a.digits / b.digits, a.exponent - b.exponent}.times(1)
}

func (a scaled) float() float64 { return math.Ldexp(a.digits, a.exponent) }

// rootOfSize returns √|a|.
func (a scaled) rootOfSize() scaled {
	return scaled{math.Sqrt(math.Ldexp(math.Abs(a.digits), a.exponent&1)), a.exponent >> 1}
}

// gapsFrom returns the product of x − t over the nodes t other than x.
func gapsFrom(x float64, nodes []float64) scaled {
	product := one
	for _, t := range nodes {
		if t != x {
			product = product.times(x - t)
		}
	}
	return product
}

// An interpolant is the polynomial with given values at its nodes: 2^exponent·Π(x − t)·Σ weight/(x − t).
type interpolant struct {
	nodes    []float64
	values   []scaled
	weights  []float64
	exponent int
}

func newInterpolant(nodes []float64, values []scaled) interpolant {
	p := interpolant{nodes: nodes, values: values, weights: make([]float64, len(nodes)), exponent: math.MinInt32 / 2}
	weights := make([]scaled, len(nodes))
	for k, t := range nodes {
		weights[k] = values[k].over(gapsFrom(t, nodes)).normal()
		if weights[k].digits != 0 {
			p.exponent = max(p.exponent, weights[k].exponent)
		}
	}
	for k, w := range weights {
		p.weights[k] = math.Ldexp(w.digits, w.exponent-p.exponent)
	}
	return p
}

func (p interpolant) at(x float64) scaled {
	product, sum := scaled{1, p.exponent}, 0.0
	for k, t := range p.nodes {
		if math.Abs(x-t) < 0x1p-1000 { // dividing by less could overflow
			return p.values[k]
		}
		product = product.times(x - t)
		sum += p.weights[k] / (x - t)
	}
	return product.times(sum)
}

// A fraction is p/q, where q is meant to be positive.
type fraction struct{ p, q interpolant }

func zeroFraction(node float64) fraction {
	return fraction{newInterpolant([]float64{node}, []scaled{{}}), newInterpolant([]float64{node}, []scaled{one})}
}

func (f fraction) degrees() Type { return Type{len(f.p.nodes) - 1, len(f.q.nodes) - 1} }

func (f fraction) isZero() bool {
	return !slices.ContainsFunc(f.p.weights, func(w float64) bool { return w != 0 })
}

// at is NaN where q is not positive.
func (f fraction) at(x float64) float64 {
	q := f.q.at(x)
	if !(q.digits > 0) {
		return math.NaN()
	}
	return f.p.at(x).over(q).float()
}

// A nodalBasis holds polynomials by their values at some of a list of points. Each value is multiplied
// by its point's importance, and the nodes are chosen so that no such value elsewhere is much larger.
type nodalBasis struct {
	points     []float64
	importance []scaled
	chosen     []int
}

// newNodalBasis picks Leja's nodes: each is the point where the product of the gaps from those before matters most.
func newNodalBasis(points []float64, importance []scaled, degree int) nodalBasis {
	b := nodalBasis{points: points, importance: importance}
	merits := slices.Clone(importance)
	for range degree + 1 {
		top := 0
		for i, merit := range merits {
			if merits[top].digits == 0 || math.Abs(merit.over(merits[top]).float()) > 1 {
				top = i
			}
		}
		b.chosen = append(b.chosen, top)
		for i, x := range points {
			merits[i] = merits[i].times(x - points[top])
		}
	}
	slices.Sort(b.chosen)
	return b
}

// atNodes picks the entries of the nodes out of a list with one for each point.
func atNodes[T any](b nodalBasis, all []T) []T {
	picked := make([]T, len(b.chosen))
	for k, i := range b.chosen {
		picked[k] = all[i]
	}
	return picked
}

// polynomial returns the one whose values at the nodes, times their importance, are these.
func (b nodalBasis) polynomial(coordinates []float64) interpolant {
	values := make([]scaled, len(b.chosen))
	for k, i := range b.chosen {
		values[k] = one.times(coordinates[k]).over(b.importance[i])
	}
	return newInterpolant(atNodes(b, b.points), values)
}

// matrix has a row for each point, which turns coordinates into the value there times its importance.
func (b nodalBasis) matrix() []float64 {
	nodes := atNodes(b, b.points)
	divisors := make([]scaled, len(nodes))
	for k, i := range b.chosen {
		divisors[k] = gapsFrom(nodes[k], nodes).product(b.importance[i])
	}
	matrix := make([]float64, len(b.points)*len(nodes))
	for i, x := range b.points {
		row := matrix[i*len(nodes):]
		own, isNode := slices.BinarySearch(b.chosen, i)
		if isNode {
			row[own] = 1
			continue
		}
		common := gapsFrom(x, nodes).product(b.importance[i])
		for k, t := range nodes {
			row[k] = common.over(divisors[k].times(x - t)).float()
		}
	}
	return matrix
}
