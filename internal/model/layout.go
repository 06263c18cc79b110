package model

import "sort"

// Layout is the shape in which a layer is written out: a row for each unit. A dense row has a
// weight for every input. A sparse one has only some, and beside them which inputs they are for.
type Layout struct {
	From           []int // the layers whose units are the inputs, in order
	Units, Columns int
	Sparse         bool

	network *Network
	layer   int
}

// A layer is sparse if its full matrix would be large, and mostly zeros.
const (
	largestPlainLayer = 1 << 12
	leastSaving       = 4
)

// Layout chooses how to write a layer out.
func (n *Network) Layout(layer int) Layout {
	l, longest := n.denseLayout(layer), 1
	for k := range l.Units {
		from, _ := n.row(n.First(layer) + Unit(k))
		longest = max(longest, len(from))
	}
	if l.Units*l.Columns > largestPlainLayer && leastSaving*longest <= l.Columns {
		l.Sparse, l.Columns = true, longest
	}
	return l
}

func (n *Network) denseLayout(layer int) Layout {
	l := Layout{From: n.From(layer), Units: n.Width(layer), network: n, layer: layer}
	for _, source := range l.From {
		l.Columns += n.Width(source)
	}
	return l
}

// Numbers is how many numbers Tables returns.
func (l Layout) Numbers() int {
	if l.Sparse {
		return l.Units * (2*l.Columns + 1)
	}
	return l.Units * (l.Columns + 1)
}

// Tables returns the weights row by row, and the biases. For a sparse layout, picks has the input
// of each weight, counted from 0; a short row is filled up with weights of 0.
func (l Layout) Tables() (weights []float64, picks []int, bias []float64) {
	n, offsets := l.network, make([]int, len(l.From))
	for k, source := range l.From[:len(l.From)-1] {
		offsets[k+1] = offsets[k] + n.Width(source)
	}
	weights = make([]float64, l.Units*l.Columns)
	bias = make([]float64, l.Units)
	if l.Sparse {
		picks = make([]int, len(weights))
	}
	for row := range l.Units {
		u, next := n.First(l.layer)+Unit(row), row*l.Columns
		bias[row] = n.bias[u]
		for t := range n.Terms(u) {
			k := sort.Search(len(l.From), func(k int) bool { return n.First(l.From[k]) > t.Unit }) - 1
			input := offsets[k] + int(t.Unit-n.First(l.From[k]))
			if l.Sparse {
				weights[next], picks[next] = t.Weight, input
				next++
			} else {
				weights[next+input] = t.Weight
			}
		}
	}
	return weights, picks, bias
}
