package search

import (
	"context"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/proof"
)

// layerSearch is a second search for a sup, with a cover of its own. It only halves boxes, and bounds them layer by layer.
// It takes its lower bound from the first search, and hands that its witnesses.
type layerSearch struct {
	frontier
	layers *proof.Layers
	domain eval.Box
	main   *supSearch
	enough float64 // the current turn's
}

// newLayerSearch returns nil if the program cannot be laid out in layers.
func newLayerSearch(main *supSearch) *layerSearch {
	cover, root := proof.ExactSupWhere(main.bare, main.where, main.domain)
	layers, ok := cover.Layers()
	if !ok {
		return nil
	}
	s := &layerSearch{frontier: newFrontier(cover, root, main.jobs), layers: layers, domain: main.domain, main: main}
	s.maxBytes /= 2 // the first search has a frontier too
	return s
}

func (s *layerSearch) enclosure() proof.Enclosure { return s.cover.Enclosure() }

// isAbove reports whether refining some cell would lower the bound to any purpose.
func (s *layerSearch) isAbove(precision float64) bool {
	return s.worst() != nil && s.worst().priority > max(s.main.lower*(1+precision), s.stuckPriority)
}

// guidedBytes is the frontier of a search that knows how far to go, and so loses nothing by going depth first.
const guidedBytes = 16 << 20

func (s *layerSearch) advance(ctx context.Context, t turn) (spent int64, err error) {
	s.enough = 0
	// Where the bound has got to enough and the question is still open, it was not enough.
	if s.main.lower < t.enough && s.worst() != nil && s.worst().priority > t.enough {
		s.enough = t.enough
		s.maxBytes = min(s.maxBytes, guidedBytes)
	}
	for spent < t.work && s.isAbove(t.precision) && s.worst().priority > s.enough {
		round, work, err := s.nextRound(ctx, max(s.main.lower*(1+t.precision), s.enough), s)
		if err != nil {
			return 0, err
		}
		for i := range round {
			err := s.merge(&round[i])
			if err != nil {
				return 0, err
			}
		}
		offers, err := s.main.offerWhenDue(work)
		if err != nil {
			return 0, err
		}
		spent += work + offers
	}
	return spent, nil
}

func (s *layerSearch) merge(t *task) error {
	if t.final {
		return s.giveUp(t.parent)
	}
	s.main.noteWitnesses(t)
	return s.take(t, s.main.lower)
}

func (s *layerSearch) refine(a *bound.Analyser, t *task) {
	p := t.parent
	step := p.Restart
	if p.examined {
		step = func() proof.Step { return p.Split(int(p.axis), p.Side(int(p.axis)).Mid()) }
	}
	t.final = p.stuck
	if !t.final {
		t.follow(a, step(), s.examine)
	}
}

// narrowest is the share of a side below which the method's own rounding is all that is left.
const narrowest = 0x1p-28

func (s *layerSearch) examine(a *bound.Analyser, p *piece) bool {
	peak, at := p.BoundByLayers(s.layers, s.main.lower, s.main.lower)
	a.AddWork(peak.Work)
	p.priority, p.likely, p.at, p.inside = p.Bound().Hi, peak.Likely, at, at
	if peak.Axis < 0 || !p.CanSplit(peak.Axis) {
		peak.Axis = widestAxis(p.Cell, s.domain, canSplit)
	}
	p.axis = int8(peak.Axis)
	p.stuck = peak.Axis < 0 || p.Side(peak.Axis).Width() < narrowest*s.domain[peak.Axis].Width()
	return true
}

// goal is a small step if it has to be guessed, since in many variables the cells multiply quickly as it falls.
func (s *layerSearch) goal(p *piece) float64 {
	if s.enough > 0 {
		return s.enough
	}
	return halfway(halfway(s.main.lower, p.priority), p.priority)
}

func (s *layerSearch) surface(p *piece, cell *proof.Cell) *piece { return s.main.surface(p, cell) }
