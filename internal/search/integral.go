package search

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
	"approx/internal/proof"
)

// integralSearch splits the cell whose term of the sum is least well known.
type integralSearch struct {
	frontier
	integrand proof.Integrand
	domain    eval.Box
	size      float64
	isFine    bool // it adds fine models to the plain ones
}

func newIntegral(f proof.Integrand, domain eval.Box, jobs int) *integralSearch {
	cover, root := proof.Mean(f, domain)
	return &integralSearch{frontier: newFrontier(cover, root, jobs), integrand: f, domain: domain}
}

func (s *integralSearch) enclosure() interval.Interval { return s.cover.Enclosure().Interval() }

func (s *integralSearch) advance(ctx context.Context, t turn) (spent int64, err error) {
	for spent < t.work && s.worst() != nil {
		proved := s.cover.Enclosure()
		if proved.IsInfinite() {
			break
		}
		sum := proved.Interval()
		// Once a piece has been given up, refining the rest far below its gap changes nothing; and
		// with no upper bound, only a lower one is left to raise.
		rest := s.worst().priority * float64(len(s.pieces))
		if sum.Width() <= t.precision*sum.Mig() || rest <= 0x1p-10*min(s.stuckPriority, sum.Mig()) {
			break
		}
		round, work, err := s.nextRound(ctx, min(s.worst().priority, math.MaxFloat64)/64, s)
		if err != nil {
			return 0, err
		}
		spent += work
		for i := range round {
			err := s.merge(&round[i])
			if err != nil {
				return 0, err
			}
		}
	}
	return spent, nil
}

func (s *integralSearch) refine(a *bound.Analyser, t *task) {
	p := t.parent
	if p.undefined {
		// One point has no mass, but this cell has. The exact value at a point of it says where.
		x := p.Box().Centre()
		_, defined := bound.Of(s.integrand.Program.Where(s.integrand.Where)).Enclose(x...)
		t.work += proof.PointWork(s.integrand.Program)
		if defined == eval.Undefined {
			t.err = &eval.UndefinedError{At: x}
			return
		}
	}
	// A guard such as x == 0.3 is two jumps at one place. A cut shows that no band lies between them.
	_, narrow := p.BandAxis()
	if narrow && p.examined {
		step := p.Cut()
		if !step.IsZero() {
			t.follow(a, step, s.examine)
			return
		}
	}
	t.refineWith(a, s.domain, hasFloatInside, s.examine)
}

// massWork is the work of a beta law's mass on one side of a box.
const massWork = 3000

// examine bounds a piece and plans its next step. It reports false if the piece is empty.
func (s *integralSearch) examine(a *bound.Analyser, p *piece) bool {
	entered, ok := p.Enter(a)
	if !ok {
		return false
	}
	m := entered.BoundByModel(p.orderFor(), 0)
	if m.Defined == eval.Doubtful && p.Dim() > 1 && p.DropFaces() {
		return s.examine(a, p)
	}
	p.plan(m.Enclosure, m.Mean.Width())
	p.stuck = !p.unbounded && m.Mean.Width() <= 6*m.Noise+0x1p-44*m.Range.Mag()
	p.undefined = m.Defined == eval.Undefined && m.Share.Hi > 0
	p.scale = m.Scale * m.Share.Hi
	if p.Dim() == 1 && isSingular(p, m) && entered.BoundByExpansion() || p.unbounded && p.BoundByNoMass(a) {
		p.unbounded, p.undefined, p.scale = false, false, 0
		p.stuck = p.Bound().Width() <= 0x1p-44*p.Bound().Mag()
	} else if s.integrand.Masses != nil && !(m.Mean.Width() <= 0x1p-6*m.Mean.Mag() && m.Mean.IsFinite()) {
		s.weigh(a, p)
	}
	if p.unbounded {
		p.scale = 0
	} else if s.isFine {
		s.examineFinely(a, entered, p)
	}
	p.priority = p.Bound().Width()
	return true
}

// weigh bounds a piece by its mass, which serves at a beta law's singular end.
func (s *integralSearch) weigh(a *bound.Analyser, p *piece) {
	a.AddWork(int64(massWork * p.Dim()))
	w, ok := p.BoundByMass(a)
	if !ok || !p.unbounded {
		return
	}
	p.unbounded, p.axis = false, int8(w.Axis)
	if w.Range.Width() > w.Looseness*w.Range.Mag() {
		p.axis = -1
	}
}

// goal makes each dive into a piece some times longer than the last.
func (s *integralSearch) goal(p *piece) float64 {
	goal := min(p.priority, math.MaxFloat64) / 32
	if p.lastGoal > 0 {
		return min(goal, p.lastGoal/8)
	}
	return goal
}

func (s *integralSearch) surface(p *piece, cell *proof.Cell) *piece {
	next := p.resurfaced(cell)
	next.priority = cell.Bound().Width()
	if !p.dive.stoppedShort || p.dive.stuckPriority >= next.priority/2 {
		next.stuck, next.restarted = true, true
	}
	return next
}

func (s *integralSearch) merge(t *task) error {
	if t.final {
		return s.giveUp(t.parent)
	}
	if !t.step.IsZero() {
		s.size -= t.parent.scale
	}
	for _, child := range t.children {
		if child != nil {
			s.size += child.scale
		}
	}
	return s.take(t, 0)
}
