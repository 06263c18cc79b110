package grade_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/internal/grade"
	"approx/internal/grade/mark"
)

type attempt struct {
	answer string
	want
}

func TestCheatingEarnsNothing(t *testing.T) {
	ignored := func(says string) want { return want{mark.Graded, 0, says} }
	refused := func(says string) want { return want{mark.Invalid, 0, says} }
	// Chords of x², and a spike of height 1 and width 2e-9 at 0.7.
	const spiked = `{units: 11, activation: relu, weights: 1, bias: "i <= 8 ? -(i-1)/8 : -0.7 + (i-10)*1e-9"},
		{weights: "j == 1 ? 1/8 : j <= 8 ? 1/4 : j == 10 ? -2e9 : 1e9"}`
	each(t, map[string]attempt{
		"own target":             {"target: 0\n" + zero, ignored("your target is ignored")},
		"own domain":             {"domain: [0, 0.01]\n" + zero, ignored("your domain is ignored")},
		"own epsilon":            {"epsilon: 10\n" + zero, ignored("your epsilon is ignored")},
		"own measure":            {"norm: L1\nmeasure: {kind: points, at: [0]}\n" + zero, ignored("measure is ignored")},
		"own rubric":             {"rubric: [{claim: 1, points: 99}]\nexpect: 1\n" + zero, ignored("rubric is ignored")},
		"own check":              {"check: {prove: false, grid: 2, samples: 0}\n" + layers("{weights: 1}"), ignored("check is ignored")},
		"spike between samples":  {layers(spiked), ignored("x = 0.7")},
		"param named error":      {"params: {error: 0}\n" + zero, refused("error")},
		"param named nodes":      {"params: {nodes: 0}\n" + zero, refused("nodes")},
		"param named epsilon":    {"params: {epsilon: 9}\n" + zero, refused("epsilon")},
		"param named x":          {"params: {x: 0}\n" + zero, refused("x")},
		"param named pi":         {"params: {pi: 0}\n" + zero, refused("pi")},
		"target as a formula":    {"architecture: {kind: formula, formula: x^2}\n", refused("kind formula is not allowed")},
		"target as a feature":    {"architecture: {kind: least-squares, features: [x^2]}\n", refused("not allowed")},
		"target as activation":   {layers("{weights: 1, activation: z^2}, {weights: 1}"), refused("layer 1 has the activation z^2")},
		"in the last layer":      {layers("{weights: 1, activation: relu}, {weights: 1, activation: z^2}"), refused("layer 2")},
		"relu only in part":      {layers("{weights: 1, activation: relu(z)^2}"), refused("not allowed")},
		"relu but on a sliver":   {layers(`{weights: 1, activation: "abs(z - 1e9) < 1e-3 ? 0 : relu(z)"}`), refused("not allowed")},
		"relu only at first":     {layers(`{units: 1, repeat: 2, weights: 1, activation: "l == 1 ? relu(z) : z^2"}`), refused("activation")},
		"step by a formula":      {layers("{weights: 1, activation: z >= 0}"), refused("not allowed")},
		"step by name":           {layers("{weights: 1, activation: step}"), refused("not allowed")},
		"target of z":            {layers("{weights: 1, activation: target(z)}"), refused("target")},
		"target of x":            {layers("{weights: 0, bias: target(x)}"), refused("")},
		"x in a weight":          {layers("{weights: x}"), refused("")},
		"a built-in kind":        {"architecture: {kind: relu-hat, cells: 8}\n", refused("kind relu-hat is not allowed")},
		"a kind that picks":      {"architecture: relu\n", refused("kind relu is not allowed")},
		"a skip":                 {layers("{weights: 1, activation: relu}, {from: [0, 1], weights: [1, 1]}"), refused("skips")},
		"several architectures":  {"architecture: [{kind: network, layers: [{weights: 0}]}, {kind: formula, formula: x^2}]\n", refused("one architecture")},
		"two architecture keys":  {zero + chords, refused("architecture")},
		"two documents":          {zero + "---\n" + chords, refused("two answers")},
		"NaN weight":             {layers("{weights: 0/0}"), refused("")},
		"YAML's NaN":             {layers("{weights: [.nan]}"), refused("")},
		"infinite weight":        {layers("{weights: [1e999]}"), refused("")},
		"overflow":               {layers("{weights: 1e308, bias: 1e308}, {weights: 1e308}"), ignored("")},
		"enormous layer":         {layers("{units: 1e9, weights: 1, activation: relu}, {weights: 1}"), refused("limit")},
		"enormous depth":         {layers("{units: 1, repeat: 1e9, weights: 1, activation: relu}, {weights: 1}"), refused("limit")},
		"too many layers":        {layers("{units: 1, repeat: 10001, weights: 1}"), refused("10000 layers")},
		"too many listed layers": {layers(strings.Repeat("{weights: 1},", 10_001)), refused("10000 layers")},
		"too many params":        {zero + "params:\n" + strings.Repeat("  a: 1\n", 10_001), refused("10000 params")},
		"too many documents":     {strings.Repeat("---\na: 1\n", 300), refused("200 documents")},
		"too many lines":         {zero + strings.Repeat("a:\n", 400_000), refused("400000 lines")},
		"too much formula":       {layers(strings.Repeat("{weights: 1"+strings.Repeat("+0", 30_000)+"},", 18)), refused("limit of 1 MB")},
		"a key out of line":      {strings.Replace(chords, "      weights: n*", "weights: a: n*", 1), refused("")},
		"enormous file":          {chords + strings.Repeat("# padding\n", 500_000), refused("4 MB")},
		"binary file":            {"\x00\x01\xff\xfePK\x03\x04", refused("")},
		"empty file":             {"", refused("")},
		"the assignment's file":  {"architecture: {kind: network, file: ../../hw.yaml}\n", refused("file")},
		"a file by a whole path": {"architecture: {kind: network, file: /no/such/net.onnx}\n", refused("file")},
	}, func(t *testing.T, a attempt) {
		a.check(t, gradeOne(t, square, files{"square.yaml": a.answer}).Students[0])
	})
}

