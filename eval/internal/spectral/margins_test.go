package spectral

// These tests hold each step to arithmetic with hundreds of bits, on inputs for which one margin is most of the bound.

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	ref "approx/eval/internal/reference"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

type number = *big.Float

// turn returns 2πk/n.
func turn(k, n int) number { return ref.Mul(ref.Pi(), ref.Of(float64(2*k)/float64(n))) }

func normals(r *rand.Rand, count int, size float64) []float64 {
	x := make([]float64, count)
	for k := range x {
		x[k] = size * r.NormFloat64()
	}
	return x
}

// sizes make some trials underflow.
var sizes = []float64{1, 1, 0x1p-1065}

func distance(z complex128, re, im number) float64 {
	return math.Hypot(ref.Float(ref.Sub(re, ref.Of(real(z)))), ref.Float(ref.Sub(im, ref.Of(imag(z)))))
}

// clenshaw sums a long series in a fixed precision.
func clenshaw(series []float64, t number) number {
	next, after, twice := ref.Of(0), ref.Of(0), ref.Add(t, t)
	for k := len(series) - 1; k > 0; k-- {
		next, after = ref.Add(ref.Sub(ref.Mul(twice, next), after), ref.Of(series[k])), next
	}
	return ref.Add(ref.Sub(ref.Mul(t, next), after), ref.Of(series[0]))
}

func (s Stretch) at(v number) number { return ref.Add(ref.Of(s.centre), ref.Mul(ref.Of(s.radius), v)) }

func stretch(lo, hi float64) Stretch {
	s, _ := StretchOf(interval.Interval{Lo: lo, Hi: hi})
	return s
}

func wantWithin(t *testing.T, s Series, v float64, want number) {
	t.Helper()
	miss := ref.Sub(clenshaw(s.Coefficients, ref.Of(v)), want)
	if !ref.Near(miss, s.Lost) {
		t.Fatalf("%d terms are off by %v at %v, more than %v", len(s.Coefficients), ref.Float(miss), v, s.Lost)
	}
}

func TestRootsOfUnityAreWithinTheirError(t *testing.T) {
	for _, n := range []int{2, 4, 512} {
		for k, root := range rootsOfUnity(n) {
			if miss := distance(root, ref.Cos(turn(k, n)), ref.Sin(turn(k, n))); miss > rootError {
				t.Fatalf("root %d of %d is off by %v", k, n, miss)
			}
		}
	}
}

func TestATransformIsWithinItsErrorInBothSenses(t *testing.T) {
	const n = 64
	r := rand.New(rand.NewPCG(1, 1))
	var cos, sin [n]number
	for k := range n {
		cos[k], sin[k] = ref.Cos(turn(k, n)), ref.Sin(turn(k, n))
	}
	for _, length := range []int{1, 2, 5, 33, n} {
		x, size, squares := make([]complex128, length), 0.0, 0.0
		for k := range x {
			x[k] = complex(r.NormFloat64(), r.NormFloat64())
			size += math.Hypot(real(x[k]), imag(x[k]))
			squares += real(x[k])*real(x[k]) + imag(x[k])*imag(x[k])
		}
		worst, together := 0.0, 0.0
		for j, sum := range transform(x, n) {
			re, im := ref.Of(0), ref.Of(0)
			for k, v := range x {
				a, b, c, s := ref.Of(real(v)), ref.Of(imag(v)), cos[j*k%n], sin[j*k%n]
				re = ref.Add(re, ref.Sub(ref.Mul(a, c), ref.Mul(b, s)))
				im = ref.Add(im, ref.Add(ref.Mul(a, s), ref.Mul(b, c)))
			}
			worst, together = max(worst, distance(sum, re, im)), math.Hypot(together, distance(sum, re, im))
		}
		if worst > transformError(n)*size || together > transformError(n)*math.Sqrt(n*squares) {
			t.Errorf("%d terms: the worst sum is off by %v, and all by %v", length, worst, together)
		}
	}
}

func TestAStencilHasLagrangesWeights(t *testing.T) {
	for _, position := range []float64{0, 1e-9, -0.3, 0.5, 7.1, -1e-20, 123456.789} {
		var s stencil
		s.moveTo(position)
		for j, weight := range s.weights {
			want := ref.Of(1)
			for i := range width {
				if i != j {
					want = ref.Mul(want, ref.Div(ref.Sub(ref.Of(position), ref.Of(float64(s.first+i))), ref.Of(float64(j-i))))
				}
			}
			if !ref.Near(want, weightError*math.Abs(weight), weight) {
				t.Fatalf("weight %d at %v is %v, and should be %v", j, position, weight, want)
			}
		}
	}
}

