package layered

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/fixture"
)

func peakOn(t *testing.T, p *eval.Program, box eval.Box) Peak {
	t.Helper()
	plan, ok := Compile(p)
	if !ok {
		t.Fatal("no plan")
	}
	return NewBounder(plan).Peak(box, 0)
}

// Each activation is spelled for verify, and again in plain Go.
var activations = []struct {
	formula string
	value   func(float64) float64
}{
	{"relu(x)", func(x float64) float64 { return max(x, 0) }},
	{"max(x, 0.01*x)", func(x float64) float64 { return max(x, 0.01*x) }},
	{"abs(x) - x/4", func(x float64) float64 { return math.Abs(x) - x/4 }},
	{"tanh(x)", math.Tanh},
	{"sin(3*x)", func(x float64) float64 { return math.Sin(3 * x) }},
	{"x*sigmoid(x)", func(x float64) float64 { return x / (1 + math.Exp(-x)) }},
	{"x > 0 ? x : expm1(x)", func(x float64) float64 { return max(x, 0) + math.Expm1(min(x, 0)) }},
	{"clamp(x, -0.5, 1)", func(x float64) float64 { return min(max(x, -0.5), 1) }},
}

// randomNetwork has two outputs, and some units that multiply, divide or compare two others.
func randomNetwork(t *testing.T, r *rand.Rand, dim int) (*eval.Program, func([]float64) float64) {
	b := eval.NewBuilder(dim)
	refs := b.Vars()
	var steps []func(values []float64) float64
	add := func(ref eval.Ref, value func([]float64) float64) {
		refs, steps = append(refs, ref), append(steps, value)
	}
	from := 0
	for depth := r.IntN(4); depth >= 0; depth-- {
		activation, to, units := activations[r.IntN(len(activations))], len(refs), 2
		if depth > 0 {
			units = 2 + r.IntN(20)
			x, y, op := from+r.IntN(to-from), from+r.IntN(to-from), []eval.Op{eval.Mul, eval.Max, eval.Div}[r.IntN(3)]
			add(b.Apply(op, refs[x], b.Apply(eval.Cosh, refs[y])), func(v []float64) float64 { return op.Value(v[x], math.Cosh(v[y])) })
		}
		for range units {
			start, bias, weights := from, r.NormFloat64(), make([]float64, to-from)
			for k := range weights {
				weights[k] = r.NormFloat64() / math.Sqrt(float64(len(weights)))
			}
			add(b.Inline(fixture.Program(t, 1, activation.formula), []eval.Ref{b.Affine(bias, weights, refs[from:to])}), func(v []float64) float64 {
				sum := bias
				for k, w := range weights {
					sum += w * v[start+k]
				}
				return activation.value(sum)
			})
		}
		from = to
	}
	return b.Program(b.Outputs(refs[from:]...)), func(x []float64) float64 {
		values := append([]float64(nil), x...)
		for _, step := range steps {
			values = append(values, step(values))
		}
		return max(math.Abs(values[from]), math.Abs(values[from+1]))
	}
}

func TestAPeakHoldsEveryValueAndIsTightOnASmallBox(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 8))
	for trial := range 150 {
		dim := 2 + r.IntN(7)
		p, magnitude := randomNetwork(t, r, dim)
		plan, ok := Compile(p)
		if !ok {
			t.Fatalf("trial %d has no plan", trial)
		}
		b := NewBounder(plan)
		for _, radius := range []float64{0.5, 0.1, 0.02, 1e-7} {
			box := make(eval.Box, dim)
			for axis := range box {
				box[axis] = interval.Point(r.NormFloat64()).Widen(radius * r.Float64())
			}
			upper := b.Peak(box, 0).Upper
			x := b.Witness(box)
			if radius < 1e-6 && !(upper <= magnitude(x)+1e-6) {
				t.Fatalf("trial %d: the bound is %v, for a peak of about %v", trial, upper, magnitude(x))
			}
			for range 30 {
				if !(magnitude(x) <= upper+1e-13) {
					t.Fatalf("trial %d: %v at %v is above %v", trial, magnitude(x), x, upper)
				}
				side := r.IntN(dim)
				x[side] = box[side].Lo + min(max(2*r.Float64()-0.5, 0), 1)*(box[side].Hi-box[side].Lo)
			}
		}
	}
}