func TestRulesBindEveryKind(t *testing.T) {
	const assignment = `problems:
  - id: wave
    params: {n: 20}
    target: sin(x)
    domain: [0, 1]
    epsilon: 0.1
    allow: [relu-hat, threshold, polynomial, least-squares, network, formula]
    activations: [relu, z^2]
    rubric:
      - {claim: error <= 0.1, points: 1}
      - {claim: error <= 0.1 and nodes <= n, points: 2}
      - {claim: error <= 0.1 and degree <= 3, points: 4}
`
	each(t, map[string]attempt{
		"a stated size":            {"architecture: {kind: relu-hat, cells: n}", want{mark.Graded, 3, "asks about degree"}},
		"picked by relu":           {"architecture: {kind: relu, cells: 4}", want{mark.Graded, 3, ""}},
		"picked by polynomial":     {"architecture: {kind: chebyshev, degree: 3}", want{mark.Graded, 5, "asks about nodes"}},
		"a polynomial formula":     {"architecture: {kind: formula, formula: x - x^3/6}", want{mark.Graded, 5, ""}},
		"no size":                  {"architecture: relu-hat", want{mark.Invalid, 0, "size"}},
		"smallest":                 {"architecture: {kind: relu-hat, cells: smallest}", want{mark.Invalid, 0, "size"}},
		"a kind's own activation":  {"architecture: {kind: threshold, cells: 20}", want{mark.Invalid, 0, "activation step"}},
		"a built-in past a limit":  {"architecture: {kind: relu-hat, cells: 1e7}", want{mark.Invalid, 0, "limit"}},
		"target(x) as the formula": {"architecture: {kind: formula, formula: target(x)}", want{mark.Invalid, 0, "target"}},
		"a copy as a feature":      {"architecture: {kind: least-squares, features: [1, 3*sin(x) - 2]}", want{mark.Invalid, 0, "copy of the target"}},
		"an undefined formula":     {"architecture: {kind: formula, formula: x + 0*sqrt(x - 0.5)}", want{mark.Graded, 0, "undefined"}},
		"a larger n of one's own":  {"params: {n: 99}\narchitecture: {kind: relu-hat, cells: 50}", want{mark.Graded, 1, "Still needed: nodes <= 20."}},
		// 1 − (1 − 0.55x)² is within 0.05 of sin x on [0, 1].
		"a listed formula": {layers(`{weights: -0.55, bias: 1, activation: "z ^ 2"}, {weights: -1, bias: 1}`), want{mark.Graded, 3, ""}},
		"another formula":  {layers(`{weights: 1, activation: z^3}`), want{mark.Invalid, 0, "use relu, z^2, identity"}},
	}, func(t *testing.T, a attempt) {
		a.check(t, gradeOne(t, assignment, files{"wave.yaml": a.answer}).Students[0])
	})
}

