package measure

import (
	"strings"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/fixture"
)

func TestDensitiesThatTouchZeroAreProvedNotNegative(t *testing.T) {
	unit, centred := fixture.Cube(1, 0, 1), fixture.Cube(2, -1, 1)
	for text, domain := range map[string]eval.Box{
		"0.01 - x^2":                          fixture.Cube(1, -0.1, 0.1),
		"(0.01 - x^2)*(0.01 - y^2)":           fixture.Cube(2, -0.1, 0.1),
		"prod(k, 1, 6, x[k] - x[k]^2)":        fixture.Cube(6, 0, 1),
		"x^2 - 0.6*x + 0.09":                  unit,
		"x^2 - x^3":                           unit,
		"x - sin(x)":                          unit,
		"exp(x) - 1 - x":                      unit,
		"1 - cos(2*pi*x)":                     unit,
		"x == 0 ? 0 : -x*log(x)":              unit,
		"x < 0.3 ? x/0.3 : (1 - x)/0.7":       unit,
		"min(x, 1 - x)":                       unit,
		"-sin(pi*x)":                          fixture.Cube(1, 1, 2),
		"x == 0 ? 1 : sin(x)/x":               fixture.Cube(1, -3, 3),
		"sin(pi*x)*sin(pi*y)":                 fixture.Cube(2, 0, 1),
		"x + y - 2*x*y":                       fixture.Cube(2, 0, 1),
		"1 + x*y":                             centred,
		"2 - x^2 - y^2":                       centred,
		"x > y ? x - y : 0":                   centred,
		"x^2 + y^2 < 1 ? 1 - x^2 - y^2 : 0":   centred,
		"3*(x^2 + y^2 <= 1)*(1 - x^2 - y^2)":  centred,
		"max(0, x^2 - 2*x*y + y^2)":           centred,
		"abs(x) < 0.3 ? 0.09 - x^2 : 0":       fixture.Cube(1, -1, 1),
		"abs(x) < 0.3 ? cos(pi*x/0.6) : 0":    fixture.Cube(1, -1, 1),
		"0.2 < x < 0.7 ? (x-0.2)*(0.7-x) : 0": unit,
	} {
		_, err := notNegative(fixture.Program(t, len(domain), text), domain)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestANegativeDensityIsRefusedHoweverSmallTheDip(t *testing.T) {
	for text, dim := range map[string]int{
		"1 - 2*exp(-(1e9*(x - 0.6003217))^2)":            1,
		"1 - 2*exp(-(1e17*(x - 0.3) - 2.5)^2)":           1, // between two floats
		"1 - 2*relu(1 - abs(1e17*(x - 0.3) - 2.5))":      1,
		"exp(100*x) - 2":                                 1,
		"x - 1e-13":                                      1,
		"1e20*step(x - 0.5) - 1":                         1,
		"1 - 2*exp(-1e18*((x - 0.31)^2 + (y - 0.77)^2))": 2,
		"x > y ? x - y - 1e-9 : 0":                       2,
		"(x > y)*(y - x) + 0.999":                        2,
	} {
		_, err := notNegative(fixture.Program(t, dim, text), fixture.Cube(dim, 0, 1))
		if err == nil || !strings.Contains(err.Error(), "negative") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestADensityIsZeroWhereOnlyRoundingMakesItNegative(t *testing.T) {
	// The float 0.1 has a square above the float 0.01.
	density := fixture.Must(notNegative(fixture.Program(t, 1, "0.01 - x^2"), fixture.Cube(1, -0.1, 0.1)))
	value, _ := bound.Of(density).Enclose(0.1)
	if value.Mag() != 0 {
		t.Errorf("the density is %v at 0.1", value)
	}
}
