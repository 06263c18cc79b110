package model

import (
	"slices"

	"approx/eval"
)

// Unfixed returns a network of the free variables of domain as one of them all, with no weight on
// the fixed ones. Any other network is returned as it is.
func (n *Network) Unfixed(domain eval.Box) *Network {
	added := len(domain) - n.Inputs()
	if added == 0 {
		return n
	}
	wide := &Network{
		layers: slices.Clone(n.layers), from: make([]Unit, len(n.from)), weight: n.weight,
		bias: append(make([]float64, added), n.bias...), rowEnd: append(make([]int32, added), n.rowEnd...),
	}
	for l := 1; l <= n.Depth(); l++ {
		wide.layers[l].first += Unit(added)
	}
	free := domain.FreeAxes()
	for k, u := range n.from {
		wide.from[k] = u + Unit(added)
		if int(u) < len(free) {
			wide.from[k] = Unit(free[u])
		}
	}
	return wide
}