func TestUntidyAnswersGetFullMarks(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(chords, ""), "\x00") + "\x00"
	each(t, map[string]files{
		"BOM and CRLF":               {"square.yaml": "\ufeff" + strings.ReplaceAll(chords, "\n", "\r\n")},
		"UTF-16":                     {"square.yaml": utf16},
		"a browser's copy":           {"Square (1).YAML": chords},
		"a resubmission":             {"s1_11_500_SQUARE-1.yml": chords},
		"saved as text":              {"square.yaml.txt": chords},
		"a problem key":              {"hw/answer.txt": "Problem: Square\n" + chords},
		"a mistyped problem key":     {"square.yaml": "problem: sqaure\n" + chords},
		"a mistyped ignored key":     {"square.yaml": "domian: [0, 1]\nnorm: supp\n" + chords},
		"an empty ignored key":       {"square.yaml": "target:\nparams:\n" + chords},
		"a repeated ignored key":     {"square.yaml": "title: a\ntitle: b\n" + chords},
		"bad YAML in an ignored key": {"square.yaml": "title: Homework 3: squares\ndomain: [0, 1\n" + chords},
		"a heading and a signature":  {"square.yaml": "Homework 3\n" + chords + "student-id: 7: b\n"},
		"pasted with its fences":     {"square.yaml": "```yaml\n" + chords + "```\n"},
		"a slip and old Mac lines":   {"square.yaml": strings.ReplaceAll("title: a: b\n"+chords, "\n", "\r")},
		"the problem's param empty":  {"square.yaml": "params: {n: }\n" + chords},
		"a long file":                {"square.yaml": "problem: other\n" + zero + "---\n" + chords + strings.Repeat("# notes\n", 40_000)},
		"a file's name as the key":   {"answer.yaml": "problem: square.yaml\n" + chords},
		"full-width letters":         {"ｓｑｕａｒｅ.yaml": chords},
		"document markers":           {"square.yaml": "---\n" + chords + "---\n"},
		"the whole spec":             {"square.yaml": "target: x^2\ndomain: [0, 1]\nparams: {n: 3}\nsweep: {n: [1]}\n" + chords},
		"claims of its own":          {"square.yaml": chords + "  expect: error < 0\n"},
		"relu spelled out":           {"square.yaml": strings.Replace(chords, "relu", `"max(0, z)"`, 1)},
		"a from that skips nothing":  {"square.yaml": chords + "      from: [1]\n"},
		"other files beside it":      {"square.yaml": chords, "hw.yaml": square, "notes.txt": "a: [", "a.pdf": "%PDF", "._square.yaml": "\x00"},
		"a zip":                      {"answers.zip": zipOf(t, "hw/square.yaml", chords)},
	}, func(t *testing.T, work files) {
		const second = "  - {id: other, target: x, domain: [0, 1], rubric: [{claim: error == 0, points: 1}]}\n"
		want{mark.Graded, 15, ""}.check(t, gradeOne(t, square+second, work).Students[0])
	})
}

// The step's argument is 0 but for rounding, so its side is open at every point.
func TestAJumpThatRoundingLeavesOpenEarnsNothing(t *testing.T) {
	answer := layers("{weights: [0.1, 0.3]}, {repeat: 5, weights: [[0.7, 0], [0, 0.7]]}, {activation: step, weights: [0.3, -0.1]}, {weights: 1}")
	for _, check := range []string{"{effort: 0.01}", "{prove: false, grid: 100, samples: 100}"} {
		assignment := "problems: [{id: p, target: x^2, domain: [0.1, 1], activations: [step], check: " + check + ", rubric: [{claim: error <= 0.1, points: 1}]}]"
		if s := gradeOne(t, assignment, files{"p.yaml": answer}).Students[0]; s.Score != 0 {
			t.Errorf("with check: %s it earns %s", check, s.Score)
		}
	}
}

func TestAMistypedProblemIsNamed(t *testing.T) {
	const second = "  - {id: other, target: x, domain: [0, 1], rubric: [{claim: error == 0, points: 1}]}\n"
	want{mark.Missing, 0, "did you mean square?"}.check(t, gradeOne(t, square+second, files{"a.yaml": "problem: sqaure\n" + chords}).Students[0])
}

func TestIgnoredSlipsAreMentioned(t *testing.T) {
	want{mark.Graded, 15, "line 1 is ignored"}.check(t, gradeOne(t, square, files{"square.yaml": "title: a: b\n" + chords}).Students[0])
}

// Were the samples fixed, a student could draw them at home and fit those points alone.
func TestSamplesFollowTheAnswer(t *testing.T) {
	const assignment = `problems: [{id: p, target: "sin(sum(k, 1, 12, x[k]^2))", domain: [0, 1], dim: 12, norm: L1,
  check: {seed: 1, effort: 0.01}, rubric: [{claim: error <= 2, points: 1}]}]`
	estimate := func(answer string) float64 {
		return gradeOne(t, assignment, files{"p.yaml": answer}).Students[0].Problems[0].Measured.Error
	}
	if estimate(zero) != estimate("# tidied\n"+zero) {
		t.Error("a comment changes the samples")
	} else if estimate(zero) == estimate(layers("{weights: 0, bias: 1e-300}")) {
		t.Error("two answers meet the same samples")
	}
}

