package measure

import (
	"math"
	"regexp"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
)

var unit = fixture.Cube(1, 0, 1)

func one(v float64) []float64 { return []float64{v} }

func normal(domain eval.Box, mean, sd float64) *Measure {
	return fixture.Must(Normal(domain, one(mean), one(sd)))
}

func beta(domain eval.Box, a, b float64) *Measure { return fixture.Must(Beta(domain, one(a), one(b))) }

func density(t testing.TB, domain eval.Box, text string) *Measure {
	return fixture.Must(Density(domain, fixture.Program(t, len(domain), text)))
}

func TestBadMeasuresAreRefusedWithTheCause(t *testing.T) {
	errorOf := func(_ *Measure, err error) error { return err }
	badDensity := func(dim int, text string) error {
		return errorOf(Density(fixture.Cube(dim, 0, 1), fixture.Program(t, dim, text)))
	}
	for i, c := range []struct {
		err  error
		want string
	}{
		{errorOf(Normal(unit, one(0), one(0))), "sd is 0"},
		{errorOf(Normal(unit, one(0.3), one(1e-16))), "use the points measure"},
		{errorOf(Normal(unit, one(math.NaN()), one(1))), "mean is NaN"},
		{errorOf(Normal(unit, []float64{0, 1}, one(1))), "mean has 2 numbers"},
		{errorOf(Normal(unit, one(1e300), one(1e-300))), "all the mass lies at 1;"},
		{errorOf(Beta(unit, one(-1), one(1))), "alpha is -1; it must be positive"},
		{errorOf(Beta(unit, one(1), one(1e20))), "beta is 1e.20, past the limits"},
		{errorOf(Beta(unit, one(1), nil)), "beta has 0 numbers"},
		{errorOf(Lebesgue(fixture.Cube(64, 0, 1e9))), "volume"},
		{errorOf(Points(unit, nil, nil)), "at least one point"},
		{errorOf(Points(unit, [][]float64{{0}, {1.5}}, nil)), "point 2 is outside the domain: 1.5"},
		{errorOf(Points(unit, [][]float64{{math.NaN()}}, nil)), "point 1 is outside"},
		{errorOf(Points(unit, [][]float64{{0, 1}}, nil)), "point 1 has 2 coordinates, want 1"},
		{errorOf(Points(unit, [][]float64{{0}}, []float64{1, 1})), "2 weights, want 1"},
		{errorOf(Points(unit, [][]float64{{0}}, one(0))), "every weight is zero"},
		{errorOf(Mixture([]*Measure{Uniform(unit)}, one(-1))), "part 1 is -1.*not negative"},
		{errorOf(Mixture([]*Measure{Uniform(unit), Uniform(fixture.Cube(1, 0, 2))}, nil)), "another domain"},
		{badDensity(1, "x - 0.25"), "negative at 0, where it is -0.25"},
		{badDensity(1, "1 - 2*exp(-(1e7*(x - 0.3141))^2)"), "negative at 0.314"},
		{badDensity(2, "abs(x - 0.3) + abs(y - 0.7) - 1e-6"), `negative at \(0.[23].*, 0.[67]`},
		{badDensity(1, "0"), "zero"},
		{badDensity(1, "relu(x - 2)"), "zero"},
		{badDensity(1, "x == 0.5"), "isolated points, such as 0.5"},
		{badDensity(1, "1/x"), "no finite bound near .*its mass may be infinite"},
		{badDensity(1, "1/(x^2 - 0.5)^2"), "(near|at) 0.70710678"},
		{badDensity(2, "1/abs(x^2 + y^2 - 0.7)"), "infinite"},
		{badDensity(1, "sqrt(x - 0.5)"), "undefined or infinite at 0"},
	} {
		if c.err == nil || !regexp.MustCompile(c.want).MatchString(c.err.Error()) {
			t.Errorf("case %d: got %v, want %q", i, c.err, c.want)
		}
	}
}

func TestMixturesFlattenAndNormalise(t *testing.T) {
	domain := fixture.Cube(1, 0, 4)
	inner := fixture.Must(Mixture([]*Measure{Uniform(domain), fixture.Must(Lebesgue(domain))}, nil))
	m := fixture.Must(Mixture([]*Measure{inner, normal(domain, 0, 1), Uniform(domain)}, []float64{1.5e308, 0.5e308, 0}))
	if len(m.Parts) != 3 {
		t.Fatalf("got %d parts, want 3", len(m.Parts))
	}
	fixture.Near(t, "mass", m.Mass(), 3.0/8+4*3.0/8+1.0/4, 1e-15)
}
