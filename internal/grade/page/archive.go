package page

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"io"
	"time"

	"approx/internal/grade/mark"
)

// archiveComment tells our zips from any other.
const archiveComment = "Feedback written by verify grade."

// UploadNames returns a name for each student's page in a zip. Canvas and Moodle give a file to the
// student whose prefix it has, so that of the download is kept. Other students' pages have their [FileNames].
func UploadNames(students []mark.Student) []string {
	names := FileNames(students)
	for i, s := range students {
		if s.FeedbackPrefix != "" {
			names[i] = s.FeedbackPrefix + "feedback.html"
		}
	}
	return names
}

// Archive returns a zip of the pages, under their names.
func Archive(names []string, pages [][]byte) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	date := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // the same marks give the same bytes
	for i, page := range pages {
		file, err := w.CreateHeader(&zip.FileHeader{Name: names[i], Method: zip.Deflate, Modified: date})
		if err != nil {
			return nil, err
		}
		_, err = file.Write(page)
		if err != nil {
			return nil, err
		}
	}
	err := cmp.Or(w.SetComment(archiveComment), w.Close())
	return archive.Bytes(), err
}

// IsArchive reports whether a file is a zip that [Archive] returned.
func IsArchive(content *io.SectionReader) bool {
	r, err := zip.NewReader(content, content.Size())
	return (err == nil || errors.Is(err, zip.ErrInsecurePath)) && r.Comment == archiveComment
}
