package verify

import (
	"context"
	"errors"
	"slices"

	"approx/eval"
	"approx/internal/claim"
	"approx/internal/norm"
	"approx/internal/parallel"
	"approx/internal/quantity"
	"approx/internal/search"
	"approx/verify/result"
)

// Judge measures an approximant, proves what its case's claims need and decides them.
// Claims on a whole sweep wait for [Plan.Conclude]. If nothing was built, the outcome says why.
// It is nil if ctx ends first.
func Judge(ctx context.Context, b *Built) *Outcome {
	defer b.memory.Release()
	o := newOutcome(b.Case)
	err := b.Err
	if err == nil {
		err = parallel.Protect(func() error { return o.judge(ctx, b) })
	}
	if ctx.Err() != nil {
		return nil
	}
	undefined, isUndefined := errors.AsType[*eval.UndefinedError](err)
	jump, mayJump := errors.AsType[*quantity.JumpError](err)
	switch {
	case isUndefined:
		o.blame(b, undefined.At)
	case mayJump:
		o.blameJump(jump)
	case !o.explainWhereOrWeight(err):
		o.reject(err)
	}
	return o
}

func (o *Outcome) judge(ctx context.Context, b *Built) error {
	c := b.Case
	if c.options.Keep {
		o.Subject = &result.Subject{Case: c.Case, Model: b.Model(), Approximant: b.candidate.Program}
	}
	if err := o.checkDeclared(ctx); err != nil {
		return err
	}
	o.noteSearch(b)
	for _, note := range b.candidate.Notes {
		o.say(result.Pass, c.Spec.Architectures[c.Architecture].Value, "%s", note)
	}
	o.checkGaps(ctx, b)
	approximant := quantity.Approximant{Model: b.Model(), Program: b.candidate.Program}
	if c.Construction.Size != "" {
		approximant.Size = new(b.candidate.Size)
	}
	var err error
	approximant.Bound, o.doubts[quantity.Bound], err = b.proposeBound(ctx)
	if err != nil {
		return err
	}
	meter := quantity.NewMeter(c.problem, approximant, c.settings(b.memory.Jobs()))
	o.recordSize(meter)
	if err := o.measure(ctx, meter); err != nil {
		return err
	}
	worst := meter.Worst()
	if err := c.checkTarget(worst); err != nil {
		o.say(result.Undecided, c.Spec.Target, "%v\nthis is a bug in verify, please report it with the spec; writing the target another way may avoid it", err)
		return nil
	}
	o.recordError(meter, worst)
	o.findObstacle(ctx, b)
	if o.confirmBound(ctx, meter.Bound) {
		o.Bound = result.Of(meter.Bound)
	}

	o.Claims = make([]result.Claim, len(c.Claims))
	for i, claim := range c.Claims {
		o.Claims[i] = result.Claim{Claim: claim.Text(), Status: result.Undecided}
		if !c.awaitsSweep(claim) && o.decide(ctx, i) == result.Fail {
			o.explainFailure(ctx, b, claim)
		}
	}
	o.noteLooseness(ctx)
	if c.options.Fingerprint {
		o.fingerprint(b)
	}
	return nil
}

// read starts the reading of q, unless that is done or q does not apply.
func (o *Outcome) read(ctx context.Context, meter *quantity.Meter, q *quantity.Quantity) error {
	if o.readings[q] != nil {
		return nil
	}
	reading, err := meter.Read(ctx, q)
	if reading != nil && err == nil {
		o.readings[q] = reading
	}
	return err
}

func (o *Outcome) recordSize(meter *quantity.Meter) {
	s := meter.Counts()
	o.Size = result.Size{Nodes: s.Nodes, HiddenLayers: s.HiddenLayers, Width: s.Width, Parameters: s.Parameters, Degree: s.Degree, Size: meter.Size}
}

// recordPieces is quicker after sampling.
func (o *Outcome) recordPieces(ctx context.Context, meter *quantity.Meter) error {
	if !o.source.mentions(quantity.Pieces) {
		o.Size.Pieces = meter.PiecesIfFew(ctx).Count()
		return nil
	}
	err := o.read(ctx, meter, quantity.Pieces)
	o.Size.Pieces = o.readings[quantity.Pieces].Count()
	return err
}

