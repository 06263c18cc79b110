package main

import (
	"errors"
	"flag"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var updateDocs = flag.Bool("update-docs", false, "rewrite each output in the manual that no longer matches")

const projectRoot = "../.."

// TestDocs runs the manual. A page's blocks run in order, in a folder of its own that has copies of
// specs/, golden/ and docs/. The words after a block's opening fence say what happens to it:
//
//	yaml            it is a spec or an assignment, and must pass
//	sh              it is run by sh -e, and must succeed
//	console         each line after "$ " is run, and must print the lines below it
//	ANY file=NAME   it is saved as NAME, for later commands
//	ANY skip        nothing, as for any other language
//
// A comment <!-- sh: COMMANDS --> is an sh block that readers do not see.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the manual's commands need sh")
	}
	for _, path := range manualPaths(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			openPage(t, path).run()
		})
	}
}

func TestManualLinksLeadToFilesAndHeadings(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	for _, path := range manualPaths(t) {
		for _, match := range link.FindAllStringSubmatch(proseOf(t, path), -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			_, err := os.Stat(target)
			anchor := match[2]
			switch {
			case err != nil:
				t.Errorf("%s: %v", path, err)
			case anchor != "" && !slices.Contains(anchorsOf(t, target), anchor):
				t.Errorf("%s: %s has no heading %s", path, target, anchor)
			}
		}
	}
}

func TestManualIndexListsEveryPage(t *testing.T) {
	index := proseOf(t, projectRoot+"/docs/README.md")
	for _, path := range manualPaths(t) {
		name := strings.TrimPrefix(filepath.ToSlash(path), projectRoot+"/docs/")
		if filepath.Base(path) != "README.md" && !strings.Contains(index, "]("+name+")") {
			t.Errorf("docs/README.md has no link to %s", name)
		}
	}
}

// proseOf returns a page without its blocks of code.
func proseOf(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return blockPattern.ReplaceAllString(strings.ReplaceAll(string(text), "\r\n", "\n"), "")
}

