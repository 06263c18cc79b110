package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"approx/internal/report"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify"
	"approx/verify/export"
	"approx/verify/result"
)

// exportCommand is `verify export` with its flags.
type exportCommand struct{ writing }

func newExportCommand() *cobra.Command {
	e := exportCommand{writing{options: verify.Options{Keep: true}, run: verify.Run}}
	cmd := &cobra.Command{
		Use:   "export SPEC -o FILE",
		Short: "Write a spec's approximant out, as a spec with its weights or as ONNX",
		Long: `Build and check a spec, and write its approximant out, whatever the verdict.

A .yaml file gets one spec for each case, with the weights in it as a network or a
formula. An .onnx file holds one approximant, in float64: where there are several,
choose with --spec, --architecture and --set.`,
		Example: `  verify export sine.yaml -o weights.yaml
  verify export sine.yaml -o sine.onnx
  verify export rates.yaml -o eight.onnx --architecture 2 --set n=8`,
		Args:              cobra.ExactArgs(1),
		RunE:              e.execute,
		ValidArgsFunction: cobra.FixedCompletions([]string{"yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&e.output, "output", "o", "", "write to `FILE`, which ends in .yaml or .onnx")
	flags.StringArrayVar(&e.set, "set", nil, "override a param, key or option as `NAME=VALUE`")
	e.declareChoice(cmd, "export")
	cobra.CheckErr(cmd.MarkFlagFilename("output", "yaml", "yml", "onnx"))
	return cmd
}

func (e *exportCommand) execute(cmd *cobra.Command, args []string) error {
	extension := strings.ToLower(filepath.Ext(e.output))
	if extension != ".onnx" && extension != ".yaml" && extension != ".yml" {
		return errors.New("name the file to write with -o: it ends in .yaml or .onnx")
	}
	out, err := e.outputs(args[0])
	if err != nil {
		return err
	}
	specs, err := verify.Load(args[0])
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	for _, s := range specs {
		out.protect(namedFiles(s)...)
	}
	chosen, err := e.choose(specs)
	if err == nil && extension == ".onnx" {
		err = e.requireOne(cmd.Context(), chosen)
	}
	if err != nil {
		return err
	}
	cases, err := e.run(cmd, chosen)
	if err != nil {
		return err
	}
	var data []byte
	if extension == ".onnx" {
		data, err = export.ONNX(cases[0])
	} else {
		data, err = export.YAML(filepath.Dir(e.output), cases...)
	}
	if err != nil {
		return err
	}
	return out.write(e.output, e.sort(), data)
}

// namedFiles lists the files that a spec names, which are inputs even if their part of it is not exported.
func namedFiles(s *spec.Spec) (paths []string) {
	named := []*spec.Value{s.Data}
	for _, a := range s.Architectures {
		named = append(named, a.Value.Get("file"))
	}
	for _, v := range named {
		if v.IsScalar() {
			paths = append(paths, resolve.Path(s.File, strings.TrimSpace(v.Text)))
		}
	}
	return paths
}

// choose returns the specs that the flags leave, with only the architectures that they leave.
func (e *exportCommand) choose(specs []*spec.Spec) (chosen []*spec.Spec, err error) {
	specs, err = nth(specs, e.spec, "--spec")
	if err != nil {
		return nil, err
	}
	for _, s := range specs {
		if len(e.set) > 0 {
			s = export.WithoutSweepClaims(s.With(e.set))
		}
		if len(s.Mistakes) == 0 {
			s.Architectures, err = nth(s.Architectures, e.architecture, "--architecture")
			if err != nil {
				return nil, err
			}
		}
		chosen = append(chosen, s)
	}
	return chosen, nil
}

// requireOne says how to choose among several approximants, before any is built.
func (e *exportCommand) requireOne(ctx context.Context, specs []*spec.Spec) error {
	const holdsOne = "an ONNX file holds one approximant, and "
	if len(specs) > 1 {
		return fmt.Errorf(holdsOne+"the file has %d specs: choose one with --spec N", len(specs))
	}
	s := specs[0]
	if len(s.Architectures) > 1 {
		return fmt.Errorf(holdsOne+"the spec has %d architectures: choose one with --architecture N", len(s.Architectures))
	} else if len(s.Sweep) == 0 {
		return nil
	}
	cases, _ := resolve.Cases(ctx, s, e.options.Settings) // running the spec reports its mistakes
	if len(cases) < 2 {
		return nil
	}
	var example []string
	for _, p := range cases[len(cases)-1].Swept {
		example = append(example, fmt.Sprintf("--set %s=%s", p.Name, spec.NewNumber(p.Value).Text))
	}
	return fmt.Errorf(holdsOne+"the sweep has %d cases: choose one, as in %s", len(cases), strings.Join(example, " "))
}

// run checks the specs, prints their verdicts and returns all their cases.
func (e *exportCommand) run(cmd *cobra.Command, specs []*spec.Spec) (cases []result.Case, err error) {
	text := report.NewText(cmd.OutOrStdout(), report.TextOptions{Colour: wantsColour(cmd.OutOrStdout())})
	for i, s := range specs {
		r, err := e.check(cmd.Context(), text, s, i, len(specs))
		if err != nil {
			return nil, err
		}
		cases = append(cases, r.Cases...)
	}
	return cases, nil
}
