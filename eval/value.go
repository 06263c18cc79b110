package eval

import "math"

// Float returns n at a point in float64, given the values of the nodes before it. The result is the same on every
// processor. It is NaN at a pole, so that later operations cannot turn the infinity back into a number.
func (g *Graph) Float(n *Node, values, point []float64) float64 {
	switch {
	case n.Form == FormVar:
		return point[n.Index]
	case n.Count > 0 && math.IsNaN(values[g.Arg(n, 0)]):
		return math.NaN()
	}
	return forms[n.Form].value(g, n, values)
}

func unlessPole(value float64, pole bool) float64 {
	if pole {
		return math.NaN()
	}
	return value
}

// Batch is one node's work on many points. A register is Points floats of Memory, and is named by its offset.
type Batch struct {
	Memory []float64
	Points int
	// In has a register for each of [Graph.ValueArgs]. Out has one for the result, and then any for scratch.
	In, Out []int32

	operands [3]int32
}

// Run sets b's result to n of its arguments, with vector kernels. A pole gives an infinity.
func (g *Graph) Run(n *Node, b *Batch) { forms[n.Form].batch(g, n, b) }

// Register returns the floats at an offset.
func (b *Batch) Register(offset int32) []float64 { return b.Memory[offset:][:b.Points] }

func (b *Batch) arg(k int) []float64 { return b.Register(b.In[k]) }
func (b *Batch) result() []float64   { return b.Register(b.Out[0]) }

func unaryBatch(kernel func(dst, x []float64)) func(*Graph, *Node, *Batch) {
	return func(_ *Graph, _ *Node, b *Batch) { kernel(b.result(), b.arg(0)) }
}

func binaryBatch(kernel func(dst, x, y []float64)) func(*Graph, *Node, *Batch) {
	return func(_ *Graph, _ *Node, b *Batch) { kernel(b.result(), b.arg(0), b.arg(1)) }
}
