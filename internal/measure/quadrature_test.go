package measure

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"approx/internal/fixture"
)

func integral(columns [][]float64, weights []float64, f func(x []float64) float64) (total float64) {
	x := make([]float64, len(columns))
	for i, w := range weights {
		for axis := range x {
			x[axis] = columns[axis][i]
		}
		total += w * f(x)
	}
	return total
}

func TestLegendreRulesAreExact(t *testing.T) {
	for _, n := range []int{1, 2, 3, 7, 25, 26, 27, 64, 501} {
		r := legendre(n)
		fixture.Near(t, fmt.Sprint("sum of ", n, " weights"), sum(r.weights), 2, 1e-14)
		got := integral([][]float64{r.nodes}, r.weights, func(x []float64) float64 { return math.Pow(x[0], float64(2*n-2)) })
		fixture.Near(t, fmt.Sprint("top moment of ", n, " nodes"), got, 2/float64(2*n-1), 1e-11)
	}
}

func TestQuadratureHasTheLawsMoments(t *testing.T) {
	for _, law := range knownLaws(t) {
		for _, nodes := range []int{2, 16, 200} {
			x, w := law.m.Quadrature(nodes, 1e6, nil)
			name := fmt.Sprintf("%s, %d nodes: ", law.name, nodes)
			fixture.Near(t, name+"mass", sum(w), 1, 1e-13)
			fixture.Near(t, name+"mean", integral(x, w, func(x []float64) float64 { return x[0] }), law.mean, 1e-11)
			variance := integral(x, w, func(x []float64) float64 { return (x[0] - law.mean) * (x[0] - law.mean) })
			fixture.Near(t, name+"variance", variance, law.variance, 1e-10)
		}
	}
}

func TestBreaksMakeAJumpExact(t *testing.T) {
	for _, law := range knownLaws(t) {
		x, w := law.m.Quadrature(6, 1e6, [][]float64{{law.mean, -7}})
		below := integral(x, w, func(x []float64) float64 { return max(0, math.Copysign(1, law.mean-x[0])) })
		fixture.Near(t, law.name+": mass below the mean", below, law.cdf(law.mean), 1e-11)
	}
}

func TestHighDegreeSurvivesBreaks(t *testing.T) {
	const n = 150
	side := fixture.Cube(1, -1, 1)
	square := func(x []float64) float64 { return math.Pow(math.Cos((n-1)*math.Acos(x[0])), 2) }
	for _, breaks := range [][][]float64{nil, {{-0.99, -0.2, 0.1, 0.11, 0.7}}} {
		x, w := Uniform(side).Quadrature(n, 1e6, breaks)
		fixture.Near(t, "uniform mean of T²", integral(x, w, square), 0.5-0.5/(4*(n-1)*(n-1)-1), 1e-11)
		x, w = beta(side, 0.5, 0.5).Quadrature(n, 1e6, breaks)
		fixture.Near(t, "arcsine mean of T²", integral(x, w, square), 0.5, 1e-11)
	}
}

func TestBetaMomentsOfEveryDegree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		a, b, nodes := math.Exp(random.NormFloat64()*2), math.Exp(random.NormFloat64()*2), 1+random.IntN(60)
		breaks := Uniform(unit).Draw(random.IntN(4), random.Uint64())
		x, w := beta(unit, a, b).Quadrature(nodes, 1e6, breaks)
		if len(breaks[0]) == 0 && len(w) != nodes {
			t.Errorf("beta(%g, %g): got %d nodes, want %d", a, b, len(w), nodes)
		}
		want := 1.0
		for k := 0.0; k < float64(2*nodes); k, want = k+1, want*(a+k)/(a+b+k) {
			got := integral(x, w, func(x []float64) float64 { return math.Pow(x[0], k) })
			fixture.Near(t, fmt.Sprintf("beta(%g, %g), %d nodes, breaks %v: moment %g", a, b, nodes, breaks, k), got, want, 1e-9)
		}
	}
}

func TestQuadratureInSeveralVariables(t *testing.T) {
	first := func(x []float64) float64 { return x[0] * x[1] * x[1] }
	cube := fixture.Cube(2, 0, 2)
	atom := fixture.Must(Points(cube, [][]float64{{1, 2}}, nil))
	for name, c := range map[string]struct {
		m               *Measure
		want, tolerance float64
	}{
		"lebesgue":        {fixture.Must(Lebesgue(cube)), 16.0 / 3, 1e-14},
		"beta":            {fixture.Must(Beta(fixture.Cube(4, 0, 1), []float64{1, 2, 3, 4}, one(5))), 1.0 / 6 * 3 / 28, 1e-13},
		"density":         {density(t, cube, "x + y"), 17.0 / 9, 1e-14},
		"mixture":         {fixture.Must(Mixture([]*Measure{Uniform(cube), atom}, nil)), 2.0/3 + 2, 1e-14},
		"narrow density":  {density(t, cube, "exp(-1e8*((x - 1.3)^2 + (y - 0.7)^2))"), 1.3 * 0.49, 1e-4},
		"past the budget": {Uniform(fixture.Cube(40, 0, 1)), 1.0 / 6, 0.05},
	} {
		x, w := c.m.Quadrature(5, 20000, nil)
		if fixture.Near(t, name, integral(x, w, first), c.want, c.tolerance); len(w) > 20000 {
			t.Errorf("%s: %d points, past the budget", name, len(w))
		}
	}
}

func BenchmarkQuadrature(b *testing.B) {
	for name, m := range map[string]*Measure{"uniform": Uniform(unit), "beta": beta(unit, 0.5, 3)} {
		for _, panels := range []int{128, 50000} {
			breaks := Uniform(unit).Draw(panels, 1)
			b.Run(fmt.Sprintf("%s/panels=%d", name, panels), func(b *testing.B) {
				for b.Loop() {
					m.Quadrature(16, math.MaxInt32, breaks)
				}
			})
		}
	}
}
