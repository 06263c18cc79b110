package sample

import (
	"math"
	"slices"

	"approx/eval/fast"
	"approx/eval/simd"
	"approx/internal/floating"
)

// The pattern of a climb has, in this order: moves along each axis, both ways and
// at two lengths; moves along two leads, at several lengths; and random moves.
const (
	movesPerAxis = 4
	leadLengths  = 6
	randomMoves  = 52
)

// climber is a pattern search in several variables. Its moves are shares of the domain.
type climber struct {
	*refiner
	*peak
	radius float64
	random simd.Random
	// The leads are the recent course, which follows a ridge, and the sum of the
	// last gains along the axes, which heads for a corner.
	course, gains []float64
}

func (r *refiner) climb(k *peak) error {
	const rounds, leastRadius = 150, 0x1p-52
	dim := len(k.at)
	c := climber{r, k, firstRadius, simd.NewRandom(1, 0), make([]float64, dim), make([]float64, dim)}
	for round := 0; round < rounds && c.radius > leastRadius; round++ {
		columns := r.worker.inputs(r.around(k.at, c.radius), min(movesPerAxis*dim+2*leadLengths+randomMoves, fast.BatchSize))
		c.propose(columns)
		values, best, err := r.evaluate(columns, k.value)
		if err != nil {
			return err
		}
		simd.Abs(values, values)
		drop := values[best] - slices.Min(values)
		c.advance(columns, values, best)
		if r.isDone(k, drop) {
			break
		}
	}
	return nil
}

func (c *climber) propose(columns [][]float64) {
	dim := len(columns)
	for axis, column := range columns {
		along, rest := column[:movesPerAxis*dim], column[movesPerAxis*dim:]
		clear(along)
		copy(along[movesPerAxis*axis:], []float64{1, -1, 0.125, -0.125})
		for i, length := 0, 1.0; i < leadLengths; i, length = i+1, length/2 {
			rest[i], rest[leadLengths+i] = length*c.course[axis], length*c.gains[axis]
		}
		random := rest[2*leadLengths:]
		c.random.Uniform(random, -1, 2)
		for i := range random[:len(random)/2] {
			random[i] /= 4
		}
		window := c.window(c.at, axis, c.radius)
		reach := c.radius * (c.domain[axis].Hi - c.domain[axis].Lo)
		for i, move := range column {
			column[i] = floating.Clamp(float64(move*reach)+c.at[axis], window.Lo, window.Hi)
		}
	}
}

// advance moves to the best point, if it is better, and adapts the leads and radius.
func (c *climber) advance(columns [][]float64, values []float64, best int) {
	for axis := range c.gains {
		own := values[movesPerAxis*axis:][:movesPerAxis]
		c.gains[axis] = max(own[0], own[2], c.value) - max(own[1], own[3], c.value)
	}
	rescale(c.gains)
	if values[best] <= c.value {
		c.radius /= 4
		return
	}
	longest := 0.0
	for axis, side := range c.domain {
		x := columns[axis][best]
		if x != c.at[axis] {
			move := (x - c.at[axis]) / (side.Hi - side.Lo) / c.radius
			c.course[axis] += move
			longest = max(longest, math.Abs(move))
		}
		c.at[axis] = x
	}
	rescale(c.course)
	c.value, c.radius = values[best], min(c.radius*max(2.5*longest, 0.4), 0.5)
}

// rescale gives a direction the length 1 in the max norm.
func rescale(direction []float64) {
	longest := simd.Reduce(direction).MaxAbs
	if longest > 0 {
		for i := range direction {
			direction[i] /= longest
		}
	}
}
