package report

import (
	"fmt"

	"approx/internal/show"
	"approx/verify/result"
)

// mostRows is how many cases that pass a page lists for a spec, and how many that do not.
const mostRows = 100

// section is what a page says of one spec.
type section struct {
	*result.Result
	Number int
	Digest digest
	Notes  []note
	Claims []*tally
	Facts  []OutlineFact // of the only case
	Rows   []OutlineCase // of several
	Unseen int           // cases left out of Rows
	Slopes []string
}

// note is a diagnostic, with its place spelt out.
type note struct {
	result.Diagnostic
	Place string
}

// tally is one claim on one architecture, over all its cases. Claim is that of the case that a plot would show.
type tally struct {
	result.Claim
	Where        string
	Held, Judged int
}

func newSection(number int, r *result.Result) section {
	s := section{Result: r, Number: number, Digest: digestOf(r), Claims: tallies(r)}
	for _, d := range r.Diagnostics {
		s.Notes = append(s.Notes, note{d, placeOf(r, d)})
	}
	for _, fit := range r.Fits {
		s.Slopes = append(s.Slopes, slopes(r, fit))
	}
	if len(r.Cases) == 1 {
		s.Facts = facts(&r.Cases[0])
	} else if r.Evidence() != "" {
		s.Rows = caseRows(r)
		s.Unseen = len(r.Cases) - len(s.Rows)
	}
	return s
}

func caseRows(r *result.Result) (rows []OutlineCase) {
	listed := map[bool]int{}
	for i := range r.Cases {
		c := &r.Cases[i]
		passes := c.Status == result.Pass
		listed[passes]++
		if listed[passes] > mostRows {
			continue
		}
		row := OutlineCase{Status: c.Status, Label: c.Label(), Size: Size(c.Size), Bound: optional("", c.Bound, show.Up), Evidence: string(c.Evidence)}
		if c.Error != nil {
			row.Error = fmt.Sprint(c.NormName(), " ", c.Error)
		}
		rows = append(rows, row)
	}
	return rows
}

func tallies(r *result.Result) (all []*tally) {
	known := map[[2]int]*tally{}
	for i := range r.Cases {
		c := &r.Cases[i]
		for k, claim := range c.Claims {
			key := [2]int{c.Architecture, k}
			if known[key] == nil {
				known[key] = &tally{Claim: claim}
				all = append(all, known[key])
			}
			t := known[key]
			t.Judged++
			if claim.Status == result.Pass {
				t.Held++
			}
			if t.Judged == 1 || claim.Status.Displaces(t.Status) {
				t.Claim = claim
				if len(r.Cases) > 1 {
					t.Where = c.Label()
				}
			}
		}
	}
	return all
}
