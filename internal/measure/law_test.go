package measure

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"

	"approx/eval/fast"
	"approx/internal/fixture"
)

// knownLaw is a measure in one variable with its distribution in closed form.
type knownLaw struct {
	name           string
	m              *Measure
	cdf            func(x float64) float64
	mean, variance float64
}

func knownBeta(name string, a, b float64) knownLaw {
	cdf := func(x float64) float64 { return mathext.RegIncBeta(a, b, x) }
	return knownLaw{name, beta(unit, a, b), cdf, a / (a + b), a * b / ((a + b) * (a + b) * (a + b + 1))}
}

func knownLaws(t testing.TB) []knownLaw {
	return []knownLaw{
		{"uniform", Uniform(fixture.Cube(1, 1, 3)), func(x float64) float64 { return (x - 1) / 2 }, 2, 1.0 / 3},
		{"half normal", normal(fixture.Cube(1, 0, 50), 0, 1), func(x float64) float64 { return math.Erf(x / math.Sqrt2) },
			math.Sqrt(2 / math.Pi), 1 - 2/math.Pi},
		{"narrow normal", normal(fixture.Cube(1, -1, 1), 3e-100, 1e-100),
			func(x float64) float64 { return math.Erfc((3e-100-x)/1e-100/math.Sqrt2) / 2 }, 3e-100, 1e-200},
		{"flat normal", normal(unit, 0.2, 1e200), func(x float64) float64 { return x }, 0.5, 1.0 / 12},
		// A normal's tail, 1e9 deviations out, is exponential to one part in 1e18.
		{"far normal", normal(unit, -1e9, 1), func(x float64) float64 { return -math.Expm1(-1e9 * x) }, 1e-9, 1e-18},
		knownBeta("beta", 2, 5),
		knownBeta("arcsine", 0.5, 0.5),
		knownBeta("singular beta", 0.05, 3),
		knownBeta("sharp beta", 500, 700),
		knownBeta("lopsided beta", 5000, 1),
		{"density", density(t, unit, "7*x^2"), func(x float64) float64 { return x * x * x }, 0.75, 3.0 / 80},
		{"cusped density", density(t, unit, "sqrt(x)"), func(x float64) float64 { return x * math.Sqrt(x) }, 0.6, 12.0 / 175},
		{"guarded density", density(t, unit, "x == 0 ? 1 : sin(x)/sin(x)"), func(x float64) float64 { return x }, 0.5, 1.0 / 12},
		{"window density", density(t, unit, "0.3 <= x <= 0.3001"), func(x float64) float64 { return (x - 0.3) / 1e-4 }, 0.30005, 1e-8 / 12},
	}
}

func TestDrawsFollowTheLaw(t *testing.T) {
	const n = 20000
	limit := math.Sqrt(math.Log(2/1e-6) / (2 * n)) // Dvoretzky–Kiefer–Wolfowitz, at 1e-6
	for _, law := range knownLaws(t) {
		x := law.m.Draw(n, 3)[0]
		slices.Sort(x)
		if side := law.m.Domain[0]; !side.Contains(x[0]) || !side.Contains(x[n-1]) {
			t.Errorf("%s: draws span [%g, %g], outside the domain", law.name, x[0], x[n-1])
		}
		for i := 0; i < n; i += 50 {
			if gap := math.Abs(law.cdf(x[i]) - float64(i)/n); !(gap < limit) {
				t.Errorf("%s: the draws' distribution is off by %.3g at %g", law.name, gap, x[i])
				break
			}
		}
	}
}

func TestCDF(t *testing.T) {
	for _, law := range knownLaws(t) {
		if factors := law.m.Parts[0].Factors; factors != nil {
			x := append(law.m.Draw(100, 1)[0], law.m.Domain[0].Lo, law.m.Domain[0].Hi)
			got := make([]float64, len(x))
			factors[0].CDF(got, x)
			for i := range x {
				if want := law.cdf(x[i]); !(math.Abs(got[i]-want) < 2e-12) {
					t.Errorf("%s: CDF(%g) = %.16g, want %.16g", law.name, x[i], got[i], want)
					break
				}
			}
		}
	}
}

