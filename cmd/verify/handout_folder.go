package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"approx/internal/atomicfile"
	"approx/internal/grade/assignment"
	"approx/internal/report"
)

// handoutFolder is the folder that a handout goes in. A hidden record there holds a hash of
// each file that the last handout wrote, which tells those files from ones that someone has changed.
type handoutFolder struct {
	dir    string
	record string            // the record's path; each assignment has its own
	hashes map[string]string // by file name
}

func readHandoutFolder(dir, assignmentName string) (*handoutFolder, error) {
	f := &handoutFolder{dir: dir, record: filepath.Join(dir, "."+assignmentName+".handout")}
	data, err := os.ReadFile(f.record)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &f.hashes)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the list of the last handout's files, %s: %w; choose a new folder", f.record, err)
	}
	return f, nil
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// untouched is the sort of file that has one of these hashes.
func untouched(hashes ...string) fileSort {
	return fileSort{"an unchanged file of this handout", func(content *io.SectionReader) bool {
		data, err := io.ReadAll(content)
		return err == nil && slices.Contains(hashes, hashOf(data))
	}}
}

// replace writes the files and names them on log. It writes none if one would replace other work.
func (f *handoutFolder) replace(log io.Writer, files []assignment.File, inputs []string) error {
	out := outputs{inputs: inputs}
	hashes := map[string]string{}
	sortOf := func(name string) fileSort { return untouched(f.hashes[name], hashes[name]) }
	var refusals []error
	for _, file := range files {
		hashes[file.Name] = hashOf(file.Data)
		refusals = append(refusals, out.check(filepath.Join(f.dir, file.Name), sortOf(file.Name)))
	}
	err := errors.Join(refusals...)
	if err != nil {
		return err
	}
	var done []string
	for _, file := range files {
		path := filepath.Join(f.dir, file.Name)
		err = out.write(path, sortOf(file.Name), file.Data)
		if err != nil {
			return err
		}
		done = append(done, "wrote "+path)
	}
	// A file that the handout no longer has, such as data that is now hidden, must not reach students.
	for _, name := range slices.Sorted(maps.Keys(f.hashes)) {
		path := filepath.Join(f.dir, filepath.Base(name))
		data, err := os.ReadFile(path)
		if err != nil || hashes[name] != "" || hashOf(data) != f.hashes[name] || refuseInput(path, inputs) != nil {
			continue
		}
		err = os.Remove(path)
		if err != nil {
			return err
		}
		done = append(done, "removed "+path)
	}
	err = f.writeRecord(hashes)
	for _, line := range done {
		_, printErr := fmt.Fprintln(log, report.Clean(line))
		err = cmp.Or(err, printErr)
	}
	return err
}

func (f *handoutFolder) writeRecord(hashes map[string]string) error {
	data, err := json.MarshalIndent(hashes, "", "  ")
	if err == nil {
		err = atomicfile.Write(f.record, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.record, err)
	}
	return nil
}
