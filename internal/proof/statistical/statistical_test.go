package statistical

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"approx/eval/interval"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func exactly(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }

func holds(x interval.Interval, value *big.Rat) bool {
	return exactly(x.Lo).Cmp(value) <= 0 && value.Cmp(exactly(x.Hi)) <= 0
}

func productOf(m *measure.Measure) (factors []Factor) {
	for axis, f := range m.Parts[0].Factors {
		factors = append(factors, Factor{FirstAxis: axis, Density: f.Density, Mass: f.Mass})
	}
	return factors
}

func TestKnownMeansAreEnclosed(t *testing.T) {
	cube := fixture.Cube(3, 0, 1)
	beta := func(alpha, beta float64) []Factor {
		return productOf(fixture.Must(measure.Beta(cube, []float64{alpha}, []float64{beta})))
	}
	narrow := productOf(fixture.Must(measure.Normal(cube, []float64{0.5}, []float64{1e-6})))
	for _, c := range []struct {
		name, text         string
		factors            []Factor
		reach, want, width float64
	}{
		{"signed", "x*y - z", nil, 1, -0.25, 0.025},
		{"squares underflow", "1e-170*(x > y)", nil, 1e-170, 5e-171, 2.5e-172},
		{"squares overflow", "1e300*(x > y)", nil, 1e300, 5e299, 2.5e298},
		{"floats lose a rare term", "step(0.1 - x)*(1e20*(1 + 1e-20*y)*(1 + 1e-20*z) - 1e20)", nil, 2, 0.1, 0.3},
		{"beta", "x*y*z", beta(2, 5), 1, 8.0 / 343, 0.003},
		{"steep beta", "x", beta(400, 100), 1, 0.8, 0.003},
		{"arcsine", "x^2", beta(0.5, 0.5), 1, 0.375, 0.02},
		{"mass past the last float", "x > y", beta(0.5, 0.02), 1, 0.5, 20},
		{"narrow normal", "abs(x - 0.5) < 1e-6", narrow, 1, math.Erf(math.Sqrt2 / 2), 0.025},
		{"density", "x", []Factor{{Density: fixture.Program(t, 3, "x + y*z")}}, 1, 11.0 / 18, 0.015},
	} {
		m, ok := NewMean(Question{Integrand: fixture.Program(t, 3, c.text), Domain: cube, Factors: c.factors})
		if !ok {
			t.Errorf("%s: no law", c.name)
			continue
		}
		fixture.Must(m.Draw(t.Context(), 150_000, c.reach, 2))
		got := m.Enclosure(c.reach)
		if !got.Contains(c.want) || got.Width() > c.width {
			t.Errorf("%s: got %v, want %v within %v", c.name, got, c.want, c.width)
		}
	}
}

func TestAnUnboundedDensityHasNoLaw(t *testing.T) {
	_, ok := newLaw(fixture.Cube(1, 0, 1), []Factor{{Density: fixture.Program(t, 1, "x^-0.5")}})
	if ok {
		t.Error("got a law")
	}
}

func TestJobsChangeNoDigit(t *testing.T) {
	enclosure := func(jobs int) interval.Interval {
		m, _ := NewMean(Question{Integrand: fixture.Program(t, 2, "sin(x - y)"), Magnitude: true, Domain: fixture.Cube(2, 0, 1)})
		fixture.Must(m.Draw(t.Context(), 20_000, 1, jobs))
		return m.Enclosure(1)
	}
	if enclosure(1) != enclosure(5) {
		t.Errorf("one job gives %v and five give %v", enclosure(1), enclosure(5))
	}
}

func TestTheLooksFailTogetherWithProbabilityUnder1e9(t *testing.T) {
	const parts, sums = 7, 1000
	looks := 0
	for blocks := 1; blocks < 1<<25; blocks++ {
		if mayStop(blocks) {
			looks++
		}
	}
	probability := 4 * math.Exp(-lambdaFor(parts)) * float64(looks) * parts * sums
	if probability >= 1e-9 {
		t.Errorf("%d looks fail with probability %v", looks, probability)
	}
}

func TestTheInequalityIsMaurerAndPontils(t *testing.T) {
	// Half of 10,000 values are 1 and half are 0.
	const n, lambda = 10_000, 30.0
	got := tally{count: n, sum: interval.Point(n / 2), squares: n / 2}.bernstein(interval.Interval{Hi: 1}, lambda)
	variance := 0.25 * n / (n - 1)
	margin := math.Sqrt(2*variance*lambda/n) + 7*lambda/(3*(n-1))
	fixture.Near(t, "the upper end", got.Hi, 0.5+margin, 1e-12)
	fixture.Near(t, "the lower end", got.Lo, 0.5-margin, 1e-12)
}

func TestATallyHoldsTheExactSums(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, size := range []float64{1, 1e-162, 1e-320} {
		for range 20 {
			values := make([]interval.Interval, 50)
			sum, squares := new(big.Rat), new(big.Rat)
			for i := range values {
				values[i] = interval.Point(size * r.NormFloat64())
				x := exactly(values[i].Lo)
				x.Quo(x, exactly(16))
				sum.Add(sum, x)
				squares.Add(squares, x.Mul(x, x))
			}
			got := tallyOf(values, false, 16, 16)
			if !holds(got.sum, sum) || !holds(interval.Interval{Hi: got.squares}, squares) {
				t.Fatalf("%+v misses the sums of %v", got, values)
			}
		}
	}
}

func TestADrawIsWithinItsRadiusOfTheRealPoint(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		size := []float64{1, 1e-320}[r.IntN(2)]
		side := interval.Interval{Lo: -size * r.Float64(), Hi: size * r.Float64()}
		share := float64(r.Uint64()>>12) * grain
		point := new(big.Rat).Sub(exactly(side.Hi), exactly(side.Lo))
		point.Mul(point, exactly(share+grain)).Add(point, exactly(side.Lo))
		if !holds(interval.Interval{Lo: -drawRadius(side), Hi: drawRadius(side)}, point.Sub(point, exactly(place(side, share)))) {
			t.Fatalf("the draw at %v of %v is too far from the real point", share, side)
		}
	}
}

func TestAChanceWhoseUnseenDigitsMatterIsUnsure(t *testing.T) {
	one := interval.Point(1)
	for density, want := range map[float64]fate{0.25: rejected, 0.25 + grain/2: unsure, 0.25 + grain: kept} {
		got := fateOf(0.25, one, interval.Point(density))
		if got != want {
			t.Errorf("under a density of %v the fate is %v, want %v", density, got, want)
		}
	}
}

func TestTicketsSufficeAndHeightsCoverTheDensity(t *testing.T) {
	for _, text := range []string{"0.1 + x", "exp(-50*x)", "0.7", "1/3 + step(x - 0.5)"} {
		e, _ := newEnvelope(Factor{Density: fixture.Program(t, 1, text)}, fixture.Cube(1, 0, 1))
		for _, c := range e.cells {
			level := new(big.Rat).Mul(exactly(c.height.Hi), new(big.Rat).Add(exactly(c.floor), exactly(grain)))
			if c.end > 1 || c.height.Hi < c.values.Hi || level.Cmp(exactly(c.values.Lo)) > 0 {
				t.Errorf("%s: %+v", text, c)
			}
		}
	}
}

func TestUnsureDrawsMayTakeAnyValue(t *testing.T) {
	// If all are kept and all are 1, the mean is 1/2.
	got := tally{count: 1e6, unsure: 1e6}.bernstein(interval.Interval{Hi: 1}, lambdaFor(1))
	if !got.Contains(0) || !got.Contains(0.5) {
		t.Errorf("got %v", got)
	}
}
