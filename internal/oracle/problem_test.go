package oracle

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

type side struct{ lo, hi float64 }

func (s side) length() number { return minus(exact(s.hi), exact(s.lo)) }

// A problem is a spec, with what is known of its error.
type problem struct {
	domain              []side
	target, approximant *tree
	architecture        string // if the approximant is not written as a formula
	norm, measure       string
	// The error's norm is at least least. It is at most most, unless that is nil.
	least, most number
}

func (p *problem) yaml(epsilon, effort float64) string {
	var sides []string
	for _, s := range p.domain {
		sides = append(sides, list([]float64{s.lo, s.hi}))
	}
	// Statistical bounds come into play only after some work.
	if len(p.domain) > 3 && p.norm != "sup" {
		effort *= 6
	}
	return fmt.Sprintf("target: %q\ndomain: [%s]\nnorm: %s\nmeasure: %s\nepsilon: %s\narchitecture: %s\ncheck: {grid: 100, samples: 1000, effort: %g}\n",
		p.target, strings.Join(sides, ", "), p.norm, cmp.Or(p.measure, "uniform"), decimal(epsilon),
		cmp.Or(p.architecture, fmt.Sprintf("{kind: formula, formula: %q}", p.approximant)), effort)
}

func list(values []float64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = decimal(v)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// dice make the random choices of one problem.
type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) dim() int { return pick(d, 1, 1, 1, 2, 2, 3, 4, 5, 6) }

func (d dice) domain(dim int) []side {
	domain := make([]side, dim)
	for axis := range domain {
		domain[axis] = pick(d, side{0, 1}, side{0, 1}, side{-1, 1}, side{0.1, 0.7}, side{-3, 2}, side{1, 2})
	}
	return domain
}

// inside returns a float well inside s: a round one, a decimal or any.
func (d dice) inside(s side) float64 {
	share := pick(d, 0.5, 0.25, 0.3, 0.7, 1.0/3, 0.1+0.8*d.Float64())
	return math.FMA(share, s.hi-s.lo, s.lo)
}

func (d dice) weight() float64 {
	return pick(d, 1.0, -1) * pick(d, 1, 2, 3, 0.1, 0.75, 1.0/3, 0.1+2*d.Float64())
}

func (d dice) weights(n int) []float64 {
	weights := make([]float64, n)
	for k := range weights {
		weights[k] = d.weight()
	}
	return weights
}

// plane returns the weights and bias of an affine function that vanishes inside the domain.
func (d dice) plane(domain []side) (weights []float64, bias float64) {
	weights = d.weights(len(domain))
	for axis, s := range domain {
		bias = math.FMA(-weights[axis], d.inside(s), bias)
	}
	return weights, bias
}

// crossing returns such a function, of one variable or of all.
func (d dice) crossing(domain []side) *tree {
	x := variables(len(domain))
	if d.oneIn(2) {
		axis := d.IntN(len(domain))
		x = x[axis : axis+1]
		domain = domain[axis : axis+1]
	}
	weights, bias := d.plane(domain)
	return affine(weights, x, bias)
}

// steepness makes a feature from a thousandth of the domain to a small part of a float wide.
func (d dice) steepness() float64 {
	return pick(d, 1e3, 1e9, 1e15, 0x1p50, 0x1p53, 0x1p54, 1e17, 0x1p60)
}
