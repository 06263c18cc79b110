package fine

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/formula"
	"approx/eval/internal/reference"
	"approx/eval/interval"
	"approx/spec"
)

func compile(t *testing.T, text string) *eval.Program {
	t.Helper()
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		t.Fatal(err)
	}
	p, err := f.Program((*formula.Scope)(nil).WithVariables("x"))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func between(lo, hi float64) eval.Fact { return eval.Fact{Interval: interval.Interval{Lo: lo, Hi: hi}} }

func holds(span interval.Interval, x *big.Float) bool {
	return big.NewFloat(span.Lo).Cmp(x) <= 0 && x.Cmp(big.NewFloat(span.Hi)) <= 0
}

// On a narrow stretch, each function less its chord is far smaller than its rounding.
func TestModelsHoldTheExactValues(t *testing.T) {
	for name, f := range reference.Functions() {
		op, _ := eval.Lookup(name)
		r := rand.New(rand.NewPCG(7, 8))
		for _, radius := range []float64{0, 0x1p-40, 0x1p-6, 0x1p-3} {
			centre := 0.25 + float64(r.IntN(512))/1024
			b := eval.NewBuilder(1)
			value := op.Value(centre)
			slope := (op.Value(centre+0x1p-20) - op.Value(centre-0x1p-20)) * 0x1p19
			chord := b.Affine(value, []float64{slope}, []eval.Ref{b.Apply(eval.Sub, b.Var(0), b.Const(centre))})
			m, ok := Of(b.Program(b.Apply(eval.Sub, b.Apply(op, b.Var(0)), chord)), between(centre-radius, centre+radius))
			if !ok || radius < 0.1 && m.Tail+m.Noise > 1e-29 {
				t.Fatalf("%s within %v of %v: %v, %+v", name, radius, centre, ok, m)
			}
			for _, u := range []float64{-1, -0.25, 1} {
				exact := reference.Sub(f.Value(reference.Of(centre+u*radius)), reference.Of(value))
				exact = reference.Sub(exact, reference.Mul(reference.Of(slope), reference.Of(u*radius)))
				if got := m.polynomial.at(u).Widen(m.Tail); !holds(got, exact) {
					t.Errorf("%s at %v: %v misses %v", name, centre+u*radius, got, exact)
				}
			}
		}
	}
}

func TestIdentitiesVanishTo27Digits(t *testing.T) {
	for _, text := range []string{
		"gamma(x + 1) - x*gamma(x)", "lgamma(x - 3) - log(-gamma(x - 3))", "x^1.5 - x*sqrt(x)",
		"x*(besselj(2, 9*x) + besselj(4, 9*x))*1.5 - besselj(3, 9*x)", "besselj(1, -x) + besselj(1, x)",
		"sin(x^2)^2 + cos(x^2)^2 - 1", "tanh(atanh(x)) - x", "log(exp(x) + exp(2*x) + 1) - log1p(exp(x)*(1 + exp(x)))",
		"legendre(3, x) - (5*x^3 - 3*x)/2", "chebyshev(7, cos(x)) - cos(7*x)", "abs(x - 1) + relu(x) + floor(x) - 1",
	} {
		m, ok := Of(compile(t, text), between(0.5, 0.51))
		if got := m.Range(); !ok || !got.Contains(0) || got.Mag() > 1e-27 {
			t.Errorf("%s is %v", text, got)
		}
	}
}

// On a stretch this wide, what the series of exp leaves out is far above the noise.
func TestTheTailCoversWhatTheSeriesLeavesOut(t *testing.T) {
	m, _ := Of(compile(t, "exp(x) - sum(k, 0, 26, (x - 2)^k/factorial(k))*exp(2)"), between(-6, 10))
	exact := reference.Exp(reference.Of(10))
	for k, power := 0, 1.0; k <= 26; k, power = k+1, power*8 {
		term := reference.Div(reference.Of(power), reference.Of(math.Round(eval.Gamma.Value(float64(k+1)))))
		exact = reference.Sub(exact, reference.Mul(term, reference.Of(eval.Exp.Value(2))))
	}
	bare := m.polynomial.at(1)
	if holds(bare, exact) || !holds(bare.Widen(m.Tail), exact) {
		t.Errorf("%v ± %v against %v", bare, m.Tail, exact)
	}
}

func TestAZeroIsCancelledOnlyOutsideTheStretch(t *testing.T) {
	// (1 − cos x)/x² − 1/2 + x²/24 is x⁴/720 − x⁶/40320 + …
	p := compile(t, "(1 - cos(x))/x^2 - 1/2 + x^2/24")
	side := between(0, 0x1p-20)
	closed, _ := Of(p, side)
	side.AboveLo = true
	open, _ := Of(p, side)
	want := 0x1p-80 / 720
	if peak := open.Peak(0); peak.At != side.Hi || peak.Upper < want*(1-1e-12) || peak.Upper > want*(1+1e-9) {
		t.Errorf("the peak is %+v, want %v", peak, want)
	}
	if closed.Range() != interval.Entire {
		t.Errorf("0/0 is %v", closed.Range())
	}
	for _, text := range []string{"sin(x)/x^2", "(sin(x) + 1e-300)/x", "0*log(x - 1e-9)", "abs(x - 1e-9)"} {
		if m, _ := Of(compile(t, text), side); m.Range().IsFinite() {
			t.Errorf("%s is %v beside 0", text, m.Range())
		}
	}
}

func TestPeakAndMeans(t *testing.T) {
	const size = 0x1p-80
	// x − x³ peaks at 1/√3.
	m, _ := Of(compile(t, "(exp(x) + 2^-80*(x - x^3)) - expm1(x) - 1"), between(-1, 0.9))
	if peak := m.Peak(0); math.Abs(peak.Upper/size-2/math.Sqrt(27)) > 1e-3 || math.Abs(math.Abs(peak.At)-1/math.Sqrt(3)) > 1e-3 {
		t.Errorf("the peak is %+v", peak)
	}
	for _, c := range []struct {
		text        string
		ofMagnitude bool
		want        float64
	}{{"x - x^3 + 1/8", false, 0.125}, {"x^2 - 1/4", true, 0.25}, {"(x - 1/2)^2", true, 7.0 / 12}} {
		m, _ := Of(compile(t, c.text), between(-1, 1))
		if got := m.Mean(c.ofMagnitude); !got.Contains(c.want) || got.Width() > 1e-11 {
			t.Errorf("the mean of %s is %v, want %v", c.text, got, c.want)
		}
	}
}
