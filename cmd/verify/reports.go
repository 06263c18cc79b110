package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"approx/verify/report"
)

// reportFlags choose the reports of a run. A new report needs a flag in
// declare and a Writer in writers.
type reportFlags struct {
	format         string
	verbose, quiet bool
}

var formats = []string{"text", "json"}

func (f *reportFlags) declare(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "text", "write results as `text` or json")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "also show enclosures, samples and every claim")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show only specs that do not pass, and the total")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *reportFlags) validate() error {
	switch {
	case !slices.Contains(formats, f.format):
		return fmt.Errorf("--format %s: want text or json", f.format)
	case f.verbose && f.quiet:
		return errors.New("-v and -q are opposites: drop one")
	}
	return nil
}

// writers returns the reports on a run over these files.
func (f *reportFlags) writers(out io.Writer, colour bool, files []string) report.Writers {
	if f.format == "json" {
		return report.Writers{report.NewJSON(out)}
	}
	options := report.TextOptions{Colour: colour, Files: files}
	if f.verbose {
		options.Detail = report.Verbose
	} else if f.quiet {
		options.Detail = report.Quiet
	}
	return report.Writers{report.NewText(out, options)}
}

func (f *reportFlags) showsProgress(cmd *cobra.Command) bool {
	// JSON leaves its line open between results, and a bar on the same screen would erase it.
	sharesLine := f.format == "json" && isTerminal(cmd.OutOrStdout())
	return !f.quiet && !sharesLine && isTerminal(cmd.ErrOrStderr())
}

// isTerminal reports whether w is a terminal that understands escape sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }
