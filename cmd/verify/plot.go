package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"approx/internal/grade"
	"approx/internal/grade/assignment"
	"approx/internal/report"
	"approx/spec"
	"approx/verify"
	"approx/verify/plot"
	"approx/verify/result"
)

const (
	mostPlotRows = 12   // keeps a figure to a few pages' length
	mostZoom     = 1e12 // float64 resolves little more
)

// plotCommand is `verify plot` with its flags.
type plotCommand struct {
	writing
	axes     []string
	zoom     float64
	noTitle  bool
	units    bool
	isAnswer bool // the file answers an assignment beside it
}

func newPlotCommand() *cobra.Command {
	p := plotCommand{writing: writing{run: plot.Run}}
	cmd := &cobra.Command{
		Use:   "plot SPEC -o FILE",
		Short: "Draw a spec's approximant and error, or its sweep, as SVG, PNG or PDF",
		Example: `  verify plot sine.yaml -o sine.svg
  verify plot rates.yaml -o rates.pdf --no-title    error against size, for a paper
  verify plot rates.yaml -o eight.png --set n=8     one case of the sweep`,
		Args:              takes(1, "one file of specs, as in `verify plot sine.yaml -o sine.svg`; `verify DIR --html FILE` draws many"),
		RunE:              p.execute,
		ValidArgsFunction: cobra.FixedCompletions([]string{"yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&p.output, "output", "o", "", "write to `FILE`, which ends in .svg, .png or .pdf")
	flags.StringArrayVar(&p.set, "set", nil, "override a param, key or option as `NAME=VALUE`; turns expect off")
	p.declareChoice(cmd, "draw")
	flags.StringSliceVar(&p.axes, "axes", nil, "draw along one variable, or over two, as `X[,Y]`")
	flags.Float64Var(&p.zoom, "zoom", 1, "magnify `N` times around the worst point")
	flags.BoolVar(&p.units, "units", false, "add what each hidden unit adds, and in two variables the linear regions")
	flags.BoolVar(&p.noTitle, "no-title", false, "leave out the headings")
	cobra.CheckErr(cmd.MarkFlagFilename("output", plot.Formats()...))
	return cmd
}

func (p *plotCommand) execute(cmd *cobra.Command, args []string) error {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(p.output), "."))
	if !slices.Contains(plot.Formats(), format) {
		return fmt.Errorf("name the picture's file with -o: it ends in .svg, .png or .pdf, as in `verify plot %s -o picture.png`", args[0])
	}
	if !(p.zoom >= 1 && p.zoom <= mostZoom) {
		return fmt.Errorf("--zoom %g: want a number from 1 to %g", p.zoom, mostZoom)
	}
	out, err := p.outputs(args[0])
	if err != nil {
		return err
	}
	figure, err := p.drawFile(cmd, args[0])
	if err != nil {
		return err
	}
	if p.noTitle {
		figure = figure.Untitled()
	}
	data, err := figure.Encode(format)
	if err != nil {
		return err
	}
	return out.write(p.output, p.sort(), data)
}

// drawFile runs and draws the chosen specs, and prints their verdicts.
func (p *plotCommand) drawFile(cmd *cobra.Command, file string) (all plot.Figure, err error) {
	specs, err := verify.Load(file)
	if err != nil {
		return all, err
	} else if assignment.Is(specs[0].Root) {
		return all, fmt.Errorf("%s is an assignment: `verify grade` with --feedback or --html draws the answers to it", file)
	}
	homework, isAnswer := grade.AssignmentOf(cmd.Context(), specs[0])
	if isAnswer {
		return p.drawAnswers(cmd, homework, file)
	}
	if err := checkChoice("--spec", p.spec, len(specs)); err != nil {
		return all, err
	}
	out := cmd.OutOrStdout()
	options := report.TextOptions{Colour: wantsColour(out), Width: terminalWidth()}
	if isTerminal(cmd.ErrOrStderr()) {
		bar := report.NewBar(cmd.ErrOrStderr())
		defer bar.Close()
		out, p.options.Progress = bar.Above(out), bar.Stage
	}
	text := report.NewText(out, options)
	for i, s := range specs {
		if p.spec != 0 && p.spec != i+1 {
			continue
		}
		r, err := p.check(cmd.Context(), text, p.adjusted(s), i, len(specs))
		if err != nil {
			return all, err
		}
		figure, err := p.draw(cmd.Context(), r)
		if err != nil {
			return all, err
		}
		all = all.Above(figure.Titled(r.Title))
		if all.Rows() > mostPlotRows {
			return all, fmt.Errorf("the figure would have over %d rows: choose with --spec or --architecture, or see them all with `verify --html`", mostPlotRows)
		}
	}
	return all, nil
}

// adjusted applies --set. The spec's own claims then go, since one about its
// sweep's rate would keep a single case of that sweep from being drawn.
func (p *plotCommand) adjusted(s *spec.Spec) *spec.Spec {
	if len(p.set) == 0 {
		return s
	}
	bare := *s.With(p.set)
	bare.Expect = nil
	bare.Architectures = slices.Clone(bare.Architectures)
	for i := range bare.Architectures {
		bare.Architectures[i].Expect = nil
	}
	return &bare
}

func (p *plotCommand) draw(ctx context.Context, r *result.Result) (plot.Figure, error) {
	if err := checkChoice("--architecture", p.architecture, r.Cases[len(r.Cases)-1].Architecture+1); err != nil {
		return plot.Figure{}, err
	}
	r.Cases = slices.DeleteFunc(r.Cases, func(c result.Case) bool { return p.architecture != 0 && p.architecture != c.Architecture+1 })
	sweep := plot.Sweep(r)
	if sweep.Rows() > 0 && p.axes == nil && p.zoom == 1 && !p.units {
		return sweep, nil
	}
	var axes []int
	variables := r.Cases[0].Variables
	for _, name := range p.axes {
		axes = append(axes, slices.Index(variables, strings.TrimSpace(name)))
		if slices.Contains(axes, -1) {
			return plot.Figure{}, fmt.Errorf("--axes %s: the variables are %s", name, strings.Join(variables, ", "))
		}
	}
	return plot.Cases(ctx, r, mostPlotRows+1, plot.View{Axes: axes, Zoom: p.zoom, Units: p.units, KeepRing: p.isAnswer})
}
