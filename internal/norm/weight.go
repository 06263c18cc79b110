package norm

import (
	"math"

	"approx/eval"
	"approx/eval/fast"
)

// A Weight multiplies the error at each point, before a norm takes any power of it. A nil Weight is 1.
type Weight struct {
	// Formula is nil for the relative error, whose weight is 1/|target|.
	Formula *eval.Program
}

// Times returns f times the weight, output by output, but perhaps for the sign. Each output of the target has
// as many neighbouring outputs of f as the others: its error, and the derivatives of that if the norm has any.
func (w *Weight) Times(f, target *eval.Program) *eval.Program {
	if w == nil {
		return f
	}
	b := eval.NewBuilder(f.Dim())
	x := b.Vars()
	outputs := b.InlineOutputs(f, x)
	if w.Formula != nil {
		weight := b.Inline(w.Formula, x)
		for k, output := range outputs {
			outputs[k] = b.Product(weight, output)
		}
		return b.Program(b.Outputs(outputs...))
	}
	targets := b.InlineOutputs(target, x)
	for k, output := range outputs {
		outputs[k] = b.Quotient(output, targets[k/(len(outputs)/len(targets))])
	}
	return b.Program(b.Outputs(outputs...))
}

// TimesTarget is Times for the target itself, as a norm measures it. A target relative to itself is 1: where it is
// 0 or has no value, the error has none either.
func (w *Weight) TimesTarget(measured, target *eval.Program) *eval.Program {
	weighted := w.Times(measured, target)
	if w == nil || w.Formula != nil {
		return weighted
	}
	b := eval.NewBuilder(target.Dim())
	outputs := b.InlineOutputs(weighted, b.Vars())
	for k := 0; k < len(outputs); k += len(outputs) / len(target.Outputs()) {
		outputs[k] = b.Const(1)
	}
	return b.Program(b.Outputs(outputs...))
}

// At returns the weight's magnitude at x, to rounding, where the target or the data has the given value.
func (w *Weight) At(x []float64, target float64) float64 {
	switch {
	case w == nil:
		return 1
	case w.Formula == nil:
		return 1 / math.Abs(target)
	}
	return math.Abs(fast.Of(w.Formula).At(x...))
}

// Of returns the weight of a target of one output, but perhaps for its sign.
func (w *Weight) Of(target *eval.Program) *eval.Program {
	b := eval.NewBuilder(target.Dim())
	return w.Times(b.Program(b.Const(1)), target)
}
