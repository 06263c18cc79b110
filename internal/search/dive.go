package search

import (
	"approx/eval/bound"
	"approx/internal/proof"
)

// dive searches one piece depth first, which takes memory only for the cells on the way down. It refines until
// every cell's priority is at most its goal, and then folds them all into one bound for the piece. A later dive
// into the same piece, with a lower goal, starts afresh.
type dive struct {
	cover *proof.Cover
	stack []*piece
	goal  float64
	// best has the likeliest witness of a sup.
	best *piece
	// The highest priority of a cell that could not be refined, and whether any cell could have been refined further.
	stuckPriority float64
	stoppedShort  bool
}

// diveWork is how long a dive goes on before the round ends. It resumes in a later one.
const diveWork = 1e6

func (p *piece) isWorthADive() bool { return p.examined && !p.stuck && !p.IsPoint() }

// descend works on the dive into t's piece. If that ends, t gets the step that folds it.
func descend(a *bound.Analyser, t *task, s strategy) {
	p := t.parent
	if p.dive == nil {
		cover, root := p.Subcover()
		first := *p
		first.Cell = root
		p.dive = &dive{cover: cover, stack: []*piece{&first}, goal: s.goal(p)}
	}
	d := p.dive
	for len(d.stack) > 0 && t.work < diveWork && t.err == nil {
		next := task{parent: d.stack[len(d.stack)-1]}
		d.stack = d.stack[:len(d.stack)-1]
		t.err = d.visit(a, &next, s)
		t.work += next.work + a.TakeWork() + taskOverhead/2
		if d.best != nil && d.best.likely > d.goal { // no bound can fall below a value that is attained
			d.goal = halfway(d.best.likely, p.priority)
		}
	}
	if len(d.stack) == 0 && t.err == nil {
		t.step = d.cover.Fold()
		t.children[0] = s.surface(p, t.step.Parts()[0])
	}
}

func (d *dive) visit(a *bound.Analyser, t *task, s strategy) error {
	p := t.parent
	if p.priority <= d.goal {
		d.stoppedShort = d.stoppedShort || p.priority > 0
		return d.cover.Close(p.Cell)
	}
	s.refine(a, t)
	switch {
	case t.err != nil:
		return t.err
	case t.final:
		d.stuckPriority = max(d.stuckPriority, p.priority)
		return d.cover.Close(p.Cell)
	}
	first, second := t.children[0], t.children[1]
	if first != nil && second != nil && first.priority > second.priority {
		t.children[0], t.children[1] = second, first
	}
	return t.applyTo(d.cover, 0, func(child *piece) {
		d.stack = append(d.stack, child)
		if child.at != nil && (d.best == nil || child.likely > d.best.likely) {
			d.best = child
		}
	})
}

// resurfaced returns p with the cell that its dive has folded into.
func (p *piece) resurfaced(cell *proof.Cell) *piece {
	next := *p
	next.Cell, next.dive, next.lastGoal = cell, nil, p.dive.goal
	return &next
}

func halfway(lo, hi float64) float64 { return min(lo/2+hi/2, 0x1p1023) }
