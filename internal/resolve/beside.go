package resolve

import (
	"strings"
	"sync"

	"approx/spec"
)

// besideKey names a file in the folder of the one that a value names.
type besideKey struct {
	named *spec.Value
	file  string
}

// Beside returns the contents of a file in the same folder as the one that the key names.
// It is read once for all cases, and refused if it has more than limit bytes.
func (o Options) Beside(name, file string, limit int64) ([]byte, error) {
	return o.reader.shared.beside(o.Value(name), file, limit)
}

func (s *shared) beside(v *spec.Value, file string, limit int64) ([]byte, error) {
	path := strings.TrimSpace(v.Text)
	path = path[:strings.LastIndexAny(path, `/\`)+1] + file
	read, _ := s.files.LoadOrStore(besideKey{v, file}, sync.OnceValues(func() ([]byte, error) { return s.ReadFile(v.File(), path, limit) }))
	return read.(func() ([]byte, error))()
}