// Midway between two nodes, at the crest of the fastest wave, is where exact weights miss most.
func TestExactWeightsMissAWaveByAtMostTheRemainder(t *testing.T) {
	sum := ref.Of(0)
	for j := range width {
		term := ref.Cos(ref.Mul(turn(1, 8), ref.Of(float64(j)-(width-1)/2.0)))
		for i := range width {
			if i != j {
				term = ref.Mul(term, ref.Div(ref.Of((width-1)/2.0-float64(i)), ref.Of(float64(j-i))))
			}
		}
		sum = ref.Add(sum, term)
	}
	if !ref.Near(sum, stencilRemainder, 1) {
		t.Errorf("the weights give %v for 1", sum)
	}
}

func TestAnglesAreWithinTheirError(t *testing.T) {
	const m = 32
	for _, s := range []Stretch{stretch(-1, 1), stretch(1-1e-9, 1), stretch(-1, -0.999), stretch(-0.3, 0.1), stretch(0.1, 1)} {
		for j, angle := range s.angles(m) {
			at := s.at(ref.Cos(turn(j, 2*m)))
			// The cosine falls from 0 to π, so the true angle is in reach if its cosine lies between these.
			before, after := ref.Sub(ref.Of(angle), ref.Of(angleError)), ref.Add(ref.Of(angle), ref.Of(angleError))
			if before.Sign() > 0 && ref.Cos(before).Cmp(at) < 0 || after.Cmp(ref.Pi()) < 0 && ref.Cos(after).Cmp(at) > 0 {
				t.Fatalf("angle %d of %+v is %v, whose cosine is not %v", j, s, angle, at)
			}
		}
	}
}

func TestValuesAreWithinWhatIsLostAtAnyAngleInReach(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 24 {
		// The last term alone is steepest, and a constant has only rounding.
		c := make([]complex128, []int{1, 3, 16, 4096}[trial%4])
		last, size := len(c)-1, sizes[trial%3]
		c[last] = complex(size*r.NormFloat64(), size*r.NormFloat64()*float64(trial/12))
		angles := normals(r, 64, 2)
		for i := range angles {
			angles[i] = math.Remainder(angles[i], 2*math.Pi)
		}
		values, lost := valuesAt(c, angles)
		for i, angle := range angles {
			phase := ref.Mul(ref.Of(float64(last)), ref.Add(ref.Of(angle), ref.Of(angleError)))
			want := ref.Sub(ref.Mul(ref.Of(real(c[last])), ref.Cos(phase)), ref.Mul(ref.Of(imag(c[last])), ref.Sin(phase)))
			if !ref.Near(want, lost, values[i]) {
				t.Fatalf("term %d at %v is %v, further than %v from %v", last, angle, values[i], lost, want)
			}
		}
	}
}

func TestAnInterpolantHoldsItsValues(t *testing.T) {
	const m = 64
	r := rand.New(rand.NewPCG(1, 3))
	for _, size := range sizes {
		values := normals(r, m+1, size)
		s := interpolate(values, 0)
		wantWithin(t, s, 1, ref.Of(values[0]))
		wantWithin(t, s, 0, ref.Of(values[m/2]))
	}
	// Errors whose signs are those of Lagrange's weights add up to Lebesgue's constant.
	worst := make([]float64, m+1)
	for j := range worst {
		worst[j] = float64(1 - 2*(max(m/2-j, j-m/2-1)%2))
	}
	wantWithin(t, interpolate(worst, 1), math.Cos((m/2+0.5)*math.Pi/m), ref.Of(0))
}

func TestTheRecurrenceLosesNoMoreThanItReports(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 4))
	for trial := range 600 {
		series := normals(r, 2+r.IntN([]int{8, 8, 8, 40}[trial%4]), sizes[trial%3])
		centre, radius, v := r.Float64()-0.5, r.Float64()/2, float64(1-2*r.IntN(2))
		s := stretch(centre-radius, centre+radius)
		wantWithin(t, s.byRecurrence(series, 3+r.IntN(len(series)+2)), v, ref.Chebyshev(series, ref.Exact(s.centre, s.radius*v)))
	}
}

