package search

import (
	"errors"
	"math"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func lebesgue(lo, hi float64) *measure.Measure {
	return fixture.Must(measure.Lebesgue(fixture.Cube(1, lo, hi)))
}

func TestSingularIntegralsAreProved(t *testing.T) {
	beta := func(a, b float64) *measure.Measure {
		return fixture.Must(measure.Beta(fixture.Cube(1, 0, 1), []float64{a}, []float64{b}))
	}
	density := func(lo float64, formula string) *measure.Measure {
		return fixture.Must(measure.Density(fixture.Cube(1, lo, 1), fixture.Program(t, 1, formula)))
	}
	nearMinusOne := -0.99999999
	aroundAThird := (1 + math.Pow(2, 0.125)) / 0.375
	for _, c := range []struct {
		formula string
		measure *measure.Measure
		want    float64
	}{
		{"x > 0 ? log(x) : 0", lebesgue(0, 1), 1},
		{"log(x)*log(1 - x)", lebesgue(0, 1), 2 - math.Pi*math.Pi/6},
		{"1/sqrt(1 - x^2)", lebesgue(-1, 1), math.Pi},
		{"(1 - x)^-0.99999999", lebesgue(0, 1), 1 / (1 + nearMinusOne)},
		{"abs(3*x - 1)^-0.875", lebesgue(0, 1), aroundAThird},
		{"x == 1/3 ? 0 : abs(3*x - 1)^-0.875", lebesgue(0, 1), aroundAThird},
		{"1/sqrt(abs(x^2 - 2))", lebesgue(0, 2), math.Pi/2 + math.Acosh(math.Sqrt2)},
		{"log(sin(x))", lebesgue(0, math.Pi), math.Pi * math.Ln2},
		{"1/(x*log(x)^2)", lebesgue(0, 0.5), 1 / math.Ln2},
		{"1/sin(x) - 1/x", lebesgue(0, 1), math.Log(2 * math.Tan(0.5))},
		{"log(x)", beta(0.5, 0.5), 2 * math.Ln2},
		{"1/x", beta(1.5, 1.5), 4},
		{"log(x)", density(0, "x^-0.5"), 2},
		{"log(x)", density(-1, "relu(x)"), 0.5},
	} {
		t.Run(c.formula, func(t *testing.T) {
			q := L1(fixture.Program(t, 1, c.formula), c.measure, Settings{Jobs: 1})
			wantEnclosed(t, tighten(t, q, Goal{Precision: 1e-6}), c.want, 1e-6)
		})
	}
}

func TestDivergentIntegralsAreProvedInfinite(t *testing.T) {
	for formula, norm := range map[string]func(*eval.Program, *measure.Measure, Settings) *Quantity{
		"tan(x)": L1, "x + 1e-9/(3*x - 1)": L1, "1/log(x)": L1, "x == 1 ? 0 : 1/(1 - x)": L1, "x^-0.5": L2,
	} {
		b := tighten(t, norm(fixture.Program(t, 1, formula), lebesgue(0, 2), Settings{Jobs: 1}), Goal{})
		if !math.IsInf(b.Lower, 1) {
			t.Errorf("%s: got [%v, %v], want +Inf", formula, b.Lower, b.Upper)
		}
	}
}

func TestAPoleThatOnlyRoundingMakesRefutesNothing(t *testing.T) {
	b := tighten(t, L1(fixture.Program(t, 1, "sin(pi*x)/(1 - x)"), lebesgue(0, 2), Settings{Jobs: 1}), Goal{Effort: 0.01})
	if b.Lower > 4 || !math.IsInf(b.Upper, 1) {
		t.Errorf("got [%v, %v], want about [3.7, +Inf]", b.Lower, b.Upper)
	}
}

func TestAThinUndefinedStretchStillHasMass(t *testing.T) {
	q := L1(fixture.Program(t, 1, "log(abs(x - 0.3123) - 1e-12)"), lebesgue(0, 1), Settings{Jobs: 1})
	err := Tighten(t.Context(), Goal{}, q)
	if !errors.As(err, new(*eval.UndefinedError)) {
		t.Errorf("got %v and %+v, want an undefined point", err, q.Bounds())
	}
}

func TestMoreWorkNeverWidensAnIntegral(t *testing.T) {
	p := fixture.Program(t, 1, "log(abs(x^2 - 0.5))*(exp(x) > 2 ? (exp(x) - 2)^-0.25 : 2)")
	q := L2(p, lebesgue(0, 1), Settings{Jobs: 1})
	before := q.Bounds()
	for range 60 {
		fixture.Must(q.advance(t.Context(), turn{work: 1}))
		after := q.Bounds()
		if after.Lower < before.Lower || after.Upper > before.Upper {
			t.Fatalf("[%v, %v] became [%v, %v]", before.Lower, before.Upper, after.Lower, after.Upper)
		}
		before = after
	}
}

func TestAnIntegrandMayBeUndefinedAlongALine(t *testing.T) {
	square := measure.Uniform(fixture.Cube(2, -1, 1))
	for formula, want := range map[string]float64{"y*x*log(abs(x))": 0.125, "y*sin(x)/x": 0.946083070367183 / 2} {
		q := L1(fixture.Program(t, 2, formula), square, Settings{Jobs: 1})
		wantEnclosed(t, tighten(t, q, Goal{Precision: 1e-3}), want, 1e-3)
	}
}
