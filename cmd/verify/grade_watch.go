package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"approx/internal/grade/assignment"
	"approx/internal/grade/publish"
	"approx/internal/report"
	"approx/verify/batch"
)

// keepGrading grades now, and again whenever an input changes. A mistake is reported, and waits for its fix.
func (g *grading) keepGrading(cmd *cobra.Command, args []string, format publish.Format) error {
	whole := cmd.Context()
	defer cmd.SetContext(whole)
	inputs := func() []string { return g.inputs(whole, args[0], args[1]) }
	return batch.WatchFiles(whole, args, inputs, func(round context.Context) error {
		cmd.SetContext(round)
		err := g.run(cmd, args, format)
		if round.Err() != nil {
			return nil
		}
		if err != nil && !errors.As(err, new(verdict)) {
			cmd.PrintErrln(report.CleanLines(err.Error()))
		}
		cmd.PrintErrln("watching for changes; Ctrl-C stops")
		return nil
	})
}

// inputs lists the files on which the marks depend. No page is among them, so writing one starts no new run.
func (g *grading) inputs(ctx context.Context, assignmentPath, submissions string) []string {
	files := []string{assignmentPath}
	a, _ := assignment.Load(ctx, assignmentPath) // grading reports its mistakes
	if a != nil {
		files = a.Inputs()
	}
	if g.adjust != "" {
		files = append(files, g.adjust)
	}
	mayAnswer := []string{".yaml", ".yml", ".onnx", ".data", ".zip", ".txt", ".json"}
	_ = filepath.WalkDir(submissions, func(path string, entry fs.DirEntry, err error) error { // and what cannot be read
		isOutput := filepath.Clean(path) == filepath.Clean(g.pages.feedback) && g.pages.feedback != "" || sameFile(path, os.Stdout.Name())
		switch {
		case err != nil || isOutput:
		case entry.IsDir() && path != submissions && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case !entry.IsDir() && slices.Contains(mayAnswer, strings.ToLower(filepath.Ext(path))):
			files = append(files, path)
		}
		return nil
	})
	return files
}
