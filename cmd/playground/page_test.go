package main

import (
	"crypto/sha256"
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"approx/internal/playground"
	"approx/spec"
)

func TestPageNamesItsScriptAndKeepsTextInItsPlace(t *testing.T) {
	frame, err := os.ReadFile("web/page.html")
	if err != nil {
		t.Fatal(err)
	}
	const script = `say("{{engine}}")`
	inside := content{Lessons: []lesson{{Text: "# </script> {{hash}}"}}}
	page, err := assemble(string(frame), bundles{page: script}, inside, []byte("engine"))
	if err != nil {
		t.Fatal(err)
	}
	hash := sha256.Sum256([]byte(script))
	for _, want := range []string{"<script>" + script + "</script>", "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'", "default-src 'none'"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if strings.Count(string(page), "</script>") != strings.Count(string(frame), "</script>") {
		t.Error("a lesson ends the element that holds it")
	}
	if !playground.Is(page) {
		t.Error("verify handout would refuse the page")
	}
}

func TestOtherFilesAreNotReplaced(t *testing.T) {
	notes := filepath.Join(t.TempDir(), "notes.html")
	if err := checkOutput(notes); err != nil {
		t.Error(err)
	}
	if err := os.WriteFile(notes, []byte("<p>My notes</p>"), 0o600); err != nil {
		t.Fatal(err)
	}
	if checkOutput(notes) == nil {
		t.Error("someone's page would be replaced")
	}
}

func TestGalleryHasEveryLessonUnchangedInMeaning(t *testing.T) {
	lessons, data, err := readLessons(os.DirFS("../.."))
	paths, _ := filepath.Glob("../../specs/*.yaml")
	if err != nil || len(lessons) != len(paths) || data["polynomial-regression.csv"] == nil {
		t.Fatalf("got %d lessons of %d, and %d files of data (error: %v)", len(lessons), len(paths), len(data), err)
	}
	for _, l := range lessons {
		original, err := os.ReadFile("../../specs/" + l.Name)
		if err != nil || l.Summary == "" {
			t.Fatalf("%s has the summary %q (error: %v)", l.Name, l.Summary, err)
		}
		shown := spec.Documents(l.Name, []byte(l.Text))
		for i, d := range spec.Documents(l.Name, original) {
			if !spec.Same(d.Root, shown[i].Root) {
				t.Errorf("%s: spec %d has changed", l.Name, i+1)
			}
		}
	}
}
