package construct_test

import (
	"testing"

	"approx/eval/fast"
	"approx/internal/fixture"
	"approx/internal/model"
)

// With n cells, the broken line through x² misses it by 1/(4n²) and its slope by 1/n.
func TestALargeShallowNetworkHasEveryQuantity(t *testing.T) {
	const square = "params: {n: 262144} | target: x^2 | domain: [0, 1] | check: {grid: 100, samples: 0} | "
	passes(t, square+"architecture: {kind: relu-hat, cells: n} | expect: [nodes == n, error <= 0.2501/n^2, error >= 0.2499/n^2]")
	passes(t, square+"architecture: {kind: relu-hat, cells: n} | expect: pieces == n")
	passes(t, square+"architecture: {kind: threshold, cells: n} | expect: [error <= 2/n, error >= 1.999/n]")
}

func TestALargeStaircaseStillMeetsTheTargetsJumps(t *testing.T) {
	passes(t, "target: step(10*x - 3) | domain: [-1, 1] | architecture: {kind: threshold, cells: 140000, values: midpoint} | expect: error == 0")
}

func TestOnlyACaseThatNeedsNoUnitsGetsTables(t *testing.T) {
	for more, want := range map[string]int{
		"target: x^2 | expect: l2 < 1":     1,
		"target: x^2 | norm: H1":           0,
		"target: x^2 | expect: w1inf < 1":  0,
		"target: x^2 | expect: h1[1] < 1":  0,
		"target: x^2 | expect: pieces > 1": 0,
		"target: x^2 + floor(3*x)":         0,
		"target: x^2 | weight: floor(3*x)": 0,
	} {
		m := build(t, "%s | domain: [0, 1] | architecture: {kind: relu-hat, cells: 140000}", more)
		if got := len(m.Lower().Tables); got != want {
			t.Errorf("%s: got %d tables, want %d", more, got, want)
		}
	}
}

func TestTablesHaveTheValuesOfTheUnits(t *testing.T) {
	for _, text := range []string{
		"target: sin(9*x) | domain: [-0.3, 1.1] | architecture: {kind: sigmoid, cells: 140003, steepness: 0.7}",
		"target: sin(9*x) | domain: [-0.3, 1.1] | architecture: {kind: relu-simplex, cells: 60001}",
		"target: sin(90*x*y) | domain: {x: [-0.3, 1.1], y: [2, 2.7]} | architecture: {kind: relu-simplex, cells: [3, 9001]}",
		"target: sin(9*x*y + 20*z) | domain: {x: [-0.3, 1.1], y: [2, 2.7], z: [0, 1]} | architecture: {kind: relu-simplex, cells: [1, 101, 127]}",
	} {
		c, construct := builder(t, "%s", text)
		n := construct().(model.Layered).Network()
		if len(n.Lower().Nodes) > 2000 {
			t.Fatalf("%s has no tables", text)
		}
		tables, units := fast.Of(n.Lower()), fast.Of(n.Output(0).Lower())
		for k := range 40 {
			x := c.Domain.Scattered(k + 1)
			for axis, side := range c.Domain {
				x[axis] = []float64{side.Lo, side.Hi, x[axis], x[axis], x[axis]}[(k>>axis)%5]
			}
			fixture.Near(t, text, tables.At(x...)+2, units.At(x...)+2, 1e-10)
		}
	}
}

func TestOnlyAPlainCaseLooksUpItsUnits(t *testing.T) {
	for _, kind := range []string{"sigmoid, cells: 140000", "relu-simplex, cells: 60000"} {
		for _, more := range []string{"where: x > 0.1", "weight: exp(-60*x)", "data: [[0.5, 0.5], [2, 2]]"} {
			if m := build(t, "target: x | domain: [0, 1] | architecture: {kind: %s} | %s", kind, more); len(m.Lower().Tables) > 0 {
				t.Errorf("%s has tables with %s", kind, more)
			}
		}
	}
}

func TestALargeRowOfSigmoidsHasAValueWhereItIsFlat(t *testing.T) {
	m := build(t, "target: relu(x - 0.5) | domain: [0, 1] | architecture: {kind: sigmoid, cells: 140000}")
	if got := fast.Of(m.Lower()).Accurate(0.2); got != 0 {
		t.Errorf("got %v", got)
	}
}

// The planes miss x² + y² most in the middle of a cell, by h²/2.
func TestManySimplicesAreProvedAtTheirExactError(t *testing.T) {
	passes(t, "target: x^2 + y^2 | domain: {x: [0, 1], y: [0, 1]} | architecture: {kind: relu-simplex, cells: 160} | "+
		"check: {grid: 100, samples: 0} | expect: [error <= 0.5001/160^2, error >= 0.4999/160^2]")
}
