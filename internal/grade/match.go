package grade

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/internal/limits"
	"approx/spec"
)

const (
	// maxUnused is how many of the files that answer nothing are listed.
	maxUnused = 20
	// heldBytes is the size of the largest file that stays parsed until its turn. Parsed text can take fifty times the room.
	heldBytes = 1 << 18
)

// matcher deals one student's files out to the problems.
type matcher struct {
	*assignment.Assignment
	originals assignment.Originals
	work      submission.Work
	// uploads holds each problem's answers, of which there should be one.
	uploads map[*assignment.Problem][]upload
	// models holds the paths of the models that the student's specs name.
	models       map[string]bool
	unused       []mark.Unused
	inaccessible []submission.File // those that might hold an answer; Err says why they cannot be read
	files        int
	bytes        int64 // of specs, still to be read
}

// match finds each problem's answers, and the files that answer nothing.
func match(a *assignment.Assignment, originals assignment.Originals, work submission.Work) *matcher {
	m := &matcher{
		Assignment: a, originals: originals, work: work,
		uploads: map[*assignment.Problem][]upload{}, models: map[string]bool{},
		bytes: int64(len(a.Problems)+1) * limits.ForAnswer().SpecBytes,
	}
	for _, f := range m.likeliestFirst() {
		m.file(f)
	}
	for _, f := range work {
		m.loneModel(f)
	}
	for _, p := range a.Problems {
		m.uploads[p] = m.choose(m.uploads[p])
	}
	m.listUnusedModels()
	more := len(m.unused) - maxUnused
	if more > 1 {
		m.unused = append(m.unused[:maxUnused], mark.Unused{File: m.unused[maxUnused].File, Reason: fmt.Sprintf("nor are %d more files", more-1)})
	}
	return m
}

// likeliestFirst orders the files so that others cannot use up the room for the answers.
func (m *matcher) likeliestFirst() []submission.File {
	var named, specs, others []submission.File
	newestFirst := func(f, g submission.File) int { return cmp.Compare(g.Upload, f.Upload) }
	for _, f := range slices.SortedStableFunc(slices.Values(m.work), newestFirst) {
		if !f.IsYAML() {
			others = append(others, f)
			continue
		}
		_, isExact := namedAfter(m.Assignment, f.Path)
		if isExact {
			named = append(named, f)
		} else {
			specs = append(specs, f)
		}
	}
	return slices.Concat(named, specs, others)
}

func (m *matcher) skip(f submission.File, reason string) {
	u := mark.Unused{File: clip(f.Path), Reason: clip(reason)}
	if len(m.unused) == 0 || m.unused[len(m.unused)-1] != u {
		m.unused = append(m.unused, u)
	}
}

func isAccessError(err error) bool { return errors.As(err, new(submission.AccessError)) }

func (m *matcher) setAside(f submission.File, err error) {
	f.Err = err
	m.inaccessible = append(m.inaccessible, f)
	m.skip(f, err.Error())
}

func (m *matcher) file(f submission.File) {
	switch {
	case isAccessError(f.Err):
		m.setAside(f, f.Err)
	case f.Escapes() || f.IsZip():
		m.skip(f, cmp.Or(f.Err, errors.New("a zip inside a zip is not opened")).Error())
	case f.IsModel(): // its turn comes once all specs are read
	case m.isMaterial(f):
	case !f.IsYAML() && !f.IsText() && m.hasManualLines():
		m.skip(f, "it is no .yaml file, so only staff can mark it")
	case !f.IsYAML() && !f.IsText():
		m.skip(f, "an answer is a .yaml file")
	default:
		m.documents(f)
	}
}

// isMaterial reports whether the file is the handout's read-me, worked answer or data, unchanged, or the page beside its read-me.
func (m *matcher) isMaterial(f submission.File) bool {
	name := path.Base(f.Path)
	if name == assignment.PageName && slices.ContainsFunc(m.work, isReadme) {
		return true
	}
	if f.IsYAML() && name != assignment.ExampleName {
		return false
	}
	return m.originals.IsMaterial(name, func() ([]byte, error) { return f.Read(limits.ForAnswer().DataBytes) })
}

func isReadme(f submission.File) bool { return path.Base(f.Path) == "README.md" }

func (m *matcher) hasManualLines() bool {
	return slices.ContainsFunc(m.Problems, func(p *assignment.Problem) bool {
		return slices.ContainsFunc(p.Lines, assignment.Line.IsManual)
	})
}

func (m *matcher) read(f submission.File) ([]byte, error) {
	limit := limits.ForAnswer().SpecBytes
	m.files++
	if m.files > maxFiles || f.Size <= limit && f.Size > m.bytes {
		return nil, errors.New("the submission is past the limit on the number and total size of its files")
	}
	if f.Size <= limit {
		m.bytes -= f.Size
	}
	return f.Read(limit)
}

