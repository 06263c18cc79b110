package eval

import (
	"errors"
	"math"
	"slices"

	"approx/eval/interval"
)

// A derivative that is to be measured differs in three ways from those of [Program.Gradient], which are only bounded.
//
//   - It has no value of its own on a kink, only a limit from each side; see derivative_kinks.go.
//   - It is made of the usual functions where those serve, which every evaluator takes at full speed.
//   - It is undefined wherever the function is.
//
// It ignores jumps. Whoever asks for one must show that the function has none; see package continuity.

// The derivative of the first argument in the second, which is a variable.
var (
	Diff = derivativeOp(false)
	// DiffAcross is Diff in a variable that will be fixed. A kink at that very value stays open, so that both its sides count.
	DiffAcross = derivativeOp(true)
)

func derivativeOp(across bool) Op {
	return define(operation{
		name: "diff", arity: 2,
		value: func(_, _, _ float64) float64 { return math.NaN() },
		build: func(b *Builder, f, x, _ Ref) Ref { return b.derivative(f, int(b.Nodes[x].Index), across) },
	})
}

// An Operand is a function that has been differentiated along an axis.
type Operand struct {
	Program *Program
	Axis    int
}

// OperandsThatMayJump returns the functions that Diff has been applied to, less those that are plainly continuous.
func (b *Builder) OperandsThatMayJump() []Operand { return b.operands }

// ErrLongDerivative says that a derivative was not built.
var ErrLongDerivative = errors.New("written out, the derivatives have more than the limit of 1.6e7 operations")

// maxDiffWork bounds the nodes and arguments that one builder reads and writes for its derivatives.
const maxDiffWork = 1 << 24

// Err returns ErrLongDerivative if a derivative was left undefined for its length.
func (b *Builder) Err() error {
	if b.diffWork > maxDiffWork {
		return ErrLongDerivative
	}
	return nil
}

func (b *Builder) derivative(f Ref, axis int, across bool) Ref {
	if b.Err() != nil {
		return b.Const(math.NaN())
	}
	source := b.Extract(f)
	b.diffWork += len(b.Nodes)/16 + 4*source.Len() // marking a node is far quicker than building its slope
	if b.Err() != nil {
		return b.Const(math.NaN())
	}
	if source.MayJump() || source.MayHaveHole() {
		b.operands = append(b.operands, Operand{source, axis})
	}
	values, slopes := b.measuredSlopes(source, axis, across)
	if !source.mayBeUndefined() {
		return slopes[0]
	}
	return b.Affine(0, []float64{1, 0}, []Ref{slopes[0], values[0]})
}

// WithSlopes returns a program with each of p's outputs followed by its derivative along each axis.
// It is right only if p does not jump.
func (p *Program) WithSlopes() *Program {
	b := NewBuilder(p.dim)
	outputs := make([]Ref, len(p.Outputs())*(1+p.dim))
	for axis := range p.dim {
		values, slopes := b.measuredSlopes(p, axis, false)
		for k := range values {
			outputs[k*(1+p.dim)] = values[k]
			outputs[k*(1+p.dim)+1+axis] = slopes[k]
		}
	}
	return b.Program(b.Outputs(outputs...))
}

// measuredSlopes adds each of p's outputs, as limitOf leaves it, and its derivative.
func (b *Builder) measuredSlopes(p *Program, axis int, across bool) (values, slopes []Ref) {
	d := &differentiation{
		Builder: b, source: p, axis: axis, measured: true, across: across, mayGuard: p.dim == 1 && p.MayHaveHole(),
		values: make([]Ref, len(p.Nodes)), slopes: make([]Ref, len(p.Nodes)), isLine: make([]bool, len(p.Nodes)), zero: b.Const(0),
	}
	for r := range slices.Max(p.Outputs()) + 1 {
		d.values[r] = d.limitOf(r)
		d.slopes[r] = d.slopeOf(r)
	}
	for _, output := range p.Outputs() {
		values = append(values, d.values[output])
		slopes = append(slopes, d.slopes[output])
	}
	return values, slopes
}

// MayHaveHole reports whether p has a node that may lack a value at a point, though it has one all around.
func (p *Program) MayHaveHole() bool {
	return slices.ContainsFunc(p.Nodes, func(n Node) bool { return n.MayHaveHole() })
}

// MayHaveHole is HasPole, but counts the poles of tan too, which are no floats.
func (n *Node) MayHaveHole() bool {
	return !n.PoleFree && (n.HasPole() || n.Form == FormFunction && n.Smooth().Domain.hasPole != nil)
}

// mayBeUndefined reports whether p has an operation that is not defined for all arguments.
func (p *Program) mayBeUndefined() bool {
	return slices.ContainsFunc(p.Nodes, func(n Node) bool {
		return n.HasPole() || n.Form == FormFunction && n.Smooth().Domain.Covers(interval.Entire) != Defined || !n.Bias.IsFinite()
	})
}
