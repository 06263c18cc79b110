package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
)

// index lists the rows under each thing that a submission may be known by.
type index struct {
	*Book
	byID, byAlias, byGroup map[string][]int
}

func (b *Book) index() index {
	x := index{b, map[string][]int{}, map[string][]int{}, map[string][]int{}}
	for i, r := range b.rows {
		id := strings.ToLower(b.studentID(r))
		if id == "" {
			continue
		}
		x.byID[id] = append(x.byID[id], i)
		for _, spelling := range groupSpellings(r.cell(b.team).written) {
			x.byGroup[spelling] = append(x.byGroup[spelling], i)
		}
		for _, column := range b.aliases {
			alias := strings.ToLower(r.text(column))
			x.byAlias[alias] = append(x.byAlias[alias], i)
		}
	}
	delete(x.byAlias, "")
	delete(x.byGroup, "")
	return x
}

// match finds the student of each row. The notes name the students who have no row.
func (b *Book) match(students []mark.Student) (byRow map[int]*mark.Student, notes []string, err error) {
	x := b.index()
	byRow = map[int]*mark.Student{}
	for i, s := range students {
		if s.Platform != "" && s.Platform != string(b.platform) {
			return nil, nil, fmt.Errorf("the gradebook is from %s but the submissions are from %s, whose numbers name other students", b.platform, s.Platform)
		}
		rows, whyNone := x.rowsOf(s)
		if len(rows) == 0 {
			notes = append(notes, fmt.Sprintf("%s: %s; the mark is %s", s.Label(), whyNone, s.Score))
		}
		for _, r := range rows {
			other := byRow[r]
			if other != nil && other.ID != s.ID {
				return nil, nil, fmt.Errorf("line %d matches the submissions of both %s and %s; remove one", b.rows[r].line, other.ID, s.ID)
			}
			byRow[r] = &students[i]
		}
	}
	return byRow, notes, nil
}

const absent = "not in the gradebook"

// rowsOf returns the rows that surely are the student's, or else why there are none.
func (x index) rowsOf(s mark.Student) (rows []int, whyNone string) {
	id := strings.ToLower(plain(s.ID))
	switch {
	case s.Anonymous:
		return nil, absent + ", as the download is anonymous"
	case s.Platform == string(submission.Moodle):
		return x.moodleRows(s)
	case s.Platform != "":
		return x.byID[id], absent
	}
	rows = slices.Concat(x.byID[id], x.byAlias[id])
	first, second, differ := x.twoDiffering(rows, x.id)
	if differ {
		return nil, fmt.Sprintf("%s, as the name fits both line %d and line %d", absent, first.line, second.line)
	}
	return rows, absent
}

// moodleRows trusts no number alone: a group's folder has the group's number, which may be a stranger's too.
func (x index) moodleRows(s mark.Student) (rows []int, whyNone string) {
	members := x.byGroup[asInZip(s.Name)]
	first, second, differ := x.twoDiffering(members, x.team)
	if differ {
		return nil, fmt.Sprintf("%s, as Moodle gives the groups %q and %q this one name: rename one", absent, first.text(x.team), second.text(x.team))
	}
	if members != nil {
		return members, ""
	}
	rows = x.byID[s.ID]
	for _, i := range rows {
		r := x.rows[i]
		if !isFolderOf(s.Name, r.text(x.name), r.text(x.team)) {
			return nil, fmt.Sprintf("%s: no group has this name, and line %d has this number but another name", absent, r.line)
		}
	}
	return rows, absent
}

// twoDiffering returns two of the rows that differ in a column, if there are such.
func (b *Book) twoDiffering(rows []int, column int) (first, second row, differ bool) {
	for _, i := range rows {
		if b.rows[i].cell(column).written != b.rows[rows[0]].cell(column).written {
			return b.rows[rows[0]], b.rows[i], true
		}
	}
	return row{}, row{}, false
}