const unchanged = "it is unchanged from the handout"

func (m *matcher) documents(f submission.File) {
	name := f.Path
	if name == m.File { // the name tells whose file a value is from, and so what it may read
		name = "./" + name
	}
	data, err := m.read(f)
	var documents []document
	switch {
	case isAccessError(err):
		m.setAside(f, err)
	case err == nil && m.originals.Includes(data):
		m.skip(f, unchanged)
	case err == nil:
		documents = load(name, data)
	case f.IsYAML():
		documents = unreadable(name, err.Error())
	default:
		m.skip(f, err.Error())
	}
	for i, d := range documents {
		if len(d.Mistakes) > 0 && d.Mistakes[0].Cause != nil { // the machine's fault, not the file's
			m.setAside(f, errors.New(d.Mistakes[0].Message))
			continue
		}
		p, standing, reason := m.problemOf(f, d)
		if p == nil {
			m.skip(f, reason)
			continue
		}
		u := upload{file: f, name: name, line: d.Root.Line(), standing: standing, model: modelNamedIn(f, d)}
		u.document = func() document { return d }
		u.fingerprint = d.fingerprint
		if len(data) > heldBytes {
			sum := d.fingerprint()
			u.document = func() document { return load(name, data)[i] }
			u.fingerprint = func() fingerprint { return sum }
		}
		m.models[u.model] = true
		m.uploads[p] = append(m.uploads[p], u)
	}
}

// problemOf returns the problem that a document answers, or else why it answers none.
func (m *matcher) problemOf(f submission.File, d document) (*assignment.Problem, standing, string) {
	isAnswer := d.Root.Get("architecture") != nil
	if assignment.Is(d.Root) && !isAnswer {
		return nil, 0, "it is an assignment"
	}
	if !f.IsYAML() && !isAnswer {
		return nil, 0, "an answer is a .yaml file"
	}
	p, isExact := m.named(f, d)
	switch {
	case !isExact && strings.HasPrefix(path.Base(f.Path), strings.TrimSuffix(assignment.ExampleName, ".yaml")):
		return nil, 0, "it is the handout's worked answer: write yours in the problem's own file"
	case p == nil:
		return nil, 0, m.whyUnnamed(d)
	case p.IsWritten():
		return nil, 0, "staff mark " + p.ID + ", which takes no spec"
	case m.originals.IsStarter(d.Root):
		return p, asStarter, ""
	case isExact || isAnswer && len(m.Problems) == 1:
		return p, bySpec, ""
	case isAnswer:
		return p, byDecoratedName, ""
	}
	return p, unreadableGuess, ""
}

// named returns the problem that the document's problem key names, else the file's name, else the only one.
func (m *matcher) named(f submission.File, d document) (p *assignment.Problem, isExact bool) {
	p = m.Problem(d.problem)
	if p != nil {
		return p, true
	}
	byFile, isExact := namedAfter(m.Assignment, f.Path)
	if isExact {
		return byFile, true
	}
	byKey, isExact := namedAfter(m.Assignment, d.problem)
	if isExact {
		return byKey, true
	}
	if len(m.Problems) == 1 {
		return m.Problems[0], false
	}
	return cmp.Or(byFile, byKey), false
}

func (m *matcher) whyUnnamed(d document) string {
	ids := m.ProblemIDs()
	reason := "it names no one problem: name the file after one of " + strings.Join(ids, ", ") + ", or give it a problem key"
	if d.problem != "" {
		reason = fmt.Sprintf("there is no problem %q; %s", clip(d.problem), spec.Suggest(d.problem, ids))
	}
	if len(d.Mistakes) > 0 {
		reason += "; also, " + d.Mistakes[0].Error()
	}
	return reason
}

// namedAfter returns the problem that a file is named after, or nil. See [submission.NamedAfter].
func namedAfter(a *assignment.Assignment, file string) (p *assignment.Problem, isExact bool) {
	id, isExact := submission.NamedAfter(a.ProblemIDs(), file)
	return a.Problem(id), isExact
}

// whyInaccessible returns the error on a file that could not be read and might answer the problem, or nil.
func (m *matcher) whyInaccessible(p *assignment.Problem) error {
	for _, f := range m.inaccessible {
		named, _ := namedAfter(m.Assignment, f.Path)
		mayReplace := named == p || named == nil && path.Ext(f.Path) != ".txt"
		if mayReplace || len(m.uploads[p]) == 0 {
			return fmt.Errorf("%s: %w", f.Path, f.Err)
		}
	}
	return nil
}
