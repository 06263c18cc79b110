package verify_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"approx/internal/construct"
	"approx/internal/model"
	"approx/spec"
	"approx/verify"
	"approx/verify/result"
)

// run checks a spec whose lines are separated by " | ".
func run(tb testing.TB, text string, options verify.Options) result.Result {
	return verify.Run(tb.Context(), verify.Parse("a.yaml", []byte(strings.ReplaceAll(text, " | ", "\n")))[0], options)
}

func messages(r result.Result) string {
	var all []string
	for _, d := range r.Diagnostics {
		all = append(all, d.Message)
	}
	return strings.Join(all, "\n")
}

const (
	unit   = "domain: [0, 1] | "
	square = unit + "target: x^2 | "
)

// The errors are closed forms: for x^2, n cells of relu-hat leave 1/(4n^2) in
// sup and 1/(6n^2) in L1; for x, n cells of threshold leave 1/n.
func TestVerdicts(t *testing.T) {
	for name, row := range map[string]struct {
		spec   string
		status result.Status
		error  float64 // of the last case, if not 0
		says   string
	}{
		"open all over":     {"domain: [0.1, 1] | target: x^2 | epsilon: 0.1 | check: {prove: false} | architecture: {kind: network, layers: [{weights: [0.1, 0.1], bias: [1e17, 1e17], activation: relu}, {weights: [1, -1], activation: step}, {weights: 1}]}", result.Fail, 0.99, ""},
		"hidden pole":       {unit + "target: atan(1/x) | check: {prove: false} | architecture: {kind: formula, formula: x}", result.Invalid, 0, "at x = 0"},
		"tiny target":       {unit + "target: 1e-200*exp(-(1e4*(x - 0.3))^2) | norm: L2 | epsilon: 0.99999e-202*(pi/2)^(1/4) | architecture: {kind: formula, formula: 0}", result.Fail, 0, "is false"},
		"no claims":         {square + "architecture: {kind: relu-hat, cells: 4}", result.Pass, 1.0 / 64, ""},
		"integral":          {square + "norm: L1 | architecture: {kind: relu-hat, cells: 4}", result.Pass, 1.0 / 96, ""},
		"failure teaches":   {unit + "target: x | epsilon: 0.07 | architecture: {kind: threshold, cells: 8}", result.Fail, 0.125, "cells: 15 would pass"},
		"spike":             {unit + "target: exp(-(1e9*(x - 0.6003217))^2) | epsilon: 0.5 | architecture: {kind: formula, formula: 0}", result.Fail, 1, "x = 0.600321"},
		"smallest":          {unit + "target: sqrt(x) | epsilon: 0.06 | architecture: {kind: relu-hat, cells: smallest}", result.Pass, 0.25 / math.Sqrt(18), ""},
		"late convergence":  {unit + "target: sin(2000*x) | epsilon: 0.1 | architecture: {kind: relu-hat, cells: smallest}", result.Pass, 0, ""},
		"never converges":   {unit + "target: step(x - 1/3) | epsilon: 0.1 | architecture: relu-hat", result.Fail, 0, "found no size"},
		"past the limits":   {unit + "target: sqrt(x) | epsilon: 1e-9 | architecture: relu-hat", result.Invalid, 0, "more than the limit"},
		"declared alone":    {square + "epsilon: 0.01 | lipschitz: 2 | architecture: relu-hat", result.Pass, 1.0 / 40000, ""},
		"false constant":    {unit + "target: sin(5*x) | lipschitz: 1 | architecture: {kind: relu-hat, cells: 9}", result.Fail, 0, "lipschitz: 1 is false"},
		"constant at kink":  {unit + "target: abs(x - 0.3) | lipschitz_derivative: 100 | architecture: {kind: relu-hat, cells: 9}", result.Fail, 0, "is false"},
		"target undefined":  {unit + "target: log(x) | architecture: {kind: formula, formula: x}", result.Invalid, 0, "at x = 0"},
		"both undefined":    {unit + "target: log(x) | architecture: {kind: formula, formula: log(x)}", result.Invalid, 0, "at x = 0"},
		"model undefined":   {unit + "target: x | architecture: {kind: formula, formula: 1/x}", result.Fail, 0, "the approximant is"},
		"name without use":  {square + "architecture: {kind: formula, formula: x} | expect: nodes < 3", result.Invalid, 0, "nodes"},
		"out of precision":  {square + "norm: L1 | architecture: {kind: relu-deep, levels: 12} | check: {precision: 1e-9, effort: 1e-4}", result.Pass, 0, "was not reached"},
		"exact rate":        {square + "sweep: {n: [2, 4, 8]} | architecture: {kind: relu-hat, cells: n} | expect: near(rate, -2, 1e-8)", result.Pass, 1.0 / 256, ""},
		"rate a hair off":   {square + "sweep: {n: [2, 4, 8]} | architecture: {kind: relu-hat, cells: n} | expect: rate < -2.000001", result.Fail, 1.0 / 256, "rate"},
		"rate of no sweep":  {square + "architecture: {kind: relu-hat, cells: 4} | expect: rate < 0", result.Invalid, 0, "rate"},
		"zeros left out":    {"domain: [-1, 1] | target: abs(x) | sweep: {n: 2..5} | architecture: {kind: relu-hat, cells: n} | expect: near(rate, -1)", result.Pass, 0.2, ""},
		"rows alone":        {"data: [[0, 0], [1, 1], [2, 4]] | norm: L1 | architecture: {kind: formula, formula: x} | expect: train_error == 2", result.Pass, 2.0 / 3, ""},
		"risk on rows":      {"data: [[0, 0], [1, 1], [2, 4]] | loss: {kind: hinge, label: 1} | architecture: {kind: formula, formula: x} | expect: risk == 1/3", result.Pass, 2, ""},
		"negative risk":     {square + "loss: {formula: z - 1, label: 1} | architecture: {kind: formula, formula: x} | expect: near(risk, -1/2) and near(target_risk, -2/3)", result.Pass, 0.25, ""},
		"the same, sampled": {square + "loss: {formula: z - 0.75, label: 1} | architecture: {kind: formula, formula: x} | expect: near(risk, -1/4) | check: {prove: false}", result.Pass, 0.25, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, row.spec, verify.Options{})
			if r.Status != row.status || !strings.Contains(messages(r), row.says) {
				t.Fatalf("got %s, want %s and %q in:\n%s", r.Status, row.status, row.says, messages(r))
			}
			if row.error != 0 {
				checkError(t, r.Cases[len(r.Cases)-1], row.error)
			}
		})
	}
}

