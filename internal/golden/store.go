package golden

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"sync"
	"syscall"

	"approx/internal/atomicfile"
)

// damagedError is a golden that no release could read, so nothing is lost by
// replacing it.
type damagedError struct {
	path  string
	cause error
}

func (e damagedError) Error() string {
	return fmt.Sprintf("the golden %s is damaged (%v); restore it, or run with --update to write it afresh", e.path, e.cause)
}

func replaceable(err error) bool { return errors.As(err, new(damagedError)) }

// read returns the golden at path. One that does not exist has no records.
func read(path string) (file, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return file{}, nil
	} else if err != nil {
		return file{}, fmt.Errorf("cannot read the golden: %w", err)
	}
	// A newer format may not fit our types, but its number is decoded all the same.
	var golden file
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err = json.Unmarshal(data, &golden)
	switch {
	case golden.Format == 0 && golden.Specs == nil && isOtherJSON(data):
		return file{}, fmt.Errorf("%s is in the place of this spec's golden, but is some other JSON file; move it, or choose another folder with --golden", path)
	case golden.Format > format:
		return file{}, fmt.Errorf("the golden %s has format %d, and this verify reads format %d; upgrade verify, or delete the golden and run with --update",
			path, golden.Format, format)
	case err != nil:
		return file{}, damagedError{path, err}
	case golden.Format != format || golden.Specs == nil:
		return file{}, damagedError{path, errors.New(`it lacks "format" or "specs"`)}
	}
	return golden, nil
}

// isOtherJSON reports whether data is whole JSON with something in it, and no golden's.
func isOtherJSON(data []byte) bool {
	return json.Valid(data) && bytes.ContainsAny(data, `",`) && !bytes.Contains(data, []byte(`"specs"`))
}

func write(path string, golden file) error {
	data, err := json.MarshalIndent(golden, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(fold(data), '\n'))
}

var (
	innermost = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}]*\}`) })
	spacing   = strings.NewReplacer("{ ", "{", " }", "}", "[ ", "[", " ]", "]")
)

// fold puts each innermost object on one line, which keeps a golden short and
// its diffs readable.
func fold(indented []byte) []byte {
	return innermost().ReplaceAllFunc(indented, func(object []byte) []byte {
		return []byte(spacing.Replace(string(bytes.Join(bytes.Fields(object), []byte(" ")))))
	})
}
