package formula

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/spec"
)

// testScope has the variable x, the number n = 3, the list h and the matrix W.
func testScope() *Scope {
	return (*Scope)(nil).With("n", 3).WithArray("h", NewList([]float64{10, 20, 30})).
		WithArray("W", Array{Rank: 2, Rows: 2, Columns: 3, Values: []float64{1, 2, 3, 4, 5, 6}}).WithVariables("x")
}

func mustParse(t testing.TB, text string) *Formula {
	t.Helper()
	f, err := Parse(spec.NewScalar(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func mustCompile(t testing.TB, text string, s *Scope) *eval.Program {
	t.Helper()
	p, err := mustParse(t, text).Program(s)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

var values = []struct {
	text    string
	x, want float64
}{
	{"10000000000*10000000000*x", 1, 1e20},
	{"9223372036854775808 + 1_000*x", 0, 0x1p63},
	{"factorial(21)", 0, 51090942171709440000},
	{"binomial(60, 30) + binomial(3, 4)", 0, 118264581564861424},
	{"010 + 1/2 + .5 + 1. + 1E1", 0, 22},
	{"-x^2 + 2^3^2 + 2**-1", 3, 503.5},
	{"x % 1", -0.25, 0.75},
	{"mod(x, -3)", 1, -2},
	{"(x > 0)*x", 2, 2},
	{"sin(max(1, x) - 1) + min(x, 2, -1)", 0, -1},
	{"0 < x <= 1", 2, 0},
	{"x == 2 == 2", 2, 1},
	{"(x == 2) == 2", 2, 0},
	{"1 < x != 1", 2, 1},
	{"not (x > 1) or x == 2 and true", 2, 1},
	{"!(x > 1) || x < 0 && false", 2, 0},
	{"(not x) < 1", 2, 1},
	{"let a = x + 1; let a = a*a; a + 1", 2, 10},
	{"(let n = 1; n) + n", 0, 4},
	{"sum(k, 1, 10, k*x)", 2, 110},
	{"sum(k, 1, 0, x) + prod(k, 1, 0, x)", 5, 1},
	{"sum(k, 1, n, prod(k, 1, k, k))", 0, 9},
	{"sum(k, -1, 0.1*30, k)", 0, 5},
	{"sum(k, 0, 170, x^k/factorial(k)) < 2.72", 1, 1},
	{"iterate(t, x, n, t^2)", 2, 256},
	{"iterate(t, x, 0, t^2)", 2, 2},
	{"h[2] + W[2][1]", 0, 24},
	{"sum(k, 1, 3, k == 1 ? 0 : h[k - 1])", 0, 30},
	{"sum(k, 0, 3, k > 0 and h[k] > 10)", 0, 2},
	{"n > 3 ? 1/0 : 2", 0, 2},
	{"let a = log(-1); n < 0 ? a : 2", 0, 2},
	{"x > 0 ? x : h[9]", 1, 1},
	{"x > 0 ? x : h[9]", -1, math.NaN()},
	{"x == 0 ? 1 : sin(x)/x", 0, 1},
	{"max(0, sqrt(x))", -1, math.NaN()},
	{"sqrt(x) > 0 ? 1 : 0", -1, math.NaN()},
	{"ceil(0.07/0.01) + floor(0.3/0.1)", 0, 10},
	{"ceil(1e-13) + ceil(1 + 1e-11)", 0, 3},
	{"step(x) + sign(x) + x^0", 0, 2},
	{"3·x² − 2×x³ + x⁻¹ ÷ 2", 2, -3.75},
	{"π ≥ 3 and 𝑥 ≤ 1e−1\u00a0and x ≠ 1", 0, 1},
	{"clamp(x, 0, ln(e))", 7, 1},
	{"max(1,2,x) + min(x, max(0,5)) + clamp(x, 0,1)", 7, 13},
}

func TestValues(t *testing.T) {
	same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
	for _, test := range values {
		t.Run(test.text, func(t *testing.T) {
			if got := fast.Of(mustCompile(t, test.text, testScope())).At(test.x); !same(got, test.want) {
				t.Errorf("the program gives %v, want %v", got, test.want)
			}
			reference, err := mustParse(t, test.text).Reference(testScope())
			if err != nil {
				t.Fatal(err)
			}
			if got, err := reference(test.x); err != nil || !same(got, test.want) {
				t.Errorf("the reference gives %v, %v; want %v", got, err, test.want)
			}
		})
	}
}

// Go's math is far off at each of these. The values are mpmath's, at 200 bits.
func TestFunctionsWhereGoIsInaccurate(t *testing.T) {
	for _, test := range []struct {
		text    string
		x, want float64
	}{
		{"sin(x)", math.Pi, 1.2246467991473532e-16},
		{"cos(x)", math.Pi / 2, 6.123233995736766e-17},
		{"tan(x)", math.Pi / 2, 1.633123935319537e+16},
		{"acos(x)", 0.99999999, 0.00014142135671046477},
		{"log2(x)", 1.0000001, 1.4426949695965583e-07},
		{"x^1e7", 1.0000001, 2.7182816941320818},
		{"log(x)", 5e-324, -744.4400719213812},
		{"exp(x)", 709.5, 1.3549863193146328e+308},
	} {
		constant, err := mustParse(t, test.text).Number(new(Scope).With("x", test.x))
		for _, got := range []float64{constant, fast.Of(mustCompile(t, test.text, testScope())).At(test.x)} {
			if err != nil || !(math.Abs(got/test.want-1) <= 1e-15) {
				t.Errorf("%s at %v: got %v, %v; want %v", test.text, test.x, got, err, test.want)
			}
		}
	}
}

// A parser of expr's that is used twice drops leading characters.
func TestParsingLeavesNothingBehind(t *testing.T) {
	if _, err := Parse(spec.NewScalar("sin(1, 2) + 345")); err == nil {
		t.Error("sin takes two arguments")
	}
	for range 2 {
		if got := fast.Of(mustCompile(t, "123 + x", testScope())).At(1); got != 124 {
			t.Errorf("got %v, want 124", got)
		}
	}
}

func TestOnlyTruthsCompare(t *testing.T) {
	for text, want := range map[string]bool{
		"a < 1": true, "near(a, 1) or not (b < 1)": true, "true": true, "n > 2 ? a < 1 : 1": true,
		"let ok = a < 1; ok and b > 0": true, "prod(k, 1, n, h[k] < 1)": true, "(a < 1)*(b < 1)": true,
		"1": false, "a": false, "a and b < 1": false, "a + (b < 1)": false, "n > 2 ? a : 0": false, "let ok = a; ok or b > 0": false,
	} {
		if got := mustParse(t, text).Compares(); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestHugeFormulas(t *testing.T) {
	chained := strings.Repeat("(0 < ", 200) + "x" + strings.Repeat(" < 2)", 200)
	if got := fast.Of(mustCompile(t, chained, testScope())).At(1); got != 1 {
		t.Errorf("nested chains give %v, want 1", got)
	}
	if got := fast.Of(mustCompile(t, "x"+strings.Repeat("+x", 29999), testScope())).At(1); got != 30000 {
		t.Errorf("a long sum gives %v, want 30000", got)
	}
	for text, want := range map[string]string{
		strings.Repeat("x+", MaxText/2) + "x":                         "64 kB",
		strings.Repeat("(", 20000) + "x" + strings.Repeat(")", 20000): "nests",
	} {
		if err := compileInFile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTarget(t *testing.T) {
	s := testScope().WithTarget(mustCompile(t, "sqrt(x)", testScope()))
	if got := fast.Of(mustCompile(t, "x*target(target(81))", s)).At(2); got != 6 {
		t.Errorf("got %v, want 6", got)
	}
	for text, want := range map[string]string{
		"target(x)": "constant", "target(0*x)": "constant", "let a = x; target(a)": "constant", "iterate(t, x, 1, target(t))": "constant",
		"x > 0 ? target(x) : 0": "constant", "target(1, 2)": "1 variable", "target(-1)": "target(-1) is undefined",
	} {
		if _, err := mustParse(t, text).Program(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestIndexed(t *testing.T) {
	x, err := mustParse(t, "j == 1 ? -i : W[i][j - 1]*abs(n)").Indexed(testScope(), "i", "j", "l")
	if err != nil {
		t.Fatal(err)
	}
	var got float64
	if allocations := testing.AllocsPerRun(10, func() { got, err = x.At(2, 3, 1) }); got != 15 || err != nil || allocations != 0 {
		t.Errorf("got %v, %v with %v allocations; want 15 with none", got, err, allocations)
	}
	if _, err := x.At(3, 2, 1); err == nil || !strings.Contains(err.Error(), "i = 3, j = 2") {
		t.Errorf("got %v", err)
	}
	if _, err := mustParse(t, "i*x").Indexed(testScope(), "i"); err == nil || !strings.Contains(err.Error(), "variable x") {
		t.Errorf("got %v", err)
	}
}

func TestBudgetIsShared(t *testing.T) {
	s, f := testScope().WithBudget(&Budget{Limit: 2500}), mustParse(t, "sum(k, 1, 1000, k)")
	for i := range 3 {
		if _, err := f.Number(s.With("i", 1)); (err != nil) != (i == 2) {
			t.Errorf("evaluation %d: got %v", i+1, err)
		}
	}
}

func TestScopeFindsTheNewest(t *testing.T) {
	var s *Scope
	for i := range 5000 {
		s = s.With("p"+strconv.Itoa(i%3000), float64(i))
	}
	for i := 2000; i < 5000; i++ {
		if a, ok := s.Lookup("p" + strconv.Itoa(i%3000)); !ok || a.Values[0] != float64(i) {
			t.Fatalf("got %v, want %d", a.Values, i)
		}
	}
	if got := fast.Of(mustCompile(t, "z", s.With("z", 1).WithVariables("z"))).At(2); got != 2 {
		t.Errorf("a param hides a newer variable: got %v", got)
	}
}

func TestExpanded(t *testing.T) {
	got, err := mustParse(t, "π*a^2 + sum(a, 1, n, h[a]*x)").Expanded(testScope().With("a", -0.5))
	if want := "π*(-0.5)^2 + sum(a, 1, (3), h[a]*x)"; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func FuzzCompile(f *testing.F) {
	for _, test := range values {
		f.Add(test.text)
	}
	for _, test := range mistakes {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := testScope().WithBudget(&Budget{Limit: 1e5})
		formula, err := Parse(spec.NewScalar(text))
		if err != nil {
			return
		}
		if _, err := formula.Program(s); err != nil {
			return
		}
		reference, err := formula.Reference(s.WithBudget(nil))
		if err == nil {
			_, err = reference(0.5)
		}
		if err != nil {
			t.Errorf("it compiles, but the reference fails: %v", err)
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	for _, bench := range []struct{ name, text string }{
		{"small", "sin(6*x)*exp(-x)"},
		{"1e5 operations", "sum(k, 1, 25e3, sin(k*x)/k)"},
		{"1e6 operations", "sum(k, 1, 25e4, sin(k*x)/k)"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustCompile(b, bench.text, testScope())
			}
		})
	}
}

func BenchmarkIndexed(b *testing.B) {
	for _, text := range []string{"-(i - 1)/n", "i < 3 ? h[j] : (j == 3) - h[j]/4^l", "cos(i*j)/n", "target((j - 1)/n) - target((j - 2)/n)"} {
		b.Run(text, func(b *testing.B) {
			x, err := mustParse(b, text).Indexed(testScope().WithTarget(mustCompile(b, "x^2", testScope())).WithBudget(&Budget{Limit: math.MaxInt64}), "i", "j", "l")
			b.ReportAllocs()
			for err == nil && b.Loop() {
				_, err = x.At(3, 2, 5)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
