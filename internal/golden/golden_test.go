package golden

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"approx/internal/atomicfile"
	"approx/verify/result"
)

// square is the 4-cell interpolant of x^2 on [0, 1]: sup error 1/64, L1 error 1/96.
func square(hash string) result.Result {
	of := result.Of
	return result.Result{Status: result.Pass, Hash: hash, Cases: []result.Case{{
		Params: result.Params{{Name: "n", Value: 4}}, Construction: "relu-hat", Rounding: 1e-12,
		Size:       result.Size{Nodes: new(4), HiddenLayers: new(1), Width: new(4), Parameters: new(11), Pieces: new(4), Size: new(4)},
		Error:      &result.Enclosure{Value: of(1.0 / 64), Lower: of(1.0 / 64), Upper: of(0.015626)},
		Grid:       &result.Grid{Points: 1001, Sup: of(1.0 / 64), L1: of(1.0 / 96)},
		MonteCarlo: &result.MonteCarlo{Samples: 1000, L1: of(0.0104), StdErr: of(1e-4)},
		Probes:     []result.Point{{At: []float64{0.125}, Target: of(1.0 / 64), Approximant: of(1.0 / 32)}},
	}}}
}

func check(path string, mode Mode, results ...result.Result) []result.Result {
	Check(path, results, mode)
	return results
}

func states(results []result.Result) string {
	var parts []string
	for _, r := range results {
		parts = append(parts, string(r.Golden)+"/"+string(r.Status))
	}
	return strings.Join(parts, " ")
}

func expect(t *testing.T, results []result.Result, want string) {
	t.Helper()
	if got := states(results); got != want {
		t.Fatalf("got %q, want %q: %+v", got, want, results[0].Diagnostics)
	}
}

func recorded(t *testing.T, results ...result.Result) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "golden", "a.json")
	check(path, Mode{Update: true}, results...)
	return path
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Every release must go on reading this file: never edit it.
func TestFormat1StillOpens(t *testing.T) {
	expect(t, check("testdata/format1.json", Mode{CI: true}, square("a")), "match/pass")
}

