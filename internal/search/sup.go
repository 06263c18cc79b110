package search

import (
	"context"
	"errors"
	"math"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/proof"
)

// Sup returns the sup of |p| over the real points of domain. starts are points where it may be large, best first.
func Sup(p *eval.Program, domain eval.Box, starts [][]float64, s Settings) *Quantity {
	newModels := func(starts [][]float64) *supSearch {
		models := newSupWhere(p, s.Where, domain, starts, s.Jobs)
		models.cover.AllowKinkBands(s.TargetSize)
		return models
	}
	return &Quantity{search: escalatingSup(newModels, starts), length: p.Len()}
}

// claimSlack is half of what a claim allows. An error that its theorem makes equal to epsilon is then within reach.
const claimSlack = 5e-10

// supSearch splits the cell with the highest bound, and offers the points where models peak.
type supSearch struct {
	frontier
	// original is bare at the points that meet the condition where, and 0 at the others.
	original, bare, where *eval.Program

	domain  eval.Box
	starts  [][]float64
	started bool
	// An undefined point leaves the sup unbounded, rather than making the search fail.
	forgiving bool
	// isFine adds fine models to the plain ones.
	isFine bool

	lower       float64 // the cover's
	enough      float64 // the current turn's
	closedBelow float64 // the value of lower when the frontier was last cleared of what lies below it
	// The best witness that has not been offered yet, and the work since the last offer.
	pending    *piece
	sinceOffer int64
	size       float64

	// Once a cell is given up for overflow no claim can pass, and the search only goes on for a while to refute one.
	overflowed    bool
	sinceOverflow int64
}

const workAfterOverflow = 2e8

func newSup(p *eval.Program, domain eval.Box, starts [][]float64, jobs int) *supSearch {
	return newSupWhere(p, nil, domain, starts, jobs)
}

func newSupWhere(p, where *eval.Program, domain eval.Box, starts [][]float64, jobs int) *supSearch {
	cover, root := proof.SupWhere(p, where, domain)
	return &supSearch{frontier: newFrontier(cover, root, jobs), original: root.Program().Program, bare: p, where: where, domain: domain, starts: starts}
}

// newExactSup is for a quantity that is not an error, such as a slope. It is allowed no leniency at jumps, and is
// unbounded if it is undefined somewhere.
func newExactSup(p *eval.Program, domain eval.Box, jobs int) *supSearch {
	cover, root := proof.ExactSup(p, domain)
	return &supSearch{frontier: newFrontier(cover, root, jobs), original: p, bare: p, domain: domain, forgiving: true}
}

func (s *supSearch) scale() float64 { return s.size }

func (s *supSearch) bounds() Bounds { return s.boundsWithin(s.cover.Enclosure()) }

func (s *supSearch) boundsWithin(enclosure proof.Enclosure) Bounds {
	proved, witness := enclosure.Interval(), s.cover.Witness()
	b := Bounds{Lower: proved.Lo, Upper: proved.Hi, Value: proved.Lo, At: witness.At}
	if witness.Magnitude.Width() <= 0x1p-20*proved.Lo {
		b.Value = min(witness.Magnitude.Mid(), proved.Hi)
	}
	if b.Upper > b.Lower {
		b.Doubt = s.doubt()
	}
	return b
}

func (s *supSearch) advance(ctx context.Context, t turn) (int64, error) {
	spent, err := s.offerStarts()
	if err != nil {
		return 0, err
	}
	s.enough = t.enough * (1 + claimSlack)
	offerWork := proof.PointWork(s.original)
	for spent < t.work && s.isAbove(t.precision) && s.sinceOverflow < workAfterOverflow {
		round, work, err := s.nextRound(ctx, s.lower*(1+t.precision), s)
		if err != nil {
			return 0, err
		}
		offers, err := s.mergeAll(round, t.work)
		if err != nil {
			return 0, err
		}
		spent += work + offers
		if s.overflowed {
			s.sinceOverflow += work
		}
		offers, err = s.offerWhenDue(work)
		if err != nil {
			return 0, err
		}
		spent += offers
	}
	if spent > 0 && t.work < offerWork && s.isAbove(t.precision) {
		return spent, nil // the offer can wait for a longer turn
	}
	offers, err := s.offerPending()
	return spent + offers, err
}

// isAbove reports whether some open cell's bound is further above the lower one than that share.
func (s *supSearch) isAbove(precision float64) bool {
	return s.worst() != nil && s.worst().priority > s.lower*(1+precision)
}

func (s *supSearch) offerStarts() (work int64, err error) {
	if s.started {
		return 0, nil
	}
	s.started = true
	for _, x := range s.starts {
		witness, err := s.offer(x)
		if err != nil {
			return 0, err
		}
		work += proof.PointWork(s.original)
		if witness.At != nil {
			break
		}
	}
	// A guard may single out the origin, which halving does not reach before squares underflow.
	if len(s.domain) > 1 && s.original.MayJump() {
		_, err = s.offer(make([]float64, len(s.domain)))
	}
	return work, err
}

func (s *supSearch) refine(a *bound.Analyser, t *task) {
	t.refineWith(a, s.domain, canSplit, s.examine)
}

