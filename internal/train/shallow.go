package train

import (
	"cmp"
	"slices"
)

func (s Settings) isShallow(inputs int) bool {
	return inputs == 1 && s.Outputs == 1 && len(s.Hidden) == 1 && s.Activation == "relu"
}

// shallow finds the gradient of one layer of ReLUs in one variable, on all the rows. A unit is
// on to one side of its kink, so running sums over the sorted rows take rows + units operations in
// place of their product.
type shallow struct {
	hidden, output layer
	x, y           []float64
	importance     []float64
	kink           []int  // by unit: how many rows lie before its kink
	changes, sums  []pair // by row, and one more
}

// pair is a constant and a multiple of x: a line, or the sums of the errors and of the errors times x.
type pair struct{ one, x float64 }

func newShallow(p parameters, r *rows) *shallow {
	order := make([]int, len(r.y))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(r.x[i], r.x[j]) })
	b := &shallow{hidden: p[0], output: p[1], kink: make([]int, p[0].units),
		changes: make([]pair, len(order)+1), sums: make([]pair, len(order)+1)}
	for _, i := range order {
		b.x = append(b.x, r.x[i])
		b.y = append(b.y, r.y[i])
		b.importance = append(b.importance, r.importance[i])
	}
	return b
}

func (b *shallow) gradient() {
	b.sumErrors(b.placeUnits())
	units := b.hidden.units
	weights := b.hidden.row(0)
	biases := b.hidden.row(1)
	total := b.sums[len(b.x)]
	for u, weight := range weights {
		on := b.sums[b.kink[u]]
		if weight >= 0 {
			on = pair{total.one - on.one, total.x - on.x}
		}
		gain := b.output.values[u]
		b.hidden.gradient[u], b.hidden.gradient[units+u] = gain*on.x, gain*on.one
		b.output.gradient[u] = float64(weight*on.x) + float64(biases[u]*on.one)
	}
	b.output.gradient[units] = total.one
}

// placeUnits records how the network's line changes at each row, and returns it before the first.
func (b *shallow) placeUnits() pair {
	clear(b.changes)
	biases := b.hidden.row(1)
	first := pair{one: b.output.values[b.hidden.units]}
	for u, weight := range b.hidden.row(0) {
		at, k := -biases[u]/weight, b.kink[u]
		if k > 0 && b.x[k-1] >= at || k < len(b.x) && b.x[k] < at {
			k, _ = slices.BinarySearch(b.x, at)
			b.kink[u] = k
		}
		line := pair{float64(b.output.values[u] * biases[u]), float64(b.output.values[u] * weight)}
		if weight < 0 {
			first = pair{first.one + line.one, first.x + line.x}
			line = pair{-line.one, -line.x}
		}
		b.changes[k] = pair{b.changes[k].one + line.one, b.changes[k].x + line.x}
	}
	return first
}

func (b *shallow) sumErrors(line pair) {
	share := 1 / float64(len(b.x))
	for i, x := range b.x {
		line = pair{line.one + b.changes[i].one, line.x + b.changes[i].x}
		e := float64((line.one + float64(line.x*x) - b.y[i]) * b.importance[i] * share)
		b.sums[i+1] = pair{b.sums[i].one + e, b.sums[i].x + float64(e*x)}
	}
}
