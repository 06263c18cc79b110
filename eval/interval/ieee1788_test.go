package interval

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// TestIEEE1788 checks the vectors of libieeep1788_elem.itl, from the ITF1788 suite.
func TestIEEE1788(t *testing.T) {
	path := os.Getenv("ITF1788_ELEM")
	if path == "" {
		t.Skip("set ITF1788_ELEM to the path of libieeep1788_elem.itl")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	vector := regexp.MustCompile(`(?m)^\s*(\w+) +\[([^]]*)\] *(?:\[([^]]*)\]|(-?\d+))? *= *\[([^]]*)\];`)
	checked := 0
	for _, m := range vector.FindAllStringSubmatch(string(text), -1) {
		if strings.Contains(m[0], "empty") || strings.Contains(m[0], "nai") {
			continue
		}
		name, x, y, want := m[1], parseInterval(t, m[2]), parseInterval(t, m[3]+m[4]), parseInterval(t, m[5])
		got, known := apply1788(name, x, y)
		if !known {
			continue
		}
		checked++
		loose := Interval{Down(Down(want.Lo)), Up(Up(want.Hi))}
		// The standard's pow leaves out x < 0 and 0⁰.
		sameDomain := name != "pow" || x.Lo > 0 || x.Lo == 0 && (x.Hi > 0 || y.Lo > 0)
		if got.Hull(want) != got || sameDomain && loose.Hull(got) != loose {
			t.Errorf("%s got %x", strings.TrimSpace(m[0]), got)
		}
	}
	if t.Logf("checked %d vectors", checked); checked == 0 {
		t.Error("the file holds no vectors")
	}
}

func apply1788(name string, x, y Interval) (result Interval, known bool) {
	if f, ok := functions[name]; ok {
		return f(x), true
	}
	if name == "pown" {
		return x.PowInt(int(y.Lo)), true
	}
	result, known = map[string]Interval{
		"neg": x.Neg(), "add": x.Add(y), "sub": x.Sub(y), "mul": x.Mul(y), "div": x.Div(y), "recip": x.Inv(),
		"sqr": x.Sqr(), "abs": x.Abs(), "min": x.Min(y), "max": x.Max(y), "pow": Pow(x, y),
		"exp2": Pow(Point(2), x), "exp10": Pow(Point(10), x),
	}[name]
	return result, known
}

func parseInterval(t *testing.T, text string) Interval {
	if text == "entire" || text == "" {
		return Entire
	}
	x := Interval{inf, -inf}
	for end := range strings.SplitSeq(text, ",") {
		v, err := strconv.ParseFloat(strings.TrimSpace(end), 64)
		if err != nil {
			t.Fatal(err)
		}
		x = x.Hull(Interval{v, v})
	}
	return x
}
