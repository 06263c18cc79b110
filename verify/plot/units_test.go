package plot

import (
	"math"
	"testing"

	"approx/internal/model"
	"approx/verify/plot/internal/chart"
)

// borderLength returns the length of a network's borders on the unit square. Each is drawn from both sides.
func borderLength(t *testing.T, n *model.Network) (length float64) {
	inputs := []plane{{a: 1}, {b: 1}}
	square := []chart.Point{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}, {X: 0, Y: 1}}
	line := borders(n, inputs, cutIntoPolygons(t.Context(), n, polygon{square, []plane{{a: 1}, {b: 1}}}))
	for i := 0; i < len(line); i += 3 {
		length += math.Hypot(line[i+1].X-line[i].X, line[i+1].Y-line[i].Y) / 2
	}
	return length
}

func TestBordersLieWhereTheOutputBends(t *testing.T) {
	term := func(u model.Unit, weight float64) model.Term { return model.Term{Unit: u, Weight: weight} }

	// max(x, y) bends on the diagonal alone, though two of its units switch at y = 1/2.
	larger := model.NewNetwork(2)
	larger.AddLayer(model.ReLU)
	a := larger.AddUnit(0, term(0, 1), term(1, -1))
	b := larger.AddUnit(-0.5, term(1, 1))
	c := larger.AddUnit(0.5, term(1, -1))
	larger.AddOutput(0.5, term(a, 1), term(b, 1), term(c, -1))

	// relu(1/4 - |x - 1/2| - |y - 1/2|) is a pyramid: four sides of √2/4, and two ridges of 1/2.
	pyramid := model.NewNetwork(2)
	pyramid.AddLayer(model.ReLU)
	var distances []model.Term
	for axis := range model.Unit(2) {
		distances = append(distances, term(pyramid.AddUnit(-0.5, term(axis, 1)), -1), term(pyramid.AddUnit(0.5, term(axis, -1)), -1))
	}
	pyramid.AddLayer(model.ReLU)
	pyramid.AddUnit(0.25, distances...)

	for n, want := range map[*model.Network]float64{larger: math.Sqrt2, pyramid: math.Sqrt2 + 1} {
		if got := borderLength(t, n); math.Abs(got-want) > 1e-9 {
			t.Errorf("the borders have length %g, want %g", got, want)
		}
	}
}
