package resolve

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"approx/spec"
)

// Path returns where a path leads that is written in the file named from: it starts from that
// file's folder, unless it is absolute. With from "", it is taken as it is.
func Path(from, path string) string {
	if from == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(from), filepath.FromSlash(path))
}

// ReadFile reads the file at [Path](from, path). It refuses one of more than limit bytes.
func ReadFile(from, path string, limit int64) ([]byte, error) {
	path = Path(from, path)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	case from != "" && !info.Mode().IsRegular(): // a pipe could keep the whole run waiting
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return nil, tooLarge(path, limit)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var contents bytes.Buffer
	contents.Grow(int(info.Size()) + bytes.MinRead)
	size, err := contents.ReadFrom(io.LimitReader(f, limit+1))
	if size > limit {
		err = tooLarge(path, limit)
	}
	return contents.Bytes(), errors.Join(err, f.Close())
}

func tooLarge(path string, limit int64) error {
	return fmt.Errorf("%s is larger than the limit of %d MB", path, limit>>20)
}

// read returns the contents of the file that v names.
func (s *shared) read(v *spec.Value) ([]byte, error) {
	path := strings.TrimSpace(v.Text)
	if !v.IsScalar() || path == "" {
		return nil, v.Errorf("want a file's path here, but this is %s", v.Describe())
	}
	data, err := s.ReadFile(v.File(), path, s.Limits.DataBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, v.Errorf("there is no such file as %s; a path starts from the folder of the spec, and is written with /", v.Describe())
	}
	return data, v.Locate(err)
}

// file is read, done once.
func (s *shared) file(v *spec.Value) ([]byte, error) {
	return cached(&s.files, v, func() func() ([]byte, error) {
		return sync.OnceValues(func() ([]byte, error) { return s.read(v) })
	})()
}
