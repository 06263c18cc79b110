package continuity_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval/continuity"
	"approx/internal/fixture"
)

const work = 1e8

// Shorter names for the verdicts.
const (
	continuous = continuity.Continuous
	byRounding = continuity.JumpsByRounding
	mayJump    = continuity.MayJump
	jumps      = continuity.Jumps
)

func TestOneVariable(t *testing.T) {
	for text, want := range map[string]continuity.Verdict{
		"sqrt(abs(x))":                                      continuous,
		"abs(x) <= 1 ? x^2/2 : abs(x) - 1/2":                continuous,
		"x > 0.3 ? x - 0.3 : 0":                             continuous,
		"abs(mod(16*x, 2) - 1)":                             continuous,
		"x == 1 ? 1 : x":                                    continuous,
		"x > 5 ? floor(x) : x":                              continuous,
		"x < 0 ? 0 : sqrt(x)":                               continuous,
		"x < pi ? sin(x) : 0":                               byRounding,
		"x < 0.5 ? 0.1 + 0.2 : 0.3":                         byRounding,
		"abs(10*x - round(10*x))":                           byRounding,
		"x^2 < 2 ? x^2 : 2":                                 continuous,
		"x^2 < 2 ? abs(x) : sqrt(2)":                        byRounding,
		"x == 0 ? 1 : sin(x)/x":                             byRounding,
		"x == 1 ? 1 : expm1(x - 1)/(x - 1)":                 byRounding,
		"x == 0 ? 0 : sin(x)/x":                             jumps,
		"x == 0 ? 0 : x/abs(x)":                             jumps,
		"x == 0 ? 0 : sin(1/x)":                             mayJump,
		"floor(10*x)/10":                                    jumps,
		"x + 1e-30*step(x - 0.5)":                           jumps,
		"x < 0.5 ? sin(x) : sin(x) + 1e-30":                 jumps,
		"x == 0.3 ? 1 : x":                                  jumps,
		"x < 4 ? x : 0":                                     jumps,
		"x^2 < 2 ? x^2 : 2.000000001":                       jumps,
		"abs(x - 0.31) < 1e-15":                             jumps,
		"step(3*x - 1) - step(3*x - 1 - 1e-30)":             mayJump, // a spike between two floats
		"x + 1e-30*step(3*x - 1)":                           mayJump,
		"let z = 1e30*(3*x - 1); z < 0 ? 0 : z < 1 ? z : 1": continuous,
	} {
		got := continuity.Of(fixture.Program(t, 1, text), fixture.Cube(1, -2, 4), work)
		if got.Verdict != want || (got.Gap == 0) != (want == continuous) || (got.Gap < 1e-10) != (want <= byRounding) {
			t.Errorf("%s: got %+v, want verdict %d", text, got, want)
		}
	}
}

func TestTheGapCoversEveryJump(t *testing.T) {
	// There are 100 jumps, each of 0.1 + 0.2 − 0.3, which is 2⁻⁵⁵ in float64.
	p := fixture.Program(t, 1, "let n = floor(x); 0.1*n + 0.2*n - 0.3*n + x")
	got := continuity.Of(p, fixture.Cube(1, 0, 100), work)
	if got.Verdict != byRounding || got.Gap < 100*0x1p-55 {
		t.Errorf("got %+v", got)
	}
}

