package page

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"approx/internal/fixture"
	"approx/internal/grade/mark"
	"approx/internal/report"
	"approx/spec"
	"approx/verify/result"
)

// browse opens a page in Chromium, with no network, and returns what that prints.
func browse(t *testing.T, page string, flags ...string) string {
	t.Helper()
	if _, err := exec.LookPath("chromium"); err != nil || testing.Short() {
		t.Skip("needs chromium")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "page.html")
	fixture.NoError(t, os.WriteFile(path, []byte(page), 0o666))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium will not start as root otherwise
	}
	flags = append(flags, "--headless", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+dir, "file://"+path)
	output, err := exec.CommandContext(ctx, "chromium", flags...).Output()
	fixture.NoError(t, err)
	return string(output)
}

// printed returns the text of a page on paper.
func printed(t *testing.T, page []byte) string {
	t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("needs pdftotext")
	}
	pdf := filepath.Join(t.TempDir(), "page.pdf")
	browse(t, string(page), "--print-to-pdf="+pdf, "--no-pdf-header-footer")
	return string(fixture.Must(exec.CommandContext(t.Context(), "pdftotext", "-layout", pdf, "-").Output()))
}

// largeClass has 200 students and 12 problems. The first student has an Arabic name, and a mistake far along a line.
func largeClass() (class mark.Class) {
	for i := range 200 {
		s := mark.Student{ID: fmt.Sprint("s", i+1)}
		for j := range 12 {
			line := mark.Line{Title: "error <= 1", Outcome: mark.Lost, Tally: mark.Tally{Score: mark.Round(float64(j) + 0.25), MaxScore: mark.Round(20)}}
			p := mark.Problem{ID: fmt.Sprint("approximation", j+1), AnswerStatus: mark.Graded, Lines: []mark.Line{line}, Plots: []result.Plot{{}}}
			if i == 0 && j == 0 {
				p.AnswerStatus, p.Plots, p.Causes = mark.Invalid, nil, []string{"A slip"}
				p.Faults = []spec.Diagnostic{{Message: "a slip", Source: strings.Repeat("x", 60) + "?", Caret: strings.Repeat(" ", 60) + "^"}}
			}
			p.Sum()
			s.Problems = append(s.Problems, p)
		}
		s.Sum()
		class.Students = append(class.Students, s)
	}
	class.Students[0].Name = "محمد علي"
	class.Students[100].Name = "محمد علي" // the typical answer
	return class
}

// onAPhone holds the pages in frames 390 pixels wide, and lists what is wrong with them.
const onAPhone = `<iframe id=a style="width: 390px; height: 800px" srcdoc="%s"></iframe><iframe id=b style="width: 390px; height: 800px" srcdoc="%s"></iframe>
<script>onload = () => {
  const [feedback, staff] = [a.contentDocument, b.contentDocument], faults = [];
  const expect = (holds, what) => holds || faults.push(what), box = node => node.getBoundingClientRect();
  for (const page of [feedback, staff]) {
    expect(page.documentElement.scrollWidth <= 390, "a page scrolls sideways");
    for (const score of page.querySelectorAll(".score")) {
      const maximum = page.createRange();
      maximum.selectNode(score.lastChild);
      expect(box(score.querySelector("b")).left < box(maximum).left, "a score is turned round");
    }
  }
  const carets = [...feedback.querySelectorAll(".excerpt b")].filter(caret => caret.offsetWidth);
  expect(carets.length == 1 && box(carets[0]).right <= box(carets[0].parentNode).right, "the caret is out of sight");
  const sheet = staff.querySelector(".sheet");
  sheet.scrollTo(300, 3000);
  expect(sheet.scrollTop == 3000 && Math.abs(box(sheet.querySelector("thead th")).top - box(sheet).top) < 2, "the header scrolls away");
  expect(Math.abs(box(sheet.querySelector("tbody th")).left - box(sheet).left) < 2, "the names scroll away");
  expect(sheet.querySelector(".reason").offsetHeight > 0, "the reason is not shown");
  for (const link of staff.querySelectorAll("a[href^='#']")) expect(staff.querySelector(link.getAttribute("href")), "a link leads nowhere");
  document.body.textContent = "faults: [" + faults + "]";
}</script>`

func TestPagesOnAPhone(t *testing.T) {
	t.Parallel()
	class := largeClass()
	feedback := html.EscapeString(string(fixture.Must(Feedback("Homework", class.Students[0]))))
	staff := html.EscapeString(string(fixture.Must(Class(class, nil))))
	dom := browse(t, fmt.Sprintf(onAPhone, feedback, staff), "--dump-dom")
	if !strings.Contains(dom, "faults: []") {
		t.Errorf("%.300s", dom)
	}
}

func TestEveryMarkIsPrinted(t *testing.T) {
	t.Parallel()
	text := printed(t, fixture.Must(Class(largeClass(), nil)))
	for _, row := range []string{`s200 +69 +0.25 +1.25 +2.25 +3.25 +4.25 +5.25 +6.25 +7.25 +8.25 +9.25`, `s200 +69 +10.25 +11.25`} {
		if !regexp.MustCompile(row).MatchString(text) {
			t.Errorf("no row is %s", row)
		}
	}
}

func TestNumbersArePrintedWhole(t *testing.T) {
	t.Parallel()
	const count = 60
	var page []byte
	w := report.NewHTML(func(data []byte) error { page = data; return nil })
	r := result.Result{File: "a.yaml", Status: result.Fail}
	r.Report(result.Fail, result.Diagnostic{Message: strings.Repeat("is 6.09799245396e-05, or about ", count)})
	fixture.NoError(t, w.Add(&r))
	fixture.NoError(t, w.Close(result.NewSummary()))
	if whole := strings.Count(printed(t, page), "6.09799245396e-05"); whole != count {
		t.Errorf("%d of %d numbers are whole", whole, count)
	}
}
