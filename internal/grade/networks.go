package grade

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"approx/eval/formula"
	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/limits"
	"approx/spec"
)

// checkCalls refuses an answer that calls a network which a target of the problem calls: it would be the target's copy.
func checkCalls(p *assignment.Problem, a *answer) error {
	var withheld []string
	for _, s := range p.Settings {
		withheld = append(withheld, formula.Calls(s.Keys.Get("target"))...)
	}
	if len(withheld) == 0 {
		return nil
	}
	for _, f := range append(slices.Clone(a.params), spec.NewField("architecture", a.architecture)) {
		for _, name := range formula.Calls(f.Value) {
			if slices.Contains(withheld, name) {
				return f.Value.Errorf("an answer cannot call %s, since the target is made from that network: use target(...) at constant points, or weights of your own", name)
			}
		}
	}
	return nil
}

// warnOfOwnModels tries the problem's networks as answers, since the handout gives them to the students.
func (g grader) warnOfOwnModels(ctx context.Context, p *assignment.Problem, c *check) {
	var tried []*spec.Value
	for _, s := range p.Settings {
		if s.Hidden || len(s.Cases) == 0 {
			continue
		}
		for _, f := range s.Cases[0].Spec.Networks {
			if slices.ContainsFunc(tried, func(path *spec.Value) bool { return spec.Same(path, f.Value) }) {
				continue
			}
			tried = append(tried, f.Value)
			best := g.bestUseOf(ctx, p, f.Value, s.Cases[0].Spec.Networks)
			if best.Score > 0 {
				c.warnings.Add(f.Value.Errorf("the assignment's own model %s, handed in as an answer, earns %s of the %s points of %s (%s); "+
					"give each line a condition that it fails, such as a limit on nodes",
					spec.Clip(f.Value.Text), best.Score, best.MaxScore, p.ID, lineNumbers(earnedLines(best))))
			}
		}
	}
}

// bestUseOf hands a model in as a file, and as a formula under each of its names, whole and output by output.
func (g grader) bestUseOf(ctx context.Context, p *assignment.Problem, path *spec.Value, networks []spec.Field) (best mark.Problem) {
	readFile := func(name string, _ int64) ([]byte, error) { return g.Data(name) }
	isValid := func(architecture *spec.Value) bool {
		marks, _ := g.judge(ctx, p, &answer{file: g.File, architecture: architecture, readFile: readFile})
		if marks.Score > best.Score {
			best = marks
		}
		return marks.Status != mark.Invalid && ctx.Err() == nil
	}
	// An output of 0 stands for the whole model.
	tryOutputs := func(architecture func(output int) *spec.Value) {
		if isValid(architecture(0)) {
			return
		}
		for output := 1; output <= limits.Outputs; output++ {
			if !isValid(architecture(output)) {
				return
			}
		}
	}
	if p.Allows("network") {
		tryOutputs(func(output int) *spec.Value { return asFile(path, output) })
	}
	for _, f := range networks {
		if p.Allows("formula") && spec.Same(f.Value, path) {
			tryOutputs(func(output int) *spec.Value { return asCall(p, f.Key.Text, output) })
		}
	}
	return best
}

func asFile(path *spec.Value, output int) *spec.Value {
	fields := []spec.Field{spec.NewField("kind", spec.NewScalar("network")), spec.NewField("file", path)}
	if output > 0 {
		fields = append(fields, spec.NewField("output", spec.NewScalar(strconv.Itoa(output))))
	}
	return spec.NewMap(fields...)
}

func asCall(p *assignment.Problem, name string, output int) *spec.Value {
	c := p.Settings[0].Cases[0]
	call := name + "(" + strings.Join(c.AllVariables, ", ") + ")"
	picked := func(k int) *spec.Value { return spec.NewScalar(call + "[" + strconv.Itoa(k) + "]") }
	if output > 0 {
		return assignment.Formula(picked(output))
	}
	if c.Outputs() == 1 {
		return assignment.Formula(spec.NewScalar(call))
	}
	var each []*spec.Value
	for k := range c.Outputs() {
		each = append(each, picked(k+1))
	}
	return assignment.Formula(spec.NewList(each...))
}