func TestDensityProgramsIntegrateToTheCDF(t *testing.T) {
	for _, law := range knownLaws(t) {
		if factors := law.m.Parts[0].Factors; factors != nil {
			x := law.m.Draw(101, 1)[0]
			slices.Sort(x)
			integral := func(lo, hi float64) (total float64) {
				var r rule
				r.appendOn(legendre(60), lo, hi)
				for i, node := range r.nodes {
					total += r.weights[i] * fast.Of(factors[0].Density).At(node)
				}
				return total
			}
			a, b, c := x[60], x[65], x[70]
			want := (law.cdf(b) - law.cdf(a)) / (law.cdf(c) - law.cdf(b))
			fixture.Near(t, law.name+": ratio of masses", integral(a, b)/integral(b, c), want, 1e-8)
		}
	}
}

func TestBetaMassEnclosesAndTightens(t *testing.T) {
	for _, shape := range [][2]float64{{0.5, 0.5}, {0.1, 3}, {2, 0.3}, {1, 1}, {2, 5}, {3000, 3000}} {
		a, b := shape[0], shape[1]
		f := beta(fixture.Cube(1, 1, 3), a, b).Parts[0].Factors[0]
		// Density is this multiple of the normalised one, as their values at 2 show.
		scale := fast.Of(f.Density).At(2) * 2 * math.Exp(mathext.Lbeta(a, b)+(a+b-2)*math.Ln2)
		for _, c := range []struct{ lo, hi, widest float64 }{
			{0, 1, math.Inf(1)}, {0, 0.5, math.Inf(1)}, {0.5, 0.5 + 0x1p-22, 1e-2}, {0, 0x1p-20, math.Inf(1)}, {0.75, 1, math.Inf(1)},
		} {
			want := scale * (mathext.RegIncBeta(a, b, c.hi) - mathext.RegIncBeta(a, b, c.lo))
			got := f.Mass(1+2*c.lo, 1+2*c.hi)
			if a < 1 && c.hi < 1e-3 {
				c.widest = 1e-4
			}
			if !got.IsFinite() || !got.Widen(1e-7*want+1e-15*scale).Contains(want) || got.Width() > c.widest*want {
				t.Errorf("beta(%g, %g) on [%g, %g]: got %v, want %g", a, b, c.lo, c.hi, got, want)
			}
		}
	}
}

func TestExtremeLawsStayAtTheirMass(t *testing.T) {
	for name, c := range map[string]struct {
		m    *Measure
		mean float64
	}{
		"narrow":            {normal(unit, 0.5, 1e-13), 0.5},
		"mean far above":    {normal(unit, 1e100, 1e44), 1},
		"sharpest beta":     {beta(unit, 1e12, 1e12), 0.5},
		"beta at one end":   {beta(unit, 1e12, 1e-9), 1},
		"beta at both ends": {beta(unit, 1e-9, 3e-9), 0.25},
	} {
		fixture.Near(t, name+": mean of draws", stat.Mean(c.m.Draw(20000, 1)[0], nil), c.mean, 0.05)
		x, w := c.m.Quadrature(8, 1000, nil)
		fixture.Near(t, name+": mean by quadrature", stat.Mean(x[0], w), c.mean, 1e-9)
	}
}

func TestDrawsOfMixturesAndJointDensities(t *testing.T) {
	square := fixture.Cube(2, 0, 1)
	atoms := fixture.Must(Points(square, [][]float64{{1, 1}, {0.5, 0.5}, {1, 0}}, []float64{3, 0, 1}))
	m := fixture.Must(Mixture([]*Measure{density(t, square, "x > y"), atoms}, []float64{3, 1}))
	columns := m.Draw(40000, 2)
	product := 0.0
	for i, x := range columns[0] {
		y := columns[1][i]
		if product += x * y / 40000; x <= y && x != 1 {
			t.Fatalf("drew (%g, %g), where there is no mass", x, y)
		}
	}
	fixture.Near(t, "E[xy]", product, 0.75*0.25+0.25*0.75, 0.025)
	if slices.Equal(columns[0], m.Draw(40000, 3)[0]) || !slices.Equal(columns[0], m.Draw(40000, 2)[0]) {
		t.Error("the seed alone must decide the draws")
	}
}

func BenchmarkDraw(b *testing.B) {
	for name, build := range map[string]func() *Measure{
		"uniform": func() *Measure { return Uniform(unit) },
		"normal":  func() *Measure { return normal(unit, 0.3, 0.1) },
		"beta":    func() *Measure { return beta(unit, 0.5, 3) },
		"density": func() *Measure { return density(b, unit, "1 + sin(9*x)") },
	} {
		for size, n := range map[string]int{"small": 100, "large": 1e6} {
			b.Run(name+"/"+size, func(b *testing.B) {
				for b.Loop() {
					build().Draw(n, 1)
				}
			})
		}
	}
}