// anchorsOf returns the names by which GitHub links to a page's headings.
func anchorsOf(t *testing.T, path string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.+)$`).FindAllStringSubmatch(proseOf(t, path), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func manualPaths(t *testing.T) []string {
	guides, _ := filepath.Glob(projectRoot + "/docs/*.md") // the patterns are well formed
	reference, _ := filepath.Glob(projectRoot + "/docs/reference/*.md")
	if len(guides) == 0 || len(reference) == 0 {
		t.Fatal("there are no pages in docs/, or none in docs/reference")
	}
	return slices.Concat(guides, reference, []string{projectRoot + "/README.md"})
}

// A manualPage is a Markdown file under test.
type manualPage struct {
	*testing.T
	path, text, folder string
	line               int // on which the current block starts
}

func openPage(t *testing.T, path string) *manualPage {
	data, err := os.ReadFile(path)
	p := &manualPage{T: t, path: path, text: strings.ReplaceAll(string(data), "\r\n", "\n"), folder: t.TempDir()}
	for _, name := range []string{"specs", "golden", "docs"} {
		if copyErr := os.CopyFS(filepath.Join(p.folder, name), os.DirFS(filepath.Join(projectRoot, name))); !errors.Is(copyErr, os.ErrNotExist) {
			err = errors.Join(err, copyErr)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

var blockPattern = regexp.MustCompile("(?ms)^```(?P<words>[^\n]*)\n(?P<body>.*?)^```$|^<!-- sh:(?P<hidden>.*?)-->$")

func (p *manualPage) run() {
	var rewritten strings.Builder
	copied := 0
	for _, at := range blockPattern.FindAllStringSubmatchIndex(p.text, -1) {
		part := func(name string) string { return string(blockPattern.ExpandString(nil, name, p.text, at)) }
		p.line = 1 + strings.Count(p.text[:at[0]], "\n")
		language, instruction, _ := strings.Cut(part("$words"), " ")
		switch name, isFile := strings.CutPrefix(instruction, "file="); {
		case instruction == "skip":
		case isFile:
			p.save(name, part("$body"))
		case instruction != "":
			p.complain("after the language comes skip or file=NAME, not "+instruction, "")
		case language == "yaml":
			p.save(".block.yaml", part("$body"))
			p.mustSucceed("verify --no-golden .block.yaml")
		case language == "sh" || part("$hidden") != "":
			p.mustSucceed(part("$body$hidden"))
		case language == "console":
			rewritten.WriteString(p.text[copied:at[4]] + p.session(part("$body")))
			copied = at[5]
		}
	}
	if text := rewritten.String() + p.text[copied:]; *updateDocs && text != p.text {
		if err := os.WriteFile(p.path, []byte(text), 0o666); err != nil {
			p.Error(err)
		}
	}
}

func (p *manualPage) complain(problem, output string) {
	p.Errorf("%s:%d: %s\n%s", strings.TrimPrefix(p.path, projectRoot+"/"), p.line, problem, output)
}

func (p *manualPage) save(name, text string) {
	path := filepath.Join(p.folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		p.Fatal(err)
	}
}

// standIns keep a page from building, testing or fetching anything. Only `go run ./cmd/verify` has an effect.
const standIns = `git() { :; }
go() { if [ "$1 $2" = "run ./cmd/verify" ]; then shift 2; verify "$@"; fi; }
`

func (p *manualPage) shell(script string) (string, error) {
	sh := exec.CommandContext(p.Context(), "sh", "-ec", standIns+script)
	sh.Dir, sh.Env = p.folder, append(os.Environ(), "CI=", "GITHUB_ACTIONS=", "GITHUB_STEP_SUMMARY=", "HOME="+p.folder)
	output, err := sh.CombinedOutput()
	return string(output), err
}

func (p *manualPage) mustSucceed(script string) {
	if output, err := p.shell(script); err != nil {
		p.complain(err.Error(), output)
	}
}

// session runs a console block, and returns it with the real output in place of any that differs.
// A command with no output shown must succeed.
func (p *manualPage) session(block string) (current string) {
	for _, step := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		if shown == "" {
			p.mustSucceed(command)
		} else if output, _ := p.shell(command); !shows(linesOf(shown), linesOf(output)) {
			step = command + "\n" + strings.TrimRight(output, "\n")
			if !*updateDocs {
				p.complain("the output differs; -update-docs rewrites it as", step)
			}
		}
		current += "$ " + step + "\n"
	}
	if !strings.HasPrefix(block, "$ ") {
		p.complain(`a console block starts with "$ "`, "")
		return block
	}
	return current
}

var (
	durationPattern = regexp.MustCompile(`\b[\d.]+ ?(µs|ms|s)\b`)
	numberPattern   = regexp.MustCompile(`\d+(\.\d+)?e[-+]?\d+|\d+\.\d+`)
)

// linesOf returns the lines that are not empty, without alignment or timings.
func linesOf(text string) (lines []string) {
	for line := range strings.Lines(durationPattern.ReplaceAllString(text, "TIME")) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// shows reports whether the lines shown are those printed. A line of "..." stands for any number of them.
func shows(shown, printed []string) bool {
	switch {
	case len(shown) == 0:
		return len(printed) == 0
	case shown[0] == "...":
		return shows(shown[1:], printed) || len(printed) > 0 && shows(shown, printed[1:])
	}
	return len(printed) > 0 && sameLine(shown[0], printed[0]) && shows(shown[1:], printed[1:])
}

// sameLine lets fractions differ by 2%, or by rounding, since last digits depend on the processor.
func sameLine(a, b string) bool {
	return slices.Equal(numberPattern.Split(a, -1), numberPattern.Split(b, -1)) &&
		slices.EqualFunc(numberPattern.FindAllString(a, -1), numberPattern.FindAllString(b, -1), func(a, b string) bool {
			x, _ := strconv.ParseFloat(a, 64) // the pattern admits only numbers
			y, _ := strconv.ParseFloat(b, 64)
			return math.Abs(x-y) <= 0.02*y+1e-14
		})
}

func TestShownOutputMustMatch(t *testing.T) {
	const printed = "pass  a.yaml  71 nodes  9.79e-4\n\n1 spec in 12 ms\n"
	for shown, want := range map[string]bool{
		"pass a.yaml 71 nodes 9.8e-4\n1 spec in 0.3 s": true,
		"...\n1 spec in 1 ms":                          true,
		"pass a.yaml 71 nodes 9.79e-4":                 false,
		"fail a.yaml 71 nodes 9.79e-4\n...":            false,
		"pass a.yaml 72 nodes 9.79e-4\n...":            false,
		"pass a.yaml 71 nodes 9.79e-3\n...":            false,
	} {
		if got := shows(linesOf(shown), linesOf(printed)); got != want {
			t.Errorf("%q: got %v", shown, got)
		}
	}
}
