package construct_test

import "testing"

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
