package submission

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"approx/internal/fixture"

	"github.com/google/go-cmp/cmp"
)

// zipOf returns a zip of files that each hold their own name. "name@" is a link.
func zipOf(t testing.TB, names ...string) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range names {
		header := &zip.FileHeader{Name: strings.TrimSuffix(name, "@"), Method: zip.Deflate}
		if header.Name != name {
			header.SetMode(fs.ModeSymlink)
		}
		f, err := w.CreateHeader(header)
		if err == nil && !strings.HasSuffix(name, "/") {
			_, err = f.Write([]byte(name))
		}
		fixture.NoError(t, err)
	}
	fixture.NoError(t, w.Close())
	return archive.Bytes()
}

func write(t testing.TB, name string, data []byte) string {
	fixture.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
	fixture.NoError(t, os.WriteFile(name, data, 0o666))
	return name
}

// listing describes a class as "id: file file!", where ! marks a file that cannot be read.
func listing(t testing.TB, name string) []string {
	class, err := Open(name, Options{Problems: []string{"square", "tent"}})
	fixture.NoError(t, err)
	var lines []string
	for _, s := range class.Students {
		line := s.ID + ":"
		for _, f := range s.Work() {
			line += " " + f.Path
			if _, err := f.Read(1 << 20); err != nil {
				line += "!"
			}
		}
		lines = append(lines, line)
	}
	for _, stray := range class.Strays {
		lines = append(lines, "stray "+stray)
	}
	fixture.NoError(t, class.Close())
	return lines
}

