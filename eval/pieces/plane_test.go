package pieces_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"approx/eval"
	"approx/eval/formula"
	"approx/eval/interval"
	"approx/eval/pieces"
	"approx/spec"
)

func inPlane(t *testing.T, text string, limit int) (pieces.Count, []pieces.Polygon, bool) {
	t.Helper()
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		t.Fatal(err)
	}
	p, err := f.Program((*formula.Scope)(nil).WithVariables("x", "y"))
	if err != nil {
		t.Fatal(err)
	}
	return pieces.InPlane(t.Context(), p, eval.Box{{Lo: -2, Hi: 2}, {Lo: -2, Hi: 2}}, limit)
}

func TestPiecesInThePlane(t *testing.T) {
	for text, want := range map[string]int{
		"x + y":                         1,
		"relu(x - 2) + relu(x + y + 4)": 1,
		"relu(x) - relu(-x)":            1,
		"max(x, y)":                     2,
		"relu(1 - abs(x) - abs(y))":     5,
		"relu(1 - abs(x))":              4, // the ground is one map, in two places
		"min(relu(x), relu(y)) + min(relu(-x), relu(-y))": 6, // and here they touch at a point
		"abs(abs(x) - 1) + abs(y)":                        8,
		"x + 1e-30*relu(y)":                               2,
		"relu(x - 1e-20) - relu(x)":                       3,
		// Tangents to a parabola are in general position.
		"sum(k, 1, 12, relu(y - 2*(k/10 - 0.6)*x + (k/10 - 0.6)^2))": 1 + 12 + 12*11/2,
		// The rest differ from their exact counts, by rounding.
		"sum(k, 1, 7, relu(cos(k*pi/7)*x + sin(k*pi/7)*y - (0.3*cos(k*pi/7) + 0.2*sin(k*pi/7))))": 14,
		"relu(3*x + 3*y - 1) + relu(x + y - 1/3)":                                                 2,
		"relu(3*x - 1) - 3*relu(1/3 - x) + relu(y)":                                               2,
		"0.1*relu(x - y) + 0.2*relu(x - y) - 0.3*relu(x - y) + relu(y)":                           2,
		"relu(0.1*x + 0.2*x - 0.6)":                                                               1,
	} {
		count, polygons, ok := inPlane(t, text, 1000)
		least, most := count.Range(interval.Point(1))
		if !ok || least != want || most != want {
			t.Errorf("%s: got %+v, %v; want %d", text, count, ok, want)
		}
		area, highest := 0.0, 0
		for _, polygon := range polygons {
			highest = max(highest, polygon.Piece)
			for k, p := range polygon.Corners {
				q := polygon.Corners[(k+1)%len(polygon.Corners)]
				area += (p[0]*q[1] - p[1]*q[0]) / 2
			}
		}
		if math.Abs(area-16) > 1e-12 || highest != want-1 {
			t.Errorf("%s: the polygons have the area %v, and pieces up to %d", text, area, highest)
		}
	}
}

func TestKinksInThePlaneAreNotIgnoredIfThatMovesTheFunction(t *testing.T) {
	for _, text := range []string{"1e10*(0.1*relu(x) + 0.2*relu(x) - 0.3*relu(x))", "1e10*relu(0.1*x + 0.2*x - 0.6)"} {
		count, _, _ := inPlane(t, text, 10)
		_, most := count.Range(interval.Point(1))
		if count.Lenient != 1 || most != 2 {
			t.Errorf("%s: got %+v", text, count)
		}
	}
}

func TestPlaneStopsAtItsLimit(t *testing.T) {
	_, _, ok := inPlane(t, "iterate(t, x, 60, 2 - 2*abs(t)) + y", 1000)
	if ok {
		t.Error("2^60 pieces were counted")
	}
}

// Small whole weights make lines coincide and meet in threes, and maps agree. Neither the order of the cuts nor a mirror changes the count.
func TestPiecesInThePlaneDoNotDependOnTheOrderOfUnits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	small := func() int { return random.IntN(5) - 2 }
	for range 60 {
		var units []string
		for range 6 {
			units = append(units, fmt.Sprintf("(%d)*relu((%d)*x + (%d)*y + (%d))", small(), small(), small(), small()))
		}
		first := "relu(" + strings.Join(units[:4], " + ") + ") - relu(" + strings.Join(units[2:], " + ") + ")"
		slices.Reverse(units)
		second := "-relu(" + strings.Join(units[:4], " + ") + ") + relu(" + strings.Join(units[2:], " + ") + ")"
		a, _, _ := inPlane(t, first, 1000)
		b, _, _ := inPlane(t, strings.NewReplacer("x", "y", "y", "x").Replace(second), 1000)
		if a.Exact == 0 || a.Exact != b.Exact || a.Lenient != a.Exact || b.Lenient != b.Exact {
			t.Errorf("%s: got %+v, and mirrored %+v", first, a, b)
		}
	}
}
