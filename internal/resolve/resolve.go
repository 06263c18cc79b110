// Package resolve turns a spec, whose values are still text, into cases of numbers and programs.
//
// [Cases] works in the order in which one value can depend on another:
//
//  1. It reads the networks (networks.go), and evaluates the params that are the same in every case (params.go).
//  2. It lists the points of the sweep (sweep.go), and refuses a sweep of too much work (sweep_work.go).
//  3. At each point it evaluates the other params, and then the problem: rows of data, domain,
//     target, measure, loss and check (problem.go). A part whose names have the values that they had
//     at an earlier point is not worked out again (reuse.go).
//  4. It pairs the problem with each architecture. The architecture's [Options] stay unevaluated,
//     since only its kind knows which to read, and with which indices.
//
// A mistake does not end the work, so that a file's mistakes are reported together. A name whose
// definition is wrong is marked as failed, and whatever uses it is skipped without a second message.
package resolve

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"approx/eval/formula"
	"approx/internal/claim"
	"approx/internal/limits"
	"approx/spec"
)

// Settings say how to resolve a spec. The zero value suits an ordinary one.
type Settings struct {
	// Set overrides values, each as "NAME=VALUE": a param, a name of the sweep, a key such
	// as epsilon, or an option of check or of the architecture.
	Set    []string
	Limits limits.Limits // those of a spec if zero

	// ReadFile reads the file at path, as written in the spec file named from, and
	// refuses one of more than limit bytes. If nil, it is the package's ReadFile.
	ReadFile func(from, path string, limit int64) ([]byte, error)
}

// A resolver works out the cases of one spec. It goes on after a mistake, to find the others.
type resolver struct {
	ctx      context.Context
	spec     *spec.Spec
	shared   *shared
	mistakes spec.Diagnostics
	swept    map[string]bool
	failed   map[string]bool // names that have no value, for a mistake already reported
	earlier  earlierParts
	drawn    int64 // bytes of data so far

	// foreseen are mistakes that the kind would explain better, were it not for the others.
	foreseen spec.Diagnostics
}

// errFollows stands for a mistake that only follows from one already reported.
var errFollows = errors.New("follows from another mistake")

// Cases returns a spec's cases, by architecture and then by sweep. The error is
// ctx's, or spec.Diagnostics that include s.Mistakes.
func Cases(ctx context.Context, s *spec.Spec, settings Settings) ([]*Case, error) {
	s = s.With(settings.Set)
	if s.Root == nil || !s.Root.IsMap() {
		return nil, cmp.Or(s.Mistakes.Err(), s.Root.Errorf("the spec is empty"))
	}
	settings.Limits = cmp.Or(settings.Limits, limits.ForSpec())
	settings.Limits.Memory = cmp.Or(settings.Limits.Memory, limits.Process)
	readsDisk := settings.ReadFile == nil
	if readsDisk {
		settings.ReadFile = ReadFile
	}
	r := &resolver{
		ctx: ctx, spec: s, shared: &shared{Settings: settings, readsDisk: readsDisk}, mistakes: slices.Clone(s.Mistakes),
		swept: map[string]bool{}, failed: map[string]bool{},
	}
	for _, f := range s.Sweep {
		r.swept[sweptName(f)] = true
	}
	cases := r.cases()
	if err := cmp.Or(ctx.Err(), r.mistakes.Err()); err != nil {
		return nil, err
	}
	return cases, nil
}

// ok records any mistake in err, and reports whether there was none.
func (r *resolver) ok(err error) bool {
	return !errors.Is(err, errFollows) && r.mistakes.Add(err)
}

func (r *resolver) cases() []*Case {
	allowed := r.shared.Limits
	budget := &formula.Budget{Limit: allowed.Work}
	setup := budget
	if !allowed.ShareWork {
		setup = &formula.Budget{Limit: min(allowed.Work, limits.SweepWork)}
	}
	scope, ok := r.withNetworks((*formula.Scope)(nil).WithBudget(setup))
	if !ok { // every formula that calls the network would fail too
		return nil
	}
	fixed, varying := r.fixedParams(scope)
	sweep := r.sweep(fixed, len(varying))
	r.checkUnusedNames()
	if !r.ok(r.checkSweepWork(sweep, fixed, varying, setup.Limit)) {
		return nil
	}
	cases := make([]*Case, sweep.size*len(r.spec.Architectures))
	var claims [][]*claim.Claim
	var hash func() (string, error)
	for point := 0; point < sweep.size && r.ctx.Err() == nil; point++ {
		swept, scope := sweep.at(point, fixed)
		problem := r.problem(r.define(scope, varying))
		if point == 0 {
			shared := r.shared // the hash outlives the resolver
			claims = r.claims(problem.Scope)
			hash = sync.OnceValues(func() (string, error) { return shared.hash(problem) })
		}
		problem.Swept, problem.hash = swept, hash
		for i, a := range r.spec.Architectures {
			c := *problem
			if !allowed.ShareWork {
				budget = &formula.Budget{Limit: allowed.Work}
			}
			c.Architecture, c.Kind, c.Claims = i, a.Kind.Name, claims[i]
			c.Options = r.architecture(a, problem, budget, point == 0)
			if a.Given != nil {
				given := spec.Architecture{Kind: a.Kind, Value: a.Given}
				c.Given = new(r.architecture(given, problem, budget, point == 0))
			}
			c.Scope = c.Scope.WithBudget(nil)
			cases[i*sweep.size+point] = &c
		}
		if len(r.mistakes) > 0 {
			r.mistakes.Add(r.foreseen.Err())
			r.blameCase(swept, point)
			break
		}
	}
	return cases
}

// blameCase says in which case of a sweep the mistakes arose, unless it is the first.
func (r *resolver) blameCase(swept []Param, point int) {
	if point == 0 {
		return
	}
	values := make([]string, len(swept))
	for i, p := range swept {
		values[i] = p.Name + " = " + spec.NewNumber(p.Value).Text
	}
	for i := range r.mistakes {
		r.mistakes[i].Message += " (where " + spec.Alternatives(values, "and") + ")"
	}
}

// options returns the keys of a map of the spec, to be read while resolving.
func (r *resolver) options(v *spec.Value, declared []spec.Option, scope *formula.Scope) Options {
	return Options{value: v, declared: declared, reader: reader{scope: scope, shared: r.shared, interrupted: r.ctx.Err}}
}

func (r *resolver) reader(scope *formula.Scope) reader { return r.options(nil, nil, scope).reader }
