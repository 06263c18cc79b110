package singular_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
	"approx/eval/singular"
	"approx/internal/fixture"
)

func closed(lo, hi float64) singular.Stretch {
	return singular.Between(eval.Fact{Interval: interval.Interval{Lo: lo, Hi: hi}})
}

const h = 0x1p-12

// power is the integral of t^p from 0 to b.
func power(p, b float64) float64 { return math.Pow(b, p+1) / (p + 1) }

func TestIntegralsMatchTheirClosedForms(t *testing.T) {
	logH := math.Log(h)
	for _, c := range []struct {
		formula             string
		lo, hi, want, tight float64
	}{
		{"x^-0.9", 0, h, power(-0.9, h), 1e-13},
		{"x^-0.99999999", 0, h, power(-0.99999999, h), 1e-13},
		{"x^-0.9", h, 2 * h, power(-0.9, 2*h) - power(-0.9, h), 1e-13},
		{"1/x", h, 2 * h, math.Ln2, 1e-13},
		{"x^-0.5", 0, 1e300, 2e150, 1e-13},
		{"(1e300*x)^-0.5*exp(1e300*x)", 0, 1e-306, 2e-303 * (1 + 1e-6/3 + 1e-12/10), 1e-12},
		{"log(x)", 0, h, h * (1 - logH), 1e-13},
		{"log(x)^2/sqrt(x)", 0, h, 2 * math.Sqrt(h) * (logH*logH - 4*logH + 8), 1e-13},
		{"1/(x*log(x)^2)", 0, h, -1 / logH, 1e-13},
		{"sqrt(-log(x))", 0, h, h*math.Sqrt(-logH) + math.Sqrt(math.Pi)/2*math.Erfc(math.Sqrt(-logH)), 0.01},
		{"1/sqrt(1 - x^2)", 1 - h, 1, math.Acos(1 - h), 1e-10},
		{"1/sqrt(x - x^2)", 0, h, 2 * math.Asin(math.Sqrt(h)), 1e-10},
		{"1/(acos(x)^0.5*sqrt(1 - x^2))", 1 - h, 1, 2 * math.Sqrt(math.Acos(1-h)), 1e-9},
		{"abs(3*x - 1)^-0.9", 0.25, 0.5, (power(-0.9, 0.25) + power(-0.9, 0.5)) / 3, 1e-13},
		{"3*x == 1 ? 7 : abs(3*x - 1)^-0.4*abs(6*x - 2)^-0.5", 0.25, 0.5, (power(-0.9, 0.25) + power(-0.9, 0.5)) / 3 / math.Sqrt2, 1e-13},
		{"(9*x^2 - 6*x + 1)^-0.25", 0.25, 0.375, (power(-0.5, 0.25) + power(-0.5, 0.125)) / 3, 1e-13},
		{"2*x*abs(x^2 - 2)^-0.9", 1.4140625, 1.41455078125, power(-0.9, 2-1.4140625*1.4140625) + power(-0.9, 1.41455078125*1.41455078125-2), 1e-9},
		{"abs(x^4 - 4)/abs(x^2 - 2)^1.5*2*x/(x^2 + 2)", 1.4140625, 1.41455078125, power(-0.5, 2-1.4140625*1.4140625) + power(-0.5, 1.41455078125*1.41455078125-2), 1e-9},
		{"cos(x)*abs(sin(x))^-0.9", 3.14, 3.142, power(-0.9, math.Sin(3.14)) + power(-0.9, -math.Sin(3.142)), 1e-9},
		{"cos(x)*sin(x)^-0.9", 3.14, math.Pi, power(-0.9, math.Sin(3.14)) - power(-0.9, 1.2246467991473532e-16), 1e-9},
		{"sin(x)*(1 + cos(x))^-0.75", 3.14, 3.142, power(-0.75, 1+math.Cos(3.14)) + power(-0.75, 1+math.Cos(3.142)), 1e-6},
		{"abs(tan(x))^-1.5/cos(x)^2", 1.57, 1.571, 2/math.Sqrt(math.Tan(1.57)) + 2/math.Sqrt(-math.Tan(1.571)), 1e-9},
		{"1/sin(x) - 1/x", 0, h, h*h/12 + 7*h*h*h*h/1440, 1e-7},
		{"exp(-1/x)/x^2", 0, 0.01, math.Exp(-100), 1e3},
	} {
		got, ok := singular.OfProgram(fixture.Program(t, 1, c.formula)).Integrate(closed(c.lo, c.hi), true)
		slack := min(c.tight, 1e-9) * c.want
		if !ok || got.Diverges || got.Lo > c.want+slack || got.Hi < c.want-slack || !(got.Width() <= c.tight*c.want) {
			t.Errorf("∫|%s| on [%v, %v] = %v (%v), want %v", c.formula, c.lo, c.hi, got, ok, c.want)
		}
	}
}

