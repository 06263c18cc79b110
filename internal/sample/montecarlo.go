package sample

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/measure"
)

// streamedLeaf is the most points in a leaf that is evaluated a batch at a time.
const streamedLeaf = 1 << 14

// MonteCarlo evaluates p at independent draws from m.
//
// The draws are never sorted. Their number is split binomially between the two
// sides of each cut, by mass, and they are made inside the leaves. That gives
// exactly the distribution of independent draws from the whole domain.
func MonteCarlo(ctx context.Context, p *eval.Program, m *measure.Measure, samples int64, seed uint64, jobs int) (Stats, error) {
	if samples <= 0 {
		return Stats{}, nil
	}
	if m.Where != nil {
		return restricted(p, m, func(p *eval.Program, m *measure.Measure) (Stats, error) {
			return MonteCarlo(ctx, p, m, samples, seed, jobs)
		})
	}
	stats, total, err := run(ctx, p, m.Domain, drawJobs(p, m, samples, seed), jobs)
	if err != nil {
		return Stats{}, err
	}
	mean, mass := total.times(1/float64(samples)), m.Mass()
	stats.setNorms(mean, mass)
	stats.L1StdErr = standardError(mean.abs, mean.square, samples).float() * mass
	spread := standardError(mean.square, mean.fourth, samples)
	stats.MeanSquareStdErr = spread.float() * mass
	if mean.square.value > 0 {
		relative := wide{spread.value / mean.square.value, spread.exponent - mean.square.exponent}
		stats.L2StdErr = stats.L2 * relative.float() / 2
	}
	return stats, nil
}

func (s *Stats) setNorms(mean tally, mass float64) {
	s.L1, s.L2 = mean.norms(mass)
	s.MeanSquare = s.L2 * s.L2
}

// drawJobs shares the samples among the measure's parts.
func drawJobs(p *eval.Program, m *measure.Measure, samples int64, seed uint64) (jobs []job) {
	const storedFloats = 1 << 19
	remaining := make([]float64, len(m.Parts)+1)
	for k := range slices.Backward(m.Parts) {
		remaining[k] = remaining[k+1] + m.Parts[k].Mass(m.Domain)
	}
	var first int64
	for k := range m.Parts {
		part := &m.Parts[k]
		count := binomial(samples-first, part.Mass(m.Domain)/remaining[k], seed, partStreams+uint64(k))
		if count == 0 {
			continue
		}
		j := job{source: &draws{part, seed}, root: region{box: m.Domain, program: fast.Of(p), first: first, count: count}}
		j.leafSize = leafSize(samples, streamedLeaf)
		j.scattered = part.IsProduct() && len(m.Domain) == 1
		j.uniform = part.IsUniform()
		if len(m.Domain) > 1 {
			j.terraceSize = leafSize(samples, largestTerrace)
		}
		if !part.IsProduct() {
			j.leafSize, j.indivisible = leafSize(samples, storedFloats/int64(len(m.Domain)+1)), true
		}
		jobs, first = append(jobs, j), first+count
	}
	return jobs
}

// A leaf's random stream is the number of its first point. Those that split
// counts are numbered apart from these.
const (
	partStreams = 1 << 61
	cutStreams  = 1 << 62
	depthShift  = 48
)

func binomial(n int64, probability float64, seed, stream uint64) int64 {
	random := simd.NewRandom(seed, stream)
	return binomialFrom(&random, n, probability)
}

func binomialFrom(random *simd.Random, n int64, probability float64) int64 {
	switch {
	case probability >= 1:
		return n
	case probability > 0:
		return int64(math.Round(distuv.Binomial{N: float64(n), P: probability, Src: random}.Rand()))
	}
	return 0
}

// draws are the random points of one part of a measure.
type draws struct {
	part *measure.Part
	seed uint64
}

// cutStream is the stream that shares out the region's points.
func (r *region) cutStream() uint64 {
	return cutStreams + uint64(r.depth)<<depthShift + uint64(r.first)
}

func (d *draws) cut(r region, axis int, at float64) (lower, upper region) {
	lower, upper = r.child(), r.child()
	lower.box[axis].Hi, upper.box[axis].Lo = interval.Down(at), at
	lower.count = binomial(r.count, d.part.ShareBelow(r.box, axis, at), d.seed, r.cutStream())
	upper.first, upper.count = r.first+lower.count, r.count-lower.count
	return lower, upper
}

func (d *draws) visit(w *worker, c *checker, r region) (total tally, err error) {
	w.stream.Seed(d.seed, uint64(r.first))
	if !d.part.IsProduct() {
		return d.visitStored(w, c, r)
	}
	if r.stretches != nil {
		return d.visitPlateaus(w, c, r)
	}
	for left := r.count; left > 0; left -= fast.BatchSize {
		n := int(min(left, fast.BatchSize))
		columns := w.inputs(r.program, n)
		w.stream.Fill(columns, d.part, r.box)
		values := w.evaluate(&r)
		m, err := w.observe(c, values, columns)
		if err != nil {
			return tally{}, err
		}
		total = total.plus(tallyOf(values, m, w.scratch[:]))
	}
	return total, nil
}

// visitStored draws the whole leaf first and leaves specialising to Program.Values,
// because the mass of a box under a density or atoms is not at hand.
func (d *draws) visitStored(w *worker, c *checker, r region) (tally, error) {
	n, dim := int(r.count), len(r.box)
	w.drawn = slices.Grow(w.drawn[:0], (dim+1)*n)[:(dim+1)*n]
	values, columns := w.drawn[:n], slices.Collect(slices.Chunk(w.drawn[n:], n))
	w.stream.Fill(columns, d.part, r.box)
	r.program.Values(values, columns...)
	m, err := w.observe(c, values, columns)
	if err != nil {
		return tally{}, err
	}
	return tallyOf(values, m, values), nil
}
