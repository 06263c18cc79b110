package search

import (
	"context"
	"math"
	"sync"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/measure"
	"approx/internal/proof"
)

// escalation is a search in one variable that starts afresh with fine models, of 30 digits, once rounding is what keeps
// its bounds apart. Until then it is the plain search, at the same cost.
type escalation struct {
	plain search
	// isStuck reports whether the plain search can narrow its bounds no further, after that much work.
	isStuck   func(b Bounds, work int64) bool
	plainWork int64
	// isWorthPolishing says that fine models may be used although no question needs them.
	isWorthPolishing bool

	newFine   func() search
	fine      search // nil until it is needed
	polishing int64  // the work of that
}

const (
	// longestFine is the length of the longest program that gets fine models, and longestPolished of one that gets them unasked.
	longestFine, longestPolished = 1 << 15, 400
	// Unasked, they are for bounds that agree to less than this, and get that much work.
	polishedGap, finePolishBudget = 1e-3, 5e7
	// An error that is not above 0 after this much of it is likely to be that of an identity.
	identityBudget = 4e6
	// fineShare is how much smaller the gaps of interest become.
	fineShare = 0x1p-42
)

func mayEscalate(p *eval.Program) bool { return p.Dim() == 1 && p.Len() <= longestFine }

// isShortFormula leaves out series and networks with kinks. Where their error is that small, it is their weights' rounding.
func isShortFormula(p *eval.Program) bool {
	const fewSwitches = 8
	switches := 0
	for i := range p.Nodes {
		if p.Nodes[i].Form.IsSwitch() {
			switches++
		}
	}
	return p.Len() <= longestPolished && switches <= fewSwitches && len(p.Chebyshevs)+len(p.Tables) == 0
}

// escalatingSup returns the search that newModels makes, which may go on to fine models.
func escalatingSup(newModels func(starts [][]float64) *supSearch, starts [][]float64) search {
	s := newModels(starts)
	plain := newSupRace(s)
	if !mayEscalate(s.bare) {
		return plain
	}
	return &escalation{
		plain:            plain,
		isStuck:          func(b Bounds, _ int64) bool { return s.stuckPriority >= b.Upper },
		isWorthPolishing: isShortFormula(s.bare),
		newFine: func() search {
			fine := newModels(nil)
			fine.isFine = true
			return fine
		},
	}
}

// escalatingNorm returns the search that newPlain makes of p, which may go on to fine models.
func escalatingNorm(p *eval.Program, m *measure.Measure, newPlain func() *norm) search {
	plain := newPlain()
	if !mayEscalate(p) || m.Parts[0].Atoms != nil && len(m.Parts) == 1 {
		return plain
	}
	rounding := sync.OnceValue(func() float64 { return roundingOf(p, m.Domain) })
	return &escalation{
		plain: plain,
		isStuck: func(b Bounds, work int64) bool {
			const patience = 1e6
			return work > patience && b.Upper-b.Lower <= 16*rounding()
		},
		isWorthPolishing: isShortFormula(p),
		newFine: func() search {
			fine := newPlain()
			for _, part := range fine.parts {
				if part.numerator != nil {
					part.numerator.isFine = true
				}
			}
			return fine
		},
	}
}

// roundingOf returns about how much plain arithmetic blurs p at a point.
func roundingOf(p *eval.Program, domain eval.Box) (blur float64) {
	for _, share := range []float64{0.13, 0.42, 0.77} {
		x := domain[0].Lo + float64(share*domain[0].Width())
		span, _ := p.Range(eval.PointBox([]float64{x}))
		if span.IsFinite() && !bound.Of(p).Open(x) { // the height of a jump is no rounding
			blur = max(blur, span.Width())
		}
	}
	return blur
}

