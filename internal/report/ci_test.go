package report

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/verify/result"
)

func into(out *strings.Builder) func([]byte) error {
	return func(data []byte) error { _, err := out.Write(data); return err }
}

func readJUnit(t *testing.T, text string) (report junitReport) {
	t.Helper()
	if err := xml.Unmarshal([]byte(text), &report); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return report
}

func TestJUnitReadsBack(t *testing.T) {
	const message = `]]></failure><a b="&amp;">`
	first, second := failing("a.yaml", message+"\x00\uffff"), passing("a.yaml")
	first.Several, second.Several, second.Index, second.Status = true, true, 1, result.Undecided
	report := readJUnit(t, render(t, func(out *strings.Builder) Writer { return NewJUnit(into(out)) }, first, second, passing("b.yaml")))
	tests := report.Suite.Cases
	if report.Tests != 3 || report.Failures != 1 || report.Errors != 1 || tests[0].Name == tests[1].Name || tests[1].Error == nil {
		t.Errorf("got %+v", report)
	}
	if f := tests[0].Failure; !strings.HasPrefix(f.Message, message) || !strings.Contains(f.Body, message) {
		t.Errorf("got %+v", f)
	}
}

func TestJUnitShowsWhatElseFailsARun(t *testing.T) {
	var out strings.Builder
	summary := result.Summary{Orphans: []string{"golden/a.json"}, OrphanStatus: result.Fail, Interrupted: true}
	if err := NewJUnit(into(&out)).Close(summary); err != nil {
		t.Fatal(err)
	}
	if report := readJUnit(t, out.String()); report.Failures != 1 || report.Errors != 1 {
		t.Errorf("got %+v", report)
	}
}

func asMarkdown(limit int) func(*strings.Builder) Writer {
	return func(out *strings.Builder) Writer { return NewMarkdown(limit, into(out)) }
}

func TestMarkdownQuotesUsersText(t *testing.T) {
	text := render(t, asMarkdown(MarkdownLimit), failing("@a|`b`<i>.yaml", "x\n```\n# y"))
	for _, want := range []string{"| `` @a\\|`b`<i>.yaml `` |", "#### `` @a|`b`<i>.yaml ``\n", "\n````text\n", "# y\n````\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestMarkdownKeepsFailuresWithinItsLimit(t *testing.T) {
	const limit = 4000
	var results []result.Result
	for i := range 500 {
		results = append(results, passing(fmt.Sprint(i, ".yaml")))
	}
	text := render(t, asMarkdown(limit), append(results, failing("last.yaml", "the reason"))...)
	if len(text) > limit || !strings.Contains(text, "the reason") || !strings.Contains(text, "no room for 4") {
		t.Errorf("%d bytes:\n%s", len(text), text)
	}
}

func asGitHub(summary string) func(*strings.Builder) Writer {
	return func(out *strings.Builder) Writer {
		return NewGitHub(out, func(name string) string { return map[string]string{"GITHUB_STEP_SUMMARY": summary}[name] })
	}
}

func TestEachSpecIsAnnotatedBeforeAnyIsTwice(t *testing.T) {
	log := render(t, asGitHub(""), failing("a.yaml", strings.Fields("1 2 3 4 5 6 7 8 9 10 11")...), failing("b,c.yaml", "50%\nof it"))
	const second = "\n::error file=b%2Cc.yaml,line=1,col=1,title=fail%3A b%2Cc.yaml::50%25%0Aof it\n"
	if strings.Count(log, "::error ") != shownAnnotations || !strings.Contains(log, second) || !strings.HasSuffix(log, "::notice::2 more errors in the log\n") {
		t.Error(log)
	}
}

func TestAFullStepSummaryIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "step.md")
	if err := os.WriteFile(path, make([]byte, MarkdownLimit-10), 0o666); err != nil {
		t.Fatal(err)
	}
	if log := render(t, asGitHub(path), passing("a.yaml")); !strings.HasPrefix(log, "::warning::") || fixture.Must(os.Stat(path)).Size() != MarkdownLimit-10 {
		t.Errorf("the summary grew, or there is no warning in %q", log)
	}
}
