package eval

import "testing"

func TestAFunctionHasThePolesOfItsParts(t *testing.T) {
	for _, c := range []struct {
		op     Op
		x      float64
		isPole bool
	}{
		{Ln, 0, true}, {Ln, 1, false}, {Atanh, 1, true}, {Atanh, -1, true}, {Atanh, 0.5, false},
		{Log, 0, true}, {Gamma, -2, true}, {Gamma, 200, false}, {Exp, 1000, false},
	} {
		if c.op.HasPoleAt(c.x) != c.isPole {
			t.Errorf("%s has a pole at %v: want %v", c.op.Name(), c.x, c.isPole)
		}
	}
}
