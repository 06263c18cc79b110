package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"approx/internal/grade/assignment"
	"approx/internal/playground"
)

const howToGetPage = "note: there is no " + assignment.PageName + ", in which students could answer with nothing installed. To get it, put " +
	playground.Name + " beside verify, or name it with --playground. Release archives hold that file, and in a clone `go run ./cmd/playground -o " +
	playground.Name + "` builds it."

// findPlayground returns the path of the playground beside the program, or "" if there is none.
func findPlayground() string {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return ""
	}
	path := filepath.Join(filepath.Dir(program), playground.Name)
	_, err = os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return path
}

// handoutPage returns the playground at path with a handout's files inside.
func handoutPage(path string, files []assignment.File) (assignment.File, error) {
	page, err := os.ReadFile(path)
	if err != nil {
		return assignment.File{}, fmt.Errorf("cannot read the playground: %w", err)
	}
	page, err = playground.WithHandout(page, files)
	if err != nil {
		return assignment.File{}, fmt.Errorf("%s: %w", path, err)
	}
	return assignment.File{Name: assignment.PageName, Data: page}, nil
}
