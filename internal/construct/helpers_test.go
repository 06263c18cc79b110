package construct_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"approx/internal/construct"
	"approx/internal/model"
	"approx/internal/resolve"
	"approx/verify"
	"approx/verify/result"
)

// specText makes a spec of lines that are separated by " | ".
func specText(format string, args ...any) []byte {
	return []byte(strings.ReplaceAll(fmt.Sprintf(format, args...), " | ", "\n"))
}

func run(tb testing.TB, format string, args ...any) result.Result {
	tb.Helper()
	return verify.Run(tb.Context(), verify.Parse("test.yaml", specText(format, args...))[0], verify.Options{Keep: true})
}

// passes requires a spec to pass, so its claims are the test's expectations.
func passes(tb testing.TB, format string, args ...any) result.Result {
	tb.Helper()
	r := run(tb, format, args...)
	if r.Status != result.Pass {
		tb.Fatalf("got %v, want pass:\n%s\n%s", r.Status, specText(format, args...), describe(r))
	}
	return r
}

// refuses requires a spec to be invalid, with a diagnostic "line: message" that matches pattern.
func refuses(tb testing.TB, pattern, format string, args ...any) {
	tb.Helper()
	r := run(tb, format, args...)
	if r.Status != result.Invalid || !regexp.MustCompile(pattern).MatchString(describe(r)) {
		tb.Errorf("got %v, want invalid with %q:\n%s\n%s", r.Status, pattern, specText(format, args...), describe(r))
	}
}

func describe(r result.Result) string {
	var text strings.Builder
	for _, d := range r.Diagnostics {
		fmt.Fprintf(&text, "%d: %s\n", d.Line, d.Message)
	}
	for _, c := range r.Cases {
		fmt.Fprintf(&text, "%v %v: %q\n", c.Params, c.Status, c.Messages)
		for _, claim := range c.Claims {
			if claim.Status != result.Pass {
				fmt.Fprintf(&text, "  %+v\n", claim)
			}
		}
	}
	return text.String()
}

// builder resolves a spec that states its size, and returns its case and a function that builds it.
func builder(tb testing.TB, format string, args ...any) (*resolve.Case, func() model.Model) {
	tb.Helper()
	cases, err := resolve.Cases(tb.Context(), verify.Parse("test.yaml", specText(format, args...))[0], resolve.Settings{})
	if err != nil {
		tb.Fatal(err)
	}
	return cases[0], func() model.Model {
		tb.Helper()
		kind, request, err := construct.Choose(&construct.Request{Case: cases[0]})
		if err != nil {
			tb.Fatal(err)
		}
		plan, err := kind.Plan(request)
		if err != nil {
			tb.Fatal(err)
		}
		built, err := kind.Construct(tb.Context(), request, plan.Size)
		if err != nil {
			tb.Fatal(err)
		}
		return built.Model
	}
}

func build(tb testing.TB, format string, args ...any) model.Model {
	tb.Helper()
	_, construct := builder(tb, format, args...)
	return construct()
}
