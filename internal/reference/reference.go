// Package reference checks a compiled target against a second evaluation of its formula.
//
// A proof is about the compiled program, so a fault in compiling would prove something of the
// wrong function. expr's VM therefore runs the formula as it was written, in plain float64
// arithmetic, and the two must agree to within the VM's rounding.
//
// That rounding may be large: terms may cancel, and beside a jump the VM may take the other
// side. So where the two values differ, the formula is evaluated once more, step by step in
// intervals. The width of the result bounds what rounding can explain.
//
// The VM takes no derivatives. A formula with diff(f, x) is compared with f in that place, on both sides.
package reference

import (
	"fmt"
	"math"
	"sync"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/formula"
	"approx/eval/interval"
	"approx/internal/floating"
)

const (
	// gridPoints is how many points are compared, besides each case's worst.
	gridPoints = 17
	// gridOperations is the work that they may take. A long formula gets fewer, but at least one.
	gridOperations = 1 << 14
	// sameDigits is a relative gap that needs no explaining.
	sameDigits = 0x1p-44
)

// A Target is a formula and the program that it was compiled to. It is safe to share.
type Target struct {
	formula  *formula.Formula
	scope    *formula.Scope
	compiled *eval.Program

	program func() (*eval.Program, error) // what the VM is compared with
	vm      func() (func(...float64) (float64, error), error)
	onGrid  func() error
}

// A Disagreement is a point at which rounding does not explain the gap between the two values.
type Disagreement struct {
	At                []float64
	Written, Compiled float64
}

func (d *Disagreement) Error() string {
	return fmt.Sprintf("the target as written is %v at %v, but was compiled to %v", d.Written, d.At, d.Compiled)
}

// New returns a target on which no work is done yet.
func New(f *formula.Formula, scope *formula.Scope, compiled *eval.Program, domain eval.Box) *Target {
	t := &Target{formula: f, scope: scope.WithoutDerivatives(), compiled: compiled}
	t.program = sync.OnceValues(func() (*eval.Program, error) {
		if f.Differentiates() {
			return f.WholeProgram(t.scope)
		}
		return compiled, nil
	})
	t.vm = sync.OnceValues(func() (func(...float64) (float64, error), error) { return f.Reference(t.scope) })
	t.onGrid = sync.OnceValue(func() error { return t.checkGrid(domain) })
	return t
}

// At returns the VM's value at a point, or NaN if it has none. That of a derivative is the program's.
func (t *Target) At(x []float64) float64 {
	if t.formula.Differentiates() {
		return fast.Of(t.compiled).At(x...)
	}
	return t.written(x)
}

func (t *Target) written(x []float64) float64 {
	vm, err := t.vm()
	if err != nil {
		return math.NaN()
	}
	value, err := vm(x...)
	if err != nil { // the formula is too long for the VM's memory
		return math.NaN()
	}
	return value
}

// Check compares the two at a spread of grid points, and at worst unless it is nil.
// The error is a *Disagreement, or says why the VM cannot run the formula.
func (t *Target) Check(worst []float64) error {
	if err := t.onGrid(); err != nil || worst == nil {
		return err
	}
	return t.checkAt(worst)
}

// checkGrid takes points of a regular grid, in another order on each axis. Their count is
// prime, so each axis sees every one of its values, ends included.
func (t *Target) checkGrid(domain eval.Box) error {
	if _, err := t.vm(); err != nil {
		return err
	}
	operations, err := t.formula.CountOperations(t.scope)
	if err != nil {
		return err
	}
	for k := range min(1+gridOperations/max(operations, 1), gridPoints) {
		x := make([]float64, len(domain))
		for axis, side := range domain {
			stride := 1 + (6+5*axis)%(gridPoints-1)
			share := float64(((k+1)*stride+axis)%gridPoints) / (gridPoints - 1)
			x[axis] = min(max(float64((1-share)*side.Lo)+float64(share*side.Hi), side.Lo), side.Hi)
		}
		if err := t.checkAt(x); err != nil {
			return err
		}
	}
	return nil
}

func (t *Target) checkAt(x []float64) error {
	program, err := t.program()
	if err != nil {
		return err
	}
	written := t.written(x)
	compiled, definedness := bound.Of(program).Enclose(x...)
	if !floating.Finite(written) || definedness != eval.Defined {
		return nil
	}
	gap := max(compiled.Lo-written, written-compiled.Hi)
	if !(gap > sameDigits*math.Abs(written)) {
		return nil
	}
	steps := &stepwise{point: x}
	result, err := t.formula.Lower(t.scope, steps)
	if err != nil || !(gap > steps.values[result].Width()) {
		return err
	}
	return &Disagreement{At: x, Written: written, Compiled: compiled.Mid()}
}

// stepwise is an [eval.Algebra] that encloses each operation at one point, with nothing simplified.
// Each interval holds both the exact value and the one that float64 arithmetic reaches.
type stepwise struct {
	point  []float64
	values []interval.Interval
}

// functionError is far above the relative error of any float64 function, and below sameDigits.
const functionError = 0x1p-48

func (s *stepwise) add(value interval.Interval) eval.Ref {
	if !value.IsFinite() {
		value = interval.Entire
	}
	s.values = append(s.values, value)
	return eval.Ref(len(s.values) - 1)
}

func (s *stepwise) Var(axis int) eval.Ref { return s.add(interval.Point(s.point[axis])) }

func (s *stepwise) Const(x float64) eval.Ref { return s.add(interval.Point(x)) }

func (s *stepwise) Apply(op eval.Op, refs ...eval.Ref) eval.Ref {
	args := make([]interval.Interval, len(refs))
	for i, ref := range refs {
		args[i] = s.values[ref]
	}
	switch {
	case op == eval.Add:
		return s.add(args[0].Add(args[1]))
	case op == eval.Mul:
		return s.add(args[0].Mul(args[1]))
	case op == eval.Select && !args[0].Contains(0):
		return refs[1]
	case op == eval.Select && args[0].IsPoint():
		return refs[2]
	}
	return s.add(enclose(op, args))
}

// InlineOutputs takes a network as one step.
func (s *stepwise) InlineOutputs(p *eval.Program, refs []eval.Ref) (outputs []eval.Ref) {
	args := make([]interval.Interval, len(refs))
	for i, ref := range refs {
		args[i] = s.values[ref]
	}
	for _, output := range p.Separately() {
		value, definedness := output.Range(args)
		if definedness != eval.Defined {
			value = interval.Entire
		}
		outputs = append(outputs, s.add(value.Widen(functionError*value.Mag())))
	}
	return outputs
}

// enclose covers the float64 value of op too, which may be further off than its
// enclosure is wide: mod(x, y) beside a jump, or a function that is written in terms of others.
func enclose(op eval.Op, args []interval.Interval) interval.Interval {
	middles := make([]float64, len(args))
	for i, a := range args {
		if !a.IsFinite() {
			return interval.Entire
		}
		middles[i] = a.Mid()
	}
	value, definedness := op.Enclose(args...)
	rounded := op.Value(middles...)
	if definedness != eval.Defined || !floating.Finite(rounded) {
		return interval.Entire
	}
	value = value.Hull(interval.Point(rounded))
	if value.IsPoint() {
		return value
	}
	return value.Widen(functionError * value.Mag())
}
