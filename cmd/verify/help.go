package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"approx/internal/construct"
	"approx/internal/grade/assignment"
	"approx/internal/manual"
	"approx/spec"
)

func newNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "new [KIND]",
		Short:             "Print a commented spec to start from",
		Example:           "  verify new > first.yaml\n  verify new chebyshev > runge.yaml",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeKind,
		RunE: func(cmd *cobra.Command, args []string) error {
			kind, err := manual.Lookup(append(args, "relu")[0])
			if err != nil {
				return err
			}
			return printText(cmd, manual.Starter(kind))
		},
	}
}

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain [KIND]",
		Short:             "List the kinds of architecture, or give one's theorem, options and example",
		Example:           "  verify explain relu-hat\n  verify explain keys        (also measures, functions, claims)\n  verify explain sweep       (any name in those)",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeKind,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return printText(cmd, manual.Overview())
			}
			text, err := manual.Explain(args[0])
			if err != nil {
				return err
			}
			return printText(cmd, text)
		},
	}
}

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of a spec or an assignment, for editors",
		Example: "  verify schema > spec.schema.json\n  Then begin a spec with: # yaml-language-server: $schema=spec.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema, err := spec.Schema(construct.Declarations(), assignment.Keys()...)
			if err != nil {
				return err
			}
			return printText(cmd, strings.TrimSpace(string(schema))+"\n")
		},
	}
}

func printText(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func completeKind(_ *cobra.Command, args []string, _ string) (kinds []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		for _, k := range construct.Kinds() {
			kinds = append(kinds, cobra.CompletionWithDesc(k.Name, k.Help))
		}
	}
	return kinds, cobra.ShellCompDirectiveNoFileComp
}
