package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"approx/internal/report"
	"approx/verify/batch"
)

// reportFlags choose the reports of a run.
type reportFlags struct {
	format         string
	verbose, quiet bool
	files          reportFiles
}

var formats = []string{"text", "json", "csv"}

func (f *reportFlags) declare(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "text", "write results as `text`, json or csv")
	f.files.declare(cmd)
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "also show enclosures, samples and every claim")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show only specs that do not pass, and the total")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *reportFlags) validate() error {
	switch {
	case !slices.Contains(formats, f.format):
		return fmt.Errorf("--format %s: want text, json or csv", f.format)
	case f.verbose && f.quiet:
		return errors.New("-v and -q are opposites: drop one")
	}
	return f.files.validate()
}

// writers returns the reports on a run over these files, and adjusts its options to their needs.
func (f *reportFlags) writers(out, log io.Writer, colour bool, files []string, options *batch.Options) (report.Writers, error) {
	writers, err := f.files.writers(files, options)
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		// The runner reads both streams, so annotations need not disturb standard output.
		writers = append(writers, report.NewGitHub(log, os.Getenv))
	}
	return append(report.Writers{f.results(out, log, colour, files)}, writers...), err
}

// results returns the report for standard output.
func (f *reportFlags) results(out, log io.Writer, colour bool, files []string) report.Writer {
	switch f.format {
	case "json":
		return report.NewJSON(out)
	case "csv":
		// A table has no room for the reasons, so those go to the log.
		return report.Writers{report.NewCSV(out), report.NewText(log, report.TextOptions{Width: terminalWidth(), Files: files, Detail: report.Quiet})}
	}
	options := report.TextOptions{Colour: colour, Width: terminalWidth(), Files: files}
	if f.verbose {
		options.Detail = report.Verbose
	} else if f.quiet {
		options.Detail = report.Quiet
	}
	return report.NewText(out, options)
}

func (f *reportFlags) showsProgress(cmd *cobra.Command) bool {
	// JSON leaves its line open between results, and a bar on the same screen would erase it.
	sharesLine := f.format == "json" && isTerminal(cmd.OutOrStdout())
	return !f.quiet && !sharesLine && isTerminal(cmd.ErrOrStderr())
}
