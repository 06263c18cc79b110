package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"approx/internal/grade"
	"approx/internal/grade/adjust"
	"approx/internal/grade/assignment"
	"approx/internal/grade/gradebook"
	"approx/internal/grade/mark"
	"approx/internal/grade/publish"
	"approx/internal/grade/submission"
	"approx/internal/limits"
	"approx/internal/report"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/batch"
	"approx/verify/plot"
	"approx/verify/result"
)

// grading is the grade command: its flags, and where it writes.
type grading struct {
	options           grade.Options
	timeLimit         time.Duration
	formatName        string
	gradebook, column string
	adjust            string
	reveal, release   bool
	watch             bool
	pages             gradePages
}

func newGradeCommand() *cobra.Command {
	var g grading
	cmd := &cobra.Command{
		Use:   "grade ASSIGNMENT SUBMISSIONS",
		Short: "Mark students' answers against an assignment's rubric",
		Long: `Mark students' answers against an assignment's rubric.

SUBMISSIONS is a folder or zip with a folder or file for each student, a Canvas,
Moodle or Blackboard download, or one student's work. The exit code is 0 whatever the marks.`,
		Example: `  verify grade homework.yaml .                  your own answers, in the handout's folder
  verify grade homework.yaml submissions.zip --feedback feedback --html class.html
  verify grade homework.yaml submissions.zip --adjust marks.csv --release --feedback feedback.zip
  verify grade homework.yaml submissions.zip --gradebook export.csv > upload.csv`,
		Args: takes(2, "an assignment and then one folder, zip or file, as in `verify grade homework.yaml submissions.zip`"),
		RunE: g.execute,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&g.formatName, "format", "text", "write the marks as `text`, "+strings.Join(gradeFormatNames()[1:], ", "))
	flags.StringVar(&g.gradebook, "gradebook", "", "print this `CSV`, exported from Canvas, Moodle or Blackboard, with the marks filled in")
	flags.StringVar(&g.column, "column", "", "the `NAME` of the gradebook's column to fill (default: the assignment's title)")
	flags.StringVar(&g.pages.feedback, "feedback", "", "write a page for each student in `DIR`, or in a .zip for Canvas or Moodle to hand back")
	flags.StringVar(&g.pages.class, "html", "", "write the class at a glance to `FILE`")
	flags.StringVar(&g.adjust, "adjust", "", "apply the staff's decisions in this `CSV`, of student, problem, line, points and comment")
	flags.BoolVar(&g.reveal, "reveal", false, "describe hidden lines to staff, but not in feedback")
	flags.BoolVar(&g.release, "release", false, "describe hidden lines to students too, after the deadline")
	flags.BoolVar(&g.watch, "watch", false, "grade again whenever a file changes")
	flags.DurationVar(&g.options.Timeout, "timeout", 2*time.Minute, "send an answer to review if it takes longer than this `DURATION`; 0 for no limit")
	flags.DurationVar(&g.timeLimit, "time-limit", 0, "end within this `DURATION`, and send what is left to review (default: 8m for gradescope, 20s for prairielearn)")
	flags.IntVarP(&g.options.Jobs, "jobs", "j", 0, "use `N` processors (default: all); it changes no mark")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(gradeFormatNames(), cobra.ShellCompDirectiveNoFileComp)))
	cobra.CheckErr(cmd.MarkFlagFilename("adjust", "csv"))
	return cmd
}

func gradeFormatNames() (names []string) {
	for _, f := range publish.Formats() {
		names = append(names, f.Name)
	}
	return names
}

// format returns the format chosen, if the other flags agree with it.
func (g *grading) format(cmd *cobra.Command) (f publish.Format, err error) {
	at := slices.Index(gradeFormatNames(), g.formatName)
	if at < 0 {
		return f, fmt.Errorf("--format %s: want one of %s", g.formatName, strings.Join(gradeFormatNames(), ", "))
	}
	f = publish.Formats()[at]
	switch {
	case g.options.Jobs < 0:
		err = fmt.Errorf("--jobs %d: want a positive number", g.options.Jobs)
	case g.options.Timeout < 0:
		err = fmt.Errorf("--timeout %s: want a length of time, such as 30s", g.options.Timeout)
	case g.timeLimit < 0:
		err = fmt.Errorf("--time-limit %s: want a length of time, such as 5m", g.timeLimit)
	case g.gradebook != "" && cmd.Flags().Changed("format") && f.Name != "csv":
		err = fmt.Errorf("--gradebook and --format %s both write to standard output: drop one", f.Name)
	case g.column != "" && g.gradebook == "":
		err = errors.New("--column names a column of the gradebook: add --gradebook")
	case g.reveal && !g.release && f.OneStudent:
		err = errors.New("--reveal would show students the hidden lines: drop it, or after the deadline use --release")
	case g.watch && (g.gradebook != "" || f.OneStudent):
		err = errors.New("--watch would print one file after another for the platform: drop it")
	}
	return f, err
}

// deadline returns when grading must end, or the zero time. A platform's default limit
// does not apply once --timeout is given, as whoever gives that has set the platform's to suit.
func (g *grading) deadline(cmd *cobra.Command, format publish.Format) time.Time {
	limit := g.timeLimit
	if !cmd.Flags().Changed("time-limit") && !cmd.Flags().Changed("timeout") {
		limit = format.TimeLimit
	}
	if limit == 0 {
		return time.Time{}
	}
	return time.Now().Add(limit)
}

func (g *grading) execute(cmd *cobra.Command, args []string) error {
	format, err := g.format(cmd)
	if err != nil {
		return err
	}
	g.options.Jobs = min(g.options.Jobs, mostJobs)
	g.options.Reveal = g.reveal || g.release
	if g.watch {
		return g.keepGrading(cmd, args, format)
	}
	return g.run(cmd, args, format)
}

