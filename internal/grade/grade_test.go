package grade_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"approx/internal/fixture"
	"approx/internal/grade"
	"approx/internal/grade/mark"
	"approx/internal/grade/page"
	"approx/internal/grade/publish"
	"approx/internal/grade/submission"
)

// Chords over n cells miss x² by 1/4n² and x³ by under 6/8n²: at n = 8, 1/256 and under 0.012.
const (
	square = `problems:
  - id: square
    params: {n: 8}
    target: x^2
    domain: [0, 1]
    epsilon: 1e-9
    rubric:
      - {claim: error <= 1e-2, points: 4}
      - {claim: error <= 1e-2 and nodes <= n, points: 6}
      - {claim: error <= 0.012, points: 5, hidden: {target: x^3}}
`
	chords = `architecture:
  kind: network
  layers:
    - {units: n, activation: relu, weights: 1, bias: -(i-1)/n}
    - bias: target(0)
      weights: n*(target(j/n) - target((j-1)/n) - (j > 1)*(target((j-1)/n) - target((j-2)/n)))
`
	zero = "architecture: {kind: network, layers: [{weights: 0}]}\n"
)

func layers(text string) string { return "architecture: {kind: network, layers: [" + text + "]}\n" }

// files maps paths to their contents.
type files map[string]string

