package engine

import (
	"bytes"
	"fmt"
	"maps"
	"path"
)

// Files are the page's files, by name. A page has no folders.
type Files map[string][]byte

// read stands in for the disk. It drops the folders of a path, so that a spec that was written beside data/rows.csv works as it is.
func (f Files) read(_, name string, limit int64) ([]byte, error) {
	name = path.Base(name)
	data, ok := f[name]
	if !ok {
		return nil, fmt.Errorf("there is no file %s here: drop it on the page, or choose Add a file", name)
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", name, limit>>20)
	}
	return data, nil
}

func (f Files) equal(other Files) bool { return maps.EqualFunc(f, other, bytes.Equal) }
