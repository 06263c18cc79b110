package claim

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"approx/eval/formula"
	"approx/eval/interval"
	"approx/internal/quantity"
	"approx/spec"
)

func decide(text string, lo, hi, scale float64) (Truth, error) {
	c, err := Parse(spec.NewScalar(text))
	if err != nil {
		return Undecided, err
	}
	scope := (*formula.Scope)(nil).With("epsilon", 0.01)
	if err := c.Check(scope); err != nil {
		return Undecided, err
	}
	between := interval.Interval{Lo: lo, Hi: hi}
	return c.Decide(Facts{Scope: scope, Scale: exactScale(scale), Values: map[string]interval.Interval{
		"error": between, "risk": between, "nodes": interval.Point(7), "lipschitz": interval.Point(0.07),
		"lipschitz_derivative": {Lo: 3, Hi: math.Inf(1)},
	}})
}

func TestDecide(t *testing.T) {
	inf := math.Inf(1)
	for _, test := range []struct {
		claim         string
		lo, hi, scale float64
		want          Truth
	}{
		{"error <= 1", 0.5, 1, 1, Holds},
		{"error <= 1", 0.5, 1.5, 1, Undecided},
		{"error <= 1", 1.1, inf, 1, Fails},
		{"error <= 1", 0, inf, 1, Undecided},
		{"error >= 1", 2, inf, 1, Holds},
		{"2*error + 1 >= 5", 2, inf, 1, Holds},
		{"error^2 <= 1", 2, inf, 1, Fails},
		{"sqrt(error) <= 1", 2, inf, 1, Fails},
		{"near(error, 1)", 2, inf, 1, Fails},
		{"error <= lipschitz_derivative/2", 0, 1, 1, Holds},
		{"error <= lipschitz_derivative/2", 2, 2, 1, Undecided},

		// One part in 1e9, which the strict comparisons do not get.
		{"error <= 1", 1 + 9e-10, 1 + 9e-10, 1, Holds},
		{"error <= 1", 1 + 11e-10, 1 + 11e-10, 1, Fails},
		{"error >= 1", 1 - 9e-10, 1 - 9e-10, 1, Holds},
		{"1 >= error", 1 + 9e-10, 1 + 9e-10, 1, Holds},
		{"error == 1", 1 - 9e-10, 1 + 9e-10, 1, Holds},
		{"error == 1", 1, 1 + 11e-10, 1, Undecided},
		{"error != 1", 1 + 9e-10, 1 + 9e-10, 1, Fails},
		{"error < 1", 1 - 9e-10, 1 - 9e-10, 1, Fails},
		{"error > 1", 1 + 9e-10, 1 + 9e-10, 1, Fails},
		{"error < 1", 0, 1 - 11e-10, 1, Holds},
		{"0.1 + 0.2 == 0.3", 0, 0, 1, Holds},
		{"nodes < lipschitz/epsilon", 0, 0, 1, Fails},

		// On an error a further 2^-48 = 3.55e-15 times the scale, up to one part in 1e3.
		{"error <= 1e-10", 1e-10 + 3.5e-15, 1e-10 + 3.5e-15, 1, Holds},
		{"error <= 1e-10", 1e-10 + 3.6e-15, 1e-10 + 3.6e-15, 1, Fails},
		{"error <= 1e-10", 1e-10 + 3.6e-15, 1e-10 + 3.6e-15, 2, Holds},
		{"risk <= 1e-10", 1e-10 + 3.5e-15, 1e-10 + 3.5e-15, 1, Fails},
		{"error <= 1e-14", 1.0009e-14, 1.0009e-14, 1, Holds},
		{"error <= 1e-14", 1.0010005e-14, 1.0010005e-14, 1, Fails},
		{"error <= 1", 1.002, 1.002, 1e30, Fails},

		// Against 0, an error up to 1e-12 times the scale is 0.
		{"error <= 0", 0, 1e-12, 0, Holds},
		{"error == 0", 1e-13, 1e-12, 1, Holds},
		{"0 < error", 1e-13, 1e-12, 1, Fails},
		{"error <= 0", 0, 2e-12, 1, Undecided},
		{"error <= 0", 2e-12, 2e-12, 1, Fails},
		{"error <= 0", 2e-12, 2e-12, 10, Holds},
		{"2*error <= 0", 1e-13, 1e-13, 1, Holds},
		{"error - 0.1 <= 0", 0.25, 0.25, 1e12, Fails},
		{"0 < error/1e-14 - 1", 5e-13, 5e-13, 1, Holds},
		{"error^2 <= 0", 1e-7, 1e-7, 1, Fails},
		{"near(error, 0)", 0, 1e-13, 1, Holds},
		{"risk <= 0", 1e-13, 1e-13, 1, Fails},
		{"error <= 1e-20", 1e-13, 1e-13, 1, Fails},

		{"near(error, 2)", 1.999, 2.002, 1, Holds},
		{"near(error, 2)", 2.003, 3, 1, Fails},
		{"near(-error, -2, 0.05)", 1.9, 2.1, 1, Holds},
		{"near(error, 2, 0.05)", 1.8, 2, 1, Undecided},
		{"1 <= error <= 2", 1.5, 2.5, 1, Undecided},
		{"error <= 1 and nodes <= 5", 0, 2, 1, Fails},
		{"error <= 1 or nodes <= 7", 0, 2, 1, Holds},
		{"not (error <= 1)", 0, 2, 1, Undecided},
		{"error > 1 ? nodes == 7 : nodes > 0", 0, 2, 1, Holds},
		{"(error < 1) + (error < 5) >= 1", 0, 2, 1, Holds},
		{"nodes == ceil(lipschitz/epsilon)", 0, 0, 1, Holds},
		{"error <= 1/factorial(nodes)", 0, 1e-4, 1, Holds},
		{"floor(10*error) == 3", 0.3, 0.3, 1, Holds},
		{"sqrt(error - 1) <= 5", 0, 2, 1, Undecided},
		{"error < 1 or log(error - 1) < 0", 0, 0.5, 1, Holds},
	} {
		if got, err := decide(test.claim, test.lo, test.hi, test.scale); got != test.want || err != nil {
			t.Errorf("%s on [%v, %v] at scale %v: got %v, %v; want %v", test.claim, test.lo, test.hi, test.scale, got, err, test.want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for claim, want := range map[string]string{
		"error":                        "must compare",
		"eror <= 1":                    "did you mean error?",
		"L1 <= 1":                      "did you mean l1?",
		"x <= 1":                       "unknown name x",
		"degree <= 3":                  "degree does not apply",
		"target(0) <= 1":               "only inside architecture",
		"log(error - 9) <= 1":          "undefined",
		"not (sqrt(-error) > 1)":       "undefined",
		"error <= 1/(nodes - 7)":       "division by 0",
		"sum(k, 1, error, k) <= nodes": "constant",
	} {
		if _, err := decide(claim, 1, 2, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", claim, err, want)
		}
	}
}

// Whatever is decided on an interval is decided the same way at each of its points.
func TestVerdictsSurviveNarrowing(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	claims := []string{"error <= 1", "error == 1", "error > 1", "near(error, 1, 1e-9)", "error*(2 - error) >= 1", "1/error <= 1 or error < 1 - 1e-8"}
	decided := 0
	for range 3000 {
		claim, spread := claims[r.IntN(len(claims))], math.Pow(10, -10*r.Float64())
		lo := 1 + spread*(r.Float64()-0.5)
		hi := lo + spread*r.Float64()
		x := lo + (hi-lo)*r.Float64()
		wide, _ := decide(claim, lo, hi, 1)
		narrow, err := decide(claim, x, x, 1)
		if err != nil || narrow == Undecided || wide != Undecided && wide != narrow {
			t.Fatalf("%s is %v on [%v, %v], but %v, %v at %v", claim, wide, lo, hi, narrow, err, x)
		}
		if wide != Undecided {
			decided++
		}
	}
	if decided < 1000 {
		t.Errorf("only %d claims were decided", decided)
	}
}

func TestAtMost(t *testing.T) {
	if AtMost(interval.Point(1e-13), 0, nil) != Holds || AtMost(interval.Point(1+1e-8), 1, nil) != Fails || AtMost(interval.Point(math.NaN()), 1, nil) != Undecided {
		t.Error("AtMost differs from the claim error <= limit")
	}
}

func exactScale(s float64) Scale {
	if s == 0 {
		return nil
	}
	return func(*quantity.Quantity, quantity.Care) interval.Interval { return interval.Point(s) }
}

func TestAClaimMustHoldForEveryScale(t *testing.T) {
	for _, test := range []struct {
		err, limit float64
		scale      interval.Interval
		want       Truth
	}{
		{1e-12, 0, interval.Interval{Lo: 2, Hi: 3}, Holds},
		{2.5e-12, 0, interval.Interval{Lo: 2, Hi: 3}, Undecided},
		{4e-12, 0, interval.Interval{Lo: 2, Hi: 3}, Fails},
		{1e-300, 0, interval.Point(0), Fails},
		{1e-300, 0, quantity.AnySize(), Undecided},
		{1 + 0x1p-20, 1, interval.Interval{Lo: 0x1p29, Hi: 0x1p30}, Holds},
		{1 + 0x1p-20, 1, interval.Interval{Lo: 0x1p27, Hi: 0x1p30}, Undecided},
		{1.01, 1, quantity.AnySize(), Fails},
	} {
		scale := func(*quantity.Quantity, quantity.Care) interval.Interval { return test.scale }
		if got := AtMost(interval.Point(test.err), test.limit, scale); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestTheScaleIsNotProvedWhereItCannotMatter(t *testing.T) {
	costly := func(*quantity.Quantity, quantity.Care) interval.Interval {
		t.Error("the scale was asked for")
		return quantity.AnySize()
	}
	for _, err := range []interval.Interval{{Lo: 0, Hi: 1}, {Lo: 0.5, Hi: 2}, {Lo: 1.01, Hi: 2}} {
		AtMost(err, 1, costly)
	}
}
