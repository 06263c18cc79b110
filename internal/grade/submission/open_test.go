package submission

import (
	"archive/zip"
	"bytes"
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
	class, err := Open(name, Options{IsProblem: func(file string) bool { return slices.Contains(Stems(file), "square") }})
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

func TestFind(t *testing.T) {
	work := Work{{Path: "hw/net.onnx"}, {Path: "net.onnx", Upload: 1}, {Path: "net-1.onnx", Upload: 2}}
	for _, test := range []struct{ from, name, want string }{
		{"hw/a.yaml", "net.onnx", "hw/net.onnx"},
		{"a.yaml", `hw\net.onnx`, "hw/net.onnx"},
		{"a.yaml", "net.onnx", "net-1.onnx"},
		{"a.yaml", "../net.onnx", ""},
		{"a.yaml", "/net.onnx", ""},
	} {
		if got, err := work.Find(test.from, test.name); got.Path != test.want || (err == nil) != (test.want != "") {
			t.Errorf("Find(%q, %q) = %q, %v; want %q", test.from, test.name, got.Path, err, test.want)
		}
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
		seen := map[string]bool{}
		for _, s := range group(unwrap(entries, "class"), "class", Options{}, nil).Students {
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
