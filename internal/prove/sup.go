package prove

import (
	"context"
	"errors"
	"math"

	"approx/eval"
	"approx/eval/bound"
)

// Sup returns the sup of |p| over the floats of domain. starts are points where it may be large, best first.
func Sup(p *eval.Program, domain eval.Box, starts [][]float64, s Settings) *Quantity {
	return &Quantity{newSup(p, domain, starts, s.Jobs), p.Len()}
}

type supSearch struct {
	frontier
	original *eval.Program
	domain   eval.Box
	starts   [][]float64
	started  bool
	// An undefined point makes the sup infinite, rather than the search fail.
	forgiving bool

	lower, value float64
	at           []float64
	// The best witness that has not been checked on the original yet, and the work since the last check.
	pending    *piece
	sinceCheck int64

	retired      float64 // the largest bound of the pieces given up
	retiredWhere eval.Box
	size         float64
}

func newSup(p *eval.Program, domain eval.Box, starts [][]float64, jobs int) *supSearch {
	s := &supSearch{frontier: frontier{jobs: jobs}, original: p, domain: domain, starts: starts}
	s.push(&piece{Cell: bound.NewCell(bound.Of(p), domain), priority: math.Inf(1), order: firstOrder(len(domain))})
	return s
}

func (s *supSearch) scale() float64 { return s.size }

func (s *supSearch) bounds() Bounds {
	b := Bounds{Lower: s.lower, Upper: max(s.lower, s.retired), At: s.at, Doubt: s.retiredWhere}
	if worst := s.worst(); worst != nil && worst.priority > b.Upper {
		b.Upper, b.Doubt = worst.priority, worst.Box
	}
	b.Value = min(max(s.value, b.Lower), b.Upper)
	return b
}

func (s *supSearch) advance(ctx context.Context, t turn) (spent int64, err error) {
	for _, x := range s.starts {
		v, err := s.check(x)
		if spent += consultCost(s.original); err != nil {
			return 0, err
		} else if v.sure {
			break
		}
	}
	// A guard may single out the origin, which halving does not reach before squares underflow.
	if !s.started && len(s.domain) > 1 && s.original.MayJump() {
		if _, err := s.check(make([]float64, len(s.domain))); err != nil {
			return 0, err
		}
	}
	for s.starts = nil; spent < t.work; {
		floor := s.lower * (1 + t.precision)
		if worst := s.worst(); worst == nil || worst.priority <= floor {
			break
		}
		round, work, err := s.nextRound(ctx, floor, s.refine)
		if err != nil {
			return 0, err
		}
		s.started, s.sinceCheck, spent = true, s.sinceCheck+work, spent+work
		checks, err := s.mergeAll(round, t.work)
		if spent += checks; err != nil {
			return 0, err
		}
		if s.shed(s.retire); s.sinceCheck >= 2*consultCost(s.original) {
			checks, err := s.checkPending()
			if spent += checks; err != nil {
				return 0, err
			}
		}
	}
	if spent > 0 && t.work < consultCost(s.original) && s.worst() != nil && s.worst().priority > s.lower*(1+t.precision) {
		return spent, nil // the check can wait for a longer turn
	}
	checks, err := s.checkPending()
	return spent + checks, err
}

// refine runs on any goroutine, and only reads s.
func (s *supSearch) refine(a *bound.Analyser, t *task) {
	p := t.parent
	thin, point := p.IsThin()
	switch {
	case !s.started:
		t.children[0] = s.examine(a, p)
	case point:
		t.final = true
	case !p.consulted && ((thin && s.original.MayJump()) || (p.stuck && p.noisy && p.IsLossy())):
		// The original knows which points count, and has the terms that this piece's program has dropped.
		if t.work += consultCost(s.original); !bound.Of(s.original).OpenOn(p.Box) {
			p.Program, p.consulted = bound.Of(s.original), true
			t.children[0] = s.examine(a, p)
		}
	case p.stuck:
		t.final = true
	default:
		halves, _ := p.split(s.domain, hasWidth)
		for k, half := range halves {
			half.consulted = p.consulted && thin && countThin(half.Box) == countThin(p.Box)
			t.children[k] = s.examine(a, &half)
		}
		p.review(t.children, s.domain)
	}
}

