package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"approx/internal/fixture"
)

const workedCourse = "../../docs/course/"

func runAutograderCommand(args ...string) error {
	cmd := newRootCommand()
	cmd.SetArgs(append([]string{"autograder", workedCourse + "homework.yaml"}, args...))
	cmd.SetOut(io.Discard)
	cmd.SetErr(io.Discard)
	return cmd.Execute()
}

// TestAutograder runs the zip's scripts in a scratch copy of Gradescope's layout.
// The binary in the zip is this test's, which acts as verify under that name.
func TestAutograder(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("Gradescope runs Linux on amd64")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	read := func(name string) []byte {
		data, err := os.ReadFile(at(name))
		must(err)
		return data
	}
	must(runAutograderCommand("-o", at("autograder.zip")))
	must(autograderZip.checkReplaceable(at("autograder.zip")))
	archive, err := zip.OpenReader(at("autograder.zip"))
	must(err)
	must(os.CopyFS(at("source"), archive))
	must(archive.Close())
	must(os.Link(at("source/run_autograder"), at("run_autograder")))
	must(os.CopyFS(at("submission"), os.DirFS(workedCourse+"class/s2")))
	if bytes.Contains(read("source/assignment/assignment.yaml"), []byte("solution")) {
		t.Error("the zip holds the solutions")
	}

	var results struct {
		Score  float64
		Output string
	}
	must(exec.Command("sh", at("source/setup.sh")).Run())
	must(exec.Command(at("run_autograder")).Run())
	must(json.Unmarshal(read("results/results.json"), &results))
	if want := 3. + 13 + 2 + 3 + 1 + 11; results.Score != want {
		t.Errorf("the score is %g, want %g", results.Score, want)
	}

	must(os.Remove(at("source/assignment/assignment.yaml")))
	err = exec.Command(at("run_autograder")).Run()
	must(json.Unmarshal(read("results/results.json"), &results))
	if err == nil || results.Score != 0 || !strings.Contains(results.Output, "did not finish") {
		t.Errorf("a run that fails (%v) leaves %+v", err, results)
	}
}

func TestAutograderSaysHowToSupplyABinary(t *testing.T) {
	err := runAutograderCommand("-o", filepath.Join(t.TempDir(), "a.zip"), "--binary", "main.go")
	if err == nil || !strings.Contains(err.Error(), "GOOS=linux GOARCH=amd64 go build") {
		t.Errorf("got %v", err)
	}
}

func TestAutograderReplacesOnlyAnAutograder(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("Gradescope runs Linux on amd64")
	}
	var submissions bytes.Buffer
	w := zip.NewWriter(&submissions)
	fixture.NoError(t, w.AddFS(os.DirFS(workedCourse+"class")))
	fixture.NoError(t, w.Close())
	path := filepath.Join(t.TempDir(), "submissions.zip")
	fixture.NoError(t, os.WriteFile(path, submissions.Bytes(), 0o666))
	err := runAutograderCommand("-o", path)
	if err == nil || !strings.Contains(err.Error(), "is not an autograder") {
		t.Errorf("got %v", err)
	}
}
