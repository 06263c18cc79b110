package search

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
	"approx/internal/measure"
)

// broken is a piecewise linear function on [0, 1], in exact arithmetic. It is linear between its breaks.
type broken struct {
	at     func(x *big.Rat) *big.Rat
	breaks []*big.Rat
	ref    eval.Ref
}

func mix(a *big.Rat, u float64, b *big.Rat, v float64) *big.Rat {
	left, right := new(big.Rat).SetFloat64(u), new(big.Rat).SetFloat64(v)
	return left.Add(left.Mul(left, a), right.Mul(right, b))
}

// pieces calls visit with the ends of each piece and f's limits there, from two points inside.
func (f broken) pieces(visit func(lo, hi, left, right *big.Rat)) {
	slices.SortFunc(f.breaks, (*big.Rat).Cmp)
	for k, hi := range f.breaks[1:] {
		if lo := f.breaks[k]; lo.Cmp(hi) != 0 {
			a, b := f.at(mix(lo, 0.75, hi, 0.25)), f.at(mix(lo, 0.25, hi, 0.75))
			visit(lo, hi, mix(a, 1.5, b, -0.5), mix(a, -0.5, b, 1.5))
		}
	}
}

func (f broken) apply(b *eval.Builder, op eval.Op) broken {
	var breaks []*big.Rat
	f.pieces(func(lo, hi, left, right *big.Rat) {
		breaks = append(breaks, lo, hi)
		if left.Sign()*right.Sign() < 0 {
			root := mix(new(big.Rat).Mul(lo, right), 1, new(big.Rat).Mul(hi, left), -1)
			breaks = append(breaks, root.Quo(root, mix(right, 1, left, -1)))
		}
	})
	return broken{func(x *big.Rat) *big.Rat {
		switch v := f.at(x); {
		case op == eval.Abs:
			return new(big.Rat).Abs(v)
		case v.Sign() < 0:
			return new(big.Rat)
		case op == eval.Relu:
			return v
		}
		return big.NewRat(1, 1)
	}, breaks, b.Apply(op, f.ref)}
}

// randomSum has small whole weights, so its jumps coincide exactly or lie far apart, and most lie between floats.
func randomSum(r *rand.Rand, b *eval.Builder, terms []broken) broken {
	bias, known := float64(r.IntN(13)-6), map[string]*big.Rat{}
	var weights []float64
	var refs []eval.Ref
	var breaks []*big.Rat
	for _, term := range terms {
		weights, refs = append(weights, float64(r.IntN(19)-9)), append(refs, term.ref)
		breaks = append(breaks, term.breaks...)
	}
	return broken{func(x *big.Rat) *big.Rat {
		key := x.String()
		if known[key] == nil {
			known[key] = new(big.Rat).SetFloat64(bias)
			for k, term := range terms {
				known[key] = mix(known[key], 1, term.at(x), weights[k])
			}
		}
		return known[key]
	}, breaks, b.Affine(bias, weights, refs)}
}

func TestNetworksWithBreaksBetweenFloatsAgainstExactArithmetic(t *testing.T) {
	line := fixture.Cube(1, 0, 1)
	for seed := range uint64(150) {
		r, b := rand.New(rand.NewPCG(seed, 11)), eval.NewBuilder(1)
		layer := []broken{{func(x *big.Rat) *big.Rat { return x }, []*big.Rat{new(big.Rat), big.NewRat(1, 1)}, b.Var(0)}}
		for _, width := range [][]int{{3}, {30}, {5, 3}, {14, 2}, {3, 3, 3}}[r.IntN(5)] {
			next := make([]broken, width)
			for i := range next {
				next[i] = randomSum(r, b, layer).apply(b, []eval.Op{eval.Relu, eval.Relu, eval.Step, eval.Step, eval.Abs}[r.IntN(5)])
			}
			layer = next
		}
		f := randomSum(r, b, layer)
		p, size := b.Program(f.ref), f.apply(b, eval.Abs)
		sup, mean := new(big.Rat), new(big.Rat)
		size.pieces(func(lo, hi, left, right *big.Rat) {
			sup = slices.MaxFunc([]*big.Rat{sup, left, right, size.at(lo), size.at(hi)}, (*big.Rat).Cmp)
			mean.Add(mean, new(big.Rat).Mul(mix(hi, 1, lo, -1), mix(left, 0.5, right, 0.5)))
		})
		for want, q := range map[*big.Rat]*Quantity{sup: Sup(p, line, nil, Settings{}), mean: L1(p, measure.Uniform(line), Settings{})} {
			got := tighten(t, q, Goal{Precision: 1e-13, Effort: 0.01})
			near, _ := want.Float64()
			if got.Upper > near+1e-9*(1+near) || new(big.Rat).SetFloat64(got.Lower).Cmp(want) > 0 || new(big.Rat).SetFloat64(got.Upper).Cmp(want) < 0 {
				t.Errorf("seed %d, sup %v: got %+v, want %v", seed, want == sup, got, near)
			}
		}
	}
}
