package layered

import (
	"math"

	"approx/eval/simd"
)

// backward sets q to the quadratic of the unit in the slot output.
func (b *Bounder) backward(output int32, q *quadratic) {
	clear(b.shares)
	b.shares[output] = 1
	out := &b.states[output]
	q.reset(b.plan.dim, out.centre)
	b.linearOf(out, q.slope)
	for i := len(b.plan.layers) - 1; i >= 0; i-- {
		l := &b.plan.layers[i]
		switch l.kind {
		case sumUnit:
			b.throughSums(l, q)
		case kinkUnit, curveUnit:
			b.throughFunctions(l, q)
		case productUnit:
			b.throughProducts(l, q)
		}
	}
	q.rest = float64(q.rest*grow) + allowance(out.size())
}

// linearOf sets dst to the coefficients of a unit's L.
func (b *Bounder) linearOf(s *state, dst []float64) {
	at := int(s.source)
	for axis := range dst {
		dst[axis] = s.factor * b.linear[at]
		at += b.plan.slots
	}
}

func (b *Bounder) throughSums(l *layer, q *quadratic) {
	width := padded(len(l.inputs))
	live, rest := 0, 0.0
	states := b.states[l.first:][:len(l.units)]
	for k, share := range b.shares[l.first:][:len(states)] {
		b.operands[live], b.rows[live] = share, int32(l.byUnit+k*width)
		rest += float64(math.Abs(share) * states[k].rest)
		if math.Float64bits(share)<<1 != 0 {
			live++
		}
	}
	if live == 0 {
		return
	}
	q.rest += rest
	passed := b.vectors[0][:width]
	simd.Affine(passed, 0, b.operands[:live], b.rows, b.memory)
	for column, input := range l.inputs {
		b.shares[input] += passed[column]
	}
}

func (b *Bounder) throughFunctions(l *layer, q *quadratic) {
	states := b.states[l.first:][:len(l.units)]
	for k, share := range b.shares[l.first:][:len(states)] {
		y, arg := &states[k], l.units[k].args[0]
		b.shares[arg] += float64(share * y.slope)
		doubt := float64(math.Abs(share) * y.rest)
		q.rest += doubt
		q.value += float64(share * y.shift)
		if y.bend == 0 && y.rest <= 4*rounding*y.size() || share == 0 {
			continue
		}
		z := &b.states[arg]
		// A constant hides what its argument varies with, and a later one is often only its consequence.
		if y.slope == 0 && y.bend == 0 && b.firstFlat != nil && z.deviation > z.spread/4 {
			z = b.firstFlat
		}
		b.linearOf(z, b.left)
		q.blame(doubt, b.left, z.spread)
		if y.bend != 0 {
			q.addSquare(share*y.bend, b.left)
		}
	}
}

func (b *Bounder) throughProducts(l *layer, q *quadratic) {
	for k := range l.units {
		share, args := b.shares[l.first+k], l.units[k].args
		if share == 0 {
			continue
		}
		x, y := &b.states[args[0]], &b.states[args[1]]
		b.shares[args[0]] += float64(share * y.centre)
		b.shares[args[1]] += float64(share * x.centre)
		doubt := float64(math.Abs(share) * b.states[l.first+k].rest)
		q.rest += doubt
		b.linearOf(x, b.left)
		b.linearOf(y, b.right)
		q.blame(doubt/2, b.left, x.spread)
		q.blame(doubt/2, b.right, y.spread)
		q.addProduct(share, b.left, b.right)
	}
}
