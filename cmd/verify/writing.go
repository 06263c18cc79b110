package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"approx/internal/report"
	"approx/spec"
	"approx/verify"
	"approx/verify/result"
)

// writing is what plot and export share: each checks some specs of one file, and writes one file.
type writing struct {
	output             string
	spec, architecture int // from 1; 0 for all
	set                []string
	options            verify.Options
	run                func(context.Context, *spec.Spec, verify.Options) result.Result
}

// declareChoice adds the flags that pick a spec and an architecture for the command to verb.
func (w *writing) declareChoice(cmd *cobra.Command, verb string) {
	cmd.Flags().IntVar(&w.spec, "spec", 0, verb+" only the `N`-th spec of the file")
	cmd.Flags().IntVar(&w.architecture, "architecture", 0, verb+" only the `N`-th architecture")
}

// outputs returns what writes the output, unless that would replace the file of specs, one that they read, or other work.
func (w *writing) outputs(file string) (*outputs, error) {
	out := new(outputs)
	out.protect(file)
	out.protectReads(&w.options.Settings)
	return out, out.check(w.output, w.sort())
}

// sort returns the sort of file that the output's extension asks for. The command has checked the extension.
func (w *writing) sort() fileSort { return sortsByExtension[strings.ToLower(filepath.Ext(w.output))] }

// check runs the spec that has that index among count, and prints its verdict. An invalid spec is an error.
func (w *writing) check(ctx context.Context, text report.Writer, s *spec.Spec, index, count int) (*result.Result, error) {
	r := w.run(ctx, s, w.options)
	r.Index, r.Several = index, count > 1
	err := errors.Join(ctx.Err(), text.Add(&r))
	if err != nil {
		return nil, err
	} else if r.Status == result.Invalid {
		return nil, verdict(r.Status)
	}
	return &r, nil
}

// checkChoice refuses a flag that picks none of count items. 0 picks them all.
func checkChoice(flag string, n, count int) error {
	if n < 0 || n > count {
		return fmt.Errorf("%s %d: want a number from 1 to %d", flag, n, count)
	}
	return nil
}

// nth returns the one item that a flag picks, counted from 1, or all for 0.
func nth[T any](items []T, n int, flag string) ([]T, error) {
	err := checkChoice(flag, n, len(items))
	if err != nil || n == 0 {
		return items, err
	}
	return items[n-1 : n], nil
}
