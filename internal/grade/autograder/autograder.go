// Package autograder packs an assignment and a verify binary into a zip that
// Gradescope runs with no network.
//
// Gradescope runs two scripts from the zip: setup.sh once, and run_autograder for each
// submission. The second first writes a result that says "did not finish", in case it is
// killed, and then replaces that with what `verify grade --format gradescope` prints.
package autograder

import (
	"archive/zip"
	"bytes"
	_ "embed" // for the scripts
	"io"
	"io/fs"
	"slices"
	"time"

	"approx/internal/grade/assignment"
)

var (
	//go:embed setup.sh
	setupScript []byte
	//go:embed run_autograder
	runScript []byte
)

// Zip returns the archive to upload. The same files always give the same bytes.
func Zip(a *assignment.Assignment, binary []byte) ([]byte, error) {
	files, err := a.ForAutograder("assignment.yaml") // the name in run_autograder
	if err != nil {
		return nil, err
	}
	type member struct {
		name string
		mode fs.FileMode
		data []byte
	}
	members := []member{
		{"setup.sh", 0o755, unixLines(setupScript)},
		{"run_autograder", 0o755, unixLines(runScript)},
		{"verify", 0o755, binary},
	}
	for _, f := range files {
		members = append(members, member{"assignment/" + f.Name, 0o644, f.Data})
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(m.mode)
		content, err := w.CreateHeader(header)
		if err == nil {
			_, err = content.Write(m.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err = w.Close()
	return archive.Bytes(), err
}

// IsZip reports whether the content is an archive that [Zip] made.
func IsZip(content *io.SectionReader) bool {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return false
	}
	holds := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
	}
	return holds("run_autograder") && holds("verify") && holds("assignment/assignment.yaml")
}

// unixLines undoes the line ends of a checkout on Windows, which sh cannot read.
func unixLines(script []byte) []byte { return bytes.ReplaceAll(script, []byte("\r\n"), []byte("\n")) }
