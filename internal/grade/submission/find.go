package submission

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Work is a student's files, ordered by path.
type Work []File

// Join returns the path of the file that the file at from refers to as name.
func Join(from, name string) string {
	name = strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")
	if path.IsAbs(name) {
		return name
	}
	return path.Join(path.Dir(from), name)
}

// Find returns the file that is meant by a path. Canvas renames a file that is uploaded again, so
// that is the latest upload under the name, unless the student's answers know it by its own path,
// as they do those in named. For want of any, it is the only copy, such as "Net (1).onnx".
func (w Work) Find(want string, named map[string]bool) (File, error) {
	var uploads, copies []File
	for _, f := range w {
		switch {
		case f.Escapes():
		case f.Path == want:
			uploads = append(uploads, f)
		case named[f.Path]:
		case f.renamable && isCopyOf(f.Path, want, canvasSuffix()):
			uploads = append(uploads, f)
		case isCopyOf(strings.ToLower(f.Path), strings.ToLower(want), anySuffixes()):
			copies = append(copies, f)
		}
	}
	switch {
	case len(uploads) > 0:
		return slices.MaxFunc(uploads, byUpload), nil
	case len(copies) == 1 || len(copies) > 1 && copies[0].Upload > 0:
		return slices.MaxFunc(copies, byUpload), nil
	}
	return File{}, fmt.Errorf("%s is not among the submitted files; an answer can read no others", want)
}

// FindWeights returns the file that a model refers to as want. A model holds the name that its weights
// had when it was exported, so after "net.onnx" became "net-1.onnx" it is "net-1.onnx.data" that is meant.
func (w Work) FindWeights(model File, want string) (File, error) {
	found, err := w.Find(want, nil)
	beside := model.Path + ".data"
	if err == nil && !isCopyOf(beside, want, anySuffixes()) {
		return found, nil
	}
	uploads := slices.DeleteFunc(slices.Clone(w), func(f File) bool { return f.Path != beside })
	if len(uploads) == 0 {
		return found, err
	}
	return slices.MaxFunc(uploads, byUpload), nil
}

const (
	uuidPattern = `[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`
	// copyPattern is what a platform or a browser adds to a name that is taken.
	copyPattern = `(?:-` + uuidPattern + `|-\d+| ?\(\d+\))`
)

var (
	canvasSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-(?:[1-7]|` + uuidPattern + `)$`) })
	anySuffixes  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + copyPattern + `*$`) })
)

// isCopyOf reports whether file is original with a suffix before one of its extensions, or at its end.
func isCopyOf(file, original string, suffix *regexp.Regexp) bool {
	added := len(file) - len(original)
	for at := len(original); added >= 0 && at > strings.LastIndex(original, "/"); at = strings.LastIndex(original[:at], ".") {
		if file[:at] == original[:at] && file[at+added:] == original[at:] && suffix.MatchString(file[at:at+added]) {
			return true
		}
	}
	return false
}

// SameContent reports whether both files can be read and hold the same bytes.
func SameContent(a, b File) bool {
	const mostBytes = 64 << 20
	if a.Size != b.Size {
		return false
	}
	first, err := a.Read(mostBytes)
	if err != nil {
		return false
	}
	second, err := b.Read(mostBytes)
	return err == nil && bytes.Equal(first, second)
}
