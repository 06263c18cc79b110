package sample

import (
	"context"
	"math"
	"slices"
	"sync"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/floating"
	"approx/internal/measure"
)

// Integrate returns the L1 and L2 norms under m of a program of one variable.
//
// It uses adaptive Gauss–Kronrod quadrature, split at kinks, jumps and sign
// changes, and aims at a relative error of 1e-9. Its work is bounded, and it
// returns what it has when that runs out. Like any rule it can miss a narrow
// peak, unless a point of the peak is among the hints.
func Integrate(ctx context.Context, p *eval.Program, m *measure.Measure, hints ...[]float64) (l1, l2 float64, err error) {
	if m.Where != nil {
		stats, err := restricted(p, m, func(p *eval.Program, m *measure.Measure) (s Stats, err error) {
			s.L1, s.L2, err = Integrate(ctx, p, m, hints...)
			return s, err
		})
		return stats.L1, stats.L2, err
	}
	c := &checker{ctx: ctx, program: p, domain: m.Domain}
	local := fast.Of(p).Specialise(m.Domain)
	mostBreaks, mostPanels := breakLimit, min(1<<15, 1<<27/max(local.Cost(), 1))
	if overflowsWidely(local, m.Domain) {
		mostBreaks = slowPanels
		mostPanels = min(mostPanels, slowPanels)
	}
	cuts := firstCuts(local, m.Domain[0], mostBreaks, hints)
	var total tally
	for k := range m.Parts {
		var t tally
		part := &m.Parts[k]
		if part.Atoms != nil {
			t, err = c.tallyAt(part.AtomColumns(), part.AtomWeights)
		} else {
			q := quadrature{checker: c, local: local, line: part.Line(m.Domain, 0), rule: kronrodRule()}
			t, err = q.integrate(q.line.Edges(cuts), mostPanels)
		}
		if err != nil {
			return 0, 0, err
		}
		total = total.plus(t.times(part.Mass(m.Domain) / m.Mass()))
	}
	l1, l2 = total.norms(m.Mass())
	return l1, l2, nil
}

// slowPanels is how many panels there is time for where each value takes a wider exponent than a float has.
const slowPanels = 1 << 10

// overflowsWidely reports whether floats give no finite value at one of a few scattered points.
func overflowsWidely(p fast.Program, domain eval.Box) bool {
	const probes = 16
	for k := 1; k <= probes; k++ {
		if !floating.Finite(p.Plain(domain.Scattered(k)...)) {
			return true
		}
	}
	return false
}

var kronrodRule = sync.OnceValue(newKronrod)

// firstCuts returns the program's breaks, an even spread, and points that close in
// on the first few hints.
func firstCuts(p fast.Program, side interval.Interval, mostBreaks int, hints [][]float64) []float64 {
	const even, mostHints, closest = 23, 3, 0x1p-40
	cuts, _ := p.Breaks(side.Lo, side.Hi, mostBreaks)
	cuts = slices.Clip(cuts)
	width := side.Hi - side.Lo
	if len(cuts) < 2*even {
		for k := 1.0; k < even; k++ {
			cuts = append(cuts, math.FMA(k/even, width, side.Lo))
		}
	}
	for _, x := range hints[:min(len(hints), mostHints)] {
		for share := 1.0 / 64; share >= closest && len(x) > 0; share /= 8 {
			cuts = append(cuts, math.FMA(-share, width, x[0]), math.FMA(share, width, x[0]))
		}
	}
	return cuts
}

// integrals holds those of w, w·|p| and w·p², for the line's weight w.
type integrals [3]float64

type panel struct {
	lo, hi, split float64
	value, error  integrals
}

// doubt is the panel's largest error, as a share of the totals.
func (p *panel) doubt(totals *integrals) (doubt float64) {
	if p.lo < p.split && p.split < p.hi {
		for k, total := range totals {
			if p.error[k] > doubt*total {
				doubt = p.error[k] / total
			}
		}
	}
	return doubt
}

// quadrature integrates over one part of a measure.
type quadrature struct {
	*checker
	local fast.Program
	line  measure.Line
	rule  *kronrod
	// Values are divided by 2^exponent and widths by length, to keep sums in range.
	exponent int
	scaled   bool
	length   float64
	buffer   []float64
}

func (q *quadrature) integrate(edges []float64, mostPanels int) (tally, error) {
	const tolerance, mostRounds = 5e-10, 200
	q.length = edges[len(edges)-1] - edges[0]
	panels := make([]panel, len(edges)-1)
	for k := range panels {
		panels[k] = panel{lo: edges[k], hi: edges[k+1]}
	}
	budget := 3*len(panels) + mostPanels
	var totals integrals
	var doubts []float64
	for fresh := 0; fresh < len(panels); {
		if err := q.evaluate(panels, fresh); err != nil {
			return tally{}, err
		}
		budget -= len(panels) - fresh
		totals = sumPanels(panels)
		doubt, worst := sumDoubts(panels, &totals)
		doubts = append(doubts, doubt)
		if doubt <= tolerance || len(doubts) > mostRounds || isNoise(doubts) {
			break
		}
		panels, fresh = splitPanels(panels, &totals, max(worst/64, tolerance/float64(2*len(panels))), budget/2)
	}
	q.mendSingular(panels, &totals)
	totals = sumPanels(panels)
	return tally{abs: wide{totals[1] / totals[0], q.exponent}, square: wide{totals[2] / totals[0], 2 * q.exponent}}, nil
}

// isNoise reports whether a small error has stopped falling, as rounding's does.
func isNoise(doubts []float64) bool {
	const small, patience = 1e-6, 3
	n := len(doubts) - 1
	return n >= patience && doubts[n] < small && doubts[n] > 0.7*doubts[n-patience]
}

func sumPanels(panels []panel) (totals integrals) {
	for i := range panels {
		for k, v := range panels[i].value {
			totals[k] += v
		}
	}
	return totals
}

func sumDoubts(panels []panel, totals *integrals) (sum, worst float64) {
	for i := range panels {
		doubt := panels[i].doubt(totals)
		sum, worst = sum+doubt, max(worst, doubt)
	}
	return sum, worst
}

// splitPanels splits up to limit panels whose doubt reaches the threshold. The
// halves come last, from index fresh on.
func splitPanels(panels []panel, totals *integrals, threshold float64, limit int) (all []panel, fresh int) {
	var halves []panel
	kept := panels[:0]
	for i := range panels {
		p := &panels[i]
		if len(halves) < 2*limit && p.doubt(totals) >= threshold {
			halves = append(halves, panel{lo: p.lo, hi: p.split}, panel{lo: p.split, hi: p.hi})
		} else {
			kept = append(kept, *p)
		}
	}
	return append(kept, halves...), len(kept)
}
