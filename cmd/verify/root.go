package main

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is the version that CHANGELOG.md lists first.
const release = "0.2.0"

// subcommands lists every command but the main one. Each has a file of its own.
func subcommands() []*cobra.Command {
	return []*cobra.Command{
		newNewCommand(),
		newExplainCommand(),
		newSchemaCommand(),
		newPlotCommand(),
		newExportCommand(),
		newGradeCommand(),
		newHandoutCommand(),
		newAutograderCommand(),
	}
}

func newRootCommand() *cobra.Command {
	root := newCheckCommand()
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = 2
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\n`%s --help` lists the flags", err, cmd.CommandPath())
	})
	root.AddCommand(subcommands()...)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil { // cobra's own exits 0 for an unknown shell
		completion.Args = cobra.ArbitraryArgs
		completion.RunE = func(*cobra.Command, []string) error {
			return errors.New("completion takes a shell: bash, zsh, fish or powershell")
		}
	}
	return root
}

// takes returns a check that a command has n arguments, which what describes.
func takes(n int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("%s takes %s", cmd.Name(), what)
		}
		return nil
	}
}

// version returns the release, and the commit it was built from if that is known.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.12s)", release, setting.Value)
			}
		}
	}
	return release
}
