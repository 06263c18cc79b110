// Package parallel spreads independent items over goroutines and hands their
// results back in order.
package parallel

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"
)

const (
	// lookahead is how many items per worker may finish ahead of a slow one.
	// It keeps the workers busy and memory flat.
	lookahead = 128
	// grace is how long a cancelled run waits for the items under way.
	grace = 600 * time.Millisecond
)

// Ordered calls work(i) for each i below n on up to jobs goroutines, and emit
// with each result, in order of i, on the calling goroutine. work must not
// panic: see Protect.
//
// Once ctx is done no item starts. Those under way get a moment to return, and
// every finished one is still emitted.
func Ordered[T any](ctx context.Context, n, jobs int, work func(i int) T, emit func(T)) {
	jobs = max(1, min(jobs, n))
	type task struct {
		index int
		done  chan T
	}
	tasks := make(chan task, min(n, jobs*lookahead))
	defer close(tasks)
	for range jobs {
		go func() {
			for t := range tasks {
				if ctx.Err() == nil {
					t.done <- work(t.index)
				}
				close(t.done)
			}
		}()
	}

	patience, stop := outlast(ctx)
	defer stop()
	var queue []chan T
	for next := 0; ; queue = queue[1:] {
		for ; next < n && len(queue) < cap(tasks) && ctx.Err() == nil; next++ {
			queue = append(queue, make(chan T, 1))
			tasks <- task{next, queue[len(queue)-1]}
		}
		if len(queue) == 0 {
			return
		}
		if value, ok := await(patience, queue[0]); ok {
			emit(value)
		}
	}
}

// outlast returns a context that ends a moment after ctx does.
func outlast(ctx context.Context) (context.Context, func()) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, func() { stop(); cancel() }
}

// await receives from done. A value that is ready wins over a finished ctx.
func await[T any](ctx context.Context, done <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-done:
	case <-ctx.Done():
		select {
		case value, ok = <-done:
		default:
		}
	}
	return value, ok
}

// PanicError is a panic that Protect caught.
type PanicError struct {
	Cause string
	Stack []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("internal error: %s; this is a bug in verify, please report it with the spec\n%s", e.Cause, e.Stack)
}

// Protect calls f and turns a panic into a *PanicError.
func Protect(f func() error) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = &PanicError{Cause: fmt.Sprint(cause), Stack: debug.Stack()}
		}
	}()
	return f()
}