func TestASumCountsItsRounding(t *testing.T) {
	s := sum(Series{Coefficients: []float64{1}}, Series{Coefficients: []float64{0x1p-54, 1}})
	wantWithin(t, s, 0, ref.Add(ref.Of(1), ref.Of(0x1p-54)))
}

func TestChoppingCountsWhatItDrops(t *testing.T) {
	wantWithin(t, Series{Coefficients: []float64{0, 0, 0.25, 0.5}}.chopped(0.5), 1, ref.Of(0.75))
}

// The number of points doubles somewhere among these frequencies.
func TestEveryWaveGetsEnoughPoints(t *testing.T) {
	for frequency := 600.0; frequency < 1300; frequency += 50 {
		wantWithin(t, OfWaves([]Wave{{Amplitude: wide.Of(1), Frequency: wide.Of(frequency)}}), 0.3, ref.Cos(ref.Mul(ref.Of(frequency), ref.Of(0.3))))
	}
}

func TestALongSeriesIsRestrictedToFewerTermsAndLosesLittle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	for trial, s := range []Stretch{stretch(0.5, 1), stretch(-1, -0.6), stretch(-0.3, 0.2), stretch(0.9, 0.901)} {
		series := normals(r, 21000, 1)
		for k := range series {
			series[k] /= math.Pow(float64(k+1), float64(trial%3))
		}
		local, ok := s.Restrict(series)
		if !ok || len(local.Coefficients) > s.Terms(len(series)) || local.Lost > []float64{1e-6, 1e-10, 1e-13}[trial%3] {
			t.Fatalf("%+v: ok is %v, with %d terms, and %v is lost", s, ok, len(local.Coefficients), local.Lost)
		}
		for _, v := range []float64{-1, 2*r.Float64() - 1, 1} {
			wantWithin(t, local, v, clenshaw(series, s.at(ref.Of(v))))
		}
	}
}

// A wave's three numbers each stand at the far end of their error.
func TestASeriesOfWavesHoldsTheirSum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	for trial := range 48 {
		doubted := func(x float64, place int) (wide.Number, number) {
			n := wide.Number{Hi: x}
			if trial%4 == place {
				n.Err = 0x1p-30 * math.Abs(x)
			}
			return n, ref.Add(ref.Of(x), ref.Of(n.Err))
		}
		waves, v, want := make([]Wave, 1+r.IntN(6)), []float64{1, -1, r.Float64()}[r.IntN(3)], ref.Of(0)
		for i := range waves {
			var amplitude, frequency, phase number
			waves[i].Amplitude, amplitude = doubted(sizes[trial%3]*r.NormFloat64(), 1)
			waves[i].Frequency, frequency = doubted(math.Ldexp(r.NormFloat64(), r.IntN(12)-3), 2)
			waves[i].Phase, phase = doubted(100*r.NormFloat64(), 3)
			want = ref.Add(want, ref.Mul(amplitude, ref.Cos(ref.Add(ref.Mul(frequency, ref.Of(v)), phase))))
		}
		s := OfWaves(waves)
		if s.Lost > 1e-5 {
			t.Fatalf("%+v lose %v", waves, s.Lost)
		}
		wantWithin(t, s, v, want)
	}
}

func TestHarmonicsCountTheirRounding(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 7))
	for trial := range 30 {
		// At v = 0 a wave is its amplitude times the cosine of its phase, and the harmonics add up.
		wave := Wave{wide.Of(sizes[trial%3] * r.NormFloat64()), wide.Of(spacing * float64(r.IntN(1000)) / 64), wide.Of(r.Float64())}
		c, lost := harmonics([]Wave{wave})
		miss := ref.Mul(ref.Of(wave.Amplitude.Hi), ref.Cos(ref.Of(wave.Phase.Hi)))
		for _, v := range c {
			miss = ref.Sub(miss, ref.Of(real(v)))
		}
		if !ref.Near(miss, lost) {
			t.Fatalf("%+v is off by %v, more than %v", wave, ref.Float(miss), lost)
		}
	}
}

func TestASeriesThatOverflowsSaysNothing(t *testing.T) {
	for _, wave := range []Wave{{Amplitude: wide.Of(1e308)}, {Amplitude: wide.Of(1), Phase: wide.Of(math.Inf(1))}, {Amplitude: wide.Unknown}} {
		if lost := OfWaves([]Wave{wave, wave}).Lost; lost <= math.MaxFloat64 {
			t.Errorf("%+v loses only %v", wave, lost)
		}
	}
}
