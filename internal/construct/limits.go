package construct

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"approx/internal/limits"
	"approx/internal/show"
	"approx/spec"
)

// A Cost is what a kind predicts of a model before it builds it. What does not apply stays 0.
type Cost struct {
	limits.Size

	Degree      int // or the terms of a series
	DegreeLimit int // the kind's own, if that is below the general one

	Unknowns, Rows float64 // of a dense solve
	Additions      float64 // spent on the weights' formulas
	Training       float64 // vector operations of gradient descent

	Option string // where a refusal points, if not at the kind's size
	Advice string // what to do then, if not to ask for a smaller size
}

// A prediction is the cost of a size that has been accepted.
type prediction struct {
	size int
	cost Cost
}

// Afford refuses a size that is past a limit or too large for the memory, without building
// anything. The error is spec.Diagnostics; if memory is the cause, it wraps a limits.MemoryError.
func (k *Kind) Afford(r *Request, size int) error {
	if r.accepted != nil && r.accepted.size == size {
		return nil
	}
	var cost Cost
	var err error
	if k.Predict != nil {
		cost, err = k.Predict(r, size)
	}
	err = cmp.Or(err, r.check(cost))
	if err == nil {
		r.accepted = &prediction{size, cost}
	}
	return err
}

// check compares a cost with every limit.
func (r *Request) check(c Cost) error {
	past := func(format string, amount, limit float64) error {
		return fmt.Errorf(format, show.Rounded(amount, show.Apart(amount, limit)), show.Number(limit))
	}
	degreeLimit := min(cmp.Or(c.DegreeLimit, r.Limits.Degree), r.Limits.Degree)
	trainingLimit := limits.TrainingPerAddition * float64(r.Limits.Work)
	var excess error
	switch {
	case c.Degree > degreeLimit:
		excess = fmt.Errorf("degree %d, more than the limit of %d", c.Degree, degreeLimit)
	case c.Unknowns > limits.Unknowns:
		excess = past("to solve for %s weights at once, more than the limit of %s", c.Unknowns, limits.Unknowns)
	case c.Rows*c.Unknowns*c.Unknowns > limits.SolveWork:
		excess = past("a fit whose points × weights² come to %s, more than the limit of %s", c.Rows*c.Unknowns*c.Unknowns, limits.SolveWork)
	case !(c.Weights <= float64(r.Limits.Weights)):
		excess = past("%s weights, more than the limit of %s", c.Weights, float64(r.Limits.Weights))
	case c.Additions > float64(r.Limits.Work):
		excess = past("about %s additions to work out its formulas, more than the limit of %s operations", c.Additions, float64(r.Limits.Work))
	case c.Training > trainingLimit:
		excess = past("%s operations of training, more than the limit of %s", c.Training, trainingLimit)
	default:
		excess = r.Limits.Memory.Check(r.bytesOf(c))
	}
	if excess == nil {
		return nil
	}
	return r.refuse(c, excess)
}

// refuse words a refusal, and points it at the option to change.
func (r *Request) refuse(c Cost, excess error) error {
	kind, _ := Lookup(r.Kind)
	advice := cmp.Or(c.Advice, "ask for a smaller size or a larger epsilon")
	memory, isMemory := errors.AsType[limits.MemoryError](excess)
	if isMemory {
		advice = "ask for a smaller size or a larger epsilon, or run it with more memory"
	}
	refusal := r.Options.Errorf(cmp.Or(c.Option, kind.Size), "%s would need %v: %s", r.Kind, excess, advice)
	if isMemory {
		return spec.WithCause(refusal, memory)
	}
	return refusal
}

// bytesOf predicts the memory of the whole case: its model, its target, their derivatives and its data.
func (r *Request) bytesOf(c Cost) float64 {
	const copiesOfMatrix = 3 // a solve's triangle, and the factors of its singular value decomposition
	c.Numbers += copiesOfMatrix * c.Unknowns * c.Unknowns
	if r.Target != nil {
		c.Operations += float64(r.Target.Len())
	}
	if r.Data != nil {
		c.Numbers += float64(r.Data.Len() * (r.Dim() + 1))
	}
	if r.measuresSlopes() {
		c.Slopes = float64(r.Dim())
	}
	c.Integrates = r.integrates()
	return c.Bytes()
}

// reserve checks a cost, and waits until other cases leave room for it. Construct calls it with
// the predicted cost, and a Build calls it again if it finds that the model will cost more.
func (r *Request) reserve(ctx context.Context, c Cost) error {
	err := r.check(c)
	if err != nil || r.Memory == nil {
		return err
	}
	return r.Memory.Grow(ctx, r.bytesOf(c))
}

// plainNetwork is the cost of a network of piecewise linear units.
func plainNetwork(units, weights float64) Cost {
	return Cost{Size: limits.Size{PlainUnits: units, Weights: weights}}
}

// smoothNetwork is the cost of a network of any other units.
func smoothNetwork(units, weights float64) Cost {
	return Cost{Size: limits.Size{SmoothUnits: units, Weights: weights}}
}

// tabledNetwork is the cost of a network whose units have no nodes of their own.
func tabledNetwork(units, weights float64) Cost {
	return Cost{Size: limits.Size{TabledUnits: units, Weights: weights}}
}

// tablesOf is the cost of weights that are looked up in tables.
func tablesOf(weights float64) Cost { return Cost{Size: limits.Size{Weights: weights}} }

// polynomialUpTo serves as Predict for a polynomial in one variable, with a limit of its own on
// the degree. instead names the kinds that go further.
func polynomialUpTo(limit int, instead string) func(*Request, int) (Cost, error) {
	return func(_ *Request, degree int) (Cost, error) {
		return Cost{Degree: degree, DegreeLimit: limit, Advice: "ask for a lower one, or use " + instead}, nil
	}
}