func TestSeveralVariables(t *testing.T) {
	for text, want := range map[string]continuity.Verdict{
		"x > y ? 3*(x - y) : 0":                            continuous,
		"let r = sqrt(x^2 + y^2); r < 1 ? r^2/2 : r - 1/2": continuous,
		"sin(y) + x*y*step(x)":                             continuous,
		"x > y ? x : y":                                    continuous,
		"x <= y ? 2*y + sin(x) : 2*x + sin(x)":             continuous,
		"x > y ? sin(x) : sin(y)":                          continuous,
		"x < 0.5 ? x*y : (1 - x)*y":                        continuous,
		"x^2 + y^2 < 1 ? (1 - x^2 - y^2)^2 : 0":            continuous,
		"sign(x)*x*y":                                      continuous,
		"atan2(y + 1.5, x)":                                continuous,
		"atan2(y, x + 1.5)":                                continuous,
		"atan2(y, x - 1.5)":                                jumps,
		"atan2(y, x)":                                      jumps,
		"atan2(abs(y), abs(x))":                            mayJump,
		"x > y ? sin(x) : cos(y)":                          jumps,
		"x > y ? exp(x)/exp(2*y) : exp(2*y)/exp(x)":        jumps,
		"x < 0.5 ? x*y : (1.25 - x)*y":                     jumps,
		"x == 0.25 ? 2*y : y":                              jumps,
		"x > y ? x : 2*y":                                  jumps,
		"x > y ? x + 1 : y":                                jumps,
		"x + step(x - y)":                                  jumps,
		"x + ((x - 0.3)^2 + (y - 0.3)^2 < 0.02)":           jumps,
		"x == 0 and y == 0":                                mayJump,
		"step(x - 0.25)*step(0.25 - x)*y":                  jumps,
	} {
		got := continuity.Of(fixture.Program(t, 2, text), fixture.Cube(2, -1, 1), work)
		if got.Verdict != want {
			t.Errorf("%s: got %+v, want verdict %d", text, got, want)
		}
	}
}

func TestADerivativeHasOnlyLimits(t *testing.T) {
	for text, want := range map[string]continuity.Verdict{
		"relu(x) - relu(-x)": continuous,
		"x == 0 ? 0 : x":     continuous,
		"relu(x - 1)":        continuous,
		"relu(3*x - 1)^2":    continuous,
		"abs(3*x - 1)":       jumps,
		"abs(x)":             jumps,
	} {
		gradient, _ := fixture.Program(t, 1, text).Gradient()
		got := continuity.OfDerivative(gradient[0], fixture.Cube(1, -1, 1), work)
		if got.Verdict != want {
			t.Errorf("%s: got %+v, want verdict %d", text, got, want)
		}
	}
}

func TestAJumpIsLocated(t *testing.T) {
	got := continuity.Of(fixture.Program(t, 1, "x^2 < 2"), fixture.Cube(1, 0, 2), work)
	if len(got.At) != 1 || math.Abs(got.At[0]-math.Sqrt2) > 1e-15 {
		t.Errorf("got %+v", got)
	}
}

func TestRunningOutOfWorkProvesNothing(t *testing.T) {
	got := continuity.Of(fixture.Program(t, 1, "abs(x - round(x)) + step(x - 1e9 + 1)"), fixture.Cube(1, 0, 1e9), 1e6)
	if got.Verdict != mayJump {
		t.Errorf("got %+v", got)
	}
}

// Each formula changes branch where an argument u is 0, by u times something plus a planted jump.
func TestPlantedJumpsAreNeverMissedOrMadeUp(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 400 {
		dim := 1 + random.IntN(2)
		y := []string{"0.5", "y"}[dim-1]
		level := pick("0.5", "0.3", "1/3", fmt.Sprint(0.2+0.6*random.Float64()))
		rising := pick("x", "3*x", "x^2", "sin(x)", "x/0.7", "exp(x) - 1", "abs(x)", "x*(1 + "+y+")")
		base := pick("x", "cos(3*x)", "1e6*x^2", "abs(x - "+y+")", "(x < 0.6 ? x : 0.6)")
		change := pick("1", "-2", "exp(x)", "1e3*"+y, "u")
		jump := pick("0", "0", "1", "1e-5")
		shape := pick("u < 0 ? f : f + d", "u > 0 ? f + d : f", "f + step(u)*d", "f + sign(u)*d", "f + min(1, floor(relu(u + 1)))*d")
		text := fmt.Sprintf("let u = %s - %s; let f = %s; let d = u*(%s) + %s; %s", rising, level, base, change, jump, shape)
		got := continuity.Of(fixture.Program(t, dim, text), fixture.Cube(dim, 0, 1), work/10)
		if jump == "0" && got.Verdict == jumps || jump != "0" && got.Verdict < mayJump {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}
