package prove

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
	"approx/internal/measure"
)

// integralSearch encloses the mean over a box of an integrand times a density, or of that product's magnitude.
type integralSearch struct {
	frontier
	integrand *eval.Program
	product   *eval.Program // with the density
	magnitude bool
	// For each axis, a beta law's factor of the density. Its mass is finite where its values are not.
	factors []measure.Factor
	domain  eval.Box
	started bool

	total        tally
	size         float64
	retiredGap   float64
	retiredWhere eval.Box
}

func newIntegral(integrand, density *eval.Program, magnitude bool, domain eval.Box, jobs int) *integralSearch {
	s := &integralSearch{frontier: frontier{jobs: jobs}, integrand: integrand, product: integrand, magnitude: magnitude, domain: domain}
	if density != nil {
		b := eval.NewBuilder(len(domain))
		s.product = b.Program(b.Apply(eval.Mul, b.Inline(integrand, b.Vars()), b.Inline(density, b.Vars())))
	}
	root := &piece{Cell: bound.NewCell(bound.Of(s.product), domain), priority: math.Inf(1), order: firstOrder(len(domain)), integral: s.anything()}
	s.total.add(root.integral, 1)
	s.push(root)
	return s
}

func (s *integralSearch) anything() interval.Interval {
	if s.magnitude {
		return interval.Entire.Abs()
	}
	return interval.Entire
}

func (s *integralSearch) doubt() eval.Box {
	if worst := s.worst(); worst != nil && worst.priority > s.retiredGap {
		return worst.Box
	}
	return s.retiredWhere
}

func (s *integralSearch) enclosure() interval.Interval {
	return s.total.enclosure().Intersect(s.anything())
}

func (s *integralSearch) advance(ctx context.Context, t turn) (spent int64, err error) {
	for spent < t.work && s.worst() != nil {
		sum := s.enclosure()
		// Once a piece has been given up, refining the rest far below its gap changes nothing; and
		// with no upper bound, only a lower one is left to raise.
		rest := s.worst().priority * float64(len(s.pieces))
		if sum.Width() <= t.precision*sum.Mig() || rest <= 0x1p-10*min(s.retiredGap, sum.Mig()) {
			break
		}
		round, work, err := s.nextRound(ctx, min(s.worst().priority, math.MaxFloat64)/64, s.refine)
		if err != nil {
			return 0, err
		}
		s.started, spent = true, spent+work
		for i := range round {
			s.merge(&round[i])
		}
		s.shed(s.retire)
	}
	return spent, nil
}

// refine runs on any goroutine, and only reads s.
func (s *integralSearch) refine(a *bound.Analyser, t *task) {
	p := t.parent
	if p.unbounded {
		t.work += consultCost(p.Program.Program)
		if at, size := p.probe(); math.IsInf(size, 1) {
			_, t.err = consult(s.integrand, at)
			t.work += consultCost(s.integrand)
		}
	}
	if !s.started || (p.stuck && p.noisy && p.IsLossy() && !p.consulted) {
		fresh := *p
		fresh.Program, fresh.consulted = bound.Of(s.product), true
		t.children[0] = s.examine(a, &fresh)
		return
	}
	// What lies between two floats may be much of the mass, and is given up only to isolate a singular point.
	maySplit := hasFloatInside
	if p.unbounded {
		maySplit = hasWidth
	}
	halves, ok := p.split(s.domain, maySplit)
	if t.final = !ok || p.stuck; t.final {
		return
	}
	for k, half := range halves {
		t.children[k] = s.examine(a, &half)
	}
	p.review(t.children, s.domain)
}

