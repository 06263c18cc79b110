package report

import (
	"approx/verify/result"
)

// An Outline is what the HTML report says of one spec, as plain text, for a page that lays it out itself.
type Outline struct {
	Title  string        `json:"title"`
	Status result.Status `json:"status"`
	digest

	Claims []OutlineClaim `json:"claims,omitempty"`
	Facts  []OutlineFact  `json:"facts,omitempty"` // of the only case
	Cases  []OutlineCase  `json:"cases,omitempty"` // of several
	Unseen int            `json:"unseen"`          // cases left out of Cases
	Slopes []string       `json:"slopes,omitempty"`
}

// An OutlineClaim is one claim on one architecture, over all its cases.
type OutlineClaim struct {
	Claim  string        `json:"claim"`
	Status result.Status `json:"status"`
	Held   int           `json:"held"`
	Judged int           `json:"judged"`
	Where  string        `json:"where"` // the label of the case that Given is about, if there are several
	Given  string        `json:"given"`
}

// An OutlineFact is one thing that was measured.
type OutlineFact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// An OutlineCase is one row in the table of a spec's cases.
type OutlineCase struct {
	Status   result.Status `json:"status"`
	Label    string        `json:"label"`
	Size     string        `json:"size"`
	Error    string        `json:"error"`
	Bound    string        `json:"bound"`
	Evidence string        `json:"evidence"`
}

// NewOutline words a result.
func NewOutline(r *result.Result) Outline {
	s := newSection(0, r)
	o := Outline{Title: r.Title, Status: r.Status, digest: s.Digest, Facts: s.Facts, Cases: s.Rows, Unseen: s.Unseen, Slopes: s.Slopes}
	for _, t := range s.Claims {
		o.Claims = append(o.Claims, OutlineClaim{t.Claim.Claim, t.Status, t.Held, t.Judged, t.Where, t.Given()})
	}
	return o
}
