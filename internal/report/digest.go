package report

import (
	"strings"

	"approx/spec"
	"approx/verify/result"
)

const orphanAdvice = "its spec is gone: delete this golden, or restore the spec"

// digest is a spec's line in a summary. Its fields are empty where nothing was measured.
type digest struct {
	Kind     string `json:"kind"`
	Size     string `json:"size"`
	Error    string `json:"error"`
	Evidence string `json:"evidence"`
}

func digestOf(r *result.Result) digest {
	if len(r.Cases) == 1 && r.Cases[0].Error != nil {
		c := &r.Cases[0]
		return digest{c.Construction, Size(c.Size), c.NormName() + " " + Error(c), evidence(r)}
	}
	if len(r.Cases) > 1 && r.Status != result.Invalid {
		return digest{kinds(r), spec.Plural(len(r.Cases), "case"), overall(r), evidence(r)}
	}
	return digest{}
}

// evidence ends a spec's line. That of an undecided spec must not end in "proved".
func evidence(r *result.Result) string {
	if r.Status == result.Undecided {
		return "open"
	}
	return string(r.Evidence())
}

// reason returns in one line why a spec does not pass.
func reason(r *result.Result) string {
	for _, d := range r.Diagnostics {
		if !d.Note {
			line, _, _ := strings.Cut(d.Message, "\n")
			return Clean(line)
		}
	}
	return string(r.Status)
}

// explanation returns a spec's diagnostics and golden difference, as a terminal shows them.
func explanation(r *result.Result) string {
	var w textWriter
	for _, d := range r.Diagnostics {
		w.diagnostic(r, d)
	}
	w.goldenDiff(r.GoldenDiff)
	for i, line := range w.lines {
		w.lines[i] = strings.TrimPrefix(line, indent)
	}
	return strings.Join(w.lines, "")
}
