// Package specs_test checks the examples in this folder.
package specs_test

//go:generate go run ./internal/poisson physics-informed.onnx

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"approx/spec"
	"approx/verify/batch"
	"approx/verify/result"
)

// runAll checks every example as `verify --ci specs` does.
func runAll(tb testing.TB, each func(*result.Result)) {
	tb.Helper()
	var options batch.Options
	options.CI = true
	summary, err := batch.Run(tb.Context(), batch.Find([]string{"."}), options, func(r *result.Result) error {
		each(r)
		return nil
	})
	if err != nil || summary.Status != result.Pass {
		tb.Errorf("got %v (error: %v; goldens without a spec: %v); `go run ./cmd/verify --ci specs` says more", summary.Status, err, summary.Orphans)
	}
}

func TestExamplesAreProvedAndMatchTheirGoldens(t *testing.T) {
	runAll(t, func(r *result.Result) {
		if r.Status != result.Pass || r.Golden != result.GoldenMatch {
			t.Errorf("%s: %v, golden %v: %v %v", r.Name(), r.Status, r.Golden, r.Diagnostics, r.GoldenDiff)
		}
		for _, c := range r.Cases {
			want := result.Proved
			if len(c.Variables) > 10 {
				want = result.Statistical
			}
			if c.Evidence != want || len(c.Claims) == 0 {
				t.Errorf("%s, %s: %d claims with evidence %v, want some with %v", r.Name(), c.Label(), len(c.Claims), c.Evidence, want)
			}
		}
	})
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func examples(t *testing.T) []string {
	t.Helper()
	files, err := filepath.Glob("*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	return files
}

func TestTheLecturesPageLinksExactlyTheExamples(t *testing.T) {
	page := read(t, "../docs/lectures.md")
	for _, file := range examples(t) {
		if !strings.Contains(page, "(../specs/"+file+")") {
			t.Errorf("docs/lectures.md has no link to %s", file)
		}
	}
	for _, link := range regexp.MustCompile(`\(\.\./specs/(.+?)\)`).FindAllStringSubmatch(page, -1) {
		if _, err := os.Stat(link[1]); err != nil {
			t.Errorf("docs/lectures.md has a dead link: %v", err)
		}
	}
}

func TestEveryMeasureHasAnExample(t *testing.T) {
	var all strings.Builder
	for _, file := range examples(t) {
		all.WriteString(read(t, file))
	}
	for _, m := range spec.Measures() {
		if !regexp.MustCompile(`(measure|kind): ` + m.Name + `[,}\s]`).MatchString(all.String()) {
			t.Errorf("no example uses the measure %s", m.Name)
		}
	}
}

// BenchmarkExamples runs all the examples, and reports the slowest spec.
func BenchmarkExamples(b *testing.B) {
	slowest := 0.0
	for b.Loop() {
		runAll(b, func(r *result.Result) { slowest = max(slowest, r.Elapsed.Seconds()) })
	}
	b.ReportMetric(slowest, "s/slowest")
}
