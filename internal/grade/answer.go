package grade

import (
	"fmt"
	"slices"
	"strings"

	"approx/internal/construct"
	"approx/internal/grade/assignment"
	"approx/spec"
)

// maxNotes is how many ignored keys are mentioned.
const maxNotes = 10

// An answer is the part of a submission that counts.
type answer struct {
	file         string // as in diagnostics
	architecture *spec.Value
	params       []spec.Field
	mistakes     spec.Diagnostics
	isUnreadable bool   // its YAML is at fault
	hash         string // its fingerprint, once it is judged
	notes        []string
	readFile     func(name string, limit int64) ([]byte, error)
}

// readAnswer takes the answer from the one upload that there should be.
func readAnswer(p *assignment.Problem, uploads []upload) *answer {
	a := &answer{file: uploads[0].name}
	if len(uploads) > 1 {
		a.mistakes = spec.Diagnostics{{Message: fmt.Sprintf("there are two answers to %s, in %s and in %s: hand in only one", p.ID, uploads[0].place(), uploads[1].place())}}
		return a
	}
	d := uploads[0].document()
	a.mistakes = d.Mistakes
	a.isUnreadable = len(d.Mistakes) > 0
	if len(a.mistakes) == 0 {
		a.take(p, d.Root)
		for _, slip := range d.slips {
			a.note("line %d is ignored, as only architecture and params count: %s", slip.Line, slip.Message)
		}
		a.noteIgnored(p, d.Root)
	}
	return a
}

func (u upload) place() string {
	if u.line > 1 {
		return fmt.Sprintf("%s from line %d", u.name, u.line)
	}
	return u.name
}

// take keeps a document's architecture and params, and checks their shapes.
func (a *answer) take(p *assignment.Problem, root *spec.Value) {
	if root.Get("architecture") == nil {
		a.mistakes.Add(missingArchitecture(a.file, root))
		return
	}
	var counted []spec.Field
	for _, f := range root.Fields {
		if is(f, "params") && f.Value.IsMap() {
			f.Value = a.ownParams(p, f.Value)
		}
		isEmpty := f.Value.IsScalar() && f.Value.Text == "" || f.Value.IsMap() && len(f.Value.Fields) == 0
		if counts(f) && (!isEmpty || is(f, "architecture")) {
			counted = append(counted, f)
		}
	}
	for i, f := range counted {
		if !is(f, "architecture") {
			continue
		}
		if len(f.Value.Items()) != 1 {
			a.mistakes.Add(f.Key.Errorf("an answer has one architecture, and this lists %d", f.Value.Len()))
			return
		}
		a.architecture = f.Value.Items()[0]
		if a.architecture.Get("expect") != nil {
			a.architecture = assignment.Without(a.architecture, "expect")
			a.note("expect is ignored: only the rubric scores")
		}
		if !a.mistakes.Add(checkCounts(a.architecture, root.Get("params"))) {
			return
		}
		counted[i].Value = a.architecture
	}
	kept := root.WithFields(counted)
	if a.mistakes.Add(spec.Validate(kept, assignment.AnswerKeys()).Err()) {
		a.params = kept.Get("params").Entries()
	}
}

// ownParams leaves out the params that the problem defines, whatever is written for them.
func (a *answer) ownParams(p *assignment.Problem, params *spec.Value) *spec.Value {
	return params.WithFields(slices.DeleteFunc(slices.Clone(params.Fields), func(f spec.Field) bool {
		theirs := p.Settings[0].Defines(f.Key.Text)
		if theirs != nil && !spec.Same(theirs, f.Value) {
			a.note("your param %s is ignored: the assignment sets it to %s", f.Key.Text, assignment.Inline(theirs))
		}
		return theirs != nil
	}))
}

func is(f spec.Field, key string) bool { return strings.EqualFold(f.Key.Text, key) }

func counts(f spec.Field) bool { return is(f, "architecture") || is(f, "params") }

func missingArchitecture(file string, root *spec.Value) error {
	for _, f := range root.Entries() {
		if spec.Nearest(f.Key.Text, []string{"architecture"}) != "" {
			return f.Key.Errorf("unknown key %q; did you mean architecture?", f.Key.Text)
		}
	}
	return spec.Diagnostic{File: file, Message: "the answer has no architecture key; add one, as in the starter file"}
}

func (a *answer) note(format string, args ...any) {
	if len(a.notes) < maxNotes {
		a.notes = append(a.notes, clip(fmt.Sprintf(format, args...)))
	}
}

// noteIgnored mentions what differs from the problem as it is stated.
func (a *answer) noteIgnored(p *assignment.Problem, root *spec.Value) {
	stated := p.Settings[0]
	for _, f := range root.Entries() {
		theirs := stated.Keys.Get(f.Key.Text)
		switch {
		case len(a.notes) == maxNotes:
			return
		case counts(f) || is(f, "title") || theirs != nil && spec.Same(theirs, f.Value):
		case is(f, "problem"):
			if !strings.EqualFold(strings.TrimSpace(f.Value.Text), p.ID) {
				a.note("the problem %q is taken to be %s", f.Value.Text, p.ID)
			}
		case theirs != nil:
			a.note("your %s is ignored: the assignment's is %s", f.Key.Text, assignment.Inline(theirs))
		default:
			a.note("%s is ignored%s: only architecture and params count", f.Key.Text, suggestion(f.Key.Text))
		}
	}
}

// suggestion names the key that a misspelt one may have meant.
func suggestion(key string) string {
	var names []string
	for _, o := range spec.Keys(construct.Declarations()) {
		names = append(names, o.Name)
	}
	nearest := spec.Nearest(key, names)
	if nearest != "" && !slices.Contains(names, strings.ToLower(key)) {
		return " (did you mean " + nearest + "?)"
	}
	return ""
}
