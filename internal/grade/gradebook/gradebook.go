// Package gradebook fills marks into the CSV that Canvas or Moodle exports, and
// changes nothing else in it.
package gradebook

import (
	"bytes"
	"errors"
	"fmt"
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

// Parse reads a Canvas gradebook or a Moodle grading worksheet. In Canvas the marks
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
		if platformOf(b.header) == submission.Moodle {
			b.layout, err = moodleLayout(b.header)
		} else {
			b.layout, err = canvasLayout(b.header, title, column)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", b.header.line, err)
		}
		return b, b.checkWidths()
	}
	return nil, errors.New(`found no header of a Canvas gradebook ("Student", "ID") or of a Moodle grading worksheet ("Identifier", "Grade"); export it in English`)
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

// Fill returns the gradebook with the class's marks in it, and notes for staff on
// every student and row that it left alone.
func (b *Book) Fill(class mark.Class) (filled []byte, notes []string, err error) {
	students, notes, err := b.match(class.Students)
	if err != nil {
		return nil, nil, err
	}
	notes = append(b.checkMaximum(class.MaxScore), notes...)
	if b.platform == submission.Canvas {
		notes = append(notes, fmt.Sprintf("the marks go in the column %q", b.header.text(b.marks)))
	}
	copied := 0
	for i, r := range b.rows {
		id, s := b.studentID(r), students[i]
		who := strings.TrimSpace(id + " " + r.text(b.name))
		switch {
		case id == "":
		case s == nil:
			notes = append(notes, who+": no submission; the cell is left as it is")
		case s.NeedsReview():
			notes = append(notes, who+": needs review; the cell is left as it is")
		case strings.EqualFold(r.text(b.marks), "EX"):
			notes = append(notes, who+": excused; the cell is left as it is")
		default:
			c := r.cells[b.marks]
			if old, ok := parsePoints(c.text); ok && old != s.Score {
				notes = append(notes, fmt.Sprintf("%s: %s replaces the earlier mark %s", who, s.Score, c.text))
			}
			filled = append(append(filled, b.data[copied:c.start]...), s.Score.String()...)
			copied = c.end
		}
	}
	return append(filled, b.data[copied:]...), notes, nil
}

// match finds the student of each row, by the platform's number or else by another identifier.
func (b *Book) match(students []mark.Student) (byRow map[int]*mark.Student, notes []string, err error) {
	byID, byAlias, byTeam := map[string][]int{}, map[string][]int{}, map[string][]int{}
	for i, r := range b.rows {
		id := b.studentID(r)
		if id == "" {
			continue
		}
		byID[id] = append(byID[id], i)
		team := inFileNames(r.text(b.team))
		byTeam[team] = append(byTeam[team], i)
		for _, column := range b.aliases {
			alias := strings.ToLower(r.text(column))
			byAlias[alias] = append(byAlias[alias], i)
		}
	}
	delete(byAlias, "")
	delete(byTeam, "")
	byRow = map[int]*mark.Student{}
	for i, s := range students {
		if s.Platform != "" && s.Platform != string(b.platform) {
			return nil, nil, fmt.Errorf("the gradebook is from %s but the submissions are from %s, whose numbers name other students", b.platform, s.Platform)
		}
		rows := byID[s.ID]
		if members := byTeam[inFileNames(s.Name)]; members != nil {
			rows = members // the number in a group's download is the group's, and could be a stranger's too
		} else if len(rows) == 0 && s.Platform == "" {
			rows = byAlias[strings.ToLower(s.ID)]
		}
		if len(rows) == 0 {
			notes = append(notes, fmt.Sprintf("%s: not in the gradebook; the mark is %s", s.Label(), s.Score))
		}
		for _, r := range rows {
			if other := byRow[r]; other != nil && other.ID != s.ID {
				return nil, nil, fmt.Errorf("line %d matches the submissions of both %s and %s; remove one", b.rows[r].line, other.ID, s.ID)
			}
			byRow[r] = &students[i]
		}
	}
	return byRow, notes, nil
}

// inFileNames returns what Moodle leaves of a group's name in the names of its files.
func inFileNames(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune(" _&<>\"`|':\\/", c) }), "")
}

func (b *Book) checkMaximum(maximum mark.Points) []string {
	for _, r := range b.rows {
		if stated, ok := parsePoints(b.maximumIn(r)); ok && stated != maximum {
			return []string{fmt.Sprintf("the gradebook marks %q out of %s and the assignment is out of %s; the marks are not scaled",
				b.header.text(b.marks), stated, maximum)}
		}
	}
	return nil
}

func parsePoints(text string) (mark.Points, bool) {
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return mark.Round(x), err == nil
}
