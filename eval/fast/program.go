// Package fast evaluates programs in float64. Its values are accurate to rounding, so they may guide
// a search or fill a plot, but never enter a proof.
//
// An [Evaluator] lays a program out as steps on registers, and runs each step on a batch of points with a vector
// kernel. Neighbouring points share a shorter program, which package bound makes. In one variable the whole
// of a deep network can become one table. On a small box, the smooth terms can become one polynomial: a [Patch].
package fast

import (
	"approx/eval"
	"approx/eval/bound"
)

// Program is a program whose values are accurate to rounding. Nothing rigorous can be had from it.
type Program struct{ source *bound.Program }

// Of returns p for evaluation.
func Of(p *eval.Program) Program { return From(bound.Of(p)) }

// From returns p for evaluation on the box to which it was specialised.
func From(p *bound.Program) Program { return Program{p} }

// Dim returns the number of variables.
func (p Program) Dim() int { return p.source.Dim() }

// Cost estimates the vector operations that one point takes.
func (p Program) Cost() int { return p.source.Cost() }

// IsDense reports whether p is mostly dense layers.
func (p Program) IsDense() bool { return p.source.IsDense() }

// Specialise returns a shorter program for box and the boxes inside it. See [bound.Program.Specialise].
func (p Program) Specialise(box eval.Box) Program { return From(p.source.Specialise(box)) }

// Abridge is Specialise, but also shortens Chebyshev series.
func (p Program) Abridge(box eval.Box) Program { return From(p.source.Abridge(box)) }

// AbridgeWork estimates what Abridge takes, in the units of Cost.
func (p Program) AbridgeWork() float64 { return p.source.AbridgeWork() }

// Cut names a kink at which to divide a specialised program's box. See [bound.Program.Cut].
func (p Program) Cut() (axis int, at float64, ok bool) { return p.source.Cut() }
