package formula

import (
	"fmt"
	"math"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/floating"
	"approx/spec"
)

// target(a, b) is the target at a constant point, and target(a, b)[k] its k-th output there.
// The point may leave out the variables that the domain fixes.

func (s *Scope) misusedTarget(n *node) string {
	if len(s.target) == 0 || s.target[0] == nil {
		return "target(...) can be used only inside architecture, and needs the key target"
	}
	dim := s.target[0].Dim()
	switch {
	case len(n.args) != dim && len(n.args) != len(s.domain.Free()):
		return fmt.Sprintf("the target has %s, but is given %s", spec.Plural(dim, "variable"), spec.Plural(len(n.args), "argument"))
	case n.output == nil && len(s.target) > 1:
		return fmt.Sprintf("the target has %d outputs: pick one, as in target(...)[1]", len(s.target))
	}
	return ""
}

func (e *evaluator) target(n *node) term {
	output, ok := e.pickedOutput(n, len(e.scope.target))
	if !ok {
		return number(math.NaN())
	}
	p := e.scope.target[output]
	e.operations += len(n.args)
	e.extraWork += functionCost * (1 + p.Cost())
	start := len(e.point)
	for _, arg := range n.args {
		x := e.constant(n, arg, "an argument")
		e.point = append(e.point, x)
	}
	point, value := e.point[start:], math.NaN()
	e.point = e.point[:start]
	if floating.AllFinite(point) && e.affordable() {
		value = e.scope.targetAt(p, point)
	}
	if !floating.Finite(value) {
		value = math.NaN()
	}
	return e.checked(n, value, point)
}

func (s *Scope) targetAt(output *eval.Program, point []float64) float64 {
	if len(point) < output.Dim() {
		point = s.domain.Complete(point)
	}
	return fast.Of(output).Accurate(point...)
}

// pickedOutput returns which of so many outputs a call takes, counted from 0. It reports false after a mistake.
func (e *evaluator) pickedOutput(n *node, outputs int) (int, bool) {
	if n.output == nil {
		return 0, true
	}
	x := e.constant(n, n.output, "an index")
	k, ok := whole(x)
	if !ok || k < 1 || k > outputs {
		e.fail(e.formula.errorAt(n.at, "%s has no output %v: it has %s, counted from 1", n.name, x, spec.Plural(outputs, "output")))
		return 0, false
	}
	return k - 1, true
}
