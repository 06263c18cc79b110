package polynomial

import "testing"

// (x + 1)⁴ − x⁴ − 4x³ is 6x² + 4x + 1, wherever the work runs out.
func TestADegreeHoldsHoweverLittleWorkIsLeft(t *testing.T) {
	for work := 0; work < 20000; work += 100 {
		c := newCircuit(1, 0)
		c.work = work
		x := c.variable(0)
		cubic := c.sum(times(1, c.power(c.sum(times(1, x), times(1, c.one)), 4)), times(-1, c.power(x, 4)))
		got := c.sum(times(1, cubic), times(-4, c.power(x, 3))).enclosure()
		if got.Least > 2 || got.Most < 2 {
			t.Fatalf("with the work %d the degree is in %v", work, got)
		}
	}
}
