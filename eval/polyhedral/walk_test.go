package polyhedral

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/internal/fraction"
	"approx/internal/fixture"
)

func sup(t *testing.T, dim int, text string, lo, hi float64) float64 {
	t.Helper()
	w, _, ok := NewWalk(fixture.Program(t, dim, text), fixture.Cube(dim, lo, hi))
	if !ok {
		t.Fatalf("%s is not taken as piecewise linear", text)
	}
	for !w.IsDone() {
		w.Advance(1e6)
	}
	return w.Upper()
}

func TestKnownSups(t *testing.T) {
	for _, c := range []struct {
		dim  int
		text string
		want float64
	}{
		{4, "max(x[1], x[2], x[3], x[4]) - max(max(x[4], x[2]), max(x[3], x[1]))", 0},
		{3, "clamp(x, min(y, z), max(y, z)) - (x + y + z - max(x, y, z) - min(x, y, z))", 0},
		{3, "(x < y < z) - step(0.5 - step(x - y) - step(y - z))", 0},
		{3, "(x <= y <= z) - step(0.5 - step(x - y) - step(y - z))", 1},
		{3, "(x < y and y < z and z <= x)", 0},
		{3, "(x <= y and y <= z and z <= x)", 1},
		{2, "(3*x + 3*y == 1 and x == y) ? x : 0", math.Nextafter(1.0/6, 1)}, // at no float
		{2, "x + y < 0.5 ? x + y + 2 : 0", 2.5},                              // not attained
		{2, "floor(3*x + y) + floor(-3*x - y) + (3*x + y != floor(3*x + y))", 0},
		{2, "mod(4*x - y, 1.5)", 1.5},
		{2, "relu(x + y - 2) + step(x + y - 2)/4", 0.25},
		{2, "(0.1 + 0.2)*relu(x - y) - 0.3*relu(x - y)", 0x1p-53},
	} {
		if got := sup(t, c.dim, c.text, -1, 1); got != c.want {
			t.Errorf("%s has the sup %v, want %v", c.text, got, c.want)
		}
	}
}

func TestWhatIsNotPiecewiseLinearIsRefused(t *testing.T) {
	for _, text := range []string{"x*y", "relu(x)*y", "x/step(y)", "x/(y - y)", "0*sqrt(x)", "x > 2 ? log(y) : 0"} {
		if _, _, ok := NewWalk(fixture.Program(t, 2, text), fixture.Cube(2, -1, 1)); ok {
			t.Errorf("%s is taken as piecewise linear", text)
		}
	}
}

// Steps of the variables' differences are constant on each ordering of the variables, ties included, and a grid
// with as many levels as variables has a point of each ordering.
func TestThresholdLogicAgreesWithEveryOrdering(t *testing.T) {
	const dim = 4
	r := rand.New(rand.NewPCG(1, 12))
	for range 60 {
		var units [6]struct{ a, b, weight int }
		text := "0"
		for k := range units {
			u := &units[k]
			u.a, u.b, u.weight = r.IntN(dim), r.IntN(dim), r.IntN(9)-4
			text += fmt.Sprintf(" + %d*step(x[%d] - x[%d])", u.weight, u.a+1, u.b+1)
		}
		want := 0.0
		for point := range 1 << (2 * dim) {
			total := 0.0
			for _, u := range units {
				total += float64(u.weight) * eval.Truth(point>>(2*u.a)&3 >= point>>(2*u.b)&3)
			}
			want = max(want, math.Abs(total))
		}
		if got := sup(t, dim, text, -3, 0.1); got != want {
			t.Fatalf("%s has the sup %v, want %v", text, got, want)
		}
	}
}

func TestAFalseCertificateIsRefused(t *testing.T) {
	line := func(constant, slope float64, strict bool) constraint {
		return constraint{affine{fraction.Of(constant), fraction.Of(slope)}, strict}
	}
	// x ≥ 0, x ≤ 0, x > 0 and x ≥ −1.
	constraints := []constraint{line(0, 1, false), line(0, -1, false), line(0, 1, true), line(1, 1, false)}
	for _, c := range []struct {
		weights [4]float64
		want    bool
	}{{[4]float64{0, 1, 1, 0}, true}, {[4]float64{1, 1, 0, 0}, false}, {[4]float64{0, 1, 2, 0}, false}, {[4]float64{1, 0, 0, -1}, false}} {
		var multiples []multiple
		for k, weight := range c.weights {
			multiples = append(multiples, multiple{k, fraction.Of(weight)})
		}
		if got := new(counter).provesEmpty(constraints, multiples); got != c.want {
			t.Errorf("%v proves emptiness: %v", c.weights, got)
		}
	}
}
