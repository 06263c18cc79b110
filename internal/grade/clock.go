package grade

import (
	"cmp"
	"context"
	"time"

	"approx/internal/parallel"
)

// grace is how long work whose time is up gets to stop by itself, and to hand back what it has decided.
const grace = 500 * time.Millisecond

// forever stands for no limit.
const forever = 1e6 * time.Hour

// timeFor returns how long the next of so many answers may take: the timeout,
// or an even share of the time until the deadline if that is less.
func (g grader) timeFor(answersLeft int) time.Duration {
	timeout := cmp.Or(g.timeout, forever)
	if g.deadline.IsZero() {
		return timeout
	}
	return min(timeout, time.Until(g.deadline)/time.Duration(answersLeft))
}

// within runs work, and returns its result. If ctx ends and work does not stop soon after,
// the error is ctx's and work is left behind, so nothing that a student hands in can hold up the marks.
func within[T any](ctx context.Context, work func() T) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	var none T
	if ctx.Err() != nil {
		return none, ctx.Err()
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		o.err = parallel.Protect(func() error {
			o.value = work()
			return nil
		})
		done <- o
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
	}
	select {
	case o := <-done:
		return o.value, o.err
	case <-time.After(grace):
		return none, ctx.Err()
	}
}
