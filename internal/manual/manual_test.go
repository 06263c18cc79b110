package manual

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"approx/internal/construct"
)

var update = flag.Bool("update", false, "rewrite the generated tables in docs/reference")

func TestDocsMatchTheDeclarations(t *testing.T) {
	pages, err := filepath.Glob("../../docs/reference/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages in docs/reference: %v", err)
	}
	for _, path := range pages {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		page := strings.ReplaceAll(string(data), "\r\n", "\n")
		filled, err := fill(page)
		switch {
		case err != nil:
			t.Errorf("%s: %v", path, err)
		case filled == page:
		case *update:
			if err := os.WriteFile(path, []byte(filled), 0o666); err != nil {
				t.Error(err)
			}
		default:
			t.Errorf("%s is out of date; run go test ./internal/manual -update\n%s", path, cmp.Diff(page, filled))
		}
	}
}

func TestFillTouchesOnlyItsRegions(t *testing.T) {
	got, err := fill("before\n<!-- generated: names -->\nold text\n<!-- end -->\nafter\n")
	if err != nil || strings.Contains(got, "old text") || !strings.Contains(got, "| `hidden_layers` |") ||
		!strings.HasPrefix(got, "before\n") || !strings.HasSuffix(got, "<!-- end -->\nafter\n") {
		t.Errorf("got %v and\n%s", err, got)
	}
	if _, err := fill("<!-- generated: nothing -->\n<!-- end -->"); err == nil {
		t.Error("an unknown table is accepted")
	}
}

func TestEveryKindIsExplained(t *testing.T) {
	for _, k := range construct.Kinds() {
		if k.Help == "" || k.Theorem == "" || !strings.Contains(k.Example, "#") {
			t.Errorf("%s lacks help, a theorem or a commented example", k.Name)
		}
		for _, o := range flatten("", k.Options) {
			if o.Help == "" || accepts(o) == "" {
				t.Errorf("%s: option %s has no help or no form", k.Name, o.Name)
			}
		}
	}
}

func TestWrapRefillsParagraphsByLetters(t *testing.T) {
	word := strings.Repeat("τ", 40)
	got, want := wrap(word+"\n"+word+" "+word+"\nend.\n\nNext."), word+" "+word+"\n"+word+" end.\n\nNext."
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