func TestLayouts(t *testing.T) {
	for _, test := range []struct {
		name        string
		files, want []string
		zipOnly     bool
	}{
		{name: "folders and files",
			files: []string{"s1/square.yaml", "s1/deep/a.yaml", "s.2/b.yml", "s3.yaml", "s3.onnx", "s3.onnx.data", "s4.yaml.txt", "s5.pdf"},
			want:  []string{"s.2: b.yml", "s1: deep/a.yaml square.yaml", "s3: s3.onnx s3.onnx.data s3.yaml", "s4: s4.yaml.txt", "s5: s5.pdf"}},
		{name: "clutter",
			files: []string{"s1/a.yaml", "__MACOSX/s1/._a.yaml", ".DS_Store", "s1/.git/b.yaml", "Thumbs.db"},
			want:  []string{"s1: a.yaml"}},
		{name: "Canvas",
			files: []string{"s_one_11_500_square.yaml", "s_one_11_900_square-1.yaml", "zwölf_LATE_12_501_1_2_a.yaml",
				"LATE_anon_aB3x9_502_a.yaml", "s14_14_text.html", "index.html"},
			want: []string{"11: square-1.yaml square.yaml", "12: 1_2_a.yaml", "14: text.html", "aB3x9: a.yaml", "stray index.html"}},
		{name: "Moodle",
			files: []string{"S One_7_assignsubmission_file_/a.yaml", "S Two_8_assignsubmission_file/sub/a.yaml",
				"S Two_8_assignsubmission_onlinetext/onlinetext.html", "S Three_9_assignsubmission_file_a.yaml"},
			want: []string{"7: a.yaml", "8: onlinetext.html sub/a.yaml", "9: a.yaml"}},
		{name: "Moodle's groups",
			files: []string{"Ramp;D_7_assignsubmission_file/a.yaml", "Why__8_assignsubmission_file/a.yaml", "Default group_assignsubmission_file/a.yaml", "Default group_assignsubmission_file_b.yaml"},
			want:  []string{"7: a.yaml", "8: a.yaml", "Default group: a.yaml b.yaml"}},
		{name: "Blackboard, with a title and a username that look like Canvas's numbers",
			files: []string{"HW_3_1001_attempt_2027-01-04-10-00-00.txt", "HW_3_1001_attempt_2027-01-04-10-00-00_tent.yaml",
				"HW_3_1001_attempt_2027-01-04-10-00-00_square.yaml", "HW_3_s_two_Versuch_2027-01-04-11-00-00_x_1001_attempt_2027-01-05-10-00-00_a.yaml",
				"HW_3_s3_attempt_2027-01-04-12-00-00.txt"},
			want: []string{"1001: square.yaml tent.yaml", "s3:", "s_two: x_1001_attempt_2027-01-05-10-00-00_a.yaml"}},
		{name: "one student's model, named as if by Canvas",
			files: []string{"tent.yaml", "net_2_8_relu.onnx"},
			want:  []string{"class: net_2_8_relu.onnx tent.yaml"}},
		{name: "one student's long names",
			files: []string{"hw_s1_tent_final.yaml", "hw_s1_square.yaml", "draft.yaml"},
			want:  []string{"class: draft.yaml hw_s1_square.yaml hw_s1_tent_final.yaml"}},
		{name: "one student's decorated names and model",
			files: []string{"hw3_tent.yaml", "tent copy.yaml", "square.onnx"},
			want:  []string{"class: hw3_tent.yaml square.onnx tent copy.yaml"}},
		{name: "a classmate's prefix in a file's own name",
			files: []string{"s1_11_500_s2_12_999_a.yaml", "s1_11_501_s2_12_assignsubmission_file_a.yaml", "s3_13_assignsubmission_file_s2_12_999_a.yaml"},
			want:  []string{"11: s2_12_999_a.yaml s2_12_assignsubmission_file_a.yaml", "13: s2_12_999_a.yaml"}},
		{name: "one student's answers",
			files: []string{"Square (1).YAML", "notes.txt"},
			want:  []string{"class: Square (1).YAML notes.txt"}},
		{name: "one student's answers and a draft",
			files: []string{"square.yaml", "square (1).yaml", "draft.yaml"},
			want:  []string{"class: draft.yaml square (1).yaml square.yaml"}},
		{name: "a student who has not renamed the file",
			files: []string{"square.yaml", "s1.yaml"},
			want:  []string{"s1: s1.yaml", "square: square.yaml"}},
		{name: "a date is no Canvas prefix",
			files: []string{"hw_2027_01_s1.yaml", "hw_2027_01_s2.yaml"},
			want:  []string{"hw_2027_01_s1: hw_2027_01_s1.yaml", "hw_2027_01_s2: hw_2027_01_s2.yaml"}},
		{name: "nothing but clutter still gets a row",
			files: []string{"s1/a.yaml", "s2/.DS_Store", ". Three_9_assignsubmission_file/a.yaml"},
			want:  []string{"9: a.yaml", "s1: a.yaml", "s2:"}},
		{name: "a class of one",
			files: []string{"s1/a.yaml", "s1/b.yaml"},
			want:  []string{"s1: a.yaml b.yaml"}},
		{name: "a zipped folder", zipOnly: true,
			files: []string{"class/", "class/s1.yaml", "class/s2/a.yaml", "class/s3/"},
			want:  []string{"s1: s1.yaml", "s2: a.yaml", "s3:"}},
		{name: "a zipped folder of another name", zipOnly: true,
			files: []string{`hw\s1\a.yaml`, `hw\s2\a.yaml`},
			want:  []string{"s1: a.yaml", "s2: a.yaml"}},
		{name: "paths that climb, and links", zipOnly: true,
			files: []string{"s1/../s2/a.yaml", "../s2/a.yaml", "/s2/a.yaml", "s2/a.yaml", "s3/a.yaml@"},
			want:  []string{"s1: ../s2/a.yaml!", "s2: a.yaml", "s3: a.yaml!", "stray ../s2/a.yaml", "stray /s2/a.yaml"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "class")
			sources := []string{write(t, dir+".zip", zipOf(t, test.files...))}
			if !test.zipOnly {
				for _, name := range test.files {
					write(t, filepath.Join(dir, name), nil)
				}
				sources = append(sources, dir)
			}
			for _, source := range sources {
				if diff := cmp.Diff(test.want, listing(t, source)); diff != "" {
					t.Errorf("%s (-want +got):\n%s", filepath.Base(source), diff)
				}
			}
		})
	}
}

