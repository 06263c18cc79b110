package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync"

	"approx/internal/atomicfile"
	"approx/internal/resolve"
)

// outputs writes files, but never over one that the run has read or one of another sort.
type outputs struct {
	mutex  sync.Mutex
	inputs []string
}

func (o *outputs) protect(paths ...string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.inputs = append(o.inputs, paths...)
}

// protectReads also protects each file that a spec reads under these settings.
func (o *outputs) protectReads(settings *resolve.Settings) {
	read := settings.ReadFile
	if read == nil {
		read = resolve.ReadFile
	}
	settings.ReadFile = func(from, path string, limit int64) ([]byte, error) {
		o.protect(resolve.Path(from, path))
		return read(from, path, limit)
	}
}

// check refuses a path that is an input so far, that holds a file of another sort, or that looks like a slip.
func (o *outputs) check(path string, sort fileSort) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder: name a file", path)
	}
	if strings.HasPrefix(path, "-") {
		return fmt.Errorf("%s is not a file's name: name the file to write", path)
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return cmp.Or(refuseInput(path, o.inputs), sort.checkReplaceable(path))
}

// write replaces the file at path whole or not at all, if check allows it.
func (o *outputs) write(path string, sort fileSort, data []byte) error {
	err := o.check(path, sort)
	if err != nil {
		return err
	}
	err = atomicfile.Write(path, data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// refuseInput returns an error if output is one of the inputs, under whatever name.
func refuseInput(output string, inputs []string) error {
	for _, input := range inputs {
		if sameFile(output, input) {
			return fmt.Errorf("writing %s would overwrite the input %s: choose another place", output, input)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
