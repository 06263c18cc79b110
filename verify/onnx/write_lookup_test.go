package onnx

import (
	"testing"

	"approx/eval/fast"
	"approx/internal/model"
)

// valueAt makes a model for one point, since the reader follows a lookup only there.
func valueAt(t *testing.T, lookup func(w *writer, columns []string) string, point ...float64) float64 {
	w := newWriter()
	var columns []string
	for _, x := range point {
		columns = append(columns, w.floats(w.fresh(), []float64{x}, 1, 1))
	}
	file := w.model(w.apply("Add", inputName, lookup(w, columns)), 1, []string{"x"})
	m, err := ReadModel(t.Context(), file, Settings{Variables: 1, Weights: 1e4, Bytes: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return fast.Of(m.Lower()).At(0)
}

func TestAPartitionIsLookedUpInTheRightCell(t *testing.T) {
	p := &model.Partition{Borders: [][]float64{{1, 2}, {}, {1, 2, 3, 4}}}
	for cell := range 15 {
		p.Values = append(p.Values, float64(100+cell))
	}
	for x := 0.0; x < 3; x += 0.5 {
		for z := 0.0; z < 5; z += 0.5 {
			got := valueAt(t, func(w *writer, columns []string) string { return w.partition(p, columns) }, x, 7, z)
			if want := float64(100 + 5*int(x) + int(z)); got != want {
				t.Errorf("at (%v, 7, %v): got %v, want %v", x, z, got, want)
			}
		}
	}
}

func TestASplineIsLookedUpInTheRightCell(t *testing.T) {
	for _, cells := range []int{1, 2, 7, 8, 11} {
		s := &model.Spline{Knots: []float64{0}}
		for i := range cells {
			s.Knots = append(s.Knots, float64(i+1))
			for k := range s.Powers {
				s.Powers[k] = append(s.Powers[k], float64(10*i+k))
			}
		}
		for x := -0.5; x <= float64(cells)+0.5; x += 0.5 {
			got := valueAt(t, func(w *writer, columns []string) string { return w.spline(s, columns[0]) }, x)
			i := float64(min(int(x), cells-1))
			u := x - i
			want := 10*i + (10*i+1)*u + (10*i+2)*u*u + (10*i+3)*u*u*u
			if got != want {
				t.Errorf("with %d cells, at %v: got %v, want %v", cells, x, got, want)
			}
		}
	}
}