func TestStudentsOwnZip(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/s1.zip", zipOf(t, "hw/a.yaml", "../b.yaml", "inner.zip"))
	write(t, dir+"/s2.zip", []byte("not a zip"))
	write(t, dir+"/s3.zip", zipOf(t, slices.Repeat([]string{"a.yaml"}, maxZipFiles+1)...))
	write(t, dir+"/s4.zip", zipOf(t, strings.Repeat("a/", maxZipPath)+"a.yaml"))
	write(t, dir+"/s5/a.zip", zipOf(t, slices.Repeat([]string{"folder/"}, maxZipFiles)...))
	write(t, dir+"/s5/b.zip", zipOf(t, "a.yaml"))
	want := []string{"s1: s1.zip/../b.yaml! s1.zip/hw/a.yaml s1.zip/inner.zip", "s2: s2.zip!", "s3: s3.zip!", "s4: s4.zip!", "s5: b.zip!"}
	if diff := cmp.Diff(want, listing(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestSingleFileSeesNoClassmate(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"s1.yaml", "s1.onnx", "s2.onnx", "s2.yaml"} {
		write(t, filepath.Join(dir, name), nil)
	}
	if diff := cmp.Diff([]string{"s1: s1.onnx s1.yaml"}, listing(t, dir+"/s1.yaml")); diff != "" {
		t.Error(diff)
	}
}

func TestAnAnswerAtHomeSeesTheModelsBesideIt(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"square.yaml", "net.onnx", "net.onnx.data", "other.yaml"} {
		write(t, filepath.Join(dir, name), nil)
	}
	if diff := cmp.Diff([]string{"square: net.onnx net.onnx.data square.yaml"}, listing(t, dir+"/square.yaml")); diff != "" {
		t.Error(diff)
	}
}

func TestBlackboardsReceiptSaysWhereTheUsernameStarts(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/hw_s_one_attempt_2027-01-04-10-00-00.txt", []byte("Name: S One (s_one)\r\nAssignment: hw\r\n"))
	file := write(t, dir+"/hw_s_one_attempt_2027-01-04-10-00-00_a.yaml", nil)
	write(t, dir+"/hw_s_two_attempt_2027-01-04-10-00-00_a.onnx", nil)
	for name, want := range map[string][]string{dir: {"s_one: a.yaml", "s_two: a.onnx"}, file: {"s_one: a.yaml"}} {
		if diff := cmp.Diff(want, listing(t, name)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestUnknownLayoutsStop(t *testing.T) {
	for name, files := range map[string][]string{
		"a file for each student and problem": {"s1 - tent.yaml", "s1 - square.yaml", "s2 - tent.yaml"},
		"prefixes that differ":                {"7 - s1 - answers.yaml", "8 - s2 - tent.yaml", "8 - s2 - square.yaml"},
		"a folder for each problem":           {"tent/s1.yaml", "tent/s2.yaml", "square/s1.yaml"},
		"a folder for each section":           {"A/s1/tent.yaml", "A/s2/tent.yaml", "B/s3/tent.yaml", "B/s4/tent.yaml"},
		"downloads in folders":                {"A/s1_11_500_a.yaml", "A/s2_12_501_a.yaml", "B/s3_13_502_a.yaml", "B/s4_14_503_a.yaml"},
		"numbers that are no IDs":             {"s1_2027_1_a.yaml", "s2_2027_1_a.yaml"},
	} {
		_, err := Open(write(t, t.TempDir()+"/class.zip", zipOf(t, files...)), Options{Problems: []string{"square", "tent"}})
		if err == nil || !strings.Contains(err.Error(), "Canvas, Moodle or Blackboard") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

const uuid = "0b9f3c1e-7a52-4d86-9c3b-123456789012"

func TestNamedAfter(t *testing.T) {
	problems := []string{"tent", "tent-wide", "p1", "p10", "é"}
	for file, want := range map[string]string{
		"Tent-7.yaml": "tent", "tent-" + uuid + ".yaml.txt": "tent", "tent (1)-2.yml": "tent", "e\u0301.onnx": "é",
		"hw3_tent.yaml": "tent?", "tent copy 2.yaml": "tent?", "Copy of TENT.yaml": "tent?", "hw3TentFinal.yaml": "tent?", "tent.v2-1.yaml": "tent?",
		"my_tent_wide.yaml": "tent-wide?", "hw_p10.yaml": "p10?", "hw3p1.yaml": "p1?",
		"content.yaml": "?", "tent_and_p1.yaml": "?", "p100.yaml": "?", "tent/a.yaml": "?",
	} {
		got, isExact := NamedAfter(problems, file)
		if !isExact {
			got += "?"
		}
		if got != want {
			t.Errorf("%s is named after %q, want %q", file, got, want)
		}
	}
}

func canvasWork(paths ...string) (work Work) {
	for i, path := range paths {
		work = append(work, File{Path: path, Upload: int64(i + 1), renamable: true})
	}
	return work
}

func TestFind(t *testing.T) {
	work := append(canvasWork("net.onnx", "net-1.onnx", "net-2.onnx", "net-64.onnx", "m.v2-"+uuid+".onnx", "w-1.v2.onnx"), File{Path: "hw/net.onnx"}, File{Path: "Own (1).onnx"})
	for _, test := range []struct{ from, name, want string }{
		{"hw/a.yaml", "net.onnx", "hw/net.onnx"},
		{"a.yaml", `hw\net.onnx`, "hw/net.onnx"},
		{"a.yaml", "net.onnx", "net-1.onnx"}, // another answer names net-2.onnx, and Canvas counts only to 7
		{"a.yaml", "net-2.onnx", "net-2.onnx"},
		{"a.yaml", "m.v2.onnx", "m.v2-" + uuid + ".onnx"},
		{"a.yaml", "w.v2.onnx", "w-1.v2.onnx"},
		{"a.yaml", "own.onnx", "Own (1).onnx"},
		{"a.yaml", "../net.onnx", ""},
		{"a.yaml", "/net.onnx", ""},
	} {
		got, err := work.Find(Join(test.from, test.name), map[string]bool{"net-2.onnx": true})
		if got.Path != test.want || (err == nil) != (test.want != "") {
			t.Errorf("Find(%q, %q) = %q, %v; want %q", test.from, test.name, got.Path, err, test.want)
		}
	}
}

func TestAModelKeepsItsOwnWeights(t *testing.T) {
	work := canvasWork("net.onnx.data", "net.onnx", "net-1.onnx.data", "net-1.onnx", "net-2.onnx.data", "net-2.onnx", "tent.onnx", "tent.onnx.data")
	for model, want := range map[int]string{1: "net.onnx.data", 3: "net-1.onnx.data", 5: "net-2.onnx.data"} {
		if got, _ := work.FindWeights(work[model], "net.onnx.data"); got.Path != want {
			t.Errorf("%s reads %q, want %s", work[model].Path, got.Path, want)
		}
	}
	if got, _ := work.FindWeights(work[6], "exported.onnx.data"); got.Path != "tent.onnx.data" {
		t.Errorf("a renamed model reads %q", got.Path)
	}
}

// FuzzZip checks that any bytes give an error or a class in which every student
// is listed once and no path that leaves a student's work can be read.
func FuzzZip(f *testing.F) {
	f.Add(zipOf(f, "s1/a.yaml", "s1/../s2/a.yaml", "s2.yaml@", "s3.zip"))
	f.Add(zipOf(f, "class/s1_1_2_a.yaml", "class/S Two_3_assignsubmission_file_/a.yaml"))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := zipEntries(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		class, err := group(unwrap(entries, "class"), "class", Options{}, io.NopCloser(nil))
		if err != nil {
			return
		}
		seen := map[string]bool{}
		for _, s := range class.Students {
			if s.ID == "" || seen[s.ID] {
				t.Errorf("student %q is nameless or listed twice", s.ID)
			}
			seen[s.ID] = true
			for _, file := range s.Work() {
				content, err := file.Read(1 << 10)
				if len(content) > 1<<10 || err == nil && strings.Contains("/"+file.Path, "/../") {
					t.Errorf("read %d bytes of %q", len(content), file.Path)
				}
			}
		}
	})
}

// FuzzOwner checks that no name a student gives a file moves it to another student.
func FuzzOwner(f *testing.F) {
	f.Add("s2_12_999_a.yaml")
	f.Add("_assignsubmission_file_a.zip")
	f.Fuzz(func(t *testing.T, name string) {
		name = strings.ReplaceAll(name, "/", "_") // as both platforms do
		for _, prefix := range []string{"sone_7_500_", "s_one_LATE_7_500_", "anon_7_500_", "S One_7_assignsubmission_file_", "S One_7_assignsubmission_file/", "7/"} {
			if o := ownerOf(entry{File: File{Path: prefix + name}}); o.id != "7" || o.rest != name {
				t.Errorf("%q is taken for %q of %q", prefix+name, o.rest, o.id)
			}
		}
	})
}