func (s *integralSearch) examine(a *bound.Analyser, p *piece) *piece {
	if !a.Enter(&p.Cell) {
		return nil
	}
	e := a.Enclose(p.orderFor())
	mean, span := a.Integral(s.magnitude), e.Range
	if e.Defined != eval.Defined {
		mean, span = s.anything(), interval.Entire
	}
	p.plan(e, mean.Width())
	p.stuck = !p.unbounded && mean.Width() <= 6*e.Noise+0x1p-44*span.Mag()
	share, gaps := p.Shares(s.lengthShare)
	p.integral, p.scale = mean.Mul(share), e.Scale*share.Hi
	across := s.across(span, gaps)
	if s.factors != nil && (!(mean.Width() <= 0x1p-6*mean.Mag() && mean.IsFinite()) || gaps > 0 && s.isNearAnEnd(p.Box)) {
		if weighed, ok := s.weighByMass(a, p); ok {
			across = weighed
		}
	}
	if p.priority = p.integral.Width(); p.unbounded {
		p.priority = math.Inf(1)
	}
	p.integral = p.integral.Add(across)
	return p
}

// across bounds a piece's part of the gaps around it. The pieces on both sides of a gap each add one,
// so the integrand there may be anywhere between its values on the two.
func (s *integralSearch) across(span interval.Interval, gaps float64) interval.Interval {
	if s.magnitude {
		span = span.Abs()
	}
	return span.Mul(interval.Interval{Hi: gaps})
}

func (s *integralSearch) lengthShare(axis int, lo, hi float64) interval.Interval {
	return interval.Point(hi).Shift(-lo).Div(s.length(axis))
}

func (s *integralSearch) massShare(axis int, lo, hi float64) interval.Interval {
	return s.factors[axis].Mass(lo, hi).Div(s.length(axis))
}

func (s *integralSearch) length(axis int) interval.Interval {
	return interval.Point(s.domain[axis].Hi).Shift(-s.domain[axis].Lo)
}

// isNearAnEnd reports whether a face of box is inside the domain, but so few floats from its edge that
// a beta density may differ much from one float to the next.
func (s *integralSearch) isNearAnEnd(box eval.Box) bool {
	for axis, side := range box {
		whole := s.domain[axis]
		for _, face := range [...]float64{side.Lo, side.Hi} {
			distance := min(face-whole.Lo, whole.Hi-face)
			if (distance > 0 || side.IsPoint()) && distance <= 0x1p20*(interval.Up(face)-face) {
				return true
			}
		}
	}
	return false
}

// massWork is the work of a beta law's mass on one side of a box and its gaps.
const massWork = 4000

// weighByMass bounds a piece by the integrand's range times the box's mass, which serves at a singular
// end. It returns the like bound for the gaps.
func (s *integralSearch) weighByMass(a *bound.Analyser, p *piece) (across interval.Interval, ok bool) {
	loosest, axis := 0.0, -1
	mass, gaps := p.Shares(func(j int, lo, hi float64) interval.Interval {
		m := s.massShare(j, lo, hi)
		if looseness := m.Width() / m.Hi; looseness > loosest && hasFloatInside(interval.Interval{Lo: lo, Hi: hi}) {
			loosest, axis = looseness, j
		}
		return m
	})
	if a.AddWork(int64(massWork * len(p.Box))); p.IsSlanted() {
		mass.Lo = 0
	}
	bare := bound.NewCell(bound.Of(s.integrand).Specialise(s.domain), p.Box)
	a.Enter(&bare)
	e := a.Enclose(2)
	if e.Defined != eval.Defined || !e.Range.IsFinite() {
		return across, false
	}
	if s.magnitude {
		e.Range = e.Range.Abs()
	}
	if p.unbounded {
		if p.axis = int8(axis); e.Range.Width() > loosest*e.Range.Mag() {
			p.axis = -1
		}
	}
	p.integral, p.unbounded = p.integral.Intersect(e.Range.Mul(mass)), false
	return s.across(e.Range, gaps), true
}

func (s *integralSearch) merge(t *task) {
	if t.final {
		s.retire(t.parent)
		return
	}
	s.total.add(t.parent.integral, -1)
	s.size -= t.parent.scale
	for _, child := range t.children {
		if child == nil {
			continue
		}
		if child.unbounded {
			child.scale = 0
		}
		s.total.add(child.integral, 1)
		if s.size += child.scale; child.priority > 0 {
			s.push(child)
		}
	}
}

func (s *integralSearch) retire(p *piece) {
	if p.priority > s.retiredGap {
		s.retiredGap, s.retiredWhere = p.priority, p.Box
	}
}
