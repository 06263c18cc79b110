package search

import (
	"errors"
	"math"
	"slices"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestKnownSups(t *testing.T) {
	for _, c := range []struct {
		name, text string
		box        eval.Box
		want       float64
	}{
		{"smooth", "x - x^3", fixture.Cube(1, -1, 1), 2 / (3 * math.Sqrt(3))},
		{"spike", "exp(-(1e9*(x - 0.37))^2)", fixture.Cube(1, 0, 1), 1},
		{"cusp", "sqrt(x) - x", fixture.Cube(1, 0, 1), 0.25},
		{"both ends on the edge", "sqrt(x - x^2)", fixture.Cube(1, 0, 1), 0.5},
		{"an edge that rounding passes", "sqrt(2 - x^2)", fixture.Cube(1, 0, math.Sqrt2), math.Sqrt2},
		{"curved kink", "min(x^2, 1 - x)", fixture.Cube(1, 0, 1), (3 - math.Sqrt(5)) / 2},
		{"one float apart", "(x > 0.7) - step(x - 0.7)", fixture.Cube(1, 0, 1), 1},
		{"open points", "floor(10*x) - sum(k, 1, 10, step(x - k/10))", fixture.Cube(1, 0, 1), 0},
		{"open lines", "y*(floor(10*x) - sum(k, 1, 10, step(x - k/10)))", fixture.Cube(2, 0, 1), 0},
		{"exact quotient at a jump", "y*(floor(x/3) - step(x - 3))", fixture.Cube(2, 0, 5), 0},
		{"guarded sinc", "x == 0 ? 1 : sin(x)/x", fixture.Cube(1, -10, 10), 1},
		{"sombrero", "let r = sqrt(x^2 + y^2); r == 0 ? 1 : sin(r)/r", fixture.Cube(2, -5, 4), 1},
		{"sinc of a product", "(x*y > 0 ? sin(x*y)/(x*y) : 1) - 1", fixture.Cube(2, 0, 1), 1 - math.Sin(1)},
		{"double zero", "x == 0 ? 0.5 : (1 - cos(x))/x^2", fixture.Cube(1, -3, 3), 0.5},
		{"sinc against its series", "(x == 0 ? 1 : sin(x)/x) - (1 - x^2/6)", fixture.Cube(1, -1, 1), math.Sin(1) - 5.0/6},
		{"shifted zero", "abs(x - 1) < 1e-9 ? 1 : log(x)/(x - 1)", fixture.Cube(1, 0.5, 2), 2 * math.Ln2},
		{"entropy", "x > 0 ? x*log(x) : 0", fixture.Cube(1, 0, 1), 1 / math.E},
		{"flat at zero", "x == 0 ? 0 : exp(-1/x^2)", fixture.Cube(1, -1, 1), 1 / math.E},
		{"identity", "cosh(x)^2 - sinh(x)^2 - 1", fixture.Cube(1, -1, 1), 0},
		{"identity in two", "sin(x + y) - sin(x)*cos(y) - cos(x)*sin(y)", fixture.Cube(2, 0, 3), 0},
		{"diagonal kink", "max(x, y) - (x + y + abs(x - y))/2", fixture.Cube(2, -1, 2), 0},
		{"diagonal kinks in three", "max(x, y, z) + min(-x, -y, -z) + relu(x + y - z) - max(x + y, z) + z", fixture.Cube(3, -1, 1), 0},
		{"diagonal jump", "step(x + y - 1) - (2*y >= 2 - 2*x)", fixture.Cube(2, 0, 1), 0},
		{"diagonal jumps that differ on it", "step(x + y - 1) - (x + y > 1)", fixture.Cube(2, 0, 1), 1},
		{"curved jump", "(x^2 + y^2 < 1 ? 1 + x/8 : 0) - 1 + step(x^2 + y^2 - 1)", fixture.Cube(2, -0.75, 0.75), 0.75 / 8},
		{"guarded bump", "let r = x^2 + y^2; r < 1 ? exp(-1/(1 - r)) : 0", fixture.Cube(2, -2, 2.5), 1 / math.E},
		{"guarded dome", "x^2 + y^2 <= 1 ? sqrt(1 - x^2 - y^2) : 0", fixture.Cube(2, -2, 2.5), 1},
		{"ridge", "(x - y)*(1 - x + y)*(x > y)", fixture.Cube(2, 0, 1), 0.25},
		{"cusp along an edge", "sqrt(x)*(1 - x)*cos(y)", fixture.Cube(2, 0, 1), 2 / (3 * math.Sqrt(3))},
		{"cone", "1 - sqrt(x^2 + y^2)", fixture.Cube(2, -0.5, 1), 1},
		{"five variables", "sin(sum(k, 1, 5, x[k]))", fixture.Cube(5, 0, 0.3), math.Sin(1.5)},
	} {
		t.Run(c.name, func(t *testing.T) {
			q := Sup(fixture.Program(t, len(c.box), c.text), c.box, nil, Settings{Jobs: 2})
			done := func() bool { return relativeGap(q.Bounds()) <= 1e-9 || q.Bounds().Upper <= 1e-12 }
			wantEnclosed(t, tighten(t, q, Goal{Decided: done, Polish: None, Effort: 0.2}), c.want, 1e-9)
		})
	}
}

func TestKnownIntegrals(t *testing.T) {
	line, square, solid := fixture.Cube(1, 0, 1), fixture.Cube(2, 0, 1), fixture.Cube(3, 0, 1)
	half := []float64{0.5}
	for _, c := range []struct {
		name, text string
		norm       func(*eval.Program, *measure.Measure, Settings) *Quantity
		m          *measure.Measure
		want       float64
	}{
		{"sign changes", "sin(20*pi*x)", L1, measure.Uniform(line), 2 / math.Pi},
		{"cusp", "sqrt(x)", L1, measure.Uniform(line), 2.0 / 3},
		{"stairs", "floor(7*x) - 7*x", L2, measure.Uniform(line), math.Sqrt(1.0 / 3)},
		{"huge", "1e200*x", L2, measure.Uniform(line), 1e200 / math.Sqrt(3)},
		{"tiny", "1e-200*x", L2, measure.Uniform(line), 1e-200 / math.Sqrt(3)},
		{"huge spike", "1e200*exp(-(1e4*(x - 0.3))^2)", L2, measure.Uniform(line), 1e198 * math.Pow(math.Pi/2, 0.25)},
		{"signed", "x - 0.75", Mean, measure.Uniform(line), -0.25},
		{"lebesgue", "x", L1, fixture.Must(measure.Lebesgue(fixture.Cube(1, -1, 3))), 5},
		{"arcsine law", "x^2", L1, fixture.Must(measure.Beta(line, half, half)), 3.0 / 8},
		// A sixth of this law lies between 1 and the float before it.
		{"beta heaped at an end", "x", L1, fixture.Must(measure.Beta(line, []float64{2}, []float64{0.05})), 2 / 2.05},
		{"beta heaped far from 0", "x - 5", L1, fixture.Must(measure.Beta(fixture.Cube(1, 5, 6), []float64{0.1}, []float64{0.2})), 1.0 / 3},
		{"sharp beta", "x", L1, fixture.Must(measure.Beta(line, []float64{300}, []float64{100})), 0.75},
		{"narrow normal", "x", L2, fixture.Must(measure.Normal(fixture.Cube(1, -1, 1), []float64{0}, []float64{1e-6})), 1e-6},
		{"density", "x", L1, fixture.Must(measure.Density(line, fixture.Program(t, len(line), "sqrt(x)"))), 0.6},
		{"atoms", "x - 0.5", L1, fixture.Must(measure.Points(line, [][]float64{{0}, {0.75}}, []float64{1, 2})), 1.0 / 3},
		{"diagonal kink", "abs(x - y)", L1, measure.Uniform(square), 1.0 / 3},
		{"diagonal jump", "step(x/3 + y - 1)", L1, measure.Uniform(square), 1.0 / 6},
		{"curved zero", "x^2 + y^2 - 1", L1, measure.Uniform(square), math.Pi/4 - 1.0/3},
		{"beta on a square", "x*y", L1, fixture.Must(measure.Beta(square, []float64{2, 3}, []float64{5, 1})), 2.0 / 7 * 0.75},
		{"largest of three", "max(x, y, z)", L1, measure.Uniform(solid), 0.75},
		{"corner of a cube", "relu(1 - x - y - z)", L2, measure.Uniform(solid), math.Sqrt(1.0 / 60)},
		{"flat zero in three", "x + y + z - 1.5", L1, measure.Uniform(solid), 13.0 / 32},
	} {
		t.Run(c.name, func(t *testing.T) {
			q := c.norm(fixture.Program(t, len(c.m.Domain), c.text), c.m, Settings{Jobs: 2})
			wantEnclosed(t, tighten(t, q, Goal{Precision: 1e-6, Effort: 0.2}), c.want, 1e-6)
		})
	}
}

func TestManyVariablesGetStatisticalBounds(t *testing.T) {
	box := fixture.Cube(6, 0, 1)
	// The largest of d uniform numbers has mean d/(d + 1).
	q := L1(fixture.Program(t, len(box), "max(x[1], x[2], x[3], x[4], x[5], x[6])"), measure.Uniform(box), Settings{Jobs: 2, Samples: 1e4})
	b := tighten(t, q, Goal{Precision: 3e-3})
	if !b.Statistical || b.Lower > 6.0/7 || b.Upper < 6.0/7 || relativeGap(b) > 3e-3 {
		t.Errorf("got %+v, want statistical bounds on 6/7", b)
	}
}

func TestARareSpikeWidensStatisticalBounds(t *testing.T) {
	box := fixture.Cube(4, 0, 1)
	// No draw meets the corner, which holds 1/24 of the mean.
	q := L1(fixture.Program(t, len(box), "1e12*(x[1] + x[2] + x[3] + x[4] < 1e-3)"), measure.Uniform(box), Settings{Jobs: 2, Samples: 1e5})
	if b := tighten(t, q, Goal{Precision: 0.1, Effort: 0.02}); b.Lower > 1.0/24 || b.Upper < 1.0/24 {
		t.Errorf("%+v misses 1/24", b)
	}
}

func TestAPoleBetweenSamplesIsFound(t *testing.T) {
	box := fixture.Cube(1, 0, 1)
	for _, text := range []string{"1e-30/(x - 0.123456789)", "sin(x - 0.123456789)/(x - 0.123456789)", "0*log(abs(x - 0.123456789))"} {
		q := Sup(fixture.Program(t, len(box), text), box, nil, Settings{})
		err := Tighten(t.Context(), Goal{}, q)
		var undefined *eval.UndefinedError
		if !errors.As(err, &undefined) || undefined.At[0] != 0.123456789 {
			t.Errorf("%s: got %v and %+v", text, err, q.Bounds())
		}
	}
}

func TestIntegralsCountWhatLiesBetweenFloats(t *testing.T) {
	line, sparse := fixture.Cube(1, 0, 1), fixture.Cube(1, 1e15, 1e15+1)
	heaped := fixture.Must(measure.Beta(line, []float64{1}, []float64{0.0625}))
	for _, c := range []struct {
		text            string
		m               *measure.Measure
		want, precision float64
	}{
		{"x > 1 - 2^-40", measure.Uniform(line), 0x1p-40, 1e-3},
		{"x > 1e15 + 0.5", measure.Uniform(sparse), 0.5, 0.3},
		{"-abs(x - 1e15 - 0.5)", measure.Uniform(sparse), 0.25, 0.4},
		{"x < 1", heaped, 1, 0.2},
		{"x > 1 - 2^-48", heaped, 0.125, 0.02},
		{"2^60*relu(1 - abs(2^60*(x - 0.5) - 64)^2)", measure.Uniform(line), 4.0 / 3, 1},
	} {
		t.Run(c.text, func(t *testing.T) {
			q := L1(fixture.Program(t, 1, c.text), c.m, Settings{Jobs: 1})
			wantEnclosed(t, tighten(t, q, Goal{Precision: 1e-9, Effort: 0.01}), c.want, c.precision)
		})
	}
}

func TestCommonZerosInTwoVariablesAreCancelled(t *testing.T) {
	for text, want := range map[string]float64{
		"let r = x^2 + y^2; r > 0 ? (1 - exp(-r))/r : 1": 1,
		"let r = x^2 + y^2; r > 0 ? log(1 + r)/r : 0.5":  1,
		"x == 0 ? 0 : 2*y*exp(y - 1)*sin(x)/x":           2,
		"x == y ? 0 : sin(3*(x - y))/(x - y)":            3,
	} {
		t.Run(text, func(t *testing.T) {
			b := tighten(t, Sup(fixture.Program(t, 2, text), fixture.Cube(2, -1, 1), nil, Settings{Jobs: 1}), Goal{Precision: 1e-4, Effort: 0.02})
			wantEnclosed(t, b, want, 1e-4)
		})
	}
}

func TestThinPlateSplinesAreBoundedAtTheirCentre(t *testing.T) {
	for text, want := range map[string]float64{
		"let r = x^2 + y^2; r > 0 ? r*log(r) : 0":             1 / math.E,
		"let r = x^2 + y^2; r == 0 ? 0 : -3*r*log(r)":         3 / math.E,
		"let r = x^2 + y^2; r == 0 ? 1 : r*log(r)/2":          1,
		"let r = sqrt(x^2 + y^2); r > 0 ? r^2*log(r) : 0":     0.5 / math.E,
		"let r = sqrt(x^2 + y^2); r > 0 ? log(r)*(r^3/2) : 0": 1 / (6 * math.E),
	} {
		t.Run(text, func(t *testing.T) {
			b := tighten(t, Sup(fixture.Program(t, 2, text), fixture.Cube(2, -0.6, 0.7), nil, Settings{Jobs: 1}), Goal{Precision: 1e-3, Effort: 0.02})
			wantEnclosed(t, b, want, 1e-3)
		})
	}
}

// T_8(x)·T_8(y) and the cone both peak at the origin. Splitting along one axis alone never shows it.
func TestATensorSeriesIsSplitAlongBothAxes(t *testing.T) {
	b := eval.NewBuilder(2)
	last := func(t, coefficient, other eval.Ref) eval.Ref {
		return b.Chebyshev(t, append(slices.Repeat([]eval.Ref{other}, 8), coefficient))
	}
	zero := b.Const(0)
	p := b.Program(last(b.Var(0), last(b.Var(1), b.Const(1), zero), zero))
	cone := eval.Difference(p, fixture.Program(t, 2, "-sqrt(2) + sqrt(x^2 + y^2)"))
	wantEnclosed(t, tighten(t, Sup(cone, fixture.Cube(2, -1, 1), nil, Settings{Jobs: 1}), Goal{Precision: 1e-4, Effort: 0.02}), 1+math.Sqrt2, 1e-4)
}

// At y = 1 the error is (x + 1)² − 2(x + 1), least at x = 0; the other term peaks there too.
func TestAPowerIsSplitAlongItsBase(t *testing.T) {
	p := fixture.Program(t, 2, "(x + 1)^(y + 1) - 2*(x + 1) - exp(-x^2 - (y - 1)^2)")
	box := eval.Box{{Lo: -1, Hi: 1}, {Lo: 0.5, Hi: 1}}
	wantEnclosed(t, tighten(t, Sup(p, box, nil, Settings{Jobs: 1}), Goal{Precision: 1e-4, Effort: 0.02}), 2, 1e-4)
}