func countThin(box eval.Box) (axes int) {
	for _, side := range box {
		if side.IsPoint() {
			axes++
		}
	}
	return axes
}

// examine bounds a piece, and returns it unless it cannot matter.
func (s *supSearch) examine(a *bound.Analyser, p *piece) *piece {
	if !a.Enter(&p.Cell) {
		return nil
	}
	order := p.orderFor()
	if p.IsTabular() {
		order = int(p.order)
	}
	e := a.Enclose(order)
	if e.Defined == eval.Defined && e.Range.Mag() <= s.lower {
		return nil
	}
	peak := a.Peak()
	if p.priority = peak.Upper; e.Defined == eval.Defined && peak.Upper <= s.lower {
		return nil
	}
	gap := peak.Upper - peak.Likely
	p.plan(e, gap)
	p.stuck = !p.unbounded && !peak.OnTable && gap <= 3*e.Noise+0x1p-48*peak.Upper
	if p.likely = peak.Likely; p.likely > s.lower || p.stuck {
		p.at, p.inside = a.Witness(peak)
	}
	if p.unbounded {
		p.priority = math.Inf(1)
		p.at, p.likely = p.probe()
		a.AddWork(consultCost(p.Program.Program))
		p.inside = p.at
	}
	return p
}

// mergeAll takes in a round, and returns the work of its checks. Those past the limit wait for a later round.
func (s *supSearch) mergeAll(round []task, limit int64) (work int64, err error) {
	for i := range round {
		if round[i].final && work > limit {
			s.push(round[i].parent)
			continue
		}
		checks, err := s.merge(&round[i])
		if work += checks; err != nil {
			return 0, err
		}
	}
	return work, nil
}

// merge takes in a task's result, and returns the work of any checks.
func (s *supSearch) merge(t *task) (int64, error) {
	if t.final {
		return s.finish(t.parent)
	}
	for _, child := range t.children {
		if child == nil {
			continue
		}
		if !child.unbounded {
			s.size = max(s.size, child.scale)
		}
		if child.likely > s.lower*(1+0x1p-50) && (s.pending == nil || child.likely > s.pending.likely) {
			s.pending = child
		}
		s.push(child)
	}
	return 0, nil
}

// finish deals with a piece that cannot be split to any purpose.
func (s *supSearch) finish(p *piece) (work int64, err error) {
	if _, point := p.IsThin(); !point {
		if s.retire(p); p.likely <= s.lower*(1+0x1p-50) {
			return 0, nil
		}
		return s.checkWitness(p)
	}
	v, err := s.check(p.Box.Centre())
	if v.counts {
		if v.sure {
			p.priority = min(p.priority, v.Mag())
		}
		s.retire(p)
	}
	return consultCost(s.original), err
}

func (s *supSearch) retire(p *piece) {
	if p.priority > s.retired {
		s.retired, s.retiredWhere = p.priority, p.Box
	}
}

func (s *supSearch) checkPending() (int64, error) {
	p := s.pending
	if s.pending, s.sinceCheck = nil, 0; p == nil || p.likely <= s.lower {
		return 0, nil
	}
	return s.checkWitness(p)
}

// checkWitness tries p's witness on the original. One on the border may round to the wrong side of a
// jump, or not count, so it then tries others.
func (s *supSearch) checkWitness(p *piece) (work int64, err error) {
	for x := range p.witnesses {
		v, err := s.check(x)
		if work += consultCost(s.original); err != nil || p.unbounded || (v.counts && (!s.original.MayJump() || v.Mag() >= p.likely*(1-0x1p-20))) {
			return work, err
		}
	}
	return work, nil
}

// check raises the lower bound to the original's value at x. Nothing else raises it.
func (s *supSearch) check(x []float64) (pointValue, error) {
	if !s.domain.Contains(x) {
		return pointValue{}, nil
	}
	v, err := consult(s.original, x)
	if undefined := (*eval.UndefinedError)(nil); s.forgiving && errors.As(err, &undefined) {
		s.retired, s.retiredWhere, err = math.Inf(1), eval.PointBox(x), nil
	}
	if v.sure && (v.Mig() > s.lower || s.at == nil) {
		if s.lower, s.value, s.at = v.Mig(), v.Mig(), x; v.Width() <= 0x1p-20*v.Mig() {
			s.value = v.Abs().Mid()
		}
	}
	return v, err
}
