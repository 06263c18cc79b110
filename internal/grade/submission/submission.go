// Package submission finds each student's files in a folder, a zip, or a download
// from Canvas, Moodle or Blackboard.
//
// [Open] lists every file, and reads its owner from the first element of its path: a platform's
// prefix if there is one, else the name of the folder or file. If most files at the top are named
// after problems, they are all one student's. If most "students" look like something else,
// such as a problem's folder, Open stops with [UnknownLayout], as their marks would be wrong.
//
// Platforms and browsers rename files. [NamedAfter] sees through that to a problem's
// name, and [Work.Find] to the file that an answer refers to.
//
// The files are untrusted. Nothing is unpacked to disk, no link is followed, every read is
// capped, and a [Student] reaches no file but their own. An [AccessError] marks
// a failure to read that is not the student's doing.
package submission

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
)

// Platform is the learning platform whose naming a download follows.
type Platform string

// The platforms whose downloads are recognised. Plain folders have none.
const (
	Canvas     Platform = "Canvas"
	Moodle     Platform = "Moodle"
	Blackboard Platform = "Blackboard"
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
	// Anonymous means that the ID is one that Canvas made up for this download.
	Anonymous bool
	// Loose means that the work is no folder and has no platform's prefix, so the ID is just a file's name.
	Loose bool
	// Prefix is how the platform began the path of the latest upload. Its bulk upload of feedback wants it back.
	Prefix string
	files  []File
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
	// Incidental means that the file only lies beside the one that was given. An answer may read it, but it answers nothing.
	Incidental bool

	open      func() (io.ReadCloser, error)
	renamable bool // Canvas may have added to its name
	packed    bool // it lies in a zip that the student made
}

// An AccessError says that the grader could not read something, through no fault of the student's.
type AccessError struct{ Err error }

func (e AccessError) Error() string { return "the grader cannot read it: " + e.Err.Error() }

func (e AccessError) Unwrap() error { return e.Err }

// readError blames the student only for damage inside a zip of their own making.
func (f File) readError(err error) error {
	if f.packed && !errors.Is(err, zip.ErrAlgorithm) {
		return fmt.Errorf("the file is damaged: %w", err)
	}
	return AccessError{withoutPath(err)}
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
		return nil, f.readError(err)
	}
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	err = errors.Join(err, r.Close())
	if err != nil {
		return nil, f.readError(err)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, nil
}

// Escapes reports whether the file is an entry of a zip whose path climbs or is absolute.
func (f File) Escapes() bool { return errors.Is(f.Err, errEscapes) }
