package search

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/measure"
	"approx/internal/proof"
)

// expectation is the mean of an integrand under one part of a measure, normalised.
type expectation struct {
	weight interval.Interval
	// It is numerator over the product of normalisers.
	numerator   *integralSearch
	normalisers []*integralSearch
	proofWork   int64
	// draws takes over where there are too many variables. It is nil in one.
	draws *estimate
	// A part of atoms is summed once.
	atoms *atomSum
}

func newExpectation(integrand *eval.Program, magnitude bool, m *measure.Measure, k int, s Settings) *expectation {
	domain, part := m.Domain, m.Parts[k]
	e := &expectation{weight: m.Share(k)}
	if part.Lebesgue {
		for _, side := range domain {
			e.weight = e.weight.Mul(interval.Point(side.Hi).Shift(-side.Lo))
		}
	}
	if part.Atoms != nil {
		e.atoms = &atomSum{integrand: proof.Integrand{Program: integrand, Where: m.Where, Magnitude: magnitude}, part: part}
		return e
	}
	density := part.Density
	if density != nil {
		e.normalisers = append(e.normalisers, newIntegral(proof.Integrand{Program: density, Magnitude: true, Exact: true}, domain, s.Jobs))
	}
	if part.Factors != nil {
		b := eval.NewBuilder(len(domain))
		product := b.Const(1)
		for axis, factor := range part.Factors {
			product = b.Apply(eval.Mul, product, b.Inline(factor.Density, []eval.Ref{b.Var(axis)}))
			mass := proof.Integrand{Program: one(), Magnitude: true, Density: factor.Density, Masses: massesOf(part.Factors[axis : axis+1])}
			e.normalisers = append(e.normalisers, newIntegral(mass, domain[axis:axis+1], s.Jobs))
		}
		density = b.Program(product)
	}
	e.numerator = newIntegral(proof.Integrand{Program: integrand, Where: m.Where, Magnitude: magnitude, Density: density, Masses: massesOf(part.Factors)}, domain, s.Jobs)
	if len(domain) > 1 {
		e.draws = newEstimate(integrand.Where(m.Where), magnitude, m, k, s)
	}
	return e
}

func one() *eval.Program {
	b := eval.NewBuilder(1)
	return b.Program(b.Const(1))
}

// massesOf returns the factors' masses, or nil if they do not know them.
func massesOf(factors []measure.Factor) (masses []proof.Mass) {
	for _, factor := range factors {
		if factor.Mass == nil {
			return nil
		}
		masses = append(masses, factor.Mass)
	}
	return masses
}

func (e *expectation) proved() interval.Interval {
	if e.atoms != nil {
		return e.atoms.sum.Interval()
	}
	ratio := e.numerator.cover.Enclosure()
	for _, normaliser := range e.normalisers {
		ratio = ratio.Over(normaliser.cover.Enclosure())
	}
	mean := ratio.Interval()
	if e.draws != nil { // no mean is larger than the sup, which proves that of an identity
		reach := e.draws.reach()
		mean = mean.Intersect(interval.Interval{Lo: -reach, Hi: reach})
	}
	if e.numerator.integrand.Magnitude {
		return mean.Max(interval.Point(0))
	}
	return mean
}

// enclosure includes the weight.
func (e *expectation) enclosure() (_ interval.Interval, statistical bool) {
	mean := e.proved()
	if e.draws != nil {
		drawn := e.draws.enclosure
		// Draws that contradict a proof are wrong, however unlikely that was.
		statistical = drawn.Lo <= mean.Hi && mean.Lo <= drawn.Hi && mean.Intersect(drawn) != mean
		if statistical {
			mean = mean.Intersect(drawn)
		}
	}
	return mean.Mul(e.weight), statistical
}

// patience is the work that proof gets before any draws are made.
func patience(dim int) int64 {
	if dim <= 3 {
		return 6e8
	}
	return 5e6
}

func (e *expectation) advance(ctx context.Context, t turn) (int64, error) {
	if e.atoms != nil {
		return e.atoms.advance(ctx)
	}
	mayDraw := e.draws != nil && (t.mayDraw || e.draws.work > 0)
	if mayDraw && e.proofWork >= patience(len(e.numerator.domain)) {
		// Whichever is ahead gets most of the work.
		share := 0.25
		if !(e.proved().Width() < e.draws.enclosure.Width()) || e.draws.mean == nil {
			share = 8
		}
		if float64(e.draws.work) <= share*float64(e.proofWork) {
			if done, err := e.draws.advance(ctx, t); done > 0 || err != nil {
				return done, err
			}
		}
	}
	done, err := e.prove(ctx, t)
	e.proofWork += done
	if done == 0 && err == nil && mayDraw && !(e.proved().Width() <= 1e-4*e.proved().Mig()) && e.numerator.stuckPriority > 0x1p-30*e.numerator.size {
		return e.draws.advance(ctx, t)
	}
	return done, err
}

// prove advances the loosest of the integrals that can be advanced.
func (e *expectation) prove(ctx context.Context, t turn) (int64, error) {
	t.precision /= float64(1 + len(e.normalisers))
	return loosestFirst(append([]*integralSearch{e.numerator}, e.normalisers...),
		func(s *integralSearch) float64 {
			sum := s.enclosure()
			return math.Min(relativeGap(Bounds{Lower: sum.Lo, Upper: sum.Hi}), 0.5) // a tie goes to the normalisers
		},
		func(s *integralSearch) (int64, error) { return s.advance(ctx, t) })
}

// atomSum is a mean over a list of points.
type atomSum struct {
	integrand proof.Integrand
	part      measure.Part
	sum       proof.Enclosure
	done      bool
}

func (s *atomSum) advance(ctx context.Context) (work int64, err error) {
	if s.done {
		return 0, nil
	}
	s.sum, work, err = proof.Atoms(ctx, s.integrand, s.part.Atoms, s.part.AtomShare)
	s.done = err == nil
	return work, err
}
