package measure

import (
	"math"

	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/floating"
)

// PeakDensity returns about the least D for which m is at most D times the uniform
// probability measure, erring upwards. It leaves out the last 1/4096 of an axis beside
// an end where a beta law is infinite. With atoms or an unbounded density there is no such D, and it is +Inf.
func (m *Measure) PeakDensity() float64 {
	total := 0.0
	for i := range m.Parts {
		part, peak := &m.Parts[i], 1.0
		if part.Atoms != nil {
			return math.Inf(1)
		}
		if part.Density != nil {
			peak = part.peakOverMean(len(m.Domain))
		}
		for axis, factor := range part.Factors {
			peak *= factor.peakOverMean(m.Domain[axis])
		}
		total = math.FMA(part.Mass(m.Domain), peak, total)
	}
	return total
}

// peakOverMean reads a density's peak and mass off its envelope, which no spike escapes.
func (p *Part) peakOverMean(dim int) float64 {
	peak, under := 0.0, 0.0
	for i := range p.envelope.cells {
		c := &p.envelope.cells[i]
		if c.singular {
			return math.Inf(1)
		}
		peak = max(peak, c.values.Hi)
		under = math.FMA(max(c.values.Lo, 0), c.share(), under)
	}
	// Where the envelope is loose, as in many variables, draws say more about the mass.
	over := p.envelope.cumulative[len(p.envelope.cells)-1]
	return peak / max(under, over*acceptance(p, dim)/2)
}

// peakOverMean returns the steepest chord of the distribution function, over the mean one.
func (f Factor) peakOverMean(side interval.Interval) float64 {
	const steps, chordSlack = 64, 1.02
	width := side.Hi - side.Lo
	if !(fast.Of(f.Density).At(side.Lo) < math.Inf(1)) {
		side.Lo += width / 4096
	}
	if !(fast.Of(f.Density).At(side.Hi) < math.Inf(1)) {
		side.Hi -= width / 4096
	}
	landmarks, peak := f.Landmarks(), 1.0
	x, below := make([]float64, steps+1), make([]float64, steps+1)
	for k, end := range landmarks[1:] {
		lo, hi := floating.Clamp(landmarks[k], side.Lo, side.Hi), floating.Clamp(end, side.Lo, side.Hi)
		for i := range x {
			x[i] = math.FMA(hi-lo, float64(i)/steps, lo)
		}
		f.CDF(below, x)
		for i := range steps {
			// A smaller rise is mostly the rounding of the distribution function.
			rise := below[i+1] - below[i]
			if rise > 1e-12 {
				peak = max(peak, rise*(width/(x[i+1]-x[i])))
			}
		}
	}
	return chordSlack * peak
}
