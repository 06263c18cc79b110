package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"approx/internal/grade"
	"approx/internal/grade/publish"
	"approx/verify/plot"
	"approx/verify/result"
)

// drawAnswers marks a student's file against the assignment beside it, prints the marks, and draws its answers.
func (p *plotCommand) drawAnswers(cmd *cobra.Command, assignmentPath, file string) (all plot.Figure, err error) {
	if len(p.set) > 0 {
		return all, errors.New("--set does not apply to an answer, as the assignment sets its problem: change the file")
	}
	p.isAnswer = true
	var runs []result.Result
	keep := func(_ context.Context, r *result.Result) { runs = append(runs, *r) }
	class, err := grade.File(cmd.Context(), assignmentPath, file, grade.Options{Illustrate: keep})
	if cmd.Context().Err() != nil {
		return all, cmd.Context().Err()
	} else if err != nil {
		return all, reportMistakes(cmd, err)
	}
	err = publish.Formats()[0].Write(cmd.OutOrStdout(), class)
	if err != nil {
		return all, err
	} else if len(runs) == 0 {
		return all, verdict(result.Invalid)
	}
	runs, err = nth(runs, p.spec, "--spec")
	if err != nil {
		return all, err
	}
	for i := range runs {
		figure, err := p.draw(cmd.Context(), &runs[i])
		if err != nil {
			return all, err
		}
		all = all.Above(figure.Titled(runs[i].Title))
	}
	if all.Rows() > mostPlotRows {
		return all, fmt.Errorf("the figure would have over %d rows: choose one answer with --spec", mostPlotRows)
	}
	return all, nil
}
