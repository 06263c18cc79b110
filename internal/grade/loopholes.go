package grade

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"approx/internal/claim"
	"approx/internal/construct"
	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/spec"
	"approx/verify"
	"approx/verify/export"
	"approx/verify/result"
)

// warnOfCopies tries answers that merely restate the target.
func (g grader) warnOfCopies(ctx context.Context, p *assignment.Problem, c *check) {
	for _, copied := range copiesOfTarget(p) {
		marks, _ := g.judge(ctx, p, &answer{file: g.File, architecture: copied})
		if marks.Score > 0 {
			c.warnings.Add(p.Source.Get("allow").Errorf(
				"a copy of the target earns %s of the %s points of %s; where %s is allowed, give each line a condition that the target fails, such as degree <= 3",
				marks.Score, marks.MaxScore, p.ID, copied.Get("kind").Text))
		}
	}
	for _, a := range g.targetAsModels(ctx, p) {
		marks, _ := g.judge(ctx, p, a)
		if marks.Score > 0 {
			c.warnings.Add(p.Source.Get("activations").Errorf(
				"the target itself, handed in as a model, earns %s of the %s points of %s (%s); list the activations in place of any, or give each line a condition that it fails",
				marks.Score, marks.MaxScore, p.ID, lineNumbers(earnedLines(marks))))
			return
		}
	}
}

// copiesOfTarget returns the allowed architectures that merely restate the target.
func copiesOfTarget(p *assignment.Problem) (copies []*spec.Value) {
	target := p.Source.Get("target")
	if target == nil {
		return nil
	}
	if p.Allows("formula") {
		copies = append(copies, assignment.Formula(target))
	}
	if p.Allows("least-squares") { // neither feature is the target, but their difference is
		wave := "sin(" + p.Settings[0].Cases[0].Variables[0] + "*7)"
		features := spec.NewList(spec.NewScalar(wave), spec.NewScalar(wave+" + ("+target.Text+")"))
		copies = append(copies, spec.NewMap(spec.NewField("kind", spec.NewScalar("least-squares")), spec.NewField("features", features)))
	}
	return copies
}

// targetAsModels returns the target as an ONNX model and as one unit's activation, where any model is allowed.
func (g grader) targetAsModels(ctx context.Context, p *assignment.Problem) (answers []*answer) {
	target := p.Source.Get("target")
	if !p.AnyModel || !p.Allows("network") || target == nil {
		return nil
	}
	variables := p.Settings[0].Cases[0].Variables
	if len(variables) == 1 && target.IsScalar() {
		activation := target.Text
		if variables[0] != "z" {
			activation = "let " + variables[0] + " = z; " + activation
		}
		layer := assignment.OneLayer(spec.NewField("weights", spec.NewScalar("1")), spec.NewField("activation", spec.NewScalar(activation)))
		answers = append(answers, &answer{file: g.File, architecture: layer})
	}
	built, ok := g.build(ctx, p, assignment.Formula(target))
	if !ok {
		return answers
	}
	file, err := export.ONNX(built)
	if err != nil {
		return answers
	}
	const name = "target.yaml"
	a := readText(p, name, []byte("architecture: {kind: network, file: target.onnx}"))
	a.readFile = func(string, int64) ([]byte, error) { return file, nil }
	return append(answers, a)
}

func readText(p *assignment.Problem, name string, text []byte) *answer {
	return readAnswer(p, []upload{{name: name, document: func() document { return load(name, text)[0] }}})
}

// build makes an approximant for the problem as it is stated, whatever its rules say.
func (g grader) build(ctx context.Context, p *assignment.Problem, architecture *spec.Value) (c result.Case, ok bool) {
	options := verify.Options{Jobs: g.jobs, Effort: probeEffort}
	options.Limits = limits.ForAnswer()
	options.ReadFile = func(_, name string, _ int64) ([]byte, error) { return g.Data(name) }
	bare := *p.Settings[0]
	bare.Claims = nil
	plan := verify.Prepare(ctx, bare.Spec(architecture, nil), options)
	if len(plan.Cases) == 0 {
		return c, false
	}
	last := plan.Cases[len(plan.Cases)-1]
	built := verify.Build(ctx, last)
	defer built.Release()
	if built.Err != nil || ctx.Err() != nil {
		return c, false
	}
	return result.Case{Construction: last.Kind, Subject: &result.Subject{Case: last.Case, Model: built.Model()}}, true
}

const (
	// probeEffort is the share of the prover's budget that a trial of an export gets.
	probeEffort = 0.02
	// mostProbeWeights ends the trials of a kind. Larger exports are slow to judge, and rubrics seldom need them.
	mostProbeWeights = 1000
	// mostProbeSide is the largest size in several variables, where a size counts along each.
	mostProbeSide = 16
)