func TestADivergentIntegralIsNeverFinite(t *testing.T) {
	for _, c := range []struct {
		formula string
		lo, hi  float64
		proved  bool
	}{
		{"1/x", 0, h, true},
		{"x^-1.00000001", 0, h, true},
		{"1/(x*log(x))", 0, h, true},
		{"tan(x)", 1.57, 1.571, true},
		{"1/(3*x - 1)", 0.33, 0.34, true},
		{"1e-30/(x^2 - 2) + 1", 1.414, 1.415, true},
		{"1/(x^3 + x - 1)", 0.682, 0.683, true},
		{"x^-0.5*sin(x)^-0.5", 0, h, true},
		{"x == 1 ? 0 : 1/(1 - x)", 1 - h, 1, true},
		// With the real π these are bounded.
		{"sin(pi*x)/(1 - x) - pi", 1 - h, 1 + h, false},
		{"tan(pi*x)*(x - 0.5)", 0.5 - h, 0.5 + h, false},
	} {
		got, ok := singular.OfProgram(fixture.Program(t, 1, c.formula)).Integrate(closed(c.lo, c.hi), true)
		if !ok || got.IsFinite() || got.Diverges != c.proved {
			t.Errorf("∫|%s| = %v (%v), want it unbounded, and proved so: %v", c.formula, got, ok, c.proved)
		}
	}
}

func TestNothingIsProvedWhereAStretchIsUndefined(t *testing.T) {
	for _, formula := range []string{"log(x)", "x^-0.5", "sqrt(x)*x", "asin(1 + x)", "0*log(x)", "log(x*sin(1/x))", "1/(x - x)", "(-abs(x))^x"} {
		got, ok := singular.OfProgram(fixture.Program(t, 1, formula)).Integrate(closed(-h, h), true)
		if ok {
			t.Errorf("∫|%s| = %v across 0", formula, got)
		}
	}
}

func TestRangesBesideAGuardedPoint(t *testing.T) {
	for _, c := range []struct {
		formula      string
		at, min, max float64
	}{
		{"x == 0 ? 0 : x*log(abs(x))", 0, h * math.Log(h), -h * math.Log(h)},
		{"x == 0 ? 0 : sqrt(abs(x))*log(x^2)", 0, 2 * math.Sqrt(h) * math.Log(h), 0},
		{"abs(x)^abs(x)", 0, math.Pow(h, h), 1},
		{"x == 0 ? 1 : sin(sqrt(abs(x)))/sqrt(abs(x))", 0, math.Sin(math.Sqrt(h)) / math.Sqrt(h), 1},
		{"x == 0 ? 0 : exp(-1/x^2)/x^4", 0, 0, 0},
		{"x == 0 ? 0 : x*sin(1/x)", 0, -0.999 * h, 0.999 * h},
		{"x == 0 ? 5 : x^2/(1 - cos(x))", 0, 2, 5},
		{"x == 0 ? 0 : 1/log(abs(x))", 0, 1 / math.Log(h), 0},
		{"3*x == 1 ? 2 : (3*x - 1)*log(abs(3*x - 1))", 1.0 / 3, 3 * h * math.Log(3*h), 2},
		{"x^2 == 2 ? 2 : sin(x^2 - 2)/(x^2 - 2)", math.Sqrt2, 1, 2},
	} {
		got, ok := singular.OfProgram(fixture.Program(t, 1, c.formula)).Range(closed(c.at-h, c.at+h))
		room := 0.01*(c.max-c.min) + 1e-300
		if !ok || got.Lo > c.min+1e-12 || got.Hi < c.max-1e-12 || got.Lo < c.min-room || got.Hi > c.max+room {
			t.Errorf("%s has the range %v (%v), want [%v, %v]", c.formula, got, ok, c.min, c.max)
		}
	}
}

