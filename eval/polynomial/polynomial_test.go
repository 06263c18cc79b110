package polynomial_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"approx/eval"
	"approx/eval/polynomial"
	"approx/internal/fixture"
)

func TestDegreesAreExact(t *testing.T) {
	for text, want := range map[string]int{
		"0*x^5":                       0,
		"x - x":                       0,
		"(x + y)^2 - x^2 - y^2":       2,
		"(x - y)*(x + y) + y*y - x*x": 0,
		"let A = 1e40*x^5 + 1e20*x^5; (x^5 + A) - A": 5,
		"(1 + x/1000)^1000":                          1000,
		"(1e-300*x)^3":                               3,
		"(1e300*x)^3 - (1e300*x)*(1e300*x)^2 + x":    1,
		"0.1*x^2 + 0.2*x^2 - 0.3*x^2":                2, // in float64 that leaves 2⁻⁵⁵
		"3*(x^2/3) - x^2 + x":                        1,
		"(x + 1)^100000 - x^100000":                  99999,
		"((x + 1)^2 - x^2)^5000":                     5000,
		"(x + 1)^60*(x - 1)^60 - (x^2 - 1)^60 + x^3": 3,
		"x^300000":                   300000,
		"iterate(t, x, 40, t^2 + 1)": 1 << 40,
		"x^2/(x - x + 3)":            2,
		// The coefficient is the prime itself.
		"(2^63*x^7 - 25*x^7)*y + x": 8,
	} {
		got, ok := polynomial.DegreeOf(fixture.Program(t, 2, text))
		if !ok || got != (polynomial.Degree{Least: want, Most: want}) {
			t.Errorf("%s: got %v, %v, want %d", text, got, ok, want)
		}
	}
}

func TestOtherFormulasHaveNoDegree(t *testing.T) {
	for _, text := range []string{"sin(x)", "abs(x)", "1/x", "x^2.5", "x^x", "x/(x - x)", "x^-300000", "iterate(t, x, 70, t^2)"} {
		got, ok := polynomial.DegreeOf(fixture.Program(t, 1, text))
		if ok {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestCancellingThatIsTooLongToFollowGivesAnEnclosure(t *testing.T) {
	got, ok := polynomial.DegreeOf(fixture.Program(t, 3, "(x + y + z)^400*(x - y)^400 - ((x + y + z)*(x - y))^400 + x^5"))
	if !ok || got.Least > 5 || got.Most < 5 || got.Most > 800 {
		t.Errorf("got %v, %v", got, ok)
	}
}

// a·(b + c) − a·b is a·c, however much higher b is.
func TestDistributedProductsCancel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	power := func(degree int) string {
		return fmt.Sprintf("(%v*x/7 - %ve%d*y + %v)^%d", 1+random.Float64(), 1+random.Float64(), random.IntN(80)-40, random.Float64(), degree)
	}
	for range 50 {
		low, high := 1+random.IntN(4), 1+random.IntN(4)
		text := fmt.Sprintf("let a = %s; let b = %s; a*(b + %s) - a*b", power(low), power(high+random.IntN(5)), power(high))
		got, _ := polynomial.DegreeOf(fixture.Program(t, 2, text))
		if got != (polynomial.Degree{Least: low + high, Most: low + high}) {
			t.Errorf("%s: got %v, want %d", text, got, low+high)
		}
	}
}

func TestExpand(t *testing.T) {
	b := eval.NewBuilder(2)
	zero := b.Const(0)
	chebyshev3 := b.Program(b.Chebyshev(b.Var(0), []eval.Ref{zero, zero, zero, b.Const(1)}))
	term := func(c float64, powers ...int) polynomial.Monomial {
		return polynomial.Monomial{Coefficient: c, Powers: powers}
	}
	for p, want := range map[*eval.Program][]polynomial.Monomial{
		fixture.Program(t, 2, "(x + y)^2 - x^2 - y^2 + 1/4"): {term(0.25, 0, 0), term(2, 1, 1)},
		fixture.Program(t, 2, "(x/3 + 1e40*y) - 1e40*y + y"): {term(1.0/3, 1, 0), term(1, 0, 1)},
		chebyshev3: {term(-3, 1, 0), term(4, 3, 0)},
	} {
		got, _ := polynomial.Expand(p)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
