package construct

import (
	"math"
	"slices"

	"approx/spec"
)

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

// predictGrid serves as Predict for a kind whose option gives a grid.
func predictGrid(option string, cost func(grid) Cost) func(*Request, int) (Cost, error) {
	return func(r *Request, size int) (Cost, error) {
		g, err := r.gridOf(option, size)
		if err != nil {
			return Cost{}, err
		}
		return cost(g), nil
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
	knots, err = r.knots(g)
	if err != nil {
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