func TestARangeNeedsAValueAtThePointItself(t *testing.T) {
	for _, formula := range []string{"x*log(x)", "sin(3*x - 1)/(3*x - 1)", "sin(x^2 - 0.125)/(x^2 - 0.125)", "x == 1/3 ? 1 : sin(3*x - 1)/(3*x - 1)"} {
		got, ok := singular.OfProgram(fixture.Program(t, 1, formula)).Range(closed(0, 0.4))
		if ok {
			t.Errorf("%s has the range %v, though it is 0/0 at a point", formula, got)
		}
	}
}

// randomFormula is made of functions of zero, which vanishes at one point.
func randomFormula(r *rand.Rand, zero string, depth int) string {
	if depth == 0 {
		return []string{"(" + zero + ")", "abs(" + zero + ")", "abs(" + zero + ")", "x", "(0.7 + 0*x)", "(1 + 0*x)"}[r.IntN(6)]
	}
	shapes := []string{
		"(%s + %s)", "(%s - %s)", "(%s*%s)", "(%s/%s)", "abs(%s)^%s", "max(%s, %s)", "(%s > 0 ? %s : 2)",
		"log(abs(%[1]s))", "abs(%[1]s)^-0.3", "sqrt(abs(%[1]s))", "cbrt(%[1]s)", "exp(%[1]s)", "exp(-1/abs(%[1]s))", "(%[1]s)^2",
		"sin(%[1]s)", "cos(%[1]s)", "tan(%[1]s)", "atan(%[1]s)", "acos(1 - abs(%[1]s))", "asin(abs(%[1]s) - 1)", "log1p(%[1]s)", "floor(%[1]s)",
	}
	return fmt.Sprintf(shapes[r.IntN(len(shapes))], randomFormula(r, zero, depth-1), randomFormula(r, zero, r.IntN(depth)))
}

func TestRandomFormulasStayInTheirRanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	zeros := []struct {
		formula string
		at      float64
	}{{"x", 0}, {"x", 0}, {"1 - x", 1}, {"3*x - 1", 1.0 / 3}, {"x^2 - 2", math.Sqrt2}, {"sin(x)", math.Pi}}
	proved := 0
	for range 1500 {
		zero := zeros[r.IntN(len(zeros))]
		formula := randomFormula(r, zero.formula, 1+r.IntN(3)) + " + 0*abs(" + zero.formula + ")^0.3"
		p, reach := fixture.Program(t, 1, formula), math.Ldexp(1, -2-r.IntN(20))
		s := closed(zero.at-reach, zero.at+reach)
		if zero.at == 0 || zero.at == 1 {
			s = closed(zero.at, zero.at+reach)
			s.Lo.Open = true
		}
		span, ok := singular.OfProgram(p).Range(s)
		if !ok {
			continue
		}
		proved++
		for k := range 24 {
			x := zero.at + reach*math.Pow(0.37, float64(k*k)/4)
			value, defined := bound.Of(p).Enclose(x)
			if x != zero.at && (defined == eval.Undefined || defined == eval.Defined && (value.Hi < span.Lo || value.Lo > span.Hi)) {
				t.Fatalf("%s is %v at %v, outside %v (reach %v)", formula, value, x, span, reach)
			}
		}
	}
	if proved < 700 {
		t.Errorf("only %d ranges were proved", proved)
	}
}
