package report

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"approx/verify/result"
)

func render(t *testing.T, open func(*strings.Builder) Writer, results ...result.Result) string {
	t.Helper()
	var out strings.Builder
	w, summary := open(&out), result.NewSummary()
	for i := range results {
		summary.Add(&results[i])
		if err := w.Add(&results[i]); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(summary); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func asText(options TextOptions) func(*strings.Builder) Writer {
	return func(out *strings.Builder) Writer { return NewText(out, options) }
}

func asJSON(out *strings.Builder) Writer { return NewJSON(out) }

func measured(value, lower, upper, epsilon float64, status result.Status) *result.Case {
	of := result.Of
	return &result.Case{
		Error: &result.Enclosure{Value: of(value), Lower: of(lower), Upper: of(upper)}, Epsilon: of(epsilon),
		Claims: []result.Claim{{Claim: epsilonClaim, Status: status}},
	}
}

func TestErrorAgainstEpsilon(t *testing.T) {
	none := math.NaN()
	for want, c := range map[string]*result.Case{
		"0.1 <= 0.1":            measured(0.1+1e-16, 0.1, 0.1+1e-15, 0.1, result.Pass),
		"0.1000004 > 0.1":       measured(0.1000004, 0.1000004, 0.1000005, 0.1, result.Fail),
		"2e-16 ~ 0":             measured(2e-16, 0, 1e-15, 0, result.Pass),
		"in [0.09, 0.2] vs 0.1": measured(0.09, 0.09, 0.2, 0.1, result.Undecided),
		"0.25":                  measured(0.25, 0.25, 0.2501, none, result.Pass),
		"in [0.666, 1.34]":      measured(0.7, 2.0/3, 4.0/3, none, result.Pass),
		"in [0.666, inf]":       measured(0.7, 2.0/3, math.Inf(1), none, result.Pass),
	} {
		if got := Error(c); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "::error::a\x1b[2J\u009b\u202e\r\n  ::stop-commands::b ###[group]c"
	c := measured(1, 1, 1, 1, result.Fail)
	c.Params, c.Claims[0].Claim = result.Params{{Name: hostile}}, hostile
	c.Worst, c.Variables = &result.Point{At: []float64{0}}, []string{hostile}
	r := result.Result{
		File: hostile, Title: hostile, Status: result.Fail, GoldenDiff: []string{hostile}, Cases: []result.Case{*c, *c},
		Diagnostics: []result.Diagnostic{{Line: 1, Message: hostile, Source: hostile}, {Message: hostile}},
	}
	encoded := render(t, asJSON, r)
	for line := range strings.Lines(encoded + render(t, asText(TextOptions{Detail: Verbose}), r)) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") || strings.ContainsAny(line, "\x1b\r\u009b\u202e") {
			t.Errorf("unsafe line %q", line)
		}
	}
	var back struct{ Results []result.Result }
	if err := json.Unmarshal([]byte(encoded), &back); err != nil || back.Results[0].Title != hostile {
		t.Errorf("JSON does not decode to the same text: %v\n%s", err, encoded)
	}
}

func TestJSONIsOneDocumentForAnyNumberOfResults(t *testing.T) {
	for n := range 3 {
		var back struct {
			Format  int
			Results []result.Result
		}
		text := render(t, asJSON, make([]result.Result, n)...)
		if err := json.Unmarshal([]byte(text), &back); err != nil || back.Format != 1 || back.Results == nil || len(back.Results) != n {
			t.Errorf("%d results: %v\n%s", n, err, text)
		}
	}
}

func TestColourOnlyWhenAsked(t *testing.T) {
	for _, colour := range []bool{false, true} {
		if text := render(t, asText(TextOptions{Colour: colour}), result.Result{Status: result.Pass}); strings.Contains(text, "\x1b[32m") != colour {
			t.Errorf("colour %v: got %q", colour, text)
		}
	}
}

func TestBarWaitsThenMakesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		bar := NewBar(&screen)
		bar.Count(1, 4)
		out := bar.Above(&screen)
		for _, line := range []string{"first\n", "second\n"} {
			if _, err := out.Write([]byte(line)); err != nil {
				t.Fatal(err)
			}
			time.Sleep(barDelay + barRefresh/2)
		}
		bar.Close()
		drawn := eraseLine + "[======                  ] 1/4"
		if got := screen.String(); !strings.HasPrefix(got, "first\n"+drawn+eraseLine+"second\n") || !strings.HasSuffix(got, drawn+eraseLine) {
			t.Errorf("got %q", got)
		}
	})
}
