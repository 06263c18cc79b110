package layered

import (
	"math"

	"approx/eval/internal/scratch"
	"approx/eval/interval"
)

// quadratic says that a function is within rest of value + Σ slope[i]·u_i + Σ bend(i, j)·u_i·u_j, over j ≤ i, on the cube.
type quadratic struct {
	value, rest float64
	slope       []float64
	bends       []float64 // row by row
	// doubts shares rest out among the axes. It only guides the search.
	doubts []float64
}

func (q *quadratic) reset(dim int, value float64) {
	q.value, q.rest = value, 0
	q.slope = scratch.Zeroed(q.slope, dim)
	q.bends = scratch.Zeroed(q.bends, dim*(dim+1)/2)
	q.doubts = scratch.Zeroed(q.doubts, dim)
}

func (q *quadratic) row(i int) []float64 { return q.bends[i*(i+1)/2:][:i+1] }

// addSquare adds weight·(x·u)².
func (q *quadratic) addSquare(weight float64, x []float64) {
	at := 0
	for i, xi := range x {
		scaled := weight * xi
		twice := scaled + scaled
		row := q.bends[at:][:i+1]
		for j, xj := range x[:i] {
			row[j] += float64(twice * xj)
		}
		row[i] += float64(scaled * xi)
		at += i + 1
	}
}

// addProduct adds weight·(x·u)·(y·u).
func (q *quadratic) addProduct(weight float64, x, y []float64) {
	for i := range x {
		row := q.row(i)
		for j := range i {
			row[j] += float64(weight * (float64(x[i]*y[j]) + float64(x[j]*y[i])))
		}
		row[i] += float64(weight * (x[i] * y[i]))
	}
}

// blame shares doubt out in proportion to the magnitudes in x, which add up to spread.
func (q *quadratic) blame(doubt float64, x []float64, spread float64) {
	doubt /= spread + underflow
	for i, xi := range x {
		q.doubts[i] += float64(doubt * math.Abs(xi))
	}
}

// highest bounds sign times the function: exactly along each axis, and term by term across them.
// It sets at to a point of the cube where that is about greatest.
func (q *quadratic) highest(sign float64, at []float64) float64 {
	rise, size := 0.0, 0.0
	for i, slope := range q.slope {
		row := q.row(i)
		for _, cross := range row[:i] {
			rise += math.Abs(cross)
		}
		steepness, bend := math.Abs(slope), sign*row[i]
		at[i] = 1
		if steepness < -2*bend {
			at[i] = steepness / (-2 * bend)
		}
		rise += float64(at[i] * (steepness + float64(bend*at[i])))
		size += steepness + math.Abs(bend)
		at[i] = math.Copysign(at[i], sign*slope)
	}
	return interval.AddUp(sign*q.value, rise+q.rest+allowance(size+math.Abs(rise)+q.rest))
}

// at returns the quadratic at u, with no guarantee.
func (q *quadratic) at(u []float64) float64 {
	sum := q.value
	for i, slope := range q.slope {
		for j, bend := range q.row(i) {
			slope += float64(bend * u[j])
		}
		sum += float64(slope * u[i])
	}
	return sum
}

// loosestAxis returns the axis whose halving is likely to tighten the bound most.
func (q *quadratic) loosestAxis() int {
	const crossShare = 0.3 // of a cross term, which is bounded on its own, about this much is slack
	for i := range q.slope {
		for j, cross := range q.row(i)[:i] {
			q.doubts[i] += float64(crossShare * math.Abs(cross))
			q.doubts[j] += float64(crossShare * math.Abs(cross))
		}
	}
	return indexOfLargest(q.doubts)
}

func indexOfLargest(values []float64) (index int) {
	for i, v := range values {
		if v > values[index] {
			index = i
		}
	}
	return index
}
