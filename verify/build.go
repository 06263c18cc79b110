package verify

import (
	"cmp"
	"context"
	"runtime"

	"approx/eval"
	"approx/internal/construct"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/parallel"
	"approx/internal/quantity"
)

// Built is the approximant of one case.
type Built struct {
	Case *Case
	// Err is why there is none. A caller may set it to refuse the one that there is.
	Err error

	memory    *limits.Reservation
	candidate *candidate
	gaveUpAt  *int // the largest size that a search tried, if none passed
}

// Model returns the weights or coefficients, or nil if none were built.
func (b *Built) Model() model.Model {
	if b.candidate == nil {
		return nil
	}
	return b.candidate.Model
}

// Release lets other approximants have the memory of one that will not be judged.
func (b *Built) Release() { b.memory.Release() }

// Build makes the approximant of the case's size, or searches for the least size that reaches epsilon.
// It waits while other approximants, which are not judged yet, leave too little memory.
func Build(ctx context.Context, c *Case) *Built {
	b := &Built{Case: c, Err: c.Err, memory: c.Limits.Memory.NewReservation(c.options.Jobs)}
	runtime.AddCleanup(b, (*limits.Reservation).Release, b.memory) // if it is never judged
	if b.Err != nil {
		return b
	}
	constants := c.problem.UpperBounds(ctx, quantity.Thorough)
	err := parallel.Protect(func() (err error) {
		if c.Size.Search {
			b.candidate, b.gaveUpAt, err = newSizeSearch(c, b.request(constants), false).smallest(ctx)
		} else {
			b.candidate, err = buildSize(ctx, c.Construction, b.request(constants), c.Size.Size)
		}
		return err
	})
	b.Err = cmp.Or(constants.Err(), err)
	return b
}

// A candidate is the approximant of one size.
type candidate struct {
	construct.Built
	Program *eval.Program
	Size    int
}

func buildSize(ctx context.Context, kind *construct.Kind, r *construct.Request, size int) (*candidate, error) {
	built, err := kind.Construct(ctx, r, size)
	if err != nil {
		return nil, err
	}
	return &candidate{built, built.Model.Lower().Fixed(r.WholeDomain), size}, nil
}

// request returns what the case's kind builds for.
func (b *Built) request(constants construct.Constants) *construct.Request {
	c := b.Case
	r := new(*c.chosen)
	r.Case = c.Case
	r.Constants = constants
	r.Memory = b.memory
	if c.options.Progress != nil {
		r.Progress = func(fraction float64) { c.options.Progress("building", fraction) }
	}
	return r
}
