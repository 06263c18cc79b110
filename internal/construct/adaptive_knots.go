package construct

import (
	"context"
	"math"
	"slices"

	"approx/eval/fast"
)

const (
	levellingRounds   = 120
	levellingPatience = 10 // rounds without a gain before levelling stops
)

// adaptKnots moves the inner knots until the chords' errors are level. It tries this freely and
// with a knot held on each of the target's kinks, and returns the best knots that it met.
func adaptKnots(ctx context.Context, r *Request, start []float64) ([]float64, error) {
	knots, worst, err := levelKnots(ctx, r, start, nil)
	if err != nil {
		return nil, err
	}
	side := r.Domain[0]
	kinks, complete := fast.Of(r.Target).Breaks(side.Lo, side.Hi, len(start))
	if !complete || len(kinks) == 0 {
		return knots, nil
	}
	held, heldWorst, err := levelKnots(ctx, r, start, kinks)
	if heldWorst < worst {
		knots = held
	}
	return knots, err
}

func levelKnots(ctx context.Context, r *Request, knots, kinks []float64) (best []float64, worst float64, err error) {
	best, worst = knots, math.Inf(1)
	for round, idle := 0, 0; round < levellingRounds && idle < levellingPatience; round++ {
		errors, steepest, err := chordErrors(ctx, r, knots)
		if err != nil {
			return nil, 0, err
		}
		// Knots that close in on a cusp or a jump make weights so large that their rounding counts.
		largest := math.FMA(0x1p-51*steepest, length(r.Domain[0]), slices.Max(errors))
		// A gain far below one cell's share of the error is not worth another round.
		idle++
		if largest < worst*(1-min(1e-9*float64(len(knots)), 1e-2)) {
			idle = 0
		}
		if largest < worst {
			best, worst = knots, largest
		}
		if slices.Max(errors) == 0 {
			break
		}
		knots = holdOn(kinks, equidistribute(knots, errors))
		if !rising(knots) {
			break
		}
	}
	return best, worst, nil
}

// chordErrors samples, in each cell, how far the target is from its chord. Rounding counts as 0.
// It also returns the steepest chord's slope.
func chordErrors(ctx context.Context, r *Request, knots []float64) (errors []float64, steepest float64, err error) {
	const block = 1 << 16
	cells := len(knots) - 1
	probes := 4 * min(max(1024/cells, 1), 64)
	errors = make([]float64, 0, cells)
	var x []float64
	for first := 0; first < cells; first += block {
		err := ctx.Err()
		if err != nil {
			return nil, 0, err
		}
		end := min(first+block, cells)
		x = x[:0]
		for i := first; i < end; i++ {
			for k := range probes {
				x = append(x, math.FMA(knots[i+1]-knots[i], float64(k)/float64(probes), knots[i]))
			}
		}
		x = append(x, knots[end])
		y := make([]float64, len(x))
		fast.Of(r.Target).CheckedValues(y, x)
		err = firstUndefined(y, x)
		if err != nil {
			return nil, 0, err
		}
		rounding := roundingOf(y)
		for i := first; i < end; i, y = i+1, y[probes:] {
			steepest = max(steepest, math.Abs(y[probes]-y[0])/(knots[i+1]-knots[i]))
			errors = append(errors, max(offChord(y[:probes+1])-rounding, 0))
		}
	}
	return errors, steepest, nil
}

// offChord returns how far evenly spaced values stray from the line through the first and last.
func offChord(y []float64) (distance float64) {
	last := len(y) - 1
	for k := 1; k < last; k++ {
		distance = max(distance, math.Abs(y[k]-math.FMA(y[last]-y[0], float64(k)/float64(last), y[0])))
	}
	return distance
}

// equidistribute gives each new cell an equal share of Σ √error, since a chord's error goes as
// the square of its length. It stops short of the full step, which overshoots at a kink.
func equidistribute(knots, errors []float64) []float64 {
	const inertia = 0.25
	shares, total := make([]float64, len(errors)), 0.0
	for i, e := range errors {
		shares[i] = math.Sqrt(e)
		total += shares[i]
	}
	for i := range shares {
		shares[i] = math.FMA(1-inertia, shares[i]/total*float64(len(shares)), inertia)
	}
	moved := slices.Clone(knots)
	cell, before := 0, 0.0
	for i := 1; i < len(shares); i++ {
		for ; cell < len(shares)-1 && before+shares[cell] <= float64(i); cell++ {
			before += shares[cell]
		}
		moved[i] = math.FMA(knots[cell+1]-knots[cell], (float64(i)-before)/shares[cell], knots[cell])
	}
	return moved
}

// holdOn moves the nearest free inner knot onto each of the rising kinks.
func holdOn(kinks, knots []float64) []float64 {
	free, last := 1, len(knots)-1
	for k, kink := range kinks {
		if kink <= knots[0] || kink >= knots[last] {
			continue
		}
		i, _ := slices.BinarySearch(knots, kink)
		if kink-knots[i-1] < knots[i]-kink {
			i--
		}
		// Leave a knot for each kink still to come.
		i = max(min(i, last-(len(kinks)-k)), free)
		if i < last {
			knots[i], free = kink, i+1
		}
	}
	slices.Sort(knots)
	return knots
}
