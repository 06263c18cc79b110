package leastsquares

import (
	"math"
	"testing"
)

func powers(out []float64, _ int, x float64) {
	for k := range out {
		out[k] = math.Pow(x, float64(k))
	}
}

// unevenGrid has 5 × 3 × 4 points.
func unevenGrid() (columns [][]float64, weights []float64) {
	columns = make([][]float64, 3)
	for _, x := range []float64{-1, -0.2, 0.1, 0.7, 1} {
		for _, y := range []float64{0, 0.4, 1} {
			for _, z := range []float64{1, 0.5, -0.5, -0.9} {
				columns[0], columns[1], columns[2] = append(columns[0], x), append(columns[1], y), append(columns[2], z)
				weights = append(weights, (2+x)*(1+y*y)*(3-z))
			}
		}
	}
	return columns, weights
}

func TestWhatAFitOnAGridLeavesIsOrthogonalToEveryTerm(t *testing.T) {
	columns, weights := unevenGrid()
	terms := [][]int{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 0, 0}, {1, 1, 0}, {0, 1, 1}, {0, 0, 2}}
	termAt := func(term []int, i int) float64 {
		product := 1.0
		for axis, k := range term {
			product *= math.Pow(columns[axis][i], float64(k))
		}
		return product
	}
	residuals := make([]float64, len(weights))
	for i := range residuals {
		residuals[i] = math.Abs(columns[0][i] - columns[1][i]*columns[2][i])
	}
	grid, isGrid := AsGrid(columns, weights)
	if !isGrid {
		t.Fatal("the grid is not recognised")
	}
	s, ok := grid.Fit(residuals, terms, powers)
	if !ok {
		t.Fatal("no fit")
	}
	for j, term := range terms {
		for i := range residuals {
			residuals[i] -= s.X[j] * termAt(term, i)
		}
	}
	for _, term := range terms {
		product := 0.0
		for i, r := range residuals {
			product += weights[i] * r * termAt(term, i)
		}
		if math.Abs(product) > 1e-12 {
			t.Errorf("the residual has a product of %v with the term %v", product, term)
		}
	}
	if _, ok := grid.Fit(residuals, append(terms, []int{3, 0, 0}), powers); ok {
		t.Error("three nodes were taken to tell four functions apart")
	}
}

func TestWhatIsNearlyAGridIsNone(t *testing.T) {
	for name, spoil := range map[string]func(columns [][]float64, weights []float64) []float64{
		"a moved point":  func(c [][]float64, w []float64) []float64 { c[1][37] += 1e-9; return w },
		"another weight": func(_ [][]float64, w []float64) []float64 { w[37] *= 1 + 1e-9; return w },
		"a missing point": func(c [][]float64, w []float64) []float64 {
			c[0], c[1], c[2] = c[0][:59], c[1][:59], c[2][:59]
			return w[:59]
		},
	} {
		columns, weights := unevenGrid()
		if _, ok := AsGrid(columns, spoil(columns, weights)); ok {
			t.Errorf("%s went unnoticed", name)
		}
	}
}
