package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"approx/spec"
	"approx/verify/result"
)

// shownAnnotations is how many errors GitHub shows for a step.
const shownAnnotations = 10

// NewGitHub returns a Writer for a step of GitHub Actions, which getenv
// describes. It writes annotations to log and appends to the step's summary.
func NewGitHub(log io.Writer, getenv func(string) string) Writer {
	w := &githubWriter{log: log, workspace: getenv("GITHUB_WORKSPACE")}
	path := getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return w
	}
	room := MarkdownLimit // for all that the step writes
	if info, err := os.Stat(path); err == nil {
		room -= int(info.Size())
	}
	return Writers{w, NewMarkdown(room, func(page []byte) error {
		// The run's verdict stands without its summary.
		if len(page) >= room {
			return w.command("warning", "", "the step's summary is full")
		} else if err := appendFile(path, append([]byte("\n"), page...)); err != nil {
			return w.command("warning", "", "cannot write the step's summary: "+err.Error())
		}
		return nil
	})}
}

func appendFile(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}

type githubWriter struct {
	log       io.Writer
	workspace string
	// Each spec's first diagnostic goes before any spec's second, so that one file cannot take every place.
	first, further []annotation
	count          int
}

type annotation struct {
	result.Diagnostic
	title string
}

func (w *githubWriter) Add(r *result.Result) error {
	queue := &w.first
	for _, d := range r.Diagnostics {
		if d.Note {
			continue
		}
		if d.File == "" && d.Line == 0 { // about the whole spec, as its golden is
			d.Line = r.Line
			d.Message = strings.Join(append([]string{d.Message}, r.GoldenDiff[:min(len(r.GoldenDiff), shownAnnotations)]...), "\n")
		}
		d.File = cmp.Or(d.File, r.File)
		w.enqueue(queue, annotation{d, string(r.Status) + ": " + cmp.Or(r.Title, r.Name())})
		queue = &w.further
	}
	return nil
}

func (w *githubWriter) enqueue(queue *[]annotation, a annotation) {
	w.count++
	if len(*queue) < shownAnnotations {
		*queue = append(*queue, a)
	}
}

// Close writes the annotations. By then no other report has a line open.
func (w *githubWriter) Close(s result.Summary) (err error) {
	if s.OrphanStatus == result.Fail {
		for _, path := range s.Orphans {
			w.enqueue(&w.first, annotation{result.Diagnostic{File: path, Message: orphanAdvice}, "golden without a spec"})
		}
	}
	for _, a := range slices.Concat(w.first, w.further)[:min(w.count, shownAnnotations)] {
		place := " file=" + escapeProperty(w.inRepository(a.File))
		if a.Line > 0 {
			place += fmt.Sprintf(",line=%d,col=%d", a.Line, max(a.Column, 1))
		}
		err = cmp.Or(err, w.command("error", place+",title="+escapeProperty(a.title), a.Message))
	}
	more := w.count - shownAnnotations
	if more > 0 {
		err = cmp.Or(err, w.command("notice", "", spec.Plural(more, "more error")+" in the log"))
	}
	return err
}

func (w *githubWriter) command(name, properties, message string) error {
	_, err := fmt.Fprintf(w.log, "::%s%s::%s\n", name, properties, escapeData(message))
	return err
}

// inRepository returns a path from the checkout's top, which a step need not run in.
func (w *githubWriter) inRepository(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		if inside, err := filepath.Rel(w.workspace, full); err == nil && filepath.IsLocal(inside) {
			path = inside
		}
	}
	return filepath.ToSlash(path)
}

func escapeData(text string) string {
	return strings.NewReplacer("%", "%25", "\n", "%0A").Replace(CleanLines(text))
}

func escapeProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(Clean(text)))
}
