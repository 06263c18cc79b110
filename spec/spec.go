// Package spec reads specs from YAML, and says what is wrong with them and where.
//
// [Parse] takes a file through these steps:
//
//  1. The text is cut at each line of --- (load.go), so that one broken spec does not hide the next.
//  2. Long lists of plain numbers are read directly and blanked out (packed.go), for speed.
//  3. yaml.v3 parses the rest, and its nodes become a tree of [Value] (convert.go). A scalar stays
//     text, and knows its line and column. What YAML accepts but misreads is caught here (misread.go).
//  4. If YAML refused or mangled the text, a mender finds each slip, explains it, and rewrites its
//     line (mend*.go, python.go). Step 3 then runs again, to find the mistakes in the rest.
//  5. Keys and shapes are checked against their declarations, each an [Option] (validate.go).
//
// A mistake is a [Diagnostic]. A value that is wrong is replaced by a stand-in that carries its
// mistake, so later steps go on, and whatever trips over the stand-in repeats that same mistake.
//
// The package knows no architecture, whose declarations it is handed, and it leaves formulas as text.
package spec

import (
	"path/filepath"
	"strings"

	"approx/internal/norm"
)

// A Spec is one YAML document. A key that is left out is nil. Keys and
// declared words are in their declared spelling.
type Spec struct {
	File  string
	Title string // as written, or else the file's name without its extension
	Root  *Value // the document as written; nil if it is not valid YAML

	// Mistakes are those that reading found. The rest of the spec is filled in
	// all the same, so that resolving it can report its own along with these.
	Mistakes Diagnostics
	// LacksNames says that params or sweep could not be read, so that no name is known to be wrong.
	LacksNames bool
	// LacksNetworks says that networks could not be read.
	LacksNetworks bool

	Networks                       []Field
	Params, Sweep                  []Field
	Target, Domain, Dim            *Value
	Norm                           *norm.Norm
	Where, Weight                  *Value
	Measure                        *Value
	Epsilon                        *Value
	Lipschitz, LipschitzDerivative *Value
	Architectures                  []Architecture
	Expect                         []*Value
	Data, Loss, Check, Problem     *Value

	kinds []Kind
}

// An Architecture is one of the approximants that a spec compares.
type Architecture struct {
	Kind   Kind
	Value  *Value   // a map of kind and options
	Expect []*Value // claims on this architecture alone

	// Params follow the spec's own and are seen by this architecture alone: not by
	// the target or any claim. Grading puts a student's here.
	Params []Field
	// Given is a map of the layers that come before a network's own, or nil. They do not see Params.
	// Grading puts a problem's here.
	Given *Value
}

// A Document is one YAML document of a file.
type Document struct {
	// Root is nil if nothing could be read. It may be present despite Mistakes.
	Root     *Value
	Mistakes Diagnostics
}

// Parse reads every spec of a file; there is always at least one, perhaps with nothing but Mistakes.
func Parse(file string, data []byte, kinds []Kind) []*Spec {
	var specs []*Spec
	for _, d := range Documents(file, data) {
		s := &Spec{File: file, Title: titleOf(file), Norm: norm.Sup}
		if d.Root != nil {
			s = FromValue(d.Root, kinds)
		}
		d.Mistakes.Add(s.Mistakes.Err())
		s.Mistakes = AsDiagnostics(d.Mistakes.Err())
		specs = append(specs, s)
	}
	return specs
}

func titleOf(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

// FromValue checks a document's keys and shapes. Its parts may come from different files.
func FromValue(root *Value, kinds []Kind) *Spec {
	var c checker
	v := c.record(root, Keys(kinds), "a spec")
	s := &Spec{
		File: root.File(), Title: titleOf(root.File()), Root: root, kinds: kinds,
		Params: v.Get("params").Entries(), Sweep: v.Get("sweep").Entries(),
		Target: v.Get("target"), Domain: v.Get("domain"), Dim: v.Get("dim"),
		Where: v.Get("where"), Weight: v.Get("weight"),
		Norm: normOf(v.Get("norm")), Measure: v.Get("measure"), Epsilon: v.Get("epsilon"),
		Lipschitz: v.Get("lipschitz"), LipschitzDerivative: v.Get("lipschitz_derivative"),
		Expect: v.Get("expect").Items(),
		Data:   v.Get("data"), Loss: v.Get("loss"), Check: v.Get("check"), Problem: v.Get("problem"),
	}
	s.Networks = v.Get("networks").Entries()
	s.LacksNetworks = v.Get("networks").isBroken()
	s.LacksNames = v.Get("params").isBroken() || v.Get("sweep").isBroken()
	title := v.Get("title")
	if title != nil && !title.isBroken() {
		s.Title = strings.TrimSpace(title.Text)
	}
	for _, a := range v.Get("architecture").Items() {
		if kind, ok := FindKind(kinds, a.Get("kind")); ok {
			s.Architectures = append(s.Architectures, Architecture{Kind: kind, Value: a, Expect: a.Get("expect").Items()})
		}
	}
	if s.Data == nil && root.IsMap() {
		s.Target = c.require(s.Target, root, "target is missing: give a formula, as in target: x^2, or else data")
		s.Domain = c.require(s.Domain, root, "domain is missing: give an interval, as in domain: [0, 1]")
	}
	s.Mistakes = AsDiagnostics(c.mistakes.Err())
	return s
}

func normOf(v *Value) *norm.Norm {
	if v == nil {
		return norm.Sup
	}
	return norm.Named(v.Text)
}
