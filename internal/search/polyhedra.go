package search

import (
	"cmp"
	"context"

	"approx/eval/polyhedral"
	"approx/internal/proof"
)

// polyhedronSearch is a third search for a sup, for a piecewise linear program. It has no bound until it has been through
// every polyhedron, and then has the exact one. It hands the first search its witnesses.
type polyhedronSearch struct {
	main      *supSearch
	polyhedra *proof.Polyhedra // nil before the first turn, and if the program does not suit
	started   bool
	spent     int64
}

func (s *polyhedronSearch) enclosure() proof.Enclosure {
	if s.polyhedra == nil {
		return proof.Enclosure{}
	}
	return s.polyhedra.Enclosure()
}

func (s *polyhedronSearch) isDone() bool {
	return s.started && (s.polyhedra == nil || s.polyhedra.IsDone())
}

func (s *polyhedronSearch) advance(ctx context.Context, t turn) (spent int64, err error) {
	if !s.started {
		s.polyhedra, spent = s.main.cover.Polyhedra()
		s.started = true
	}
	for spent < t.work && !s.isDone() && err == nil {
		work, peak := s.polyhedra.Advance(t.work - spent)
		spent += work
		if peak != nil && peak.Height > s.main.lower {
			work, err = s.offer(peak)
			spent += work
		}
	}
	s.spent += spent
	return spent, cmp.Or(err, ctx.Err())
}

func (s *polyhedronSearch) offer(peak *polyhedral.Peak) (work int64, err error) {
	pointsNear(peak.At, peak.Inside, s.main.domain, func(x []float64) bool {
		_, err = s.main.offer(x)
		work += proof.PointWork(s.main.original)
		return err == nil && s.main.lower < peak.Height*(1-0x1p-20)
	})
	return work, err
}
