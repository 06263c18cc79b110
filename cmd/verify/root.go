package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is the version that CHANGELOG.md lists first.
const release = "0.1.0"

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
	return root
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
