package engine

import (
	"context"

	"approx/internal/grade/assignment"
)

// An Assignment is what the page shows of a handout before anything is marked.
type Assignment struct {
	Title    string    `json:"title"`
	Problems []Problem `json:"problems"`
}

// A Problem is one of an assignment's.
type Problem struct {
	ID        string   `json:"id"`
	Title     string   `json:"title"`
	Statement string   `json:"statement"`
	IsWritten bool     `json:"isWritten"` // staff mark it, and it has no starter
	Facts     []string `json:"facts,omitempty"`
	Tips      string   `json:"tips"`
}

// A readHandout is an assignment, and the files that it was read from.
type readHandout struct {
	*assignment.Assignment
	files Files
}

// assignmentOf reads the request's assignment, unless it is that of the last one.
func (e *Engine) assignmentOf(ctx context.Context, r Request) (*assignment.Assignment, error) {
	if e.handout == nil || e.handout.File != r.Name || !e.handout.files.equal(r.Files) {
		a, err := assignment.Parse(ctx, r.Name, r.Files[r.Name], r.Files.read)
		if err != nil {
			return nil, err
		}
		e.handout = &readHandout{a, r.Files}
	}
	return e.handout.Assignment, nil
}

func (e *Engine) describe(ctx context.Context, r Request, send func(Event)) error {
	a, err := e.assignmentOf(ctx, r)
	if err != nil {
		return err
	}
	described := &Assignment{Title: a.Title}
	for _, p := range a.Problems {
		facts, tips := p.Brief()
		described.Problems = append(described.Problems, Problem{
			ID: p.ID, Title: p.Title, Statement: p.Statement, IsWritten: p.IsWritten(), Facts: facts, Tips: tips,
		})
	}
	send(Event{Problems: described})
	return nil
}
