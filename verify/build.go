package verify

import (
	"cmp"
	"context"
	"runtime"

	"approx/internal/construct"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/parallel"
	"approx/internal/quantity"
	"approx/internal/sizing"
)

// Built is the approximant of one case.
type Built struct {
	Case *Case
	// Err is why there is none. A caller may set it to refuse the one that there is.
	Err error

	memory    *limits.Reservation
	candidate *sizing.Candidate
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
			b.candidate, b.gaveUpAt, err = b.task(constants).Smallest(ctx)
		} else {
			b.candidate, err = b.task(constants).Build(ctx, c.Size.Size)
		}
		return err
	})
	b.Err = cmp.Or(constants.Err(), err)
	return b
}

func (b *Built) task(constants construct.Constants) sizing.Task {
	c := b.Case
	request := c.request(constants)
	request.Memory = b.memory
	return sizing.Task{Kind: c.Construction, Request: request, Problem: c.problem, Settings: c.settings(c.options.Jobs)}
}
