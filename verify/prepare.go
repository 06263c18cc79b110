package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"approx/eval"
	"approx/internal/claim"
	"approx/internal/construct"
	"approx/internal/measure"
	"approx/internal/norm"
	"approx/internal/parallel"
	"approx/internal/quantity"
	"approx/internal/reference"
	"approx/internal/resolve"
	"approx/spec"
)

// A Plan is a spec that is worked out into cases, none of which is built yet.
type Plan struct {
	// Cases are in the order of the architectures, and then of the sweep. If
	// some are past a limit, the spec is invalid, and only those are listed.
	Cases []*Case
	// Err holds the mistakes that left the spec without cases.
	Err error
	// Jobs is how many goroutines should share the cases.
	Jobs int

	spec    *spec.Spec
	options Options
	several bool // the spec has more than one case
	start   time.Time
}

// A Case is one architecture at one point of a sweep, with its kind and size settled.
type Case struct {
	// The values of the spec. A caller may change Check and Claims before Build.
	*resolve.Case
	// Construction is the kind that serves the case: relu-hat, say, where the spec says relu.
	// It is nil if none can.
	Construction *construct.Kind
	// Size says how large a model to build.
	Size construct.Plan
	// Err is why the case cannot be built. A caller may set it to refuse the case.
	Err error

	options    Options
	problem    *quantity.Problem
	chosen     *construct.Request  // it remembers the cost that was predicted
	references []*reference.Target // one for each of the target's outputs, and then those of where and weight
	variant    string
	pastLimit  bool
}

// Prepare works out a spec's params, sweep, target and data, and picks a kind and a size for each case.
func Prepare(ctx context.Context, s *spec.Spec, options Options) *Plan {
	options.Jobs = cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0))
	p := &Plan{Jobs: options.Jobs, spec: s, options: options, start: time.Now()}
	if s == nil {
		p.spec = new(spec.Spec)
		p.Err = errors.New("there is no spec to check: pass one that Parse or Load has returned")
		return p
	}
	p.Err = parallel.Protect(func() error { return p.findCases(ctx) })
	return p
}

// targetKey tells which cases can share what is derived of their target.
type targetKey struct {
	program *eval.Program
	measure *measure.Measure
	weight  *norm.Weight
	domain  string
	effort  float64
}

func (p *Plan) findCases(ctx context.Context) error {
	resolved, err := resolve.Cases(ctx, p.spec, p.options.Settings)
	if err != nil {
		return err
	}
	p.several = len(resolved) > 1
	variants := variantsOf(p.spec.Architectures)
	targets := map[targetKey]*quantity.Target{}
	references := map[targetKey][]*reference.Target{}
	cases := make([]*Case, len(resolved))
	for i, c := range resolved {
		c.Check.Effort *= cmp.Or(p.options.Effort, 1)
		key := targetKey{c.Target, c.Measure, c.Weight, fmt.Sprint(c.WholeDomain), c.Check.Effort}
		if targets[key] == nil {
			targets[key] = quantity.NewTarget(c.Target, c.Domain, c.Measure, c.Check.Effort, p.Jobs).Within(c.Region, c.Weight)
		}
		if references[key] == nil {
			references[key] = referencesOf(c)
		}
		cases[i] = &Case{
			Case: c, options: p.options, variant: variants[c.Architecture],
			problem: problemOf(c, targets[key]), references: references[key],
		}
	}
	parallel.Ordered(ctx, len(cases), p.Jobs,
		func(i int) *Case {
			cases[i].Err = parallel.Protect(func() error { return cases[i].choose(ctx) })
			return cases[i]
		},
		func(c *Case) { p.Cases = append(p.Cases, c) })
	if slices.ContainsFunc(p.Cases, func(c *Case) bool { return c.pastLimit }) {
		p.Cases = slices.DeleteFunc(p.Cases, func(c *Case) bool { return !c.pastLimit })
	}
	return ctx.Err() // cases may be missing then
}

// ShareChecks lets the plan's cases reuse another plan's comparison of the compiled target with its formula,
// which a grader would otherwise repeat for every student. The two specs must differ only in their one architecture.
func (p *Plan) ShareChecks(other *Plan) {
	if len(p.Cases) != len(other.Cases) {
		return
	}
	for i, c := range p.Cases {
		c.references = other.Cases[i].references
	}
}

func referencesOf(c *resolve.Case) (references []*reference.Target) {
	for _, output := range c.TargetOutputs {
		references = append(references, reference.New(output.Formula, c.Scope, output.Whole, c.WholeDomain))
	}
	return append(references, referencesOfWhereAndWeight(c)...)
}

func problemOf(c *resolve.Case, target *quantity.Target) *quantity.Problem {
	p := &quantity.Problem{
		Target: target, Norm: c.Norm, Sampled: !c.Check.Prove,
		Declared: map[*quantity.Constant]float64{},
	}
	if c.Data != nil {
		p.Inputs, p.Outputs = c.Data.Inputs, c.Data.OutputColumns()
	}
	if c.Loss != nil {
		p.Loss = c.Loss.Of
	}
	if c.Lipschitz != nil {
		p.Declared[quantity.Lipschitz] = *c.Lipschitz
	}
	if c.LipschitzDerivative != nil {
		p.Declared[quantity.LipschitzDerivative] = *c.LipschitzDerivative
	}
	return p
}

// choose settles the kind and the size. It checks the limits now, since a size
// past one makes building the other cases pointless.
func (c *Case) choose(ctx context.Context) error {
	err := c.Region.NeedPoint()
	if err != nil {
		return err
	}
	constants := c.problem.UpperBounds(ctx, quantity.Thorough)
	kind, request, err := construct.Choose(&construct.Request{Case: c.Case, Constants: constants})
	if err != nil {
		return cmp.Or(constants.Err(), err)
	}
	c.Construction = kind
	c.Case = request.Case
	c.chosen = request
	c.Size, err = kind.Plan(request)
	// A constant that could not be derived is the cause of whatever came after.
	err = cmp.Or(constants.Err(), err)
	if err == nil && !c.Size.Search {
		err = kind.Afford(request, c.Size.Size)
		c.pastLimit = err != nil
	}
	return err
}

func (c *Case) settings(jobs int) quantity.Settings {
	return quantity.Settings{
		Grid: c.Check.Grid, Samples: c.Check.Samples, Seed: c.Check.Seed, Prove: c.Check.Prove, Effort: c.Check.Effort,
		Jobs: jobs, Progress: c.options.Progress,
	}
}

// checkTarget compares the compiled target with the formula as written, on a grid and at the worst point.
func (c *Case) checkTarget(worst []float64) error {
	if worst != nil {
		worst = c.WholeDomain.Complete(worst)
	}
	for _, output := range c.references {
		if err := output.Check(worst); err != nil {
			return err
		}
	}
	return nil
}

// numberOf returns the number by which results name output k, counted from 0. The only output has none.
func (c *Case) numberOf(k int) int {
	if c.Outputs() == 1 {
		return 0
	}
	return k + 1
}

// mentions reports whether any claim of the case names q.
func (c *Case) mentions(q *quantity.Quantity) bool {
	return claim.AnyMentions(c.Claims, q)
}
