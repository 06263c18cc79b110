package quantity

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"

	"approx/eval"
	"approx/internal/floating"
	"approx/internal/norm"
	"approx/internal/search"
)

// A Constant is a number that describes the target, and that a spec may declare.
type Constant struct {
	Name     string
	Bounds   string // what it is a bound on
	Infinite string // what a target does that has none

	derive func(context.Context, *eval.Program, eval.Box, search.Settings) (search.Constant, error)
}

// The constants.
var (
	Lipschitz           = &Constant{"lipschitz", "slope", "jumps or is vertical", search.Lipschitz}
	LipschitzDerivative = &Constant{"lipschitz_derivative", "second derivative", "has a kink, cusp or jump", search.LipschitzDerivative}
)

// Constants lists them.
func Constants() []*Constant { return []*Constant{Lipschitz, LipschitzDerivative} }

type constantKey struct {
	constant *Constant
	care     Care
}

// Derive encloses a constant of the target. That of several outputs is the largest of theirs.
func (t *Target) Derive(ctx context.Context, k *Constant, care Care) (search.Constant, error) {
	if t.Outputs() > 1 {
		return t.deriveLargest(ctx, k, care)
	}
	return t.constants.get(ctx, constantKey{k, care}, func() (search.Constant, error) {
		work := [...]attempt{Quick: {1e-4, 1e-4}, Thorough: {effort: t.effort}}[care]
		return k.derive(ctx, t.Program, t.hull(), search.Settings{Where: t.Region.Condition(), Jobs: t.jobs, Effort: work.effort, Precision: work.precision})
	})
}

func (t *Target) deriveLargest(ctx context.Context, k *Constant, care Care) (largest search.Constant, err error) {
	for _, output := range t.outputs() {
		own, err := output.Derive(ctx, k, care)
		if err != nil {
			return largest, err
		}
		if own.Lower >= largest.Lower {
			largest, own = own, largest
		}
		largest.Upper = max(largest.Upper, own.Upper)
	}
	return largest, nil
}

// Exceeds reports whether x is above a declared constant by more than a claim's comparison allows.
func Exceeds(x, declared float64) bool { return x > declared*(1+1e-9) }

func (k *Constant) read(ctx context.Context, m *Meter) (*Reading, error) {
	if m.Target.Program == nil {
		return nil, nil
	}
	derived, err := m.Target.Derive(ctx, k, Thorough)
	if err != nil {
		return nil, err
	}
	if declared, ok := m.Declared[k]; ok {
		return Exact(declared), nil
	}
	if !floating.Finite(derived.Lower) {
		return nil, nil
	}
	value := derived.Upper // what sizes rest on
	if !floating.Finite(value) {
		value = derived.Lower
	}
	return &Reading{Bounds: search.Bounds{Lower: derived.Lower, Upper: derived.Upper, Value: value, OutOfBudget: derived.OutOfBudget}}, nil
}

// UpperBounds are the target's constants as a construction sees them: the declared ones alone
// if there are any, and otherwise proved upper bounds on the whole box. One that is not known is +Inf.
type UpperBounds struct {
	ctx     context.Context
	problem *Problem
	care    Care

	mutex    sync.Mutex
	err      error
	declared []*Constant // those that were asked for
}

// UpperBounds returns the constants for one piece of work, which ends with ctx.
func (p *Problem) UpperBounds(ctx context.Context, care Care) *UpperBounds {
	return &UpperBounds{ctx: ctx, problem: p, care: care}
}

// Lipschitz bounds the target's slope.
func (u *UpperBounds) Lipschitz() float64 { return u.constant(Lipschitz) }

// LipschitzDerivative bounds the target's second derivative.
func (u *UpperBounds) LipschitzDerivative() float64 { return u.constant(LipschitzDerivative) }

// Sup bounds the target's magnitude.
func (u *UpperBounds) Sup() float64 {
	if u.problem.Target.Program == nil {
		return math.Inf(1)
	}
	size, err := u.problem.Target.onWholeBox().Size(u.ctx, norm.Sup, Thorough)
	if u.problem.Target.Region != nil && errors.As(err, new(*eval.UndefinedError)) {
		return math.Inf(1) // it need not be defined off the region
	}
	return u.unlessFailed(size.Upper, err)
}

// Err returns the first error that a derivation has met.
func (u *UpperBounds) Err() error { return u.err }

// AreProved reports whether every declared constant that was asked for is proved.
func (u *UpperBounds) AreProved() bool {
	for _, k := range u.declared {
		derived, err := u.problem.Target.Derive(u.ctx, k, Thorough)
		if Exceeds(u.unlessFailed(derived.Upper, err), u.problem.Declared[k]) {
			return false
		}
	}
	return true
}

func (u *UpperBounds) constant(k *Constant) float64 {
	if declared, ok := u.problem.Declared[k]; ok {
		u.mutex.Lock()
		defer u.mutex.Unlock()
		u.declared = append(u.declared, k)
		return declared
	}
	if len(u.problem.Declared) > 0 || u.problem.Target.Program == nil {
		return math.Inf(1)
	}
	derived, err := u.problem.Target.onWholeBox().Derive(u.ctx, k, u.care)
	return u.unlessFailed(derived.Upper, err)
}

func (u *UpperBounds) unlessFailed(bound float64, err error) float64 {
	if err == nil {
		return bound
	}
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.err = cmp.Or(u.err, err)
	return math.Inf(1)
}
