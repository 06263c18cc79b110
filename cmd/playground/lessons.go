package main

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"approx/verify"
)

// A lesson is one file of specs in the gallery.
type lesson struct {
	Name    string `json:"name"`
	Title   string `json:"title"`   // of its first spec
	Summary string `json:"summary"` // the comment that it opens with
	Text    string `json:"text"`
}

// syllabus is the page that lists the lessons in the order of teaching.
const syllabus = "docs/lectures.md"

// readLessons returns a clone's specs, in the order of the syllabus, and the files that they read.
func readLessons(clone fs.FS) (lessons []lesson, data map[string][]byte, err error) {
	order, err := fs.ReadFile(clone, syllabus)
	if err != nil {
		return nil, nil, err
	}
	paths, err := fs.Glob(clone, "specs/*.*")
	if err != nil {
		return nil, nil, err
	}
	data = map[string][]byte{}
	for _, file := range paths {
		name := path.Base(file)
		contents, err := fs.ReadFile(clone, file)
		if err != nil {
			return nil, nil, err
		}
		switch path.Ext(name) {
		case ".yaml":
			text := string(contents)
			lessons = append(lessons, lesson{Name: name, Title: verify.Parse(name, contents)[0].Title, Summary: openingComment(text), Text: unwrapComments(text)})
		case ".csv", ".onnx", ".data":
			data[name] = contents
		}
	}
	place := func(l lesson) int {
		before, _, _ := strings.Cut(string(order), "/"+l.Name) // one that is not listed comes last
		return len(before)
	}
	slices.SortStableFunc(lessons, func(a, b lesson) int { return place(a) - place(b) })
	return lessons, data, nil
}

// unwrapComments joins the lines of a paragraph of comments, since the editor wraps it to its own width.
func unwrapComments(text string) string {
	const fullLine = 80
	var joined []string
	isWrapped := false
	for line := range strings.SplitSeq(text, "\n") {
		comment, isComment := strings.CutPrefix(line, "# ")
		if isComment && isWrapped && !strings.HasPrefix(comment, " ") {
			joined[len(joined)-1] += " " + comment
		} else {
			joined = append(joined, line)
		}
		isWrapped = isComment && len(line) >= fullLine
	}
	return strings.Join(joined, "\n")
}

func openingComment(text string) string {
	var words []string
	for line := range strings.Lines(text) {
		comment, isComment := strings.CutPrefix(line, "#")
		if !isComment {
			break
		}
		words = append(words, strings.Fields(comment)...)
	}
	return strings.Join(words, " ")
}
