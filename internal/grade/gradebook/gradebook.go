// Package gradebook fills marks into the CSV that Canvas, Moodle or Blackboard exports,
// with Moodle's feedback comments, and changes nothing else in it.
//
// [Parse] finds the header, which tells the platform and the column for the marks, and
// keeps the place of every cell in the file. [Book.Fill] finds each student's row and splices
// the mark in at that place. Where it cannot be sure of the row it gives no mark and says so:
// staff can fill in an empty cell, but would never notice a mark in a stranger's.
package gradebook

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
)

// Book is an exported gradebook.
type Book struct {
	data   []byte
	header row
	rows   []row // those under the header
	layout
}

// Parse reads a Canvas or Blackboard gradebook, or a Moodle grading worksheet. In a gradebook the marks
// go in the column that is named, else the one with the assignment's title, else the only one.
func Parse(data []byte, title, column string) (*Book, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty; if the output was redirected to it, export it again and redirect to another")
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New(`this is a workbook or UTF-16 text; use the file as it was exported, or save it as "CSV UTF-8"`)
	}
	for _, separator := range ",;\t" {
		rows, err := readRows(data, separator)
		at := slices.IndexFunc(rows, func(r row) bool { return platformOf(r) != "" })
		if at < 0 {
			continue
		} else if err != nil {
			return nil, err
		}
		b := &Book{data: data, header: rows[at], rows: rows[at+1:]}
		switch platformOf(b.header) {
		case submission.Moodle:
			b.layout, err = moodleLayout(b.header)
		case submission.Blackboard:
			b.layout, err = blackboardLayout(b.header, title, column)
		default:
			b.layout, err = canvasLayout(b.header, title, column)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", b.header.line, err)
		}
		return b, b.checkWidths()
	}
	return nil, errors.New(`found no header of a Canvas gradebook ("Student", "ID"), a Moodle grading worksheet ("Identifier", "Grade") or a Blackboard gradebook ("Last Name", "Username"); export it in English`)
}

// checkWidths refuses a student's row whose cells have slipped, as the mark would land in another column.
func (b *Book) checkWidths() error {
	for _, r := range b.rows {
		tooWide := len(r.cells) > len(b.header.cells) &&
			slices.ContainsFunc(r.cells[len(b.header.cells):], func(c cell) bool { return c.text != "" })
		if b.studentID(r) != "" && (tooWide || len(r.cells) <= b.marks) {
			return fmt.Errorf("line %d has %d cells where the header has %d; export the gradebook again", r.line, len(r.cells), len(b.header.cells))
		}
	}
	return nil
}

// An edit replaces a cell.
type edit struct {
	cell
	replacement string
}

// Fill returns the gradebook with the class's marks in it, and notes for staff on
// every student and row that it left alone.
func (b *Book) Fill(class mark.Class) (filled []byte, notes []string, err error) {
	students, notes, err := b.match(class.Students)
	if err != nil {
		return nil, nil, err
	}
	notes = append(b.checkMaximum(class.MaxScore), notes...)
	if b.platform != submission.Moodle {
		notes = append(notes, fmt.Sprintf("the marks go in the column %q", b.header.text(b.marks)))
	}
	notes = append(notes, b.checkIDs()...)
	copied := 0
	for i, r := range b.rows {
		id := b.studentID(r)
		s := students[i]
		who := strings.TrimSpace(id + " " + r.text(b.name))
		switch {
		case id == "":
		case s == nil:
			notes = append(notes, who+": no submission; the cell is left as it is")
		case s.NeedsReview():
			notes = append(notes, who+": needs review; the cell is left as it is")
		case strings.EqualFold(r.text(b.marks), "EX"):
			notes = append(notes, who+": excused; the cell is left as it is")
		case b.platform == submission.Canvas && strings.EqualFold(r.text(b.marks), "N/A"):
			notes = append(notes, fmt.Sprintf("%s: the cell is N/A, so Canvas would drop the mark, %s; assign the work to this student and export the gradebook again", who, s.Score))
		case strings.EqualFold(r.text(b.changeable), "No"):
			notes = append(notes, fmt.Sprintf("%s: the grade is locked, so Moodle would drop the mark, %s; unlock it and download the worksheet again", who, s.Score))
		default:
			c := r.cells[b.marks]
			old, ok := parsePoints(c.text)
			if ok && old != s.Score {
				notes = append(notes, fmt.Sprintf("%s: %s replaces the earlier mark %s", who, s.Score, c.text))
			}
			edits := []edit{{c, s.Score.String()}}
			if b.comments >= 0 && b.comments < len(r.cells) {
				if isOurComment(r.text(b.comments)) {
					edits = append(edits, edit{r.cells[b.comments], commentCell(*s)})
				} else {
					notes = append(notes, who+": the feedback comment is someone else's, and is left as it is")
				}
			}
			slices.SortFunc(edits, func(e, f edit) int { return e.start - f.start })
			for _, e := range edits {
				filled = append(append(filled, b.data[copied:e.start]...), e.replacement...)
				copied = e.end
			}
		}
	}
	return append(filled, b.data[copied:]...), notes, nil
}

// checkIDs warns of numbers that have been saved as fractions, as pandas does beside an empty cell.
func (b *Book) checkIDs() []string {
	for _, r := range b.rows {
		if b.platform == submission.Canvas && r.text(b.id) != b.studentID(r) {
			return []string{fmt.Sprintf("line %d has the ID %s, which is read as %s; Canvas may not do so, so use the gradebook as it was exported", r.line, r.text(b.id), b.studentID(r))}
		}
	}
	return nil
}

func (b *Book) checkMaximum(maximum mark.Points) []string {
	for _, r := range b.rows {
		stated, ok := parsePoints(b.maximumIn(r))
		if ok && stated != maximum {
			return []string{fmt.Sprintf("the gradebook marks %q out of %s and the assignment is out of %s; the marks are not scaled",
				b.header.text(b.marks), stated, maximum)}
		}
	}
	return nil
}

func parsePoints(text string) (mark.Points, bool) {
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return mark.Round(x), err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}
