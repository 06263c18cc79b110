package quantity

import (
	"context"
	"math"
	"sync"

	"approx/eval"
	"approx/eval/continuity"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/floating"
	"approx/internal/measure"
	"approx/internal/norm"
	"approx/internal/region"
	"approx/internal/search"
)

// Care is how much work goes into a fact about the target. Both give true enclosures.
// Each is derived from scratch, so that no case depends on what another has asked for.
type Care uint8

// The degrees of care.
const (
	Quick Care = iota
	Thorough
)

// An attempt is a share of the prover's budget, and the relative width that ends the work early.
type attempt struct{ effort, precision float64 }

// A Target is the function to approximate, on its domain and under its measure.
// It remembers what it has derived, and is safe to share.
type Target struct {
	Program *eval.Program // nil with data alone
	Domain  eval.Box
	Measure *measure.Measure
	Region  *region.Region // nil if every point counts
	Weight  *norm.Weight   // nil if there is none

	whole *Target // without the two; nil if it has neither

	effort       float64
	jobs         int
	sizes        cache[sizeKey, search.Bounds]
	constants    cache[constantKey, search.Constant]
	sampledSize  func() float64
	jumps        func() continuity.Report
	jumpsAtHoles func() continuity.Report
	outputs      func() []*Target // each alone
}

type sizeKey struct {
	norm *norm.Norm
	care Care
}

// NewTarget returns a target about which nothing is derived yet. effort is the spec's.
func NewTarget(g *eval.Program, domain eval.Box, m *measure.Measure, effort float64, jobs int) *Target {
	t := &Target{Program: g, Domain: domain, Measure: m, effort: effort, jobs: jobs}
	t.sampledSize = sync.OnceValue(func() float64 {
		points := t.Spread(64)
		values := make([]float64, len(points[0]))
		fast.Of(t.Weight.TimesTarget(g, g)).Values(values, points...)
		return floating.LargestFinite(values)
	})
	t.jumps = sync.OnceValue(func() continuity.Report { return t.jumpsOf(g) })
	t.jumpsAtHoles = sync.OnceValue(func() continuity.Report { return t.jumpsAtHolesOf(g) })
	t.outputs = sync.OnceValue(func() (outputs []*Target) {
		for _, output := range g.Separately() {
			alone := NewTarget(output, domain, m, effort, jobs)
			outputs = append(outputs, alone.Within(t.Region, t.Weight))
		}
		return outputs
	})
	return t
}

// Outputs counts the target's outputs. Data alone have one.
func (t *Target) Outputs() int {
	if t.Program == nil {
		return 1
	}
	return len(t.Program.Outputs())
}

// part returns the target of the outputs that an error is about.
func (t *Target) part(key errorKey) *Target {
	if key.output == 0 {
		return t
	}
	return t.outputs()[key.output-1]
}

// AnySize is the enclosure of a size about which nothing is known.
func AnySize() interval.Interval { return interval.Interval{Hi: math.Inf(1)} }

// Size encloses a norm of the target. The bounds are never statistical.
func (t *Target) Size(ctx context.Context, n *norm.Norm, care Care) (search.Bounds, error) {
	return t.sizes.get(ctx, sizeKey{n, care}, func() (search.Bounds, error) {
		work := [...]attempt{Quick: {0.002, 0.5}, Thorough: {0.1 * t.effort, 1e-6}}[care]
		measured := t.Weight.TimesTarget(n.Measured(t.Program), t.Program)
		proof := t.proveNorm(measured, n, t.regionStarts(), search.Settings{Jobs: t.jobs})
		size := search.Bounds{Upper: math.Inf(1)}
		enough := func() bool {
			latest := proof.Bounds()
			if latest.Statistical {
				return true
			}
			size = latest
			return size.Lower >= size.Upper*(1-work.precision)
		}
		err := search.Tighten(ctx, search.Goal{Decided: enough, Effort: work.effort, Polish: search.None}, proof)
		enough()
		return size, err
	})
}

// proveNorm starts the proof of a norm of p. starts are points where p may be large.
func (t *Target) proveNorm(p *eval.Program, n *norm.Norm, starts [][]float64, s search.Settings) *search.Quantity {
	if n.Power == norm.Largest {
		s.Where = t.Region.Condition()
		if p.HasKink() {
			p = t.openingKinks(p, n, &s)
		}
		return search.Sup(p, t.Domain, starts, s)
	}
	return norm.Pick(n, nil, search.L1, search.L2)(p, t.Measure, s)
}

// openingKinks returns p such that both sides of a kink count wherever a jump in p, or the region's edge, may make it
// count without its surroundings. Nothing there says from which side its limit is meant.
func (t *Target) openingKinks(p *eval.Program, n *norm.Norm, s *search.Settings) *eval.Program {
	jumps := !p.JumpsOnlyOnKinks()
	if n.Slopes { // the error is proved continuous, so only the weight can jump
		jumps = t.Weight != nil && t.Weight.Formula != nil && t.Weight.Formula.MayJump()
	}
	if !jumps && !t.Region.MayBeThin() {
		return p
	}
	s.TargetSize = 0 // a band between kinks would let a point take its better side
	if jumps {
		return p.WithOpenKinks(nil)
	}
	return p.WithOpenKinks(t.Region.Condition())
}

// A cache derives the value for each key once. Work that was interrupted is not kept.
type cache[K comparable, V any] struct{ entries sync.Map }

type entry[V any] struct {
	sync.Mutex
	done  bool
	value V
	err   error
}

func (c *cache[K, V]) get(ctx context.Context, key K, derive func() (V, error)) (V, error) {
	stored, _ := c.entries.LoadOrStore(key, new(entry[V]))
	e := stored.(*entry[V])
	e.Lock()
	defer e.Unlock()
	if !e.done {
		e.value, e.err = derive()
		e.done = ctx.Err() == nil
	}
	return e.value, e.err
}