// probeSizes lists the sizes at which a kind is tried: the small ones, some larger, and those near the rubric's limits.
func probeSizes(p *assignment.Problem) []int {
	sizes := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 64, 128, 256, 1024}
	for _, l := range p.Lines {
		if l.IsManual() {
			continue
		}
		for _, part := range conjunction().Split(l.Claim.Text, -1) {
			b, ok := boundIn(part, l.Setting.Cases[0].Scope)
			if ok && !b.quantity.IsError && 8 < b.limit && b.limit < 1024 {
				sizes = append(sizes, int(b.limit)-1, int(b.limit), int(b.limit)/2, int(b.limit)/4)
			}
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// A recipe is a built-in kind, with at most one option changed.
type recipe struct {
	kind   *construct.Kind
	option []spec.Field
}

// recipes lists each kind that builds by itself, as it is and with each other word that an option takes.
func recipes() (all []recipe) {
	for _, kind := range construct.Kinds() {
		isOwnWork := kind.Name == "network" || kind.Name == "formula"
		if isOwnWork || kind.Pick != nil || kind.Chaotic { // training would take minutes
			continue
		}
		all = append(all, recipe{kind: kind})
		for _, o := range kind.Options {
			for _, word := range o.Choices {
				if word != o.Default && o.Name != kind.Size {
					all = append(all, recipe{kind, []spec.Field{spec.NewField(o.Name, spec.NewScalar(word))}})
				}
			}
		}
	}
	return all
}

func (r recipe) at(size int) *spec.Value {
	fields := []spec.Field{spec.NewField("kind", spec.NewScalar(r.kind.Name))}
	if r.kind.Size != "" {
		fields = append(fields, spec.NewField(r.kind.Size, spec.NewScalar(strconv.Itoa(size))))
	}
	return spec.NewMap(append(fields, r.option...)...)
}

// An exported is what a recipe earns once its weights are written out and handed in.
type exported struct {
	architecture *spec.Value
	score        mark.Points
	lines        []int // counted from 1
}

// warnOfExports tells what students could earn by having a built-in kind do the work.
func (g grader) warnOfExports(ctx context.Context, p *assignment.Problem, c *check) {
	if !p.Settings[0].HasTarget() || p.Source.Get("given") != nil || !p.Allows("network") && !p.Allows("formula") {
		return
	}
	g.effort = probeEffort
	var found []exported
	for _, r := range recipes() {
		found = append(found, g.tryExports(ctx, p, r)...)
	}
	slices.SortStableFunc(found, func(a, b exported) int { return int(b.score - a.score) })
	var reported []int
	for _, e := range found {
		isNew := slices.ContainsFunc(e.lines, func(line int) bool { return !slices.Contains(reported, line) })
		if !isNew {
			continue
		}
		reported = append(reported, e.lines...)
		c.warnings.Add(p.Lines[e.lines[0]-1].Claim.Errorf("verify export of {%s} earns %s of the %s points of %s: %s",
			assignment.Inline(e.architecture), e.score, p.MaxScore(), p.ID, lineNumbers(e.lines)))
	}
}

// tryExports hands in a recipe's weights at growing sizes, until a larger one could earn nothing new.
func (g grader) tryExports(ctx context.Context, p *assignment.Problem, r recipe) (found []exported) {
	const patience = 3 // sizes in a row that cannot be built, or that come no closer
	stalled, closest := 0, 0.0
	for _, size := range probeSizes(p) {
		if size < r.kind.Least {
			continue
		}
		isSlow := len(p.Settings[0].Cases[0].Variables) > 1 && size > mostProbeSide
		stalled++
		if stalled > patience || isSlow {
			break
		}
		built, ok := g.build(ctx, p, r.at(size))
		if !ok {
			continue
		}
		_, isNetwork := built.Subject.Model.(model.Layered)
		if isNetwork && !p.Allows("network") || !isNetwork && !p.Allows("formula") {
			break
		}
		weights := built.Subject.Model.Size().Parameters
		if weights != nil && *weights > mostProbeWeights {
			break
		}
		text, err := export.YAML(".", built)
		if err != nil {
			break
		}
		marks, _ := g.judge(ctx, p, readText(p, "export.yaml", text))
		if marks.Score > 0 {
			found = append(found, exported{r.at(size), marks.Score, earnedLines(marks)})
		}
		if marks.Measured == nil || r.kind.Size == "" || !slices.ContainsFunc(marks.Lines, isMissed) || claim.CountsAsZero(marks.Measured.Error, 0) {
			break
		}
		if size <= 6 || closest == 0 || marks.Measured.Error < 0.95*closest {
			stalled = 0
			closest = marks.Measured.Error
		}
	}
	return found
}

func earnedLines(marks mark.Problem) (lines []int) {
	for i, l := range marks.Lines {
		if l.Score > 0 {
			lines = append(lines, i+1)
		}
	}
	return lines
}

// lineNumbers words a list such as "lines 1 and 3".
func lineNumbers(lines []int) string {
	words := strings.Fields(strings.Trim(fmt.Sprint(lines), "[]"))
	if len(words) == 1 {
		return "line " + words[0]
	}
	return "lines " + spec.Alternatives(words, "and")
}
