package formula

import (
	"math"

	"approx/eval"
	"approx/eval/continuity"
	"approx/eval/interval"
	"approx/internal/show"
	"approx/spec"
)

// diff(f, x, n) is the n-th derivative of f in the variable x. The graph builds it and ignores jumps,
// so a formula is compiled only once each function that it differentiates is shown to have none.

const (
	highestOrder = 100
	// continuityWork is spent on all of a formula's functions together, in units of about a nanosecond.
	continuityWork = 1e9
)

func (e *evaluator) misusedDiff(n *node) string {
	x := n.args[1]
	switch {
	case e.scope.compare != nil:
		return "a claim is about numbers, which have no derivative; for the error of the slopes use w1inf or h1"
	case x.form != free || e.names[x.slot].known && !e.names[x.slot].variable:
		return "the second argument of diff is a variable of the domain, as in diff(sin(x), x); the order comes third"
	}
	return ""
}

func (e *evaluator) diff(n *node) term {
	f := e.evaluate(n.args[0])
	order := 1
	if len(n.args) > 2 {
		stated := e.constant(n, n.args[2], "the order")
		var ok bool
		order, ok = whole(stated)
		if !ok || order < 0 || order > highestOrder {
			e.fail(e.formula.errorAt(n.at, "the order of diff must be a whole number from 0 up to the limit of %d, but is %v", highestOrder, stated))
			return number(math.NaN())
		}
	}
	x := e.evaluate(n.args[1])
	if !x.variable { // its index is out of range
		return x
	}
	if e.scope.undifferentiated {
		return f
	}
	op := eval.Diff
	if e.scope.domain != nil && e.scope.domain[e.axisOf(n.args[1])].IsPoint() {
		op = eval.DiffAcross
	}
	for range order {
		f = e.apply(n, op, f, x)
	}
	return f
}

// axisOf returns the axis of a variable, or of an entry of a vector of them.
func (e *evaluator) axisOf(variable *node) int {
	m := &e.names[variable.slot]
	if variable.args == nil {
		return m.axis
	}
	index, _ := whole(e.evaluate(variable.args[0]).value)
	return m.first + index - 1
}

// WithoutDerivatives returns the scope in which diff(f, x) is f itself. A formula then has only
// what expr's VM can run, so that all of it but the differentiation can be checked against the VM.
func (s *Scope) WithoutDerivatives() *Scope {
	s = s.clone()
	s.undifferentiated = true
	return s
}

// WithCondition returns the scope in which diff minds a jump only where a condition on the free variables holds.
func (s *Scope) WithCondition(condition *eval.Program) *Scope {
	s = s.clone()
	s.condition = condition
	return s
}

// checkOperands refuses the derivative of a function that jumps, or that may. It returns a bound on the sum
// of the jumps that only the rounding of constants makes, which do not count. That bound is +Inf if a function
// may jump where it has no value: it is then likely to be refused for a better reason, such as a pole.
func (f *Formula) checkOperands(operands []eval.Operand, s *Scope) (gap float64, err error) {
	var all continuity.Report
	for _, operand := range operands {
		if s.domain == nil && !operand.Program.MayJump() {
			continue
		}
		if s.domain == nil {
			return 0, f.errorAt(f.firstDiff(), "here diff takes only a function without a jump, and only the first derivative of one with a kink")
		}
		// A derivative in a fixed variable looks a little way to either side.
		box := s.domain.Clone()
		condition := s.condition
		side := box[operand.Axis]
		if side.IsPoint() {
			condition = nil // it says nothing of the points beside the fixed value
			box[operand.Axis] = interval.Interval{Lo: interval.Down(side.Lo), Hi: interval.Up(side.Hi)}
		}
		p := operand.Program.Fixed(box)
		work := continuityWork / int64(len(operands))
		holes := continuity.AcrossHoles(p, condition, box.Free(), work)
		if holes.Verdict == continuity.MayJump {
			holes.Verdict = continuity.JumpsByRounding
		}
		all = all.And(continuity.OfOutputsWhere(p, condition, box.Free(), work)).And(holes)
		if all.Verdict != continuity.Jumps {
			continue
		}
		what := "a function that jumps"
		if operand.Program.HasKink() {
			what = "a slope that jumps, as that of a ReLU does,"
		}
		return 0, f.errorAt(f.firstDiff(), "diff is taken of %s at %s, and what jumps has no derivative; narrow the domain, or use a smoother function",
			what, show.Point(s.variables, box.Complete(all.At)))
	}
	if all.Verdict == continuity.MayJump {
		return 0, spec.AsDoubt(f.errorAt(f.firstDiff(), "diff is taken of a function that is not proved continuous, and what jumps has no derivative; "+
			"write its branches with min, max, abs or relu, which cannot jump"))
	}
	return all.Gap, nil
}

// firstDiff returns the place of the first call of diff.
func (f *Formula) firstDiff() span {
	for _, n := range f.uses {
		if n.form == diffCall {
			return n.at
		}
	}
	return span{}
}

// Differentiates reports whether the formula calls diff.
func (f *Formula) Differentiates() bool { return f.firstDiff().width > 0 }
