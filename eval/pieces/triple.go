package pieces

import (
	"math"
	"math/big"

	"approx/eval/internal/wide"
)

// ulp is the share by which rounding may have moved a weight.
const ulp = 0x1p-52

// A triple (a, b, c) is the map a·x + b·y + c, the line where that is 0, or the point (a/c, b/c) with c > 0.
// A map that is 0 may be a nil triple.
type triple struct {
	exact [3]exact
	near  [3]wide.Number // encloses exact; for a point, it encloses (x, y, 1)
	// slack estimates how far the rounding of the weights can move each of near. It says which
	// kinks may be ignored, and has no part in the bound on what ignoring them does.
	slack [3]float64
}

func tripleOf(a, b, c float64) *triple {
	t := &triple{}
	for k, v := range [...]float64{a, b, c} {
		t.exact[k], t.near[k] = exact{}.from(v), wide.Of(v)
	}
	return t
}

// combination returns bias + Σ weights[k]·terms[k].
func combination(bias float64, weights []float64, terms []*triple) *triple {
	t := &triple{slack: [3]float64{2: ulp * math.Abs(bias)}}
	weight, product, spare := new(big.Float), unrounded(), unrounded()
	sums := [3]*big.Float{unrounded(), unrounded(), unrounded().SetFloat64(bias)}
	for i, term := range terms {
		if term == nil {
			continue
		}
		weight.SetFloat64(weights[i])
		for k, part := range term.exact {
			if part.value != nil {
				sums[k], spare = spare.Add(sums[k], product.Mul(weight, part.value)), sums[k]
			}
			t.slack[k] += float64(math.Abs(weights[i]) * (term.slack[k] + float64(ulp*math.Abs(term.near[k].Hi))))
		}
	}
	for k, sum := range sums {
		if sum.Sign() != 0 {
			t.exact[k], t.near[k] = exact{sum}, enclose(sum, 0)
		}
	}
	return t
}

func (t *triple) negated() *triple {
	opposite := *t
	for k := range t.exact {
		opposite.exact[k] = t.exact[k].negated()
		opposite.near[k] = t.near[k].Neg()
	}
	return &opposite
}

// corner returns the point where two lines meet. Going round a polygon anticlockwise, with its inside
// where the maps are positive, the first must come before the second.
func corner(first, second *triple) *triple {
	p := &triple{}
	for k := range p.exact {
		i, j := (k+1)%3, (k+2)%3
		p.exact[k] = first.exact[i].times(second.exact[j]).plus(first.exact[j].times(second.exact[i]).negated())
		p.slack[k] = slackOfProduct(first, i, second, j) + slackOfProduct(first, j, second, i)
	}
	p.near = [3]wide.Number{p.exact[0].over(p.exact[2]), p.exact[1].over(p.exact[2]), wide.Of(1)}
	divisor, _ := p.exact[2].value.Float64()
	for k := range p.slack {
		p.slack[k] /= divisor
	}
	return p
}

func slackOfProduct(a *triple, i int, b *triple, j int) float64 {
	return float64(a.slack[i]*math.Abs(b.near[j].Hi)) + float64(math.Abs(a.near[i].Hi)*b.slack[j])
}

// A height is the value of a map at a point.
type height struct {
	value wide.Number
	sign  int  // exact
	vague bool // the rounding of the weights could make it 0
}

func (t *triple) at(p *triple) height {
	h := height{value: t.near[0].Mul(p.near[0]).Add(t.near[1].Mul(p.near[1])).Add(t.near[2])}
	var certain bool
	h.sign, certain = rounded(h.value).sign()
	if !certain {
		var sum exact
		for k := range t.exact {
			sum = sum.plus(t.exact[k].times(p.exact[k]))
		}
		h.sign, _ = sum.sign()
		h.value = sum.over(p.exact[2])
	}
	h.vague = math.Abs(h.value.Hi) < slackOfProduct(t, 0, p, 0)+slackOfProduct(t, 1, p, 1)+slackOfProduct(t, 2, p, 2)
	return h
}

// ahead returns how far q lies past p along an axis.
func ahead(p, q *triple, axis int) height {
	level := &triple{}
	level.exact[axis], level.exact[2] = p.exact[2], p.exact[axis].negated()
	level.near[axis], level.near[2] = wide.Of(1), p.near[axis].Neg()
	level.slack[axis], level.slack[2] = p.slack[2], p.slack[axis]
	return level.at(q)
}

// isVague reports whether the rounding of the weights could make the map 0.
func (t *triple) isVague() bool {
	for k, part := range t.near {
		if t.exact[k].value != nil && !(math.Abs(part.Hi) < t.slack[k]) {
			return false
		}
	}
	return true
}

func (t *triple) isZero() bool { return t.exact == [3]exact{} }