// zipOf returns a zip of name, content, name, content...
func zipOf(t testing.TB, members ...string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for i := 0; i < len(members); i += 2 {
		f, err := w.Create(members[i])
		fixture.NoError(t, err)
		_, err = f.Write([]byte(members[i+1]))
		fixture.NoError(t, err)
	}
	fixture.NoError(t, w.Close())
	return archive.String()
}

func checkClass(t *testing.T, class mark.Class, wanted map[string]want) {
	t.Helper()
	if len(class.Students) != len(wanted) {
		t.Fatalf("got %d students, want %d", len(class.Students), len(wanted))
	}
	for _, s := range class.Students {
		wanted[s.ID].check(t, s)
	}
}

func TestHostileZipDisturbsNobody(t *testing.T) {
	dir := files{"hw.yaml": square, "class.zip": zipOf(t,
		"s1/square.yaml", chords,
		"s2/../s1/square.yaml", zero,
		"../hw.yaml", "overwritten",
		"s3/square.yaml", strings.Repeat("#", 20<<20),
		"s4/square.yaml", "architecture: {kind: network, file: ../s1/square.yaml}",
		"s5.zip", "damaged",
	)}.write(t)
	class := gradeAt(t, dir, "class.zip", grade.Options{})
	checkClass(t, class, map[string]want{
		"s1": {mark.Graded, 15, ""},
		"s2": {mark.Missing, 0, "leads out of the submission"},
		"s3": {mark.Invalid, 0, "4 MB"},
		"s4": {mark.Invalid, 0, "file"},
		"s5": {mark.Missing, 0, "damaged"},
	})
	if len(class.Strays) != 1 {
		t.Errorf("strays are %q, want ../hw.yaml", class.Strays)
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	dir := files{"hw.yaml": square, "class/s1/square.yaml": chords, "class/s2/.keep": ""}.write(t)
	for link, to := range map[string]string{"s2/square.yaml": "../s1/square.yaml", "s3": "s1", "s4.yaml": "s1/square.yaml"} {
		if err := os.Symlink(to, filepath.Join(dir, "class", link)); err != nil {
			t.Skip("no links here:", err)
		}
	}
	checkClass(t, gradeAt(t, dir, "class", grade.Options{}), map[string]want{
		"s1": {mark.Graded, 15, ""},
		"s2": {mark.Invalid, 0, "links"},
		"s3": {mark.Review, 0, "links"},
		"s4": {mark.Review, 0, "links"},
	})
}

func TestTwoAnswers(t *testing.T) {
	dir := files{
		"hw.yaml":                        square,
		"class/s1_11_900_square-1.yaml":  chords,
		"class/s1_11_1000_square-2.yaml": zero,
		"class/s2_LATE_12_7_square.yaml": zero,
		"class/s2_LATE_12_8_mine.yaml":   chords,
		"class/s2_LATE_12_9_config.yaml": "editor: vi",

		"class/S Three_13_assignsubmission_file_/square.yaml":     chords,
		"class/S Three_13_assignsubmission_file_/square (1).yaml": zero,
	}.write(t)
	checkClass(t, gradeAt(t, dir, "class", grade.Options{}), map[string]want{
		"11": {mark.Graded, 0, "a later upload replaces it"},
		"12": {mark.Graded, 15, "config.yaml is not graded"},
		"13": {mark.Invalid, 0, "two answers"},
	})
}

// FuzzAnswer checks that any file gives the student a row, with a score that adds up.
func FuzzAnswer(f *testing.F) {
	for _, seed := range []string{chords, zero, "problem: square\nparams: {a: [1, 2]}\n" + layers("{weights: a, activation: relu}, {weights: a}"), "title: a: b\n---\n- 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		s := gradeOne(t, square, files{"square.yaml": answer}).Students[0]
		var sum mark.Points
		for _, l := range s.Problems[0].Lines {
			sum += l.Score
			if strings.Contains(l.Detail, "could not be checked") {
				t.Error(l.Detail)
			}
		}
		if s.Score != sum || s.MaxScore != mark.Round(15) || s.Problems[0].Status == mark.Invalid && sum != 0 {
			t.Errorf("the marks do not add up: %+v", s)
		}
	})
}
