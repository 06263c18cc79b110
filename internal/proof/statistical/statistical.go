// Package statistical bounds a mean from random draws, where there are too many variables to prove it.
//
// The bounds come from the empirical Bernstein inequality of Maurer and Pontil, "Empirical Bernstein bounds and
// sample variance penalization" (2009), Theorem 4. Take n independent draws from an interval of length R, with
// sample variance V. The true mean is then within √(2V·λ/n) + 7R·λ/(3(n − 1)) of theirs, except with probability
// 4e^−λ. The caller proves R. The one thing assumed is that the generator's bits are random.
//
// The theorem speaks of real points, drawn from exactly the law. We never hold those points, but we enclose them.
// Random bits give the first 52 digits of each, and so a tiny box around it. Package ball encloses the integrand
// on the box. A law that is not uniform is drawn by rejection, under a step function that is proved to lie above
// its density. Where rounding hides whether a draw is kept, both outcomes are allowed for. So n, the sum and V are
// all intervals, and the inequality is worked out in interval arithmetic.
package statistical

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"sync"

	"approx/eval"
	"approx/eval/ball"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/parallel"
)

// Question asks for the mean of an integrand, or of its magnitude, under a probability law on a box.
type Question struct {
	Integrand *eval.Program
	Magnitude bool
	Domain    eval.Box
	// Factors are none, for the uniform law, or cover each axis once.
	Factors []Factor
	// Parts is how many means are added up with this one, itself included. They share one chance of failure.
	Parts int
	Seed  uint64
}

// Mean answers a Question, as far as the draws so far can.
type Mean struct {
	question Question
	law      *law

	blocks int
	tried  int64
	// The tally counts in this unit, a power of two near the first reach, so that squares stay within float64.
	unit  float64
	tally tally
}

// NewMean returns a Mean with no draws yet. It reports false if it finds no finite bound on a factor.
func NewMean(q Question) (*Mean, bool) {
	l, ok := newLaw(q.Domain, q.Factors)
	if !ok {
		return nil, false
	}
	return &Mean{question: q, law: l}, true
}

// Tried returns the number of draws, with those that were rejected.
func (m *Mean) Tried() int64 { return m.tried }

// blockSize doubles at first, so that a costly integrand can stop early.
func (m *Mean) blockSize(block int) int {
	const smallest, mostFloats = 1024, 1 << 19
	return min(smallest<<min(block, 6), mostFloats/len(m.law.domain))
}

// mayStop says after which numbers of blocks the bounds may be read: those of three significant bits.
// The list is fixed beforehand, so stopping when the bounds look good does not weaken them.
func mayStop(blocks int) bool {
	return bits.Len(uint(blocks))-bits.TrailingZeros(uint(blocks)) <= 3
}

// Draw makes at least that many more draws, and returns the work done. The integrand must be proved to be
// defined, and at most reach in magnitude, on the whole domain.
func (m *Mean) Draw(ctx context.Context, draws int64, reach float64, jobs int) (work int64, err error) {
	if m.unit == 0 {
		_, exponent := math.Frexp(reach)
		m.unit = math.Ldexp(1, min(max(exponent, -1022), 1022))
	}
	end, added := m.blocks, int64(0)
	for added < max(draws, 1) || !mayStop(end) {
		added += int64(m.blockSize(end))
		end++
	}
	type outcome struct {
		tally
		err error
	}
	total := m.tally
	parallel.Ordered(ctx, end-m.blocks, max(jobs, 1), func(i int) (o outcome) {
		o.err = parallel.Protect(func() error {
			o.tally = m.drawBlock(m.blocks+i, reach)
			return nil
		})
		return o
	}, func(o outcome) {
		total = total.plus(o.tally)
		err = cmp.Or(err, o.err)
	})
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return 0, err
	}
	work = total.work - m.tally.work
	m.tally = total
	m.blocks = end
	m.tried += added
	return work, nil
}

// workspace is the memory that a block needs.
type workspace struct {
	random    simd.Random
	evaluator ball.Evaluator
	columns   [][]float64
	values    []interval.Interval
	rejection
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (m *Mean) drawBlock(block int, reach float64) tally {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.random = simd.NewRandom(m.question.Seed, uint64(block))
	w.evaluator.Work = 0
	points, unsure := m.law.draw(w, m.blockSize(block))
	w.values = resized(w.values, len(points.Centres[0]))
	// The inequality's own term for the range is above this for any number of draws under 2³².
	negligible := reach * 0x1p-26
	w.evaluator.Enclose(w.values, m.question.Integrand, points, negligible)
	t := tallyOf(w.values, m.question.Magnitude, reach, m.unit)
	t.unsure = float64(unsure)
	t.work = w.evaluator.Work + int64(m.blockSize(block))*m.law.drawWork()
	return t
}

// Enclosure holds the mean, except with probability under 1e-12/Parts, however often it is read.
// Its reach is as for Draw.
func (m *Mean) Enclosure(reach float64) interval.Interval {
	if m.tally.count < 2 {
		return interval.Entire
	}
	span := interval.Interval{Lo: -reach, Hi: reach}
	if m.question.Magnitude {
		span.Lo = 0
	}
	return m.tally.bernstein(span.Scale(1/m.unit), lambdaFor(m.question.Parts)).Scale(m.unit)
}

// IsHeldBackByRange reports whether halving reach would narrow the enclosure by a quarter. It only guides the work.
func (m *Mean) IsHeldBackByRange(reach float64) bool {
	return m.Enclosure(reach/2).Width() < 0.75*m.Enclosure(reach).Width()
}

func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
