package construct

import (
	"iter"
	"math"
	"slices"

	"approx/eval/interval"
	"approx/spec"
)

// fraction returns the float nearest to the point i/n of the way along side. It is the number
// that a user would write: 3/10 of [0, 1] is 0.3, and n/n is the end.
func fraction(side interval.Interval, i, n int) float64 {
	// Scaling by a power of two is exact, and keeps the products from overflowing.
	_, exponent := math.Frexp(float64(n))
	scaled := func(k int) wide { return widen(math.Ldexp(float64(k), -exponent)) }
	return widen(side.Lo).times(scaled(n - i)).plus(widen(side.Hi).times(scaled(i))).over(scaled(n))
}

// evenKnots returns the ends of that many equal cells.
func evenKnots(side interval.Interval, cells int) []float64 {
	knots := make([]float64, cells+1)
	for i := range knots {
		knots[i] = fraction(side, i, cells)
	}
	knots[0], knots[cells] = side.Lo, side.Hi
	return knots
}

// middles returns the middles of that many equal cells.
func middles(side interval.Interval, cells int) []float64 {
	points := make([]float64, cells)
	for i := range points {
		points[i] = fraction(side, 2*i+1, 2*cells)
	}
	return points
}

// rising reports whether each point is above the one before.
func rising(points []float64) bool {
	for i := 1; i < len(points); i++ {
		if !(points[i] > points[i-1]) {
			return false
		}
	}
	return true
}

// grid cuts the domain into equal cells: it holds their number on each axis.
type grid []int

// cellsOption declares the size of a kind that takes a grid.
func cellsOption(name, what string) spec.Option {
	option := sizeOption(name, what+" per axis: one number, or one for each axis")
	option.Type |= spec.List
	return option
}

// listedSize serves as Implied where the size option may be a list. The size is its largest entry.
func listedSize(option string) func(*Request) (int, bool) {
	return func(r *Request) (int, bool) {
		if !r.Options.IsArray(option) {
			return 0, false
		}
		counts, _ := r.Options.Counts(option, 1) // Build reports a mistake
		return slices.Max(append(counts, 1)), true
	}
}

// gridOf returns the grid that the option lists, or else that of size cells on every axis.
func (r *Request) gridOf(option string, size int) (grid, error) {
	if !r.Options.IsArray(option) {
		return slices.Repeat(grid{size}, r.Dim()), nil
	}
	counts, err := r.Options.Counts(option, 1)
	if err == nil && len(counts) != r.Dim() {
		err = r.Options.Errorf(option, "%s lists %d numbers, and the domain has %d variables: give one for each, or one for all",
			option, len(counts), r.Dim())
	}
	return counts, err
}

// affordGrid serves as Afford for a kind whose option gives a grid, with so many weights.
func affordGrid(option string, weights func(grid) float64) func(*Request, int) error {
	return func(r *Request, size int) error {
		g, err := r.gridOf(option, size)
		if err != nil {
			return err
		}
		return r.afford(weights(g))
	}
}

// gridBound serves as the bound of a kind that takes a grid.
func gridBound(option string, bound func(*Request, grid) float64) func(*Request, int) float64 {
	return func(r *Request, size int) float64 {
		g, err := r.gridOf(option, size)
		if err != nil {
			return math.Inf(1)
		}
		return bound(r, g)
	}
}

// count returns the number of cells, or with extra = 1 of vertices, as a float that cannot wrap.
func (g grid) count(extra int) float64 {
	count := 1.0
	for _, cells := range g {
		count *= float64(cells + extra)
	}
	return count
}

// widest returns the longest side of a cell.
func (r *Request) widest(g grid) (h float64) {
	for axis, cells := range g {
		h = max(h, length(r.Domain[axis])/float64(cells))
	}
	return h
}

// knots returns the borders of the cells on each axis, ends included.
func (r *Request) knots(g grid) ([][]float64, error) {
	knots := make([][]float64, len(g))
	for axis, cells := range g {
		knots[axis] = evenKnots(r.Domain[axis], cells)
		if !rising(knots[axis]) {
			return nil, r.Options.Errorf("", "float64 has too few numbers in the range of %s for %d cells: "+
				"use fewer, or shift the domain towards 0", r.Variables[axis], cells)
		}
	}
	return knots, nil
}

// centres returns the cells' middles on each axis.
func (r *Request) centres(g grid) [][]float64 {
	centres := make([][]float64, len(g))
	for axis, cells := range g {
		centres[axis] = middles(r.Domain[axis], cells)
	}
	return centres
}

// cellValues returns the cells' borders, and the target at each cell's centre or lower corner.
func (r *Request) cellValues(g grid, atCentres bool) (knots [][]float64, values []float64, err error) {
	if knots, err = r.knots(g); err != nil {
		return nil, nil, err
	}
	points := make([][]float64, len(g))
	for axis, cells := range g {
		points[axis] = knots[axis][:cells]
	}
	if atCentres {
		points = r.centres(g)
	}
	values, err = r.targetOnGrid(points)
	return knots, values, err
}

// cellBound is the error of taking the target as constant on each cell.
func (r *Request) cellBound(g grid, atCentres bool) float64 {
	if atCentres {
		return r.Constants.Lipschitz() * r.widest(g) / 2
	}
	return r.Constants.Lipschitz() * r.widest(g)
}

// gridPoints yields the number of each point of a product of coordinates, and its index on
// every axis. The last axis varies fastest, and the slice is reused.
func gridPoints[T any](coordinates [][]T) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		index := make([]int, len(coordinates))
		for point := 0; yield(point, index); point++ {
			axis := len(index) - 1
			for ; axis >= 0 && index[axis] == len(coordinates[axis])-1; axis-- {
				index[axis] = 0
			}
			if axis < 0 {
				return
			}
			index[axis]++
		}
	}
}

// gridColumns lists a product of coordinates as a column for each axis, in the order of gridPoints.
func gridColumns(coordinates [][]float64) [][]float64 {
	if len(coordinates) == 1 {
		return coordinates
	}
	columns := make([][]float64, len(coordinates))
	for _, index := range gridPoints(coordinates) {
		for axis, i := range index {
			columns[axis] = append(columns[axis], coordinates[axis][i])
		}
	}
	return columns
}

// targetOnGrid evaluates the target on a product of coordinates, in the order of gridPoints.
// A value that is only rounding, as sin(pi) is, becomes 0.
func (r *Request) targetOnGrid(coordinates [][]float64) ([]float64, error) {
	values, err := r.targetAt(gridColumns(coordinates)...)
	noise := roundingOf(values) / 2
	for i, v := range values {
		if math.Abs(v) <= noise {
			values[i] = 0
		}
	}
	return values, err
}

// roundingOf returns the size of a difference between such values that is only rounding.
// It is a quarter of what a claim allows.
func roundingOf(values []float64) float64 {
	largest := 0.0
	for _, v := range values {
		largest = max(largest, math.Abs(v))
	}
	return 0x1p-50 * largest
}
