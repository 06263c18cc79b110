// Package assignment reads an assignment: its problems, their rules and their
// rubrics. It also writes the copies that leave the instructor's hands.
//
// A [Problem] is a spec without an architecture. A rubric [Line] may replace some of its keys, and
// each distinct set of keys is a [Setting]; an answer is run once in each. Reading resolves
// every setting, so that a mistake in the assignment shows before any student is marked.
// A copy, for a handout or an autograder, is built from the parts that are to stay in it.
package assignment

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"approx/internal/grade/mark"
	"approx/internal/limits"
	"approx/internal/resolve"
	"approx/spec"
)

// An Assignment is a list of problems. It is safe to share once read.
type Assignment struct {
	File     string
	Title    string
	Problems []*Problem
	// IsHandout means that this is the students' copy, so that whoever checks it may be a student.
	IsHandout bool

	data map[string][]byte // the data files, by their paths as written
	read ReadFunc
}

// A ReadFunc reads a file that another names, as [resolve.ReadFile] does.
type ReadFunc = func(from, path string, limit int64) ([]byte, error)

// A Problem is a spec without an architecture, with the rules for one and a rubric.
type Problem struct {
	ID, Title   string
	Statement   string // its text, or ""
	Allow       []Allowed
	AnyModel    bool          // every activation is allowed, and so is a model that is not plain layers
	Skips       bool          // whether a network's layers may use from
	Withheld    mark.Points   // for the hidden lines that a handout leaves out
	Lines       []Line        // the rubric
	Settings    []*Setting    // the first is the problem as stated; none if it is written
	Solution    *spec.Value   // nil if there is none
	Source      *spec.Value   // the problem as written
	Activations []*spec.Value // names and formulas in z
}

// A Line is one claim of a rubric, and what it is worth.
type Line struct {
	Claim       *spec.Value // nil if a person marks the line
	Title, Hint string      // "" if it has none
	Hidden      bool
	Points      mark.Points
	Setting     *Setting // nil like Claim
	source      *spec.Value
}

// IsManual reports whether a person marks the line.
func (l Line) IsManual() bool { return l.Claim == nil }

// IsWritten reports whether the problem takes no spec, as a proof does: a person marks all of it, and it has no domain.
func (p *Problem) IsWritten() bool { return len(p.Settings) == 0 }

// Worth returns what the problem is worth, with any lines that a handout leaves out.
func (p *Problem) Worth() mark.Points { return p.MaxScore() + p.Withheld }

// Is reports whether a YAML document is an assignment rather than a spec.
func Is(root *spec.Value) bool { return root.Get("problems") != nil }

// Load reads the assignment in a file.
func Load(ctx context.Context, file string) (*Assignment, error) {
	data, err := resolve.ReadFile("", file, limits.ForSpec().SpecBytes)
	if err != nil {
		return nil, spec.Diagnostic{File: file, Message: err.Error()}
	}
	return Parse(ctx, file, data, nil)
}

// Parse reads an assignment, and the files that it names with read, or from disk if that is nil.
// The error is ctx's, or spec.Diagnostics.
func Parse(ctx context.Context, file string, data []byte, read ReadFunc) (*Assignment, error) {
	if read == nil {
		read = resolve.ReadFile
	}
	documents := spec.Documents(file, data)
	root, mistakes := documents[0].Root, documents[0].Mistakes
	switch {
	case len(mistakes) > 0:
		return nil, mistakes.Err()
	case len(documents) > 1:
		return nil, spec.Diagnostic{File: file, Message: "an assignment is one YAML document: remove the --- and list every problem under problems"}
	case !Is(root):
		return nil, spec.Diagnostic{File: file, Message: "this is not an assignment, as it has no problems key; the assignment comes first, then the submissions"}
	}
	err := spec.Validate(root, Keys()).Err()
	if err != nil {
		return nil, err
	}
	a := &Assignment{File: file, Title: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), data: map[string][]byte{}, read: read}
	a.IsHandout = bytes.HasPrefix(data, []byte(strings.TrimSpace(handoutHeading)))
	title := root.Get("title")
	if title != nil {
		a.Title = title.Text
	}
	r := reader{Assignment: a}
	for _, v := range root.Get("problems").Items() {
		r.problem(ctx, v)
	}
	err = ctx.Err()
	if err != nil {
		return nil, err
	}
	return a, r.mistakes.Err()
}

// Problem finds a problem by its ID, in any letter case. It returns nil if there is none.
func (a *Assignment) Problem(id string) *Problem {
	id = norm.NFKC.String(id) // a Mac writes the accents in a file's name apart from their letters
	for _, p := range a.Problems {
		if strings.EqualFold(norm.NFKC.String(p.ID), id) {
			return p
		}
	}
	return nil
}

// ProblemIDs lists the problems' IDs, in order.
func (a *Assignment) ProblemIDs() []string {
	ids := make([]string, len(a.Problems))
	for i, p := range a.Problems {
		ids[i] = p.ID
	}
	return ids
}

// MaxScore returns what the problem's lines are worth.
func (p *Problem) MaxScore() (sum mark.Points) {
	for _, l := range p.Lines {
		sum += l.Points
	}
	return sum
}

// Data returns the data file that a problem names as path.
func (a *Assignment) Data(path string) ([]byte, error) {
	data, ok := a.data[path]
	if ok {
		return data, nil
	}
	return nil, fmt.Errorf("%s is not one of the assignment's data files", path)
}

// SolutionFile reads a file that a solution names. Unlike data, it goes in no copy.
func (a *Assignment) SolutionFile(path string, limit int64) ([]byte, error) {
	return a.read(a.File, path, limit)
}

// Inputs lists the files that the assignment is read from.
func (a *Assignment) Inputs() []string {
	inputs := []string{a.File}
	paths := slices.Collect(maps.Keys(a.data))
	for _, p := range a.Problems {
		model := p.Solution.Get("architecture").Get("file")
		if model != nil {
			paths = append(paths, model.Text)
		}
	}
	for _, path := range paths {
		inputs = append(inputs, resolve.Path(a.File, path))
	}
	return inputs
}
