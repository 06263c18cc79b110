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

	"approx/internal/limits"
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

// Beside returns the path of a file in the same folder as another.
func Beside(path, file string) string { return path[:strings.LastIndexAny(path, `/\`)+1] + file }

// ReadFile reads the file at [Path](from, path). It refuses one of more than limit bytes,
// or one too large for the memory.
func ReadFile(from, path string, limit int64) ([]byte, error) {
	f, size, err := open(from, path, limit)
	if err != nil {
		return nil, err
	}
	data, err := ReadAll(f, f.Name(), int(size), limit)
	return data, errors.Join(err, f.Close())
}

// open opens a file that ReadFile would accept, and returns its size.
func open(from, path string, limit int64) (*os.File, int64, error) {
	path = Path(from, path)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, fmt.Errorf("%s is a folder, not a file", path)
	case from != "" && !info.Mode().IsRegular(): // a pipe could keep the whole run waiting
		return nil, 0, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return nil, 0, tooLarge(path, limit)
	}
	const bytesPerByte = 6 // the file, and a float64 for every two bytes of it, with room for garbage
	if err := limits.Process.Check(bytesPerByte * float64(info.Size())); err != nil {
		return nil, 0, fmt.Errorf("reading %s would need %w", path, err)
	}
	f, err := os.Open(path)
	return f, info.Size(), err
}

// ReadAll reads a stream of about that many bytes, and refuses one of more than limit by its name.
func ReadAll(r io.Reader, name string, expected int, limit int64) ([]byte, error) {
	var contents bytes.Buffer
	contents.Grow(expected + bytes.MinRead)
	size, err := contents.ReadFrom(io.LimitReader(r, limit+1))
	if size > limit {
		err = tooLarge(name, limit)
	}
	return contents.Bytes(), err
}

func tooLarge(path string, limit int64) error {
	return fmt.Errorf("%s is larger than the limit of %d MB", path, limit>>20)
}

// pathIn returns the path that v names.
func pathIn(v *spec.Value) (string, error) {
	path := strings.TrimSpace(v.Text)
	if !v.IsScalar() || path == "" {
		return "", v.Errorf("want a file's path here, but this is %s", v.Describe())
	}
	return path, nil
}

// unreadable words a failure to read the file that v names, and points it at v.
func unreadable(v *spec.Value, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return v.Errorf("there is no such file as %s; a path starts from the folder of the spec, and is written with /", v.Describe())
	}
	return v.Locate(err)
}

// read returns the contents of the file that v names.
func (s *shared) read(v *spec.Value) ([]byte, error) {
	path, err := pathIn(v)
	if err != nil {
		return nil, err
	}
	data, err := s.ReadFile(v.File(), path, s.Limits.DataBytes)
	return data, unreadable(v, err)
}

// stream is read, but leaves a file on the disk where it can. The contents last until use returns.
func (s *shared) stream(v *spec.Value, use func(contents *io.SectionReader)) error {
	path, err := pathIn(v)
	if err != nil || !s.readsDisk || v.File() == "" { // a path that no file has named may lead to a pipe
		data, err := s.read(v)
		if err == nil {
			use(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
		}
		return err
	}
	f, size, err := open(v.File(), path, s.Limits.DataBytes)
	if err != nil {
		return unreadable(v, err)
	}
	use(io.NewSectionReader(f, 0, size))
	return v.Locate(f.Close())
}

// A fileKey is the file that a value names, or one beside that.
type fileKey struct {
	named  *spec.Value
	beside string
}

// file is read, done once.
func (s *shared) file(v *spec.Value) ([]byte, error) {
	return s.files.get(fileKey{named: v}, func() ([]byte, error) { return s.read(v) })
}

// beside reads, once, a file in the folder of the one that v names.
func (s *shared) beside(v *spec.Value, file string, limit int64) ([]byte, error) {
	path := Beside(strings.TrimSpace(v.Text), file)
	return s.files.get(fileKey{v, file}, func() ([]byte, error) { return s.ReadFile(v.File(), path, limit) })
}
