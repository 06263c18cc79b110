// Package submission finds each student's files in a folder, a zip, or a
// Canvas or Moodle download.
//
// The files are untrusted. Nothing is unpacked to disk, no link is followed,
// every read is capped, and a [Student] reaches no file but their own.
package submission

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// Platform is the learning platform whose naming a download follows.
type Platform string

// The platforms whose downloads are recognised. Plain folders have none.
const (
	Canvas Platform = "Canvas"
	Moodle Platform = "Moodle"
)

// Class is everyone's work. Close it when the files are no longer needed.
type Class struct {
	Students []*Student // ordered by ID
	Strays   []string   // paths that belong to no student
	// OneStudent means that all the files were taken as one student's, whatever their names.
	OneStudent bool
	source     io.Closer
}

// Close releases the folder or zip behind the class.
func (c *Class) Close() error { return c.source.Close() }

// Student is one student's work.
type Student struct {
	ID       string
	Name     string // as the platform spells it, if there is one
	Platform Platform
	Late     bool
	files    []File
}

// File is one of a student's files.
type File struct {
	// Path is slash-separated, relative to the student's work and free of any platform prefix.
	Path string
	// Upload rises with the time of upload. It is 0 where the platform does not tell.
	Upload int64
	// Size is what the folder or zip states. Read does not rely on it.
	Size int64
	// Err says why the file is listed but may not be read, as a link may not.
	Err error

	open func() (io.ReadCloser, error)
}

// Read returns the file's content, or an error if it is longer than limit bytes.
func (f File) Read(limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("the file is larger than the limit of %d MB", limit>>20)
	if f.Err != nil {
		return nil, f.Err
	} else if f.Size > limit {
		return nil, tooLarge
	}
	r, err := f.open()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err := errors.Join(err, r.Close()); err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, nil
}

// Escapes reports whether the file is an entry of a zip whose path climbs or is absolute.
func (f File) Escapes() bool { return errors.Is(f.Err, errEscapes) }

// Work is a student's files, ordered by path.
type Work []File

// Find returns the file that the file at from refers to as name. Platforms rename
// a file that is uploaded again, so the latest upload under that name is the one.
func (w Work) Find(from, name string) (File, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	want := path.Join(path.Dir(from), name)
	var found []File
	for _, f := range w {
		if f.Path == want || f.Upload > 0 && isCopyOf(f.Path, want) {
			found = append(found, f)
		}
	}
	if len(found) == 0 || path.IsAbs(name) {
		return File{}, fmt.Errorf("%s is not among the submitted files; an answer can read no others", name)
	}
	return slices.MaxFunc(found, byUpload), nil
}

func isCopyOf(file, original string) bool {
	return path.Ext(file) == path.Ext(original) && path.Dir(file) == path.Dir(original) &&
		slices.Contains(Stems(file), Stems(original)[0])
}
