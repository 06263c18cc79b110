package onnx

import (
	"testing"

	"approx/eval/fast"
	"approx/internal/model"
)

// The reader follows a lookup only at a constant point, so each point gets a model of its own.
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
			w := newWriter()
			value := w.spline(s, w.floats("point", []float64{x}, 1, 1))
			file := w.model(w.node("Add", []string{inputName, value}), 1, []string{"x"})
			m, err := ReadModel(t.Context(), file, Settings{Variables: 1, Weights: 1e4, Bytes: 1 << 20})
			if err != nil {
				t.Fatal(err)
			}
			i := float64(min(int(x), cells-1))
			u := x - i
			want := 10*i + (10*i+1)*u + (10*i+2)*u*u + (10*i+3)*u*u*u
			if got := fast.Of(m.Lower()).At(0); got != want {
				t.Errorf("with %d cells, at %v: got %v, want %v", cells, x, got, want)
			}
		}
	}
}
