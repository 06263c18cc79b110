package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"approx/internal/grade"
	"approx/internal/report"
	"approx/verify/batch"
)

// check is the main command: its flags, and where it writes.
type check struct {
	options batch.Options
	reports reportFlags
	watch   bool
}

func newCheckCommand() *cobra.Command {
	var c check
	c.options.Divert = grade.Check
	cmd := &cobra.Command{
		Use:   "verify [FILE | DIR | GLOB]...",
		Short: "Build the approximants that specs declare, and prove how close they come",
		Long: `Build the approximants that specs declare, and prove how close they come.

Exit code: 0 pass, 1 fail, 2 invalid, 3 undecided, 130 interrupted.`,
		Example: `  verify new > first.yaml     write a spec to start from
  verify first.yaml           check it
  verify specs --update       check a folder and record its goldens
  verify new | verify -       read a spec from standard input`,
		Args:              cobra.ArbitraryArgs,
		RunE:              c.execute,
		ValidArgsFunction: cobra.FixedCompletions([]string{"yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags, o := cmd.Flags(), &c.options
	flags.SortFlags = false
	c.reports.declare(cmd)
	flags.BoolVar(&o.Update, "update", false, "record the goldens of specs whose claims hold")
	flags.BoolVar(&o.NoGolden, "no-golden", false, "neither read nor write goldens")
	flags.StringVar(&o.Dir, "golden", "", "keep goldens in `DIR`")
	flags.BoolVar(&o.CI, "ci", underCI(), "fail where a golden or its spec is missing; on if CI is set")
	flags.StringArrayVar(&o.Set, "set", nil, "override a param, key or option as `NAME=VALUE`; turns goldens off")
	flags.IntVarP(&o.Jobs, "jobs", "j", 0, "use `N` processors (default: all); it changes no digit")
	flags.Var(&o.Shard, "shard", "check only the I-th of N shares of the files")
	flags.BoolVar(&c.watch, "watch", false, "check again whenever a file changes")
	cobra.CheckErr(cmd.MarkFlagDirname("golden"))
	return cmd
}

func underCI() bool {
	value := strings.ToLower(os.Getenv("CI"))
	return value != "" && value != "0" && value != "false"
}

func (c *check) execute(cmd *cobra.Command, args []string) error {
	if err := c.validate(args); err != nil {
		return err
	}
	jobs := c.options.Jobs
	if jobs > 0 {
		c.options.Jobs = min(jobs, mostJobs)
		runtime.GOMAXPROCS(min(jobs, runtime.GOMAXPROCS(0)))
	}
	c.options.Input = cmd.InOrStdin()
	if !c.watch {
		return c.run(cmd.Context(), cmd, suggestCommands(cmd, batch.Find(args)), c.options)
	}
	return batch.Watch(cmd.Context(), args, c.options, func(ctx context.Context, sources []batch.Source, options batch.Options) error {
		if err := c.run(ctx, cmd, sources, options); !errors.As(err, new(verdict)) {
			return err
		}
		if ctx.Err() == nil {
			cmd.PrintErrln("watching for changes; Ctrl-C stops")
		}
		return nil
	})
}

// mostJobs keeps a slip of the finger from starting a million workers.
const mostJobs = 256

func (c *check) validate(args []string) error {
	o := c.options
	switch {
	case len(args) == 0:
		return errors.New("no specs were given: name a file, folder or glob, as in `verify specs`\n`verify new` writes a first spec, and `verify --help` lists the commands")
	case o.Jobs < 0:
		return fmt.Errorf("--jobs %d: want a positive number", o.Jobs)
	case o.Update && o.NoGolden:
		return errors.New("--update writes goldens and --no-golden forbids it: drop one")
	case slices.Contains(args, "-") && (o.Update || c.watch):
		return errors.New("a spec from standard input has no golden to --update and no file to --watch: save it to a file")
	case o.Update && len(o.Set) > 0:
		return errors.New("--update cannot record a spec that --set has changed: edit the spec instead")
	}
	return c.reports.validate()
}

// run checks the sources once. Its error is their verdict, unless a report could not be written.
func (c *check) run(ctx context.Context, cmd *cobra.Command, sources []batch.Source, options batch.Options) error {
	out := cmd.OutOrStdout()
	colour, closeBar := wantsColour(out), func() {}
	if c.reports.showsProgress(cmd) {
		bar := report.NewBar(cmd.ErrOrStderr())
		out, options.Count, options.Progress, closeBar = bar.Above(out), bar.Count, bar.Stage, bar.Close
	}
	writers, err := c.reports.writers(out, cmd.ErrOrStderr(), colour, batch.Files(sources), &options)
	if err != nil {
		closeBar()
		return err
	}
	summary, err := batch.Run(ctx, sources, options, writers.Add)
	closeBar()
	err = cmp.Or(err, writers.Close(summary))
	if err != nil {
		return fmt.Errorf("stopped, since the results cannot be written: %w", err)
	}
	return verdict(summary.Status)
}

// suggestCommands adds a hint where the first argument is no file but resembles a command.
func suggestCommands(cmd *cobra.Command, sources []batch.Source) []batch.Source {
	first := &sources[0]
	if errors.Is(first.Err, batch.ErrNotFound) {
		similar := cmd.SuggestionsFor(first.Path)
		if len(similar) > 0 {
			first.Err = fmt.Errorf("%w; did you mean `verify %s`?", first.Err, similar[0])
		}
	}
	return sources
}
