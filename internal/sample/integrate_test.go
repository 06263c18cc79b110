package sample

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestKronrodRuleIsExact(t *testing.T) {
	k := newKronrod()
	for degree := 0.0; degree <= 22; degree += 2 {
		kronrod, gauss := 0.0, 0.0
		for i, x := range k.nodes {
			kronrod += k.weights[i] * math.Pow(x, degree)
			gauss += (k.weights[i] - k.excess[i]) * math.Pow(x, degree)
		}
		if fixture.Near(t, fmt.Sprint("Kronrod, degree ", degree), kronrod, 2/(degree+1), 1e-14); degree <= 13 {
			fixture.Near(t, fmt.Sprint("Gauss, degree ", degree), gauss, 2/(degree+1), 1e-14)
		}
	}
}

func TestIntegrate(t *testing.T) {
	uniform := measure.Uniform(unit)
	const near = 1.0/23 + 1e-4 // a sign change between a first panel's end and its outer node
	for _, c := range append(normsOnALine(t),
		knownNorms{"many sign changes", fixture.Program(t, 1, "sin(1000*pi*x + 1)"), uniform, 2 / math.Pi, math.Sqrt(0.5)},
		knownNorms{"hidden sign change", fixture.Program(t, 1, fmt.Sprint("x - ", near)), uniform,
			(near*near + (1-near)*(1-near)) / 2, math.Sqrt((near*near*near + (1-near)*(1-near)*(1-near)) / 3)},
		knownNorms{"close jumps", fixture.Program(t, 1, "step(x - 0.25) - step(x - 0.25 - 2^-30)"), uniform, 0x1p-30, 0x1p-15},
		knownNorms{"sawtooth", sawtoothError(t, 8), uniform, math.Pow(4, -8) / 6, math.Pow(4, -8) / math.Sqrt(30)},
		knownNorms{"a long program", fixture.Program(t, 1, "sum(k, 1, 2^14, relu(1 - abs(2^15*x - 2*k + 1))^2)"), uniform, 1.0 / 3, math.Sqrt(0.2)},
		knownNorms{"growing tail", fixture.Program(t, 1, "exp(5*x)"),
			fixture.Must(measure.Normal(fixture.Cube(1, -100, 100), one(0), one(1))), math.Exp(12.5), math.Exp(25)},
	) {
		l1, l2, err := Integrate(t.Context(), c.p, c.m)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		fixture.Near(t, c.name+": L1", l1, c.l1, 1e-9)
		fixture.Near(t, c.name+": L2", l2, c.l2, 1e-9)
	}
}

func TestAHintFindsANarrowPeak(t *testing.T) {
	p := fixture.Program(t, 1, "exp(-(1e6*(x - 0.6003217))^2)")
	l1, _, err := Integrate(t.Context(), p, measure.Uniform(unit), one(0.600322))
	if err != nil {
		t.Fatal(err)
	}
	fixture.Near(t, "L1", l1, math.SqrtPi/1e6, 1e-9)
}

func TestIntegrateEndsOnRoundingNoise(t *testing.T) {
	l1, l2, err := Integrate(t.Context(), fixture.Program(t, 1, "sin(x)^2 + cos(x)^2 - 1"), measure.Uniform(unit))
	if err != nil || !(l1 <= l2 && l2 < 1e-15) {
		t.Errorf("got %g, %g, %v; want rounding noise", l1, l2, err)
	}
}

func TestIntegrateReportsFaults(t *testing.T) {
	_, _, err := Integrate(t.Context(), fixture.Program(t, 1, "x/(1 - x)"), measure.Uniform(unit))
	fixture.Near(t, "the pole", undefinedAt(t, err)[0], 1, 0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Integrate(ctx, fixture.Program(t, 1, "x"), measure.Uniform(unit)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}
