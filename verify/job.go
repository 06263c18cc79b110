package verify

import (
	"cmp"
	"context"
	"errors"
	"math"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/internal/construct"
	"approx/internal/floating"
	"approx/internal/model"
	"approx/internal/parallel"
	"approx/internal/resolve"
	"approx/internal/show"
	"approx/verify/result"
)

// job is the checking of one case.
type job struct {
	*outcome
	run       *run
	names     map[string]bool // those that the claims mention
	target    *target         // nil with data alone
	constants *constants
	kind      *construct.Kind
	request   *construct.Request
	plan      construct.Plan
	built     *candidate
}

// candidate is an approximant of one size.
type candidate struct {
	size      int
	model     model.Model
	program   *eval.Program
	tolerance float64 // see construct.Built
}

func (r *run) newJob(ctx context.Context, c *resolve.Case) *job {
	j := &job{outcome: newOutcome(c), run: r, names: map[string]bool{}, target: r.targetOf(ctx, c)}
	j.constants = &constants{source: c, target: j.target}
	for _, claim := range c.Claims {
		for _, name := range claim.Names() {
			j.names[name] = true
		}
	}
	return j
}

// check runs a case, and returns nil if ctx ends first.
func (r *run) check(ctx context.Context, c *resolve.Case) *outcome {
	j := r.newJob(ctx, c)
	err := parallel.Protect(func() error { return j.steps(ctx) })
	if ctx.Err() != nil {
		return nil
	}
	// A constant that could not be derived is the cause of whatever came after.
	err = cmp.Or(j.constants.err, err)
	if undefined, ok := errors.AsType[*eval.UndefinedError](err); ok {
		j.blame(undefined.At)
	} else {
		j.reject(err)
	}
	return j.outcome
}

// admit settles which kind serves the case.
func (j *job) admit() (err error) {
	request := &construct.Request{Case: j.source, Constants: j.constants, Progress: j.run.progress("building")}
	if j.kind, j.request, err = construct.Choose(request); err != nil {
		return err
	}
	j.Construction = j.kind.Name
	if j.run.Admit == nil {
		return nil
	}
	return j.run.Admit(j.request.Case, j.kind)
}

func (j *job) steps(ctx context.Context) (err error) {
	if err := j.admit(); err != nil {
		return err
	}
	j.facts.Scale = j.roughScale()
	if err := j.settleConstants(); err != nil {
		return err
	}
	if j.built, err = j.choose(ctx); err != nil {
		return err
	}
	if j.run.Keep {
		j.Subject = &result.Subject{Case: j.request.Case, Model: j.built.model, Approximant: j.built.program}
	}
	j.count()
	j.bound()
	if err := j.assess(ctx); err != nil || !j.run.Fingerprint {
		return err
	}
	return j.fingerprint()
}

// planSize finds the size that the spec states or implies.
func (j *job) planSize() (err error) {
	if j.plan, err = j.kind.Plan(j.request); err == nil && j.run.Rubric && !j.plan.Stated {
		return j.request.Options.Errorf(j.kind.Size, "the size must be stated: give %s a number", j.kind.Size)
	}
	return err
}

// choose builds the approximant of the planned size, or searches for one.
func (j *job) choose(ctx context.Context) (*candidate, error) {
	if err := j.planSize(); err != nil {
		return nil, err
	}
	if j.plan.Search {
		return j.smallest(ctx)
	}
	return j.build(ctx, j.plan.Size)
}

func (j *job) build(ctx context.Context, size int) (*candidate, error) {
	built, err := j.kind.Construct(ctx, j.request, size)
	if err == nil && j.run.Vet != nil {
		err = j.run.Vet(j.request.Case, built.Model)
	}
	if err != nil {
		return nil, err
	}
	return &candidate{size, built.Model, built.Model.Lower(), built.Tolerance}, nil
}

// bound records the theorem's bound. Constants are derived with care only
// where a size or a claim rests on them.
func (j *job) bound() {
	request := *j.request
	if (j.plan.Stated || j.plan.Search) && !j.names["bound"] && !j.run.Keep {
		request.Constants = j.glance()
	}
	if bound := j.kind.ErrorBound(&request, j.built.size); floating.Finite(bound) {
		j.Bound = result.Of(bound)
		j.know("bound", bound)
	}
}

func (j *job) glance() *constants {
	return &constants{source: j.source, target: j.target, glance: true}
}

// roughScale returns a cheap lower estimate of S, the size of the target.
func (j *job) roughScale() float64 {
	if j.target == nil {
		return floating.LargestFinite(j.source.Data.Outputs)
	}
	return j.target.roughMagnitude()
}

// sharpenScale raises S to what the prover can find. The allowances in claims rest on it.
func (j *job) sharpenScale() error {
	if j.target == nil {
		return nil
	}
	magnitude, err := j.target.magnitude()
	if floating.Finite(magnitude.Lower) {
		j.facts.Scale = max(j.facts.Scale, magnitude.Lower)
	}
	return err
}

// scale returns S, which is 1 for a target that is 0.
func (j *job) scale() float64 { return cmp.Or(j.facts.Scale, 1) }

// blame reports a point at which something had no value.
func (j *job) blame(at []float64) {
	c, where := j.source, j.point(at)
	j.Flawed = true
	architecture := c.Spec.Architectures[c.Architecture].Value
	if len(at) != c.Dim() {
		j.say(result.Invalid, architecture, "a formula has no finite value at %v", at)
	} else if flaw := flawAt(c.Target, at); flaw != "" {
		j.say(result.Invalid, c.Spec.Target, "the target is %s at %s: narrow the domain, or guard the point with `c ? a : b`", flaw, where)
	} else if j.built == nil {
		j.say(result.Invalid, architecture, "%s cannot be built: one of its formulas has no finite value at %s", j.Construction, where)
	} else if flaw := flawAt(j.built.program, at); flaw != "" {
		j.say(result.Fail, architecture, "the approximant is %s at %s", flaw, where)
	} else if c.Loss != nil && (flawAt(c.Loss.Of(j.built.program), at) != "" || c.Target != nil && flawAt(c.Loss.Of(c.Target), at) != "") {
		j.say(result.Invalid, c.Spec.Loss, "the loss has no finite value at %s", where)
	} else {
		j.say(result.Fail, architecture, "the error has no finite value at %s", where)
	}
}

// flawAt says how p fails to have a value at a point, or "" if it has one or is nil.
func flawAt(p *eval.Program, at []float64) string {
	if p == nil {
		return ""
	}
	value := fast.Of(p).At(at...)
	if math.IsInf(value, 0) {
		return "infinite"
	}
	if _, definedness := bound.Of(p).Enclose(at...); math.IsNaN(value) || definedness == eval.Undefined {
		return "undefined"
	}
	return ""
}

func (j *job) point(at []float64) string { return show.Point(j.source.Variables, at) }
