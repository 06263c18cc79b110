package proof

import (
	"approx/eval/interval"
	"approx/eval/polyhedral"
)

// Polyhedra bounds a sup of a piecewise linear program exactly, by package polyhedral. It says nothing until it is done.
type Polyhedra struct{ walk *polyhedral.Walk }

// Polyhedra starts on a sup's whole domain, with no leniency, and returns the work that took. It returns nil if the program does not suit.
func (c *Cover) Polyhedra() (*Polyhedra, int64) {
	if c.question.kind != supOfMagnitude {
		return nil, 0
	}
	walk, work, ok := polyhedral.NewWalk(c.question.program.Program, c.question.domain)
	if !ok {
		return nil, work
	}
	return &Polyhedra{walk}, work
}

// Advance does about that much work, and returns how much, with a peak that is worth offering if it has met one.
func (p *Polyhedra) Advance(work int64) (int64, *polyhedral.Peak) { return p.walk.Advance(work) }

// IsDone reports whether no more work would help.
func (p *Polyhedra) IsDone() bool { return p.walk.IsDone() }

// Enclosure returns what is proved so far.
func (p *Polyhedra) Enclosure() Enclosure { return enclosing(interval.Interval{Hi: p.walk.Upper()}) }
