package quantity

import (
	"cmp"
	"context"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/floating"
	"approx/internal/norm"
	"approx/internal/search"
)

// A Problem is what approximants are held to.
type Problem struct {
	Target *Target
	Norm   *norm.Norm
	// Sampled says that claims are decided on estimates, as `prove: false` asks.
	Sampled bool

	Inputs  [][]float64 // of the rows of data, a column for each axis
	Outputs [][]float64 // a column for each output; nil without data

	// Loss turns a function into its loss at each point. It is nil if the spec has none.
	Loss func(*eval.Program) *eval.Program
	// Declared holds the constants of the target that the spec states.
	Declared map[*Constant]float64
}

// errorKey tells apart the errors that differ: `error` and `sup` may be the same.
type errorKey struct {
	norm   *norm.Norm
	onRows bool
	output int // counted from 1; 0 for them all
}

func (p *Problem) keyOf(q *Quantity) errorKey {
	key := errorKey{norm: cmp.Or(q.norm, p.Norm), onRows: q.onRows || p.Target.Program == nil}
	if p.Target.Outputs() > 1 {
		key.output = q.output
	}
	return key
}

// quantity returns an error that has this key.
func (key errorKey) quantity() *Quantity {
	return &Quantity{IsError: true, norm: key.norm, onRows: key.onRows, output: key.output}
}

// part returns the outputs of f that the error is about.
func (key errorKey) part(f *eval.Program) *eval.Program {
	if key.output == 0 {
		return f
	}
	return f.Output(key.output - 1)
}

// Scale encloses S, which the allowances in claims are multiples of, for the error q.
func (p *Problem) Scale(ctx context.Context, q *Quantity, care Care) interval.Interval {
	size := p.TargetSize(ctx, q, care)
	return allowedScale(interval.Interval{Lo: size.Lower, Hi: size.Upper})
}

// TargetSize encloses the size of the target, measured as the error q is.
func (p *Problem) TargetSize(ctx context.Context, q *Quantity, care Care) search.Bounds {
	key := p.keyOf(q)
	var size search.Bounds
	var err error
	switch {
	case key.onRows:
		b := eval.NewBuilder(len(p.Inputs))
		zeros := slices.Repeat([]eval.Ref{b.Const(0)}, len(p.Outputs))
		size, err = p.residual(ctx, b.Program(b.Outputs(zeros...)), key)
	case p.Sampled:
		size, err = p.Target.part(key).Size(ctx, key.norm, Thorough)
		size.Upper = size.Lower
	default:
		size, err = p.Target.part(key).Size(ctx, key.norm, care)
	}
	if err != nil { // measuring the error meets the same fault, and reports it
		return search.Bounds{Upper: math.Inf(1)}
	}
	return size
}

// allowedScale returns the values that S, the scale of allowances, can take for a target
// whose size is in the interval. S is 1 for a size of 0, and 0 for an infinite one.
func allowedScale(size interval.Interval) interval.Interval {
	switch {
	case size.Hi == 0:
		return interval.Point(1)
	case size.Lo >= math.MaxFloat64: // as the prover reports an integral that diverges
		return interval.Point(0)
	case math.IsInf(size.Hi, 1):
		return AnySize()
	case size.Lo == 0:
		return interval.Interval{Hi: max(size.Hi, 1)}
	}
	return size
}

// TypicalSize returns the target's largest weighted magnitude at a few points, or 1 if that is 0.
// It is an estimate, to steer searches and to scale tolerances of goldens.
func (p *Problem) TypicalSize() float64 {
	if p.Target.Program == nil {
		return cmp.Or(floating.LargestFinite(p.Outputs[0]), 1)
	}
	return cmp.Or(p.Target.sampledSize(), 1)
}

// residual returns a norm of f's residuals on the rows. That of several outputs is the largest of theirs,
// since the rows of a target's data are measured in no other norm.
func (p *Problem) residual(ctx context.Context, f *eval.Program, key errorKey) (largest search.Bounds, err error) {
	for k, output := range f.Separately() {
		if key.output != 0 && key.output != k+1 {
			continue
		}
		weights, err := p.rowWeights(p.Outputs[k])
		if err != nil {
			return largest, err
		}
		sup, l1, l2, err := search.Rows(ctx, output, p.Inputs, p.Outputs[k], weights)
		if err != nil {
			return largest, err
		}
		own := norm.Pick(key.norm, sup, l1, l2)
		if own.Value >= largest.Value {
			largest, own = own, largest
		}
		largest.Lower = max(largest.Lower, own.Lower)
		largest.Upper = max(largest.Upper, own.Upper)
	}
	return largest, nil
}

// row returns the inputs of the i-th row.
func (p *Problem) row(i int) []float64 {
	x := make([]float64, len(p.Inputs))
	for axis, column := range p.Inputs {
		x[axis] = column[i]
	}
	return x
}
