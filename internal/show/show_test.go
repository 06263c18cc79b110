package show

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestForms(t *testing.T) {
	for _, row := range [][2]string{
		{Number(1.0 / 3), "0.3333"},
		{Number(2.0 / 3e5), "6.667e-6"},
		{Number(1e20), "1e20"},
		{Number(math.Inf(1)), "inf"},
		{Exact(123456), "123456"},
		{Up(1.0 / 3), "0.3334"},
		{Interval(2.0/3, 2.0/3, Digits), "[0.6666, 0.6667]"},
		{Interval(0, 0, Digits), "[0, 0]"},
		{Interval(0.99999, 1, Digits), "[0.9999, 1]"},
		{Up(0.125), "0.125"},
		{Interval(-1.0/3, math.Inf(1), 2), "[-0.34, inf]"},
		{Point([]string{"x", "y"}, []float64{0.5, 1}), "(x, y) = (0.5, 1)"},
	} {
		if row[0] != row[1] {
			t.Errorf("got %s, want %s", row[0], row[1])
		}
	}
}

func TestPrintedBoundsStillBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64().Draw(t, "x")
		down, _, _ := strings.Cut(Interval(x, x, Digits)[1:], ",")
		lo, _ := strconv.ParseFloat(down, 64)
		hi, _ := strconv.ParseFloat(Up(x), 64)
		if lo > x || x > hi || hi-lo > 2e-3*math.Abs(x)+1e-300 {
			t.Fatalf("%v is shown as [%v, %v]", x, lo, hi)
		}
	})
}

func TestApart(t *testing.T) {
	if got := Apart(0.1, 0.1000004); got != 7 {
		t.Errorf("got %d digits, want 7", got)
	}
}