// examine bounds a piece and plans its next step. It reports false if the piece is empty.
func (s *supSearch) examine(a *bound.Analyser, p *piece) bool {
	entered, ok := p.Enter(a)
	if !ok {
		return false
	}
	order := p.orderFor()
	if p.IsTabular() {
		order = int(p.order)
	}
	m := entered.BoundByModel(order, s.lower)
	if p.IsPoint() && p.Bound().Hi > s.lower && (p.restarted || m.Defined != eval.Defined) {
		p.BoundAtPoint()
		a.AddWork(proof.PointWork(s.original))
	}
	p.priority = p.Bound().Hi
	if p.priority <= s.lower {
		return true
	}
	peak := a.Peak()
	gap := p.priority - peak.Likely
	p.plan(m.Enclosure, gap)
	p.stuck = p.IsPoint() || !p.unbounded && !peak.OnTable && gap <= 3*m.Noise+0x1p-48*p.priority
	p.likely = peak.Likely
	switch {
	case p.unbounded:
		p.at, p.likely = p.probe()
		p.inside = p.at
		if math.IsInf(p.likely, 1) && !p.IsPoint() && p.overflowsThroughout() {
			p.stuck, p.overflows = true, true
		}
		a.AddWork(proof.PointWork(p.Program().Program))
	case p.likely > s.lower || p.stuck:
		p.at, p.inside = a.Witness(peak)
	}
	if s.isFine && !p.unbounded {
		s.examineFinely(a, entered, p)
	}
	return true
}

// goal goes straight to a bound that would answer the question. Halving the gap instead would visit each cell many times.
func (s *supSearch) goal(p *piece) float64 {
	if s.lower < s.enough && s.enough < p.priority {
		return s.enough
	}
	return halfway(s.lower, p.priority)
}

func (s *supSearch) surface(p *piece, cell *proof.Cell) *piece {
	next := p.resurfaced(cell)
	next.priority = cell.Bound().Hi
	if p.dive.stuckPriority >= next.priority || next.priority >= p.priority {
		next.stuck, next.restarted = true, true
	}
	best := p.dive.best
	if best != nil {
		next.likely, next.at, next.inside = best.likely, best.at, best.inside
	}
	return next
}

// mergeAll takes in a round, and returns the work of its offers. Those past the limit wait for a later round.
func (s *supSearch) mergeAll(round []task, limit int64) (work int64, err error) {
	for i := range round {
		t := &round[i]
		var offers int64
		switch {
		case t.final && work > limit:
			s.push(t.parent)
		case t.final:
			offers, err = s.finish(t.parent)
		default:
			s.noteWitnesses(t)
			err = s.take(t, s.lower)
		}
		if err != nil {
			return 0, err
		}
		work += offers
	}
	if s.isFull() && s.lower > s.closedBelow*(1+0x1p-10) {
		s.closedBelow = s.lower
		err = s.closeUpTo(s.lower)
	}
	return work, err
}

func (s *supSearch) noteWitnesses(t *task) {
	for _, child := range t.children {
		if child == nil {
			continue
		}
		if !child.unbounded {
			s.size = max(s.size, child.scale)
		}
		if child.at != nil && child.likely > s.lower*(1+0x1p-50) && (s.pending == nil || child.likely > s.pending.likely) {
			s.pending = child
		}
	}
}

// finish deals with a piece that cannot be split to any purpose.
func (s *supSearch) finish(p *piece) (work int64, err error) {
	s.overflowed = s.overflowed || p.overflows
	err = s.giveUp(p)
	if err != nil || p.at == nil || p.likely <= s.lower*(1+0x1p-50) && !p.IsPoint() {
		return 0, err
	}
	return s.offerWitness(p)
}

// offerWhenDue counts work that has been done, and offers the best witness once that outweighs the offer.
func (s *supSearch) offerWhenDue(work int64) (int64, error) {
	s.sinceOffer += work
	if s.sinceOffer < 2*proof.PointWork(s.original) {
		return 0, nil
	}
	return s.offerPending()
}

func (s *supSearch) offerPending() (int64, error) {
	p := s.pending
	s.pending, s.sinceOffer = nil, 0
	if p == nil || p.likely <= s.lower {
		return 0, nil
	}
	return s.offerWitness(p)
}

// offerWitness offers p's witness. One on the border may round to the wrong side of a jump, so it then tries others.
func (s *supSearch) offerWitness(p *piece) (work int64, err error) {
	if s.isFine {
		return s.offerFinely(p)
	}
	for x := range p.witnesses {
		witness, err := s.offer(x)
		work += proof.PointWork(s.original)
		asExpected := !s.original.MayJump() || witness.Magnitude.Hi >= p.likely*(1-0x1p-20)
		if err != nil || p.unbounded || asExpected {
			return work, err
		}
	}
	return work, nil
}

func (s *supSearch) offer(x []float64) (proof.Witness, error) {
	witness, err := s.cover.Offer(x)
	if s.forgiving && errors.As(err, new(*eval.UndefinedError)) {
		return witness, nil
	}
	s.lower = max(s.lower, witness.Magnitude.Lo)
	return witness, err
}