// run grades once.
func (g *grading) run(cmd *cobra.Command, args []string, format publish.Format) error {
	g.options.Deadline = g.deadline(cmd, format)
	decisions, err := g.readDecisions()
	if err != nil {
		return reportMistakes(cmd, err)
	}
	a, warnings, err := loadAssignment(cmd, args[0], g.options)
	if err != nil {
		return err
	}
	if g.gradebook != "" {
		format.Write, err = g.readGradebook(cmd, a.Title)
		if err != nil {
			return fmt.Errorf("%s: %w", g.gradebook, err)
		}
	}
	g.pages.out.protect(append(a.Inputs(), args[1], g.gradebook, g.adjust)...)
	if g.pages.feedback != "" || g.pages.class != "" {
		g.options.Illustrate = plot.Answer
	}
	class, err := g.mark(cmd, a, args[1], format.OneStudent)
	if err != nil {
		return err
	}
	err = adjust.Apply(decisions, a, &class)
	if err != nil {
		return reportMistakes(cmd, err)
	}
	for _, note := range g.pages.undeliverable(class) {
		cmd.PrintErrln(report.Clean("note: " + note))
	}
	if len(class.Students) > 1 { // one student may be at home, and is not to be told of loopholes
		printDiagnostics(cmd, "warning: ", warnings)
	}
	// The marks are written even if a page cannot be.
	return errors.Join(format.Write(cmd.OutOrStdout(), class), g.pages.write(cmd.Context(), class, g.forStudents(class)))
}

// forStudents returns the marks as students may see them.
func (g *grading) forStudents(class mark.Class) mark.Class {
	if g.reveal && !g.release {
		return class.Concealed()
	}
	return class
}

func (g *grading) readDecisions() ([]adjust.Row, error) {
	if g.adjust == "" {
		return nil, nil
	}
	data, err := resolve.ReadFile("", g.adjust, limits.ForSpec().SpecBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = batch.ErrNotFound
	}
	if err != nil {
		return nil, spec.Diagnostic{File: g.adjust, Message: err.Error()}
	}
	return adjust.Parse(g.adjust, data)
}

func (g *grading) mark(cmd *cobra.Command, a *assignment.Assignment, submissions string, oneStudent bool) (mark.Class, error) {
	work, err := grade.Open(a, submissions, submission.Options{OneStudent: oneStudent, Skip: []string{g.gradebook, g.adjust, g.pages.feedback, g.pages.class, os.Stdout.Name()}})
	if errors.Is(err, fs.ErrNotExist) {
		return mark.Class{}, fmt.Errorf("%s: %w", submissions, batch.ErrNotFound)
	} else if err != nil {
		return mark.Class{}, err
	}
	defer func() { _ = work.Close() }() // it was only read
	if len(work.Students) == 0 {
		return mark.Class{}, fmt.Errorf("%s holds no submissions: want a folder or file for each student", submissions)
	}
	// In a student's own folder a page replaces no answer, and is taken for no other student.
	if work.OneStudent && (g.pages.class == "" || filepath.Ext(g.pages.class) == ".html") {
		submissions = ""
	}
	err = cmp.Or(g.pages.checkPlaces(submissions), g.pages.checkFiles(work))
	if err != nil {
		return mark.Class{}, err
	}
	limitGarbage(cmp.Or(g.options.Jobs, runtime.GOMAXPROCS(0)), len(work.Students))
	if isTerminal(cmd.ErrOrStderr()) {
		bar := report.NewBar(cmd.ErrOrStderr())
		defer bar.Close()
		g.options.Progress = bar.Count
	}
	return grade.Class(cmd.Context(), a, work, g.options)
}

// readGradebook reads the gradebook before any work is done, and returns what prints it with the marks.
func (g *grading) readGradebook(cmd *cobra.Command, title string) (func(io.Writer, mark.Class) error, error) {
	data, err := resolve.ReadFile("", g.gradebook, limits.ForSpec().SpecBytes)
	if err != nil {
		return nil, err
	}
	book, err := gradebook.Parse(data, title, g.column)
	return func(w io.Writer, class mark.Class) error {
		filled, notes, err := book.Fill(g.forStudents(class))
		if err != nil {
			return fmt.Errorf("%s: %w", g.gradebook, err)
		}
		for _, note := range append(notes, publish.Attention(class)...) {
			cmd.PrintErrln(report.Clean(note))
		}
		_, err = w.Write(filled)
		return err
	}, err
}

// loadAssignment reads and checks an assignment, and prints its mistakes.
func loadAssignment(cmd *cobra.Command, file string, options grade.Options) (*assignment.Assignment, spec.Diagnostics, error) {
	a, warnings, err := grade.Load(cmd.Context(), file, options)
	if err != nil && !errors.Is(err, context.Canceled) {
		err = reportMistakes(cmd, err)
	}
	return a, warnings, err
}

// reportMistakes prints the mistakes in an input, and returns the verdict on it.
func reportMistakes(cmd *cobra.Command, err error) error {
	printDiagnostics(cmd, "", spec.AsDiagnostics(err))
	return verdict(result.Invalid)
}

func printDiagnostics(cmd *cobra.Command, label string, diagnostics spec.Diagnostics) {
	for _, d := range diagnostics {
		cmd.PrintErrln(report.CleanLines(label + d.Error()))
		if d.Source != "" {
			cmd.PrintErrf("  | %s\n  | %s\n", report.Clean(d.Source), d.Caret)
		}
	}
}
