package leastsquares

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestATriangleKeepsTheProductsOfItsRows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, shape := range [][2]int{{5, 9}, {129, 129}, {160, 520}, {203, 1101}} {
		m := newMatrix(shape[0], shape[1]+3)
		for k := range m.Data {
			m.Data[k] = r.NormFloat64()
		}
		m.Cols = shape[1]
		copy(row(m, 2), row(m, 1))
		clear(row(m, 0))
		before := m
		before.Data = slices.Clone(m.Data)
		triangularise(m)
		for i := range m.Rows {
			for j := range i + 1 {
				got, want := floats.Dot(row(m, i)[:j+1], row(m, j)[:j+1]), floats.Dot(row(before, i), row(before, j))
				if !(math.Abs(got-want) <= 1e-11) {
					t.Fatalf("in %v, rows %d and %d have the product %v, want %v", shape, i, j, got, want)
				}
			}
		}
	}
}