func TestBendsCancel(t *testing.T) {
	// This is 0. A linear bound on each term would leave about 1.
	p := fixture.Program(t, 2, "(x + y)^2 - (x - y)^2 - 4*x*y")
	if upper := peakOn(t, p, fixture.Cube(2, 1, 2)).Upper; upper > 1e-8 {
		t.Errorf("the bound is %v", upper)
	}
}

func TestWhatMayBeUndefinedHasNoBound(t *testing.T) {
	for _, text := range []string{"0*log(x + y)", "x/(x - y)", "relu(-5 - sqrt(x*y))", "tan(2*x + y)", "exp(1000*(x + y))"} {
		if upper := peakOn(t, fixture.Program(t, 2, text), fixture.Cube(2, -0.25, 1)).Upper; !math.IsInf(upper, 1) {
			t.Errorf("%s has the bound %v", text, upper)
		}
	}
}

func TestARootIsBoundedUpToItsEdge(t *testing.T) {
	// The largest value is 5, at (3, 4).
	upper := peakOn(t, fixture.Program(t, 2, "sqrt(x^2 + y^2)"), eval.Box{{Hi: 3}, {Hi: 4}}).Upper
	if upper < 5 || upper > 5.001 {
		t.Errorf("the bound is %v, want 5", upper)
	}
}

func TestWhatFloatsLoseIsAllowedFor(t *testing.T) {
	for _, c := range []struct {
		text     string
		at, want float64
	}{
		{"(2^60*x + 1) - 2^60*y", 1, 1},                         // in a sum
		{"(x + 2^-60) - y", 1, 0x1p-60},                         // in a bias
		{"x*y - (1 + 2^-29)", 1 + 0x1p-30, 0x1p-60},             // in a product
		{"2^200*(2^200*(2^200*(x*y)))", 0x1p-600, 0x1p-600},     // by underflow
		{"2^50*(max(-x/3, x*0.1) - 0.1*y - 2^-60)", 3, 0x1p-10}, // in a slope
	} {
		if upper := peakOn(t, fixture.Program(t, 2, c.text), fixture.Cube(2, c.at, c.at)).Upper; upper < c.want {
			t.Errorf("%s is %v, above the bound %v", c.text, c.want, upper)
		}
	}
}

func TestAKinkIsWithinItsDefectAndItsRest(t *testing.T) {
	times := func(x float64, y *big.Rat) *big.Rat { return new(big.Rat).Mul(exact(x), y) }
	r := rand.New(rand.NewPCG(1, 9))
	for range 300 {
		k, reach := kink{r.NormFloat64(), r.NormFloat64()}, math.Exp(r.NormFloat64())
		c := reach * (2*r.Float64() - 1)
		f := k.across(c, reach)
		for _, offset := range []float64{-reach, reach, -c, reach * (2*r.Float64() - 1), reach * r.Float64()} {
			z := new(big.Rat).Add(exact(c), exact(offset))
			d := times(k.above, z)
			if z.Sign() < 0 {
				d = times(k.below, z)
			}
			d.Sub(d, exact(f.centre)).Sub(d, times(f.slope, exact(offset)))
			rest := new(big.Rat).Sub(d, exact(f.shift))
			rest.Sub(rest, times(f.bend, times(offset, exact(offset))))
			if d.Abs(d).Cmp(exact(f.defect+allowance(f.size))) > 0 || rest.Abs(rest).Cmp(exact(f.rest+allowance(f.size))) > 0 {
				t.Fatalf("%v at %v + %v: %+v misses %v or %v", k, c, offset, f, d, rest)
			}
		}
	}
}

func TestAStretchHoldsItsRange(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 10))
	for range 2000 {
		// Few digits put the range's end on the edge of a stretch, or a rounding past it.
		c, reach := float64(r.IntN(64))/16+float64(r.IntN(3)-1)*0x1p-70, float64(1+r.IntN(32))/8
		s, ok := around(0, c, reach)
		span := interval.Point(c).Shift(-s.middle).Widen(reach)
		if !ok || span.Mag() > float64(s.radius) {
			t.Fatalf("%+v (%v) misses %v ± %v", s, ok, c, reach)
		}
	}
}
