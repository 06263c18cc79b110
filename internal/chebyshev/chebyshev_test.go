package chebyshev

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"approx/eval/interval"
)

func sampled(f func(float64) float64, points []float64) []float64 {
	values := make([]float64, len(points))
	for k, t := range points {
		values[k] = f(t)
	}
	return values
}

func valueAt(c []float64, t float64) float64 {
	basis := make([]float64, len(c))
	Basis(basis, t)
	return floats.Dot(c, basis)
}

func wantClose(t *testing.T, got, want []float64, tolerance float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPolynomialKeepsOnlyItsOwnTerms(t *testing.T) {
	// Lengths with a large prime factor take the chirp transform.
	for _, degree := range []int{5, 6, 16, 17, 100, 101, 1008, 1009, 99991} {
		for _, nodes := range []Nodes{Extrema, Roots} {
			c := Interpolate(sampled(func(t float64) float64 { return t * t * t * t * t }, nodes.Points(degree)), nodes)
			wantClose(t, c, []float64{0, 10.0 / 16, 0, 5.0 / 16, 0, 1.0 / 16}, 1e-15)
			if c[0] != 0 || c[2] != 0 || c[4] != 0 {
				t.Errorf("degree %d: even terms of t^5 are not 0: %v", degree, c)
			}
		}
	}
}

func TestInterpolantsPassThroughRandomValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for degree := range 40 {
		for _, nodes := range []Nodes{Extrema, Roots} {
			points := nodes.Points(degree)
			values := sampled(func(float64) float64 { return random.NormFloat64() }, points)
			c := Interpolate(values, nodes)
			wantClose(t, sampled(func(t float64) float64 { return valueAt(c, t) }, points), values, 1e-12)
		}
	}
}

func TestHugeValuesDoNotOverflow(t *testing.T) {
	wantClose(t, Interpolate([]float64{1e308, 1e308, 1e308}, Extrema), []float64{1e308}, 1e293)
}

func TestAxisStaysWithinTheUnitInterval(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	exact := func(v float64) *big.Rat { return new(big.Rat).SetFloat64(v) }
	for range 1000 {
		lo := 100 * random.NormFloat64()
		axis := NewAxis(interval.Interval{Lo: lo, Hi: lo + random.ExpFloat64()})
		for _, end := range []float64{axis.X(-1), axis.X(1)} {
			image := exact(end)
			image.Mul(image.Sub(image, exact(axis.Centre)), exact(axis.Scale))
			if image.Abs(image).Cmp(exact(1)) > 0 || end != axis.Lo && end != axis.Hi {
				t.Fatalf("%+v maps the end %v to ±%v", axis, end, image)
			}
		}
	}
}

func TestTensorTerms(t *testing.T) {
	var values []float64
	for _, x := range Roots.Points(3) {
		for _, y := range Roots.Points(3) {
			values = append(values, x*y*y) // T1(x)·(T0(y) + T2(y))/2
		}
	}
	tensor, err := InterpolateTensor(t.Context(), values, []Axis{Unit(), Unit()}, 3, Roots)
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for degrees, c := range tensor.Terms() {
		got += fmt.Sprintf("%v %.14g;", degrees, c)
	}
	if want := "[1 0] 0.5;[1 2] 0.5;"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPowersOfAShiftedChebyshevPolynomial(t *testing.T) {
	got := Powers([]float64{0, 0, 0, 0, 1}, NewAxis(interval.Interval{Lo: 0, Hi: 1}))
	wantClose(t, got, []float64{1, -32, 160, -256, 128}, 0)
}

func TestBarycentricSurvivesWeightsBeyondFloat64(t *testing.T) {
	points := Roots.Points(1500) // their weights are near 2^1500
	b, err := NewBarycentric(t.Context(), points)
	if err != nil {
		t.Fatal(err)
	}
	c, err := b.Series(t.Context(), sampled(math.Exp, points))
	if err != nil {
		t.Fatal(err)
	}
	wantClose(t, []float64{valueAt(c, 0.3)}, []float64{math.Exp(0.3)}, 1e-12)
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewBarycentric(ctx, []float64{0, 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("NewBarycentric: %v", err)
	}
	if _, err := InterpolateTensor(ctx, make([]float64, 2), []Axis{Unit()}, 1, Roots); !errors.Is(err, context.Canceled) {
		t.Errorf("InterpolateTensor: %v", err)
	}
}

func TestBernsteinOfASquare(t *testing.T) {
	for _, n := range []int{2, 7, 500, 100000} {
		values := make([]float64, n+1)
		for k := range values {
			values[k] = float64(k) * float64(k) / float64(n) / float64(n)
		}
		c := FromBernstein(values)
		for _, u := range []float64{0, 0.3, 0.9, 1} {
			wantClose(t, []float64{valueAt(c, 2*u-1)}, []float64{u*u + u*(1-u)/float64(n)}, 1e-14)
		}
	}
}

func TestBernsteinLosesNothingByItsShortSeries(t *testing.T) {
	const n = 2000
	values := make([]float64, n+1)
	values[n/2] = 1
	middle, _ := new(big.Rat).SetFrac(new(big.Int).Binomial(n, n/2), new(big.Int).Lsh(big.NewInt(1), n)).Float64()
	c := FromBernstein(values)
	for _, x := range []float64{0, 0.013, 0.05, 0.7} {
		wantClose(t, []float64{valueAt(c, x)}, []float64{middle * math.Pow(1-x*x, n/2)}, 1e-14)
	}
}

func TestCosineSumsAgreeWithTheirDefinition(t *testing.T) {
	u, weights := []float64{0, 1e-9, 0.25, 0.377, 0.999, 1}, []float64{1, -2, 0.5, 3, 1, 0.25}
	for _, count := range []int{1, 2, 13, 61} {
		want := make([]float64, count)
		for k := range want {
			for i, weight := range weights {
				want[k] += weight * math.Cos(float64(k)*math.Pi*u[i])
			}
		}
		wantClose(t, CosineSums(u, weights, count), want, 2e-13)
	}
}

func BenchmarkInterpolate(b *testing.B) {
	for _, degree := range []int{1000, 1009, 99991, 100000} {
		values := sampled(math.Abs, Extrema.Points(degree))
		b.Run(fmt.Sprint(degree), func(b *testing.B) {
			for b.Loop() {
				Interpolate(values, Extrema)
			}
		})
	}
}