// What is written follows the types of package result. A new field there must not slip into format 1.
func TestFormat1IsWhatIsWritten(t *testing.T) {
	if got, want := content(t, recorded(t, square("a"))), content(t, "testdata/format1.json"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnUnfinishedSpecKeepsItsRecord(t *testing.T) {
	path := recorded(t, square("a"), square("b"))
	drifted := square("a")
	drifted.Cases[0].Size.Nodes = new(5)
	expect(t, check(path, Mode{CI: true}, drifted, result.Result{Interrupted: true}), "drift/fail /")
	check(path, Mode{Update: true}, result.Result{Interrupted: true}, square("c"))
	expect(t, check(path, Mode{CI: true}, square("a"), square("c")), "match/pass match/pass")
}

func TestWhatCountsAsDrift(t *testing.T) {
	of := result.Of
	for name, row := range map[string]struct {
		change func(*result.Case)
		drift  string // the start of the line that reports it
	}{
		"tighter enclosure":    {func(c *result.Case) { c.Error.Upper = of(1.0 / 64) }, ""},
		"unbounded enclosure":  {func(c *result.Case) { c.Error.Upper = of(math.Inf(1)) }, ""},
		"four standard errors": {func(c *result.Case) { c.MonteCarlo.L1 = of(0.0104 + 4e-4*math.Sqrt2) }, ""},
		"rounding":             {func(c *result.Case) { c.Grid.Sup = of(1.0/64 + 1e-13) }, ""},
		"pieces not counted":   {func(c *result.Case) { c.Size.Pieces = nil }, ""},
		"a node more":          {func(c *result.Case) { c.Size.Nodes = new(5) }, "size.nodes: was 4, now 5"},
		"disjoint enclosure":   {func(c *result.Case) { c.Error.Lower, c.Error.Upper = of(0.016), of(0.017) }, "error: was"},
		"six standard errors":  {func(c *result.Case) { c.MonteCarlo.L1 = of(0.0104 + 6e-4*math.Sqrt2) }, "monte_carlo: was"},
		"grid":                 {func(c *result.Case) { c.Grid.L1 = of(1.0/96 + 1e-9) }, "grid.l1: was"},
		"approximant":          {func(c *result.Case) { c.Probes[0].Approximant = of(0.03126) }, "points[0].approximant: was 0.03125, now 0.03126"},
		"undefined target":     {func(c *result.Case) { c.Probes[0].Target = of(math.NaN()) }, "points[0].target: was 0.015625, now absent"},
		"another kind":         {func(c *result.Case) { c.Construction = "threshold" }, "construction: was"},
	} {
		r := square("a")
		row.change(&r.Cases[0])
		r = check("testdata/format1.json", Mode{}, r)[0]
		diff := strings.Join(r.GoldenDiff, "\n")
		if drifts := row.drift != ""; drifts != (r.Golden == result.GoldenDrift) || drifts != (r.Status == result.Fail) || !strings.HasPrefix(diff, row.drift) {
			t.Errorf("%s: got %s, %s, %q; want %q", name, r.Golden, r.Status, diff, row.drift)
		}
	}
}

func TestChaoticModelsCompareOnlyStructure(t *testing.T) {
	trained := func(nodes, parameters int, sup float64) result.Result {
		r := square("a")
		c := &r.Cases[0]
		c.Rounding, c.Size.Nodes, c.Size.Parameters, c.Grid.Sup = math.Inf(1), &nodes, &parameters, result.Of(sup)
		return r
	}
	path := recorded(t, trained(4, 11, 0.1))
	expect(t, check(path, Mode{}, trained(4, 10, 0.2)), "match/pass")
	expect(t, check(path, Mode{}, trained(5, 11, 0.1)), "drift/fail")
}

func TestParametersCountOnlyWhereWeightsRepeat(t *testing.T) {
	for vary, want := range map[bool]string{false: "drift/fail", true: "match/pass"} {
		was, now := square("a"), square("a")
		was.Cases[0].Size.Parameters, now.Cases[0].Size.Parameters, now.Cases[0].WeightsVary = new(3), new(4), vary
		expect(t, check(recorded(t, was), Mode{}, now), want)
	}
}

func TestSpecsKeepTheirRecordsWhenMoved(t *testing.T) {
	path := recorded(t, square("a"), square("b"))
	expect(t, check(path, Mode{}, square("b"), square("new"), square("a")), "match/pass missing/pass match/pass")
	expect(t, check(path, Mode{}, square("edited"), square("b")), "stale/fail match/pass")
	expect(t, check(path, Mode{CI: true}, square("b")), "match/fail")
	expect(t, check(path, Mode{CI: true, Update: true}, square("b")), "match/pass")
	expect(t, check(path, Mode{CI: true}, square("a"), square("b")), "missing/fail match/pass")
}

func TestUpdateKeepsTheRecordOfASpecThatDoesNotPass(t *testing.T) {
	for _, status := range []result.Status{result.Fail, result.Undecided, result.Invalid} {
		path := recorded(t, square("a"), square("b"))
		broken := square("edited")
		broken.Status = status
		check(path, Mode{Update: true}, broken, square("c"))
		expect(t, check(path, Mode{CI: true}, square("a"), square("c")), "match/pass match/pass")
	}
}

func TestUpdateLeavesAMatchingFileUntouched(t *testing.T) {
	path := recorded(t, square("a"))
	before := content(t, path)
	tighter := square("a")
	tighter.Cases[0].Error.Upper = result.Of(1.0 / 64)
	expect(t, check(path, Mode{Update: true}, tighter), "match/pass")
	if content(t, path) != before {
		t.Error("the file was rewritten")
	}
}

func TestUnreadableGoldens(t *testing.T) {
	for _, row := range []struct{ text, message, updated string }{
		{`{"format": 1, "specs": [{"ha`, "damaged", "updated/pass"},
		{"<<<<<<< HEAD", "damaged", "updated/pass"},
		{"{}", "damaged", "updated/pass"},
		{`{"format": 1, "specs": "oops"}`, "damaged", "updated/pass"},
		{`{"name": "a package"}`, "other JSON file", "/invalid"},
		{`{"specs": "elsewhere", "format": 2}`, "upgrade verify", "/invalid"},
	} {
		path := filepath.Join(t.TempDir(), "a.json")
		if err := os.WriteFile(path, []byte(row.text), 0o666); err != nil {
			t.Fatal(err)
		}
		if r := check(path, Mode{}, square("a"))[0]; r.Status != result.Invalid || !strings.Contains(r.Diagnostics[0].Message, row.message) {
			t.Errorf("%q: got %s, %v", row.text, r.Status, r.Diagnostics)
		}
		expect(t, check(path, Mode{Update: true}, square("a")), row.updated)
	}
}

func TestUpdatesAtOnceLeaveAWholeFile(t *testing.T) {
	path := recorded(t, square("a"))
	var group sync.WaitGroup
	for _, hash := range []string{"b", "c", "d"} {
		group.Go(func() {
			for range 10 {
				if r := check(path, Mode{Update: true}, square(hash))[0]; r.Status != result.Pass {
					t.Errorf("got %s: %v", r.Status, r.Diagnostics)
				}
			}
		})
	}
	group.Wait()
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("files left behind: %v", entries)
	}
}

func TestPath(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, row := range [][3]string{
		{"", "specs/a/b.yaml", "golden/a/b.json"},
		{"", "specs/x/specs/b.yml", "specs/x/golden/b.json"},
		{"", "notes/b.1.yaml", "notes/golden/b.1.json"},
		{"", "b.yaml", "golden/b.json"},
		{"kept", "specs/a/b.yaml", "kept/a/b.json"},
		{"kept", "notes/b.yaml", "kept/b.json"},
	} {
		if got := filepath.ToSlash(Layout{row[0]}.Path(row[1])); got != row[2] {
			t.Errorf("%q, %s: got %s, want %s", row[0], row[1], got, row[2])
		}
	}
	if err := os.MkdirAll("specs/a", 0o777); err != nil {
		t.Fatal(err)
	}
	t.Chdir("specs/a")
	if got := filepath.ToSlash(Layout{}.Path("b.yaml")); got != "../../golden/a/b.json" {
		t.Errorf("from inside specs: got %s", got)
	}
}

func TestOrphans(t *testing.T) {
	golden := content(t, "testdata/format1.json")
	t.Chdir(t.TempDir())
	for path, text := range map[string]string{
		"specs/a.yaml": "", "specs/sub/b.yml": "", "beside.yaml": "", "golden/notes.json": "[]", "golden/odd.json": golden,
		"golden/a.json": golden, "golden/sub/b.json": golden, "golden/beside.json": golden, "golden/sub/gone.json": golden,
	} {
		if err := atomicfile.Write(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if got := (Layout{}).Orphans([]string{"specs/a.yaml", "specs/odd.spec"}); !slices.Equal(got, []string{filepath.FromSlash("golden/sub/gone.json")}) {
		t.Errorf("got %v", got)
	}
}