// write puts the files in a new folder, and returns it.
func (f files) write(t testing.TB) string {
	dir := t.TempDir()
	for name, content := range f {
		fixture.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		fixture.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

// gradeAt marks the submissions in dir against its hw.yaml.
func gradeAt(t testing.TB, dir, submissions string, opts grade.Options) mark.Class {
	t.Helper()
	a, _, err := grade.Load(t.Context(), filepath.Join(dir, "hw.yaml"), opts)
	fixture.NoError(t, err)
	work, err := grade.Open(a, filepath.Join(dir, submissions), submission.Options{})
	fixture.NoError(t, err)
	class, err := grade.Class(t.Context(), a, work, opts)
	fixture.NoError(t, err)
	fixture.NoError(t, work.Close())
	return class
}

// gradeOne marks one student's files.
func gradeOne(t testing.TB, assignment string, work files) mark.Class {
	t.Helper()
	all := files{"hw.yaml": assignment}
	for name, content := range work {
		all["class/s1/"+name] = content
	}
	return gradeAt(t, all.write(t), "class", grade.Options{})
}

// want is what one answer should get. says is part of a message or of a note on an unused file.
type want struct {
	status mark.Status
	score  float64
	says   string
}

func (w want) check(t *testing.T, s mark.Student) {
	t.Helper()
	p := s.Problems[0]
	said := strings.Join(p.Messages(), "\n")
	for _, u := range s.Unused {
		said += "\n" + u.String()
	}
	if p.Status != w.status || p.Score != mark.Round(w.score) || !strings.Contains(said, w.says) {
		t.Errorf("got %s with %s points, want %s with %g and %q; messages:\n%s", p.Status, p.Score, w.status, w.score, w.says, said)
	}
}

// everything returns all that can be written about one student's marks, by format.
func everything(t testing.TB, class mark.Class) map[string]string {
	outputs := map[string]string{}
	for _, f := range publish.Formats() {
		var out bytes.Buffer
		fixture.NoError(t, f.Write(&out, class))
		outputs[f.Name] = out.String()
	}
	feedback, err := page.Feedback(class.Title, class.Students[0])
	fixture.NoError(t, err)
	overview, err := page.Class(class, nil)
	fixture.NoError(t, err)
	outputs["feedback"], outputs["class"] = string(feedback), string(overview)
	return outputs
}

func TestWorkedCourse(t *testing.T) {
	assignment, err := os.ReadFile("../../docs/course/homework.yaml")
	fixture.NoError(t, err)
	dir := files{"hw.yaml": string(assignment)}.write(t)
	fixture.NoError(t, os.CopyFS(filepath.Join(dir, "class"), os.DirFS("../../docs/course/class")))
	class := gradeAt(t, dir, "class", grade.Options{Jobs: 1})

	got := map[string]string{}
	for _, s := range class.Students {
		var cells []string
		for _, p := range s.Problems {
			cells = append(cells, strings.TrimSuffix(p.Score.String()+":"+string(p.Status), ":graded"))
		}
		got[s.ID] = strings.Join(cells, " ")
	}
	if diff := cmp.Diff(map[string]string{ // each answer's first line gives the reason
		"s1": "10 15 10 6:review 4:review 15 8 6 5 6",
		"s2": "3 13 2 3:review 1:review 11 0:missing 0 0:missing 0",
		"s3": "0:invalid 0:invalid 0 0:review 0:review 0:missing 0 0:missing 0:missing 0:missing",
		"s4": "0:invalid 4 0:missing 0:review 0:review 0:missing 0:missing 0:missing 0:missing 0:missing",
	}, got); diff != "" {
		t.Errorf("marks (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(class, gradeAt(t, dir, "class", grade.Options{Jobs: 8})); diff != "" {
		t.Errorf("the number of jobs changes the result:\n%s", diff)
	}
}

func TestGuideExample(t *testing.T) {
	var blocks []string
	for _, name := range []string{"assignments.md", "answers.md"} {
		guide, err := os.ReadFile("../../docs/" + name)
		fixture.NoError(t, err)
		_, rest, _ := strings.Cut(string(guide), "```yaml")
		block, _, _ := strings.Cut(rest, "```")
		_, block, _ = strings.Cut(block, "\n")
		blocks = append(blocks, block)
	}
	// The two chords are 0.3x at x = 0.3, against 0.027.
	want{mark.Review, 0, "above the target"}.check(t, gradeOne(t, blocks[0], files{"answer.yaml": blocks[1]}).Students[0])
}

func TestHiddenLinesLeaveNoTrace(t *testing.T) {
	const assignment = `# secret remark
problems:
  - {id: square, params: {n: 8}, target: x^2, domain: [0, 1], rubric: [{claim: error <= 1e-2, points: 4},
      {claim: error <= 0.0777, points: 5, title: secret title, hidden: {params: {secret: 0.777}, target: secret*x + 777, domain: [0, 0.777]}},
      {claim: nodes <= 777, points: 1, hidden: true}],
     solution: {params: {secretStep: 1/n}, architecture: {kind: network, layers: [{units: n, activation: relu, weights: 1, bias: -(i-1)*secretStep},
      {bias: target(0), weights: "n*(target(j/n) - target((j-1)/n) - (j > 1)*(target((j-1)/n) - target((j-2)/n)))"}]}}}
`
	for name, answer := range map[string]string{
		"right":                    chords,
		"wrong":                    zero,
		"invalid only when hidden": layers("{units: target(0) + 1, weights: 0}"),
		"not finite when hidden":   layers(`{weights: 0, bias: "sqrt(1 - target(0))"}`),
		"invalid":                  "architecture: relu\n",
		"guessing at names":        layers("{weights: secrat, bias: secratStep}"),
	} {
		class := gradeOne(t, assignment, files{"square.yaml": answer})
		for format, output := range everything(t, class) {
			if i := max(strings.Index(output, "secret"), strings.Index(output, "777")); i >= 0 {
				t.Errorf("%s answer, %s: %q", name, format, output[max(i-60, 0):min(i+60, len(output))])
			}
		}
	}

	dir := files{"hw.yaml": assignment, "square.yaml": zero}.write(t)
	if revealed := everything(t, gradeAt(t, dir, "square.yaml", grade.Options{Reveal: true})); !strings.Contains(revealed["text"], "secret title") {
		t.Errorf("staff cannot see the hidden line:\n%s", revealed["text"])
	}
	a, _, err := grade.Load(t.Context(), filepath.Join(dir, "hw.yaml"), grade.Options{})
	fixture.NoError(t, err)
	handout, err := a.Handout()
	fixture.NoError(t, err)
	for _, f := range handout {
		if bytes.Contains(f.Data, []byte("secret")) || bytes.Contains(f.Data, []byte("777")) {
			t.Errorf("the handout's %s:\n%s", f.Name, f.Data)
		}
	}
}

func TestStudentsTextStaysText(t *testing.T) {
	class := gradeOne(t, square, files{"square.yaml": "\"<script>\\e[2J##[error]\": 1\n" + layers(`{weights: "<img src=x>"}`)})
	class.Students[0].ID, class.Students[0].Name = "=1+1;@x", "<script>\n::error::"
	outputs := everything(t, class)
	for format, forbidden := range map[string][]string{
		"feedback": {"<script", "<img src=x"},
		"class":    {"<script", "<img src=x"},
		"csv":      {"\n=", ";@"},
		"json":     {"\x1b", "##["},
		"text":     {"\x1b", "##[", "\n::"},
	} {
		for _, text := range forbidden {
			if strings.Contains(outputs[format], text) {
				t.Errorf("%s holds %q:\n%s", format, text, outputs[format])
			}
		}
	}
}

func TestFeedbackFileNames(t *testing.T) {
	ids := []string{"a_b", "a/b", "../up", "S1", "s1", "nul", "com1.x", "", "zwölf", strings.Repeat("x", 300)}
	wanted := []string{"a_b.html", "a_b~2.html", "_.._up.html", "S1.html", "s1~2.html", "_nul.html", "_com1.x.html", "_.html", "zwölf.html", strings.Repeat("x", 200) + ".html"}
	var students []mark.Student
	for _, id := range ids {
		students = append(students, mark.Student{ID: id})
	}
	if diff := cmp.Diff(wanted, page.FileNames(students)); diff != "" {
		t.Error(diff)
	}
}

// each runs check on every entry of a table, in parallel.
func each[T any](t *testing.T, table map[string]T, check func(*testing.T, T)) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t, table[name])
		})
	}
}