func checkError(t *testing.T, c result.Case, want float64) {
	t.Helper()
	value := c.Error.Value.Or(math.NaN())
	if !(math.Abs(value-want) <= 1e-6*want) {
		t.Errorf("the error is %v, want %v", value, want)
	}
	lower, bounded := c.Error.Lower.Get()
	upper := c.Error.Upper.Or(math.Inf(1))
	if bounded != (c.Evidence != result.Sampled) || lower > min(value, want*(1+1e-9)) || upper < max(value, want*(1-1e-9)) {
		t.Errorf("%s evidence [%v, %v] with value %v, want %v", c.Evidence, lower, upper, value, want)
	}
}

func TestEveryKindsExamplePasses(t *testing.T) {
	for _, kind := range construct.Kinds() {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			for _, s := range verify.Parse("example.yaml", []byte(kind.Example)) {
				if r := verify.Run(t.Context(), s, verify.Options{Fingerprint: true}); r.Status != result.Pass || len(r.Diagnostics) > 0 {
					t.Errorf("%s: %s", r.Status, messages(r))
				}
			}
		})
	}
}

func TestJobsChangeNoDigit(t *testing.T) {
	const text = "target: sin(3*x + y) | domain: {x: [0, 1], y: [0, 1]} | norm: L1 | sweep: {n: 2..4} | " +
		"architecture: {kind: partition, cells: n} | expect: l1 <= sup"
	var first string
	for _, jobs := range []int{1, 2, 7} {
		r := run(t, text, verify.Options{Jobs: jobs})
		data, err := json.Marshal(r)
		if jobs == 1 {
			first = string(data)
		}
		if err != nil || r.Status != result.Pass || string(data) != first {
			t.Errorf("%d jobs: got %v and\n%s\nwant\n%s", jobs, err, data, first)
		}
	}
}

const threeSizes = "target: x^2\ndomain: [0, 1]\nsweep: {n: 1..3}\narchitecture: {kind: relu-hat, cells: n}"

func prepareThreeSizes(t *testing.T) *verify.Plan {
	return verify.Prepare(t.Context(), verify.Parse("a.yaml", []byte(threeSizes))[0], verify.Options{})
}

func judgeAll(ctx context.Context, cases []*verify.Case) (outcomes []*verify.Outcome) {
	for _, c := range cases {
		outcomes = append(outcomes, verify.Judge(ctx, verify.Build(ctx, c)))
	}
	return outcomes
}

func TestAPanicSpoilsOnlyItsCase(t *testing.T) {
	plan := prepareThreeSizes(t)
	broken := *plan.Cases[1].Construction
	broken.Build = func(context.Context, *construct.Request, int) (model.Model, error) { panic("boom") }
	plan.Cases[1].Construction = &broken
	r := plan.Conclude(t.Context(), judgeAll(t.Context(), plan.Cases))
	if r.Status != result.Invalid || !strings.Contains(messages(r), "boom") || r.Cases[0].Status != result.Pass || r.Cases[2].Status != result.Pass {
		t.Errorf("got %s: %s", r.Status, messages(r))
	}
}

func TestCancelledRunKeepsItsFinishedCasesAndDoesNotPass(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	plan := prepareThreeSizes(t)
	outcomes := judgeAll(ctx, plan.Cases[:2])
	cancel()
	r := plan.Conclude(ctx, append(outcomes, judgeAll(ctx, plan.Cases[2:])...))
	if !r.Interrupted || r.Status != result.Undecided || len(r.Cases) != 2 {
		t.Errorf("got %s with %d cases, interrupted: %v", r.Status, len(r.Cases), r.Interrupted)
	}
}

func TestAResultThatLacksACaseDoesNotPass(t *testing.T) {
	plan := prepareThreeSizes(t)
	if r := plan.Conclude(t.Context(), judgeAll(t.Context(), plan.Cases[:2])); r.Status != result.Undecided {
		t.Errorf("got %s", r.Status)
	}
}

func TestACallerCanRefuseWhatWasBuilt(t *testing.T) {
	built := verify.Build(t.Context(), prepareThreeSizes(t).Cases[2])
	built.Err = fmt.Errorf("%d nodes are too many", *built.Model().Size().Nodes)
	if o := verify.Judge(t.Context(), built); o.Status != result.Invalid || o.Error != nil {
		t.Errorf("got %s with the error %v", o.Status, o.Error)
	}
}

func TestNoSpecIsInvalid(t *testing.T) {
	for _, s := range []*spec.Spec{nil, {}} {
		if r := verify.Run(t.Context(), s, verify.Options{}); r.Status != result.Invalid || strings.Contains(messages(r), "internal error") {
			t.Errorf("got %s: %s", r.Status, messages(r))
		}
	}
}