// measure reads the error and all that the claims mention, and runs the prover until
// every claim is decided or the budget is spent.
func (o *Outcome) measure(ctx context.Context, meter *quantity.Meter) error {
	c := o.source
	if err := meter.Sample(ctx); err != nil {
		return err
	}
	if err := o.recordPieces(ctx, meter); err != nil {
		return err
	}
	for _, q := range quantity.AllFor(c.Outputs()) {
		if q != quantity.Error && (q == quantity.Pieces || !c.mentions(q)) {
			continue
		}
		if err := o.read(ctx, meter, q); err != nil {
			return err
		}
	}
	if o.readings[quantity.Error] == nil {
		return c.Spec.Root.Get("norm").Errorf("the norm %s needs a target, and this spec has only data", c.Norm.Name)
	}
	goal := search.Goal{Precision: c.Check.Precision}
	if c.Epsilon != nil {
		goal.Enough = *c.Epsilon
	}
	if c.options.Rough {
		goal.Polish = search.Rough
	}
	if len(c.Claims) > 0 {
		goal.Decided = func() bool {
			if c.mentions(quantity.Bound) {
				o.confirmBound(ctx, meter.Bound)
			}
			return !slices.ContainsFunc(c.Claims, func(claim *claim.Claim) bool { return o.needsProver(ctx, claim) })
		}
	}
	if err := meter.Tighten(ctx, goal); err != nil {
		return err
	}
	if err := o.tryBound(ctx, meter); err != nil {
		return err
	}
	return meter.Settle(ctx)
}

// needsProver reports whether a claim is undecided, and more work on this case could decide it.
func (o *Outcome) needsProver(ctx context.Context, c *claim.Claim) bool {
	canTighten := func(q *quantity.Quantity) bool {
		r := o.readings[q]
		return r != nil && (r.CanTighten() || q == quantity.Bound && !r.Bare)
	}
	if o.source.awaitsSweep(c) || o.doubtAbout(c) != "" || !slices.ContainsFunc(c.Quantities(), canTighten) {
		return false
	}
	status, _ := o.verdict(ctx, c) // decide reports an invalid claim
	return status == result.Undecided
}

func (o *Outcome) recordError(meter *quantity.Meter, worst []float64) {
	seen := func(power norm.Power, value float64) result.Number {
		if power != meter.Norm.Power && !meter.PassesShowEveryNorm() {
			return result.Number{}
		}
		return result.Of(value)
	}
	s := meter.OnGrid
	if s != nil {
		o.Grid = &result.Grid{Points: s.Points, Sup: seen(norm.Largest, s.Sup), L1: seen(norm.Integral, s.L1), L2: seen(norm.RootSquare, s.L2)}
	}
	s = meter.AtRandom
	if s != nil {
		o.MonteCarlo = &result.MonteCarlo{
			Samples: s.Points, Sup: seen(norm.Largest, s.Sup), L1: seen(norm.Integral, s.L1), L2: seen(norm.RootSquare, s.L2),
			StdErr: seen(norm.Integral, s.L1StdErr),
		}
	}
	o.Evidence = result.Proved
	for _, reading := range o.readings {
		if reading.Statistical {
			o.Evidence = result.Statistical
		}
	}
	if !o.source.Check.Prove {
		o.Evidence = result.Sampled
	}
	o.Error = new(enclosureOf(o.readings[quantity.Error]))
	if meter.Norm.Power == norm.Largest {
		o.Error.At = o.readings[quantity.Error].At
	}
	if worst != nil {
		both := meter.Compare(worst)
		o.Worst = &result.Point{At: worst, Output: o.source.numberOf(both.Output), Target: result.Of(both.Target), Approximant: result.Of(both.Approximant)}
		if both.Slope > 0 {
			o.Worst.Derivative = o.Variables[both.Slope-1]
		}
	}
}
