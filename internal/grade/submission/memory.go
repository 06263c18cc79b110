package submission

import (
	"bytes"
	"io"
	"slices"
)

// InMemory returns a class of one student, whose files are given by their paths. It needs no file system.
func InMemory(id string, files map[string][]byte) *Class {
	s := &Student{ID: id}
	for path, data := range files {
		open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		s.files = append(s.files, File{Path: path, Size: int64(len(data)), open: open})
	}
	slices.SortFunc(s.files, byPath)
	return &Class{Students: []*Student{s}, OneStudent: true, source: io.NopCloser(nil)}
}
