package construct_test

import "testing"

func TestReLUPicksByDimensionAndNorm(t *testing.T) {
	for _, row := range [][3]string{
		{"x: [0, 1]", "L1", "relu-hat"},
		{"x: [0, 1], y: [0, 1]", "L2", "relu-box"},
		{"x: [0, 1], y: [0, 1]", "sup", "relu-simplex"},
	} {
		r := passes(t, "target: x | domain: {%s} | norm: %s | architecture: {kind: relu, cells: 2}", row[0], row[1])
		if got := r.Cases[0].Construction; got != row[2] {
			t.Errorf("for %s in %s got %s, want %s", row[0], row[1], got, row[2])
		}
	}
	refuses(t, "margin", "target: x | domain: [0, 1] | architecture: {kind: relu, cells: 2, margin: 0.1}")
}
