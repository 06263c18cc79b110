package eval

import (
	"math"
	"slices"

	"approx/eval/internal/taylor"
	"approx/eval/interval"
	"approx/eval/simd"
)

// A program with several outputs ends in a node that has them as its arguments. Every pass thus does the work that
// they share once, and leaves each one's result behind. The node's own value is their largest magnitude.
func init() {
	forms[FormOutputs] = form{
		value: func(g *Graph, n *Node, values []float64) (largest float64) {
			for _, arg := range g.ArgsOf(n) {
				largest = max(largest, math.Abs(values[arg]))
			}
			return largest
		},
		batch: func(_ *Graph, _ *Node, b *Batch) {
			largest, magnitude := b.result(), b.Register(b.Out[1])
			clear(largest)
			for _, arg := range b.In {
				simd.Abs(magnitude, b.Register(arg))
				simd.Max(largest, largest, magnitude)
			}
		},
		fact: func(g *Graph, n *Node, facts []Fact) Fact {
			largest := interval.Point(0)
			for _, arg := range g.ArgsOf(n) {
				largest = largest.Max(facts[arg].Abs())
			}
			return Fact{Interval: largest}
		},
		model:        func(*Modeller, Ref) taylor.Model { return unmodelled },
		slope:        func(d *differentiation) Ref { return d.Const(math.NaN()) }, // each output has its own
		needsScratch: func(*Node) bool { return true },
	}
}

// Outputs returns the node of each of p's outputs.
func (p *Program) Outputs() []Ref {
	last := &p.Nodes[p.Result()]
	if last.Form == FormOutputs {
		return p.ArgsOf(last)
	}
	return []Ref{p.Result()}
}

// Output returns the program of output k alone, counted from 0.
func (p *Program) Output(k int) *Program {
	if len(p.Outputs()) == 1 {
		return p
	}
	b := NewBuilder(p.dim)
	return b.Program(b.InlineOutputs(p, b.Vars())[k])
}

// Separately returns a program for each of p's outputs.
func (p *Program) Separately() []*Program {
	if len(p.Outputs()) == 1 {
		return []*Program{p}
	}
	b := NewBuilder(p.dim)
	var programs []*Program
	for _, output := range b.InlineOutputs(p, b.Vars()) {
		programs = append(programs, b.Extract(output))
	}
	return programs
}

// InlineOutputs returns each of p's outputs, with args in place of its variables.
func (b *Builder) InlineOutputs(p *Program, args []Ref) []Ref {
	renamed := b.InlineAll(p, args)
	outputs := make([]Ref, len(p.Outputs()))
	for k, output := range p.Outputs() {
		outputs[k] = renamed[output]
	}
	return outputs
}

// Outputs joins values as the outputs of one program. Its result serves only [Builder.Program].
func (b *Builder) Outputs(values ...Ref) Ref {
	if len(values) == 1 {
		return values[0]
	}
	return b.plain(FormOutputs, values...)
}

// Joined returns the program whose outputs are those of each of the programs in turn.
func Joined(programs ...*Program) *Program {
	if len(programs) == 1 {
		return programs[0]
	}
	b := NewBuilder(programs[0].dim)
	var outputs []Ref
	for _, p := range programs {
		outputs = append(outputs, b.InlineOutputs(p, b.Vars())...)
	}
	return b.Program(b.Outputs(outputs...))
}

// SumOver returns the sum of term over p's outputs.
func (p *Program) SumOver(term func(b *Builder, output Ref) Ref) *Program {
	b := NewBuilder(p.dim)
	terms := b.InlineOutputs(p, b.Vars())
	for k, output := range terms {
		terms[k] = term(b, output)
	}
	if len(terms) == 1 {
		return b.Program(terms[0])
	}
	return b.Program(b.Affine(0, slices.Repeat([]float64{1}, len(terms)), terms))
}

// SumOfMagnitudes returns a program whose magnitude is the sum of those of p's outputs.
func (p *Program) SumOfMagnitudes() *Program {
	if len(p.Outputs()) == 1 {
		return p
	}
	return p.SumOver(func(b *Builder, output Ref) Ref { return b.plain(FormAbs, output) })
}

// Length returns a program whose magnitude is the root of the sum of the squares of p's outputs.
func (p *Program) Length() *Program {
	if len(p.Outputs()) == 1 {
		return p
	}
	squares := p.SumOver(func(b *Builder, output Ref) Ref { return b.mul(output, output) })
	b := NewBuilder(p.dim)
	return b.Program(b.function(Sqrt, b.Inline(squares, b.Vars())))
}
