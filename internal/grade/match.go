package grade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/internal/resolve"
	"approx/spec"
)

const (
	// maxUnused is how many of the files that answer nothing are listed.
	maxUnused = 20
	// heldBytes is the size of the largest file that stays parsed until its turn. Parsed text can take fifty times the room.
	heldBytes = 1 << 18
)

// An upload is a YAML document of a student's that answers a problem, or was meant to.
type upload struct {
	document func() document
	file     submission.File
	name     string // the file's name in diagnostics
	line     int    // on which the document starts
	// guessed means that the document names no problem and has no architecture, so it stands
	// in only for want of another, to tell the student what is wrong with it.
	guessed bool
}

// matcher deals one student's files out to the problems.
type matcher struct {
	*assignment.Assignment
	uploads map[*assignment.Problem][]upload
	unused  []mark.Unused
	files   int
	bytes   int64 // of specs, still to be read
}

// match returns each problem's answers, of which there should be one, and the files that answer nothing.
func match(a *assignment.Assignment, work submission.Work) (map[*assignment.Problem][]upload, []mark.Unused) {
	m := matcher{Assignment: a, uploads: map[*assignment.Problem][]upload{}}
	m.bytes = int64(len(a.Problems)+1) * resolve.SubmissionLimits().SpecBytes
	// The likeliest answers are read first, so that other files cannot use up their room.
	rank := make(map[string]int, len(work))
	for _, f := range work {
		rank[f.Path] = slices.Index([]bool{f.IsYAML() && namedAfter(a, f.Path) != nil, f.IsYAML(), true}, true)
	}
	for _, f := range slices.SortedStableFunc(slices.Values(work), func(f, g submission.File) int {
		return cmp.Or(cmp.Compare(rank[f.Path], rank[g.Path]), cmp.Compare(g.Upload, f.Upload))
	}) {
		m.file(f)
	}
	for _, p := range a.Problems {
		m.uploads[p] = m.latest(m.uploads[p])
	}
	if more := len(m.unused) - maxUnused; more > 1 {
		m.unused = append(m.unused[:maxUnused], mark.Unused{File: m.unused[maxUnused].File, Reason: fmt.Sprintf("nor are %d more files", more-1)})
	}
	return m.uploads, m.unused
}

func (m *matcher) skip(f submission.File, reason string) {
	if u := (mark.Unused{File: clip(f.Path), Reason: clip(reason)}); len(m.unused) == 0 || m.unused[len(m.unused)-1] != u {
		m.unused = append(m.unused, u)
	}
}

func (m *matcher) file(f submission.File) {
	switch {
	case f.Escapes() || f.IsZip():
		m.skip(f, cmp.Or(f.Err, errors.New("a zip inside a zip is not opened")).Error())
	case f.IsModel(): // an answer may read it
	case !f.IsYAML() && !f.IsText():
		m.skip(f, "an answer is a .yaml file")
	default:
		m.documents(f)
	}
}

func (m *matcher) read(f submission.File) ([]byte, error) {
	limit := resolve.SubmissionLimits().SpecBytes
	if m.files++; m.files > maxFiles || f.Size <= limit && f.Size > m.bytes {
		return nil, errors.New("the submission is past the limit on the number and total size of its files")
	}
	if f.Size <= limit {
		m.bytes -= f.Size
	}
	return f.Read(limit)
}

func (m *matcher) documents(f submission.File) {
	name := f.Path
	if name == m.File { // the name tells whose file a value is from, and so what it may read
		name = "./" + name
	}
	data, err := m.read(f)
	var documents []document
	switch {
	case err == nil:
		documents = load(name, data)
	case f.IsYAML():
		documents = unreadable(name, err.Error())
	default:
		m.skip(f, err.Error())
	}
	for i, d := range documents {
		u := upload{document: func() document { return d }, file: f, name: name, line: d.Root.Line()}
		if len(data) > heldBytes {
			u.document = func() document { return load(name, data)[i] }
		}
		if p, reason := m.problemOf(&u, d); p != nil {
			m.uploads[p] = append(m.uploads[p], u)
		} else {
			m.skip(f, reason)
		}
	}
}

// problemOf returns the problem that the upload answers, or else why it answers none.
func (m *matcher) problemOf(u *upload, d document) (*assignment.Problem, string) {
	isAnswer := d.Root.Get("architecture") != nil
	if assignment.Is(d.Root) && !isAnswer {
		return nil, "it is an assignment"
	} else if !u.file.IsYAML() && !isAnswer {
		return nil, "an answer is a .yaml file"
	}
	if p := cmp.Or(m.Problem(d.problem), namedAfter(m.Assignment, u.file.Path), namedAfter(m.Assignment, d.problem)); p != nil {
		return p, ""
	}
	if len(m.Problems) == 1 {
		u.guessed = !isAnswer
		return m.Problems[0], ""
	}
	var ids []string
	for _, p := range m.Problems {
		ids = append(ids, p.ID)
	}
	reason := "it names no problem: name the file after one of " + strings.Join(ids, ", ") + ", or give it a problem key"
	if d.problem != "" {
		reason = fmt.Sprintf("there is no problem %q; %s", clip(d.problem), spec.Suggest(d.problem, ids))
	}
	if len(d.Mistakes) > 0 {
		reason += "; also, " + d.Mistakes[0].Error()
	}
	return nil, reason
}

// namedAfter returns the problem that a file is named after, or nil.
func namedAfter(a *assignment.Assignment, file string) *assignment.Problem {
	for _, stem := range submission.Stems(file) {
		if p := a.Problem(stem); p != nil {
			return p
		}
	}
	return nil
}

// latest keeps the uploads that no later one replaces.
func (m *matcher) latest(uploads []upload) []upload {
	keep := func(wanted func(upload) bool, reason string) {
		if slices.ContainsFunc(uploads, wanted) {
			uploads = slices.DeleteFunc(uploads, func(u upload) bool {
				if !wanted(u) {
					m.skip(u.file, reason)
				}
				return !wanted(u)
			})
		}
	}
	keep(func(u upload) bool { return !u.guessed }, "it holds no architecture that can be read")
	var last int64
	for _, u := range uploads {
		last = max(last, u.file.Upload)
	}
	keep(func(u upload) bool { return u.file.Upload == last }, "a later upload replaces it")
	return uploads
}
