package verify

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"approx/eval/bound"
	"approx/eval/fast"
	"approx/internal/claim"
	"approx/internal/prove"
	"approx/verify/result"
)

// assess measures the approximant, proves what the claims need and judges
// them. Claims on the whole sweep wait for the other cases.
func (j *job) assess(ctx context.Context) error {
	g, err := j.newGauge(ctx, j.built.program, j.source.Check)
	if err != nil {
		return err
	}
	j.recordPasses(g)
	readings := map[string]*reading{}
	j.names["error"] = true
	for _, name := range slices.Sorted(maps.Keys(j.names)) {
		r, err := g.read(ctx, name)
		if err != nil {
			return err
		} else if r != nil {
			readings[name] = r
		}
	}
	if err := j.decide(ctx, g, readings); err != nil {
		return err
	}
	if err := g.settle(ctx); err != nil {
		return err
	}
	j.recordReadings(g, readings)

	j.Claims = make([]result.Claim, len(j.source.Claims))
	for i, c := range j.source.Claims {
		if j.awaitsSweep(c) {
			j.Claims[i] = result.Claim{Claim: c.Text(), Status: result.Undecided}
		} else if status := j.judge(i); status == result.Fail || status == result.Undecided {
			j.explain(ctx, i, readings)
		}
	}
	j.remark(readings["error"])
	return nil
}

// awaitsSweep reports whether c is about all the cases of a sweep.
func (o *outcome) awaitsSweep(c *claim.Claim) bool {
	return len(o.source.Swept) > 0 && (slices.Contains(c.Names(), rateName) || slices.Contains(c.Names(), decayName))
}

// decide runs the prover until every claim is decided or the budget is spent.
func (j *job) decide(ctx context.Context, g *gauge, readings map[string]*reading) error {
	none := func(unwanted result.Status) bool {
		for name, r := range readings {
			j.facts.Values[name] = r.interval()
		}
		return !slices.ContainsFunc(j.source.Claims, func(c *claim.Claim) bool {
			status, _ := j.verdict(c) // judge reports an invalid claim
			return status == unwanted && !j.awaitsSweep(c)
		})
	}
	goal := prove.Goal{Precision: g.check.Precision}
	if j.run.Rubric { // feedback shows four digits
		goal.Polish = prove.Rough
	}
	if len(j.source.Claims) > 0 {
		goal.Decided = func() bool { return none(result.Undecided) }
	}
	// A larger S only helps `error <= epsilon`, so where that is the one claim,
	// and is not about 0, S is worth proving only if the claim does not pass without.
	// An estimate of 0 is no such start: it stands for an S of 1.
	plain := len(j.source.Claims) == 0 || len(j.source.Claims) == 1 && j.Epsilon.Or(0) > 0 && j.facts.Scale > 0 && !j.run.Rubric
	if !plain {
		if err := j.sharpenScale(); err != nil {
			return err
		}
	}
	if err := g.tighten(ctx, goal); err != nil || none(result.Undecided) && none(result.Fail) {
		return err
	}
	return j.sharpenScale()
}

func (j *job) recordPasses(g *gauge) {
	if s := g.grid; s != nil {
		j.Grid = &result.Grid{Points: s.Points, Sup: result.Of(s.Sup), L1: result.Of(s.L1), L2: result.Of(s.L2)}
	}
	if s := g.random; s != nil {
		j.MonteCarlo = &result.MonteCarlo{
			Samples: s.Points, Sup: result.Of(s.Sup), L1: result.Of(s.L1), L2: result.Of(s.L2), StdErr: result.Of(s.L1StdErr),
		}
	}
}

func (j *job) recordReadings(g *gauge, readings map[string]*reading) {
	j.Evidence = result.Proved
	for name, r := range readings {
		j.enclose(name, r.Value, r.interval())
		switch {
		case !g.check.Prove:
			j.Evidence = result.Sampled
			j.values[name] = result.Enclosure{Value: result.Of(r.Value)}
		case r.Statistical:
			j.Evidence = result.Statistical
		}
	}
	j.Error = new(j.values["error"])
	if normName(j.source.Norm) == supName {
		j.Error.At = readings["error"].At
	}
	if at := g.worst(); at != nil {
		at = g.plainest(at)
		j.Worst = &result.Point{At: at, Target: j.targetAt(at), Approximant: result.Of(fast.Of(j.built.program).At(at...))}
	}
}

// worst returns the point of the largest error found, or nil.
func (g *gauge) worst() []float64 {
	switch sup := g.readings[supName]; {
	case sup != nil:
		return sup.At
	case g.grid != nil && (g.random == nil || g.grid.Sup >= g.random.Sup):
		return g.grid.At
	case g.random != nil:
		return g.random.At
	}
	return nil
}

// plainest returns a point with few digits beside at, if the error there is as large.
func (g *gauge) plainest(at []float64) []float64 {
	if g.difference == nil {
		return at
	}
	height := math.Abs(fast.Of(g.difference).At(at...))
	for _, digits := range []int{6, 9, 12} {
		plain := make([]float64, len(at))
		for axis, x := range at {
			plain[axis], _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
		}
		if g.Domain.Contains(plain) && math.Abs(math.Abs(fast.Of(g.difference).At(plain...))-height) <= 1e-6*height && !bound.Of(g.difference).Open(plain...) {
			return plain
		}
	}
	return at
}

// targetAt returns the target at a point or, with data alone, the output of
// the row there that lies furthest from the approximant.
func (j *job) targetAt(at []float64) (output result.Number) {
	c := j.source
	if c.Target != nil {
		return result.Of(fast.Of(c.Target).At(at...))
	}
	fitted, furthest := fast.Of(j.built.program).At(at...), -1.0
	for i, y := range c.Data.Outputs {
		if gap := max(y-fitted, fitted-y); gap > furthest && c.Data.Inputs[0][i] == at[0] && slices.Equal(c.Data.Point(i), at) {
			output, furthest = result.Of(y), gap
		}
	}
	return output
}
