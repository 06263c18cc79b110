package report

import (
	"strings"
	"testing"

	"approx/verify/result"
)

// passing returns the result of a spec with one case.
func passing(file string) result.Result {
	c, nodes := measured(0.25, 0.25, 0.25, 0.5, result.Pass), 4
	c.Construction, c.Status, c.Norm, c.Evidence, c.Size.Nodes = "relu-hat", result.Pass, "sup", result.Proved, &nodes
	return result.Result{File: file, Title: file, Line: 1, Status: result.Pass, Cases: []result.Case{*c}}
}

// failing returns the result of a spec with these diagnostics, on lines 1, 2 and so on.
func failing(file string, messages ...string) result.Result {
	r := passing(file)
	for i, message := range messages {
		r.Report(result.Fail, result.Diagnostic{Line: i + 1, Column: 1, Message: message})
	}
	return r
}

func TestColumnsLineUp(t *testing.T) {
	long, second := passing("a.yaml"), passing("a-longer-name.yaml")
	long.Cases[0].Construction, second.Several = "a-very-long-kind", true
	files := []string{"a.yaml", "日本語.yaml", "cafe\u0301.yaml", "a-longer-name.yaml"}
	const want = "" +
		"pass       a.yaml                a-very-long-kind  4 nodes    sup 0.25 <= 0.5             proved\n" +
		"pass       日本語.yaml           relu-hat       4 nodes       sup 0.25 <= 0.5             proved\n" +
		"pass       cafe\u0301.yaml             relu-hat       4 nodes       sup 0.25 <= 0.5             proved\n" +
		"pass       a-longer-name.yaml#1  relu-hat       4 nodes       sup 0.25 <= 0.5             proved\n"
	if got := render(t, asText(TextOptions{Files: files}), long, passing(files[1]), passing(files[2]), second); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestLinesFitTheTerminal(t *testing.T) {
	advice := strings.Repeat("try this ", 40)
	r := failing("specs/a-name-of-usual-length.yaml", advice+"\n"+advice)
	r.Golden = result.GoldenMissing
	for columns := 64; columns < 140; columns++ {
		text := render(t, asText(TextOptions{Width: columns}), r)
		for line := range strings.SplitSeq(text, "\n") {
			if width(line) > columns || !strings.Contains(text, "proved") || strings.Count(text, "this") != 80 {
				t.Fatalf("in %d columns:\n%s", columns, text)
			}
		}
	}
}

func TestALongSweepKeepsItsEndsAndEachChangeOfVerdict(t *testing.T) {
	r := passing("a.yaml")
	c := r.Cases[0]
	r.Cases = nil
	for n := 1; n <= 200; n++ {
		if c.Params, c.Status = (result.Params{{Name: "n", Value: float64(n)}}), result.Pass; n == 100 {
			c.Status = result.Fail
		}
		r.Cases = append(r.Cases, c)
	}
	text := render(t, asText(TextOptions{}), r)
	for _, want := range []string{"relu-hat  1 ", "and 83 more", "relu-hat  99 ", "proved    fail\n    relu-hat  101 ", "and 84 more", "relu-hat  200 "} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if !strings.Contains(render(t, asText(TextOptions{Detail: Verbose}), r), "relu-hat  50 ") {
		t.Error("-v leaves rows out")
	}
}

func TestOnlyEpsilonsOwnClaimComparesTheErrorWithIt(t *testing.T) {
	c := measured(0.25, 0.25, 0.25, 0.5, result.Fail)
	if c.Claims[0].Claim = "nodes < 2"; Error(c) != "0.25" {
		t.Error(Error(c))
	}
}
