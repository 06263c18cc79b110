// Verify builds the approximants that YAML specs declare, proves bounds on
// their errors and compares the results with goldens. See docs/reference/command.md.
//
// Each subcommand has a file of its own, which declares its flags and calls the package that does
// the work. root.go lists them, and check.go is the main command. One that has printed its results
// returns their verdict as its error, which becomes the exit code. Before a command replaces a file,
// file_sorts.go checks that verify wrote it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"approx/internal/report"
	"approx/verify/result"
)

// interruptedExit is the shell's code for a program that Ctrl-C has stopped.
const interruptedExit = 130

// verdict is the error of a command that has already said all there is to say,
// and has only its exit code left to give.
type verdict result.Status

func (v verdict) Error() string { return string(v) }

func main() { os.Exit(execute()) }

func execute() int {
	tuneCollector()
	// A closed pipe then gives an error, and does not kill the process amid its work.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once

	err := newRootCommand().ExecuteContext(ctx)
	v, said := errors.AsType[verdict](err)
	if ctx.Err() != nil {
		if err != nil && !said {
			fmt.Fprintln(os.Stderr, "verify: interrupted before it was finished")
		}
		return interruptedExit
	}
	if said {
		return result.Status(v).ExitCode()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "verify:", report.CleanLines(err.Error()))
		return result.Invalid.ExitCode()
	}
	return 0
}