func (e *escalation) bounds() Bounds {
	plain := e.plain.bounds()
	if e.fine == nil {
		return plain
	}
	b := e.fine.bounds()
	if plain.Lower > b.Lower || b.At == nil {
		b.At = plain.At
	}
	b.Lower = max(b.Lower, plain.Lower)
	b.Upper = min(b.Upper, plain.Upper)
	b.Value = min(max(b.Value, b.Lower), b.Upper)
	return b
}

func (e *escalation) scale() float64 {
	if e.fine != nil || e.isWorthPolishing && relativeGap(e.plain.bounds()) > polishedGap {
		return fineShare * e.plain.scale()
	}
	return e.plain.scale()
}

func (e *escalation) advance(ctx context.Context, t turn) (int64, error) {
	if e.fine == nil {
		b := e.plain.bounds()
		isRounding := b.Upper-b.Lower <= 16*roundingShare*e.plain.scale() || e.isStuck(b, e.plainWork)
		if !isRounding || !e.wantsDigits(t) {
			done, err := e.plain.advance(ctx, t)
			e.plainWork += done
			if done > 0 || err != nil || !e.wantsDigits(t) {
				return done, err
			}
		}
		e.fine = e.newFine()
	}
	if t.isPolish && (e.polishing >= finePolishBudget || e.polishing >= identityBudget && e.fine.bounds().Lower == 0) {
		return 0, nil
	}
	done, err := e.fine.advance(ctx, t)
	if t.isPolish {
		e.polishing += done
	}
	if done == 0 && err == nil {
		return e.plain.advance(ctx, t)
	}
	return done, err
}

// wantsDigits reports whether the plain bounds are finite, and too far apart for the turn.
func (e *escalation) wantsDigits(t turn) bool {
	gap := relativeGap(e.plain.bounds())
	switch {
	case !(gap < math.Inf(1)):
		return false
	case t.isPolish:
		return e.isWorthPolishing && gap > polishedGap
	}
	return gap > max(t.precision, 0x1p-40)
}

// examineFinely bounds a piece of a sup with a fine model, and plans its next step by that.
func (s *supSearch) examineFinely(a *bound.Analyser, entered proof.Entered, p *piece) {
	m, ok := entered.BoundByFineModel(s.lower)
	a.AddWork(m.Work)
	if !ok {
		p.stuck = p.stuck && isTooNarrowToRetry(p, s.domain)
		return
	}
	p.priority = p.Bound().Hi
	p.likely = max(m.Likely-m.Tail-m.Noise, 0)
	p.at, p.inside = []float64{m.At}, []float64{p.Side(0).Mid()}
	p.stuck = p.IsPoint() || p.priority-m.Likely <= 8*m.Noise+0x1p-42*p.priority && m.Tail <= m.Noise+0x1p-42*p.priority
	p.noisy = false
}

// offerFinely offers p's witness, and then others until one is about as high as expected.
func (s *supSearch) offerFinely(p *piece) (work int64, err error) {
	for x := range p.witnesses {
		witness, fineWork, err := s.cover.OfferFinely(x)
		work += proof.PointWork(s.original) + fineWork
		s.lower = max(s.lower, witness.Magnitude.Lo)
		if err != nil || p.unbounded || witness.Magnitude.Lo >= p.likely*(1-0x1p-20) {
			return work, err
		}
	}
	return work, nil
}

// examineFinely bounds a piece of an integral with a fine model.
func (s *integralSearch) examineFinely(a *bound.Analyser, entered proof.Entered, p *piece) {
	m, ok := entered.BoundByFineModel(0)
	a.AddWork(m.Work)
	if !ok {
		p.stuck = p.stuck && isTooNarrowToRetry(p, s.domain)
		return
	}
	p.stuck = m.Tail <= m.Noise || p.Bound().Width() <= 0x1p-40*p.Bound().Mag()
	p.noisy = false
}

// isTooNarrowToRetry is for a piece that has no fine model. Its halves may have one, if they settle a kink.
func isTooNarrowToRetry(p *piece, domain eval.Box) bool {
	return p.Side(0).Width() <= 0x1p-8*domain[0].Width()
}
