package layered

import (
	"cmp"
	"math"

	"approx/eval"
	"approx/eval/simd"
)

// state is what the forward pass finds for a unit. The letters are those of the package's comment.
type state struct {
	centre float64
	// L is factor times the linear function in the slot source.
	factor float64
	source int32
	// spread is at least the sum of the magnitudes of L's coefficients.
	spread float64
	// deviation is E.
	deviation float64
	// slope is J, for a function of one argument.
	slope             float64
	shift, bend, rest float64
}

func (s *state) reach() float64 { return (s.spread + s.deviation) * grow }
func (s *state) size() float64  { return math.Abs(s.centre) + s.spread + s.deviation }

// forward reports false if some unit may be undefined on box, or too large.
func (b *Bounder) forward(box eval.Box) bool {
	b.firstFlat = nil
	for i := range b.plan.layers {
		l := &b.plan.layers[i]
		var size float64
		switch l.kind {
		case variableUnit:
			size = b.variables(l, box)
		case sumUnit:
			size = b.sums(l)
		case kinkUnit, curveUnit:
			size = b.functions(l, box)
		case productUnit:
			size = b.products(l)
		}
		if !(size <= largest) {
			b.failed = l
			return false
		}
	}
	return true
}

// Each of these fills in a layer's states, and returns the sum of its units' sizes.

func (b *Bounder) variables(l *layer, box eval.Box) (total float64) {
	for k := range l.units {
		slot, axis := l.first+k, l.units[k].axis
		radius := box[axis].Rad()
		b.states[slot] = state{centre: box[axis].Mid(), factor: 1, source: int32(slot), spread: radius}
		b.linear[axis*b.plan.slots+slot] = radius
		total += b.states[slot].size()
	}
	return total
}

func (b *Bounder) sums(l *layer) (total float64) {
	dim, slots, width := b.plan.dim, b.plan.slots, len(l.biases)
	rows, operands, largestSize := b.gather(l)
	for axis := range b.results {
		b.results[axis] = int32(b.linearAt + axis*slots + l.first)
	}
	simd.Dense(b.memory, width, b.results, b.zeros, operands, rows)
	deviations, spreads, magnitudes := b.vectors[0][:width], b.vectors[1][:width], b.vectors[2][:width]
	simd.Affine(deviations, 0, b.deviations[:len(rows)], rows, b.memory[l.magnitudes-l.byInput:])
	simd.Abs(spreads, b.linear[l.first:])
	for axis := 1; axis < dim; axis++ {
		simd.Abs(magnitudes, b.linear[axis*slots+l.first:])
		simd.Add(spreads, spreads, magnitudes)
	}

	states := b.states[l.first:][:len(l.units)]
	centres, biases, norms := b.linear[dim*slots+l.first:][:len(states)], l.biases[:len(states)], l.norms[:len(states)]
	for k := range states {
		s := &states[k]
		// The rounding of the weighted inputs has two bounds. The first is the better unless their sizes differ much.
		inputs := float64(rounding * (norms[k] * largestSize))
		if deviations[k] < inputs {
			inputs = deviations[k]
		}
		own := allowance(math.Abs(biases[k]))
		s.centre, s.factor, s.source = centres[k]+biases[k], 1, int32(l.first+k)
		s.spread, s.deviation, s.rest = spreads[k]*grow, deviations[k]+own, inputs+own
		total += s.size()
	}
	return total
}

// gather makes a matrix of a layer's inputs, with a row for each coefficient of L and then one for c. It sets
// b.deviations to their E, plus what rounding each may cause. Inputs that are 0 throughout, such as ReLUs that are off, are left out.
func (b *Bounder) gather(l *layer) (rows []int32, operands []float64, largestSize float64) {
	dim, slots, width := b.plan.dim, b.plan.slots, len(l.biases)
	live := 0
	for column, input := range l.inputs {
		b.columns[live] = int32(column)
		if math.Float64bits(b.states[input].size()) != 0 {
			live++
		}
	}
	rows, operands = b.rows[:live], b.operands[:len(b.results)*live]
	clear(operands[(dim+1)*live:])
	linear := b.linear
	for k, column := range b.columns[:live] {
		s := &b.states[l.inputs[column]]
		size := s.size()
		if size > largestSize {
			largestSize = size
		}
		rows[k] = int32(l.byInput + int(column)*width)
		b.deviations[k] = s.deviation + float64(rounding*size)
		factor, from, to := s.factor, int(s.source), k
		for range dim {
			operands[to] = factor * linear[from]
			from, to = from+slots, to+live
		}
		operands[to] = s.centre
	}
	return rows, operands, largestSize
}

func (b *Bounder) functions(l *layer, box eval.Box) (total float64) {
	states := b.states[l.first:][:len(l.units)]
	for k := range states {
		u, y := &l.units[k], &states[k]
		z := &b.states[u.args[0]]
		reach := z.reach()
		var f local
		switch {
		case u.kind == curveUnit:
			f = b.fitter.near(u.curve, z.centre, reach)
			if u.whole != nil && !(f.size <= largest) {
				f = constantOn(u.whole, box)
				b.firstFlat = cmp.Or(b.firstFlat, z)
			}
		case math.Abs(z.centre) < reach:
			f = u.kink.across(z.centre, reach)
		default:
			slope := u.kink.above
			if z.centre < 0 {
				slope = u.kink.below
			}
			if slope == 0 {
				*y = state{}
				continue
			}
			f.centre, f.slope = slope*z.centre, slope
			f.size = math.Abs(slope) * z.size()
		}
		margin, steepness := allowance(f.size), math.Abs(f.slope)
		y.centre, y.slope = f.centre, f.slope
		y.factor, y.source = f.slope*z.factor, z.source
		y.spread = steepness * z.spread * grow
		y.deviation = float64(steepness*z.deviation) + f.defect + margin
		// t is L + e, so t² is L² to within 2·spread·E + E², and that last term lies between 0 and E².
		square := float64(f.bend*z.deviation*z.deviation) / 2
		rest := f.rest + float64(2*math.Abs(f.bend)*z.spread*z.deviation) + math.Abs(square)
		if rest < f.defect {
			y.shift, y.bend, y.rest = f.shift+square, f.bend, rest+margin
		} else {
			y.shift, y.bend, y.rest = 0, 0, f.defect+margin
		}
		total += f.size + steepness + math.Abs(y.factor) + math.Abs(f.bend)
	}
	return total
}

// products uses (c + t)·(c′ + t′) = c·c′ + c′·t + c·t′ + t·t′. The last term is the defect, and is nearly L·L′.
func (b *Bounder) products(l *layer) (total float64) {
	for k := range l.units {
		slot := l.first + k
		x, y := &b.states[l.units[k].args[0]], &b.states[l.units[k].args[1]]
		spread := 0.0
		for axis := range b.plan.dim {
			row := b.linear[axis*b.plan.slots:]
			row[slot] = float64(y.centre*(x.factor*row[x.source])) + float64(x.centre*(y.factor*row[y.source]))
			spread += math.Abs(row[slot])
		}
		size := x.size() * y.size()
		margin := allowance(size)
		carried := float64(math.Abs(y.centre)*x.deviation) + float64(math.Abs(x.centre)*y.deviation)
		b.states[slot] = state{
			centre: x.centre * y.centre, factor: 1, source: int32(slot), spread: spread * grow,
			deviation: carried + float64(x.reach()*y.reach()) + margin,
			rest:      float64(x.spread*y.deviation) + float64(x.deviation*y.reach()) + margin,
		}
		total += size
	}
	return total
}
