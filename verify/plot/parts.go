package plot

import (
	"context"
	"fmt"
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/norm"
	"approx/internal/resolve"
	"approx/verify/result"
)

// A case with several outputs, or with a norm that measures derivatives, is drawn part by part.
// Each part is dressed as a case of its own, with one output.

// The most parts that a figure and a draft show. The part with the worst error is always among them.
const mostParts, mostDraftParts = 64, 6

// A part is one output of a case, or one of its derivatives.
type part struct {
	output int // counted from 0
	slope  int // the axis of the derivative, counted from 1, or 0 for the values
}

// partsOf lists the parts that the case's norm measures, in the order of its outputs.
func partsOf(source *resolve.Case) (parts []part) {
	slopes := 0
	if source.Norm.Slopes && source.Target != nil {
		slopes = source.Dim()
	}
	for output := range source.Outputs() {
		for slope := range 1 + slopes {
			parts = append(parts, part{output, slope})
		}
	}
	return parts
}

// drawParts stacks a figure for each part of a case.
func drawParts(ctx context.Context, c *result.Case, parts []part, v View) (Figure, error) {
	source := c.Subject.Case
	most := mostParts
	if v.Draft {
		most = mostDraftParts
	}
	if v.Axes == nil && source.Dim() > 2 && source.Target != nil {
		v.Axes = []int{0, 1} // one row each
	}
	worst := max(slices.IndexFunc(parts, func(p part) bool { return p.holds(c) }), 0)
	var all Figure
	for k, p := range parts {
		if k != worst && (k >= most || k == most-1 && worst >= most) {
			continue
		}
		own := v
		own.KeepRing = v.KeepRing && k == worst
		own.Units = v.Units && k == 0
		f, err := Case(ctx, p.asCase(c), own)
		if err != nil {
			return Figure{}, err
		}
		top := &f.rows[0]
		top.Title, top.Remark = "", ""
		top.Note = join("; ", p.label(source), top.Note)
		all = all.Above(f)
	}
	if len(parts) > most {
		all.rows[0].Note += fmt.Sprintf("; %d of the %d rows are drawn", most, len(parts))
	}
	return all.headed(c), nil
}

// holds reports whether the case's worst point is about this part.
func (p part) holds(c *result.Case) bool {
	return c.Worst != nil && max(c.Worst.Output-1, 0) == p.output && slices.Index(c.Variables, c.Worst.Derivative)+1 == p.slope
}

func (p part) label(source *resolve.Case) string {
	what := "values"
	if p.slope > 0 {
		what = "slope along " + source.Variables[p.slope-1]
	}
	switch {
	case source.Outputs() == 1:
		return what
	case p.slope == 0:
		return fmt.Sprintf("output %d", p.output+1)
	}
	return fmt.Sprintf("output %d, %s", p.output+1, what)
}

// of returns this part of a target or an approximant, which may be nil.
func (p part) of(f *eval.Program) *eval.Program {
	switch {
	case f == nil:
		return nil
	case p.slope == 0:
		return f.Output(p.output)
	}
	return f.Output(p.output).WithSlopes().Output(p.slope)
}

// asCase returns the part as a case of one output, whose slices pass through the same point as c's.
func (p part) asCase(c *result.Case) *result.Case {
	whole := c.Subject.Case
	source := *whole
	source.Target = p.of(whole.Target)
	source.TargetOutputs = nil
	source.Norm = norm.Pick(whole.Norm, norm.Sup, norm.L1, norm.L2)
	source.Data = nil
	if whole.Data != nil && p.slope == 0 {
		source.Data = &resolve.Data{Inputs: whole.Data.Inputs, Outputs: whole.Data.OutputColumns()[p.output]}
	}
	if whole.Weight != nil && p.slope > 0 { // a relative error is relative to the values
		source.Weight = &norm.Weight{Formula: whole.Weight.Of(whole.Target.Output(p.output))}
	}
	own := *c
	own.Norm = source.Norm.Name
	own.Subject = &result.Subject{Case: &source, Model: c.Subject.Model, Approximant: p.of(c.Subject.Approximant)}
	if p.holds(c) {
		return &own
	}
	own.Evidence = result.Sampled // so that the worst of the points drawn gets the ring
	own.Worst = nil
	if c.Worst != nil && source.Target != nil {
		at := c.Worst.At
		own.Worst = &result.Point{At: at, Target: result.Of(fast.Of(source.Target).At(at...)), Approximant: result.Of(fast.Of(own.Subject.Approximant).At(at...))}
	}
	return &own
}
