package eval

import (
	"slices"

	"approx/eval/internal/wide"
)

// Ref names a value in a Builder.
type Ref int32

type Node struct {
	Bias         wide.Number
	First, Count int32 // its stretch of args, which the rows of a dense layer share
	Index        int32 // the axis, the table, the series, the order of the derivative, or where a sum's weights start
	Op           Op
	Form         Form
	PoleFree     bool // it is known to be defined on the program's box
}

func (n *Node) IsConstant() bool { return n.Form == FormAffine && n.Count == 0 }

// Variant is the Index where that says what n computes, and else 0.
func (n *Node) Variant() int32 {
	if n.Form == FormAffine {
		return 0
	}
	return n.Index
}

// Graph lists nodes so that arguments come before their users.
type Graph struct {
	dim, reads int
	Nodes      []Node
	Args       []Ref
	weights    []float64 // of the affine nodes
	tails      tails
	Tables     []*Table
	Chebyshevs [][]float64 // constant Chebyshev coefficients
}

func (g *Graph) ArgsOf(n *Node) []Ref { return g.Args[n.First : n.First+n.Count] }

// Weight returns the weight of n's argument k, which is 0 unless n is affine.
func (g *Graph) Weight(n *Node, k int) wide.Number {
	if n.Form != FormAffine {
		return wide.Number{}
	}
	k += int(n.Index)
	t := g.tails.at(uint(k))
	return wide.Number{Hi: g.weights[k], Lo: t.lo, Err: t.err}
}

// IsLinear reports whether r is a variable or an affine function of variables.
func (g *Graph) IsLinear(r Ref) bool {
	n := &g.Nodes[r]
	if n.Form != FormAffine {
		return n.Form == FormVar
	}
	for _, arg := range g.ArgsOf(n) {
		if g.Nodes[arg].Form != FormVar {
			return false
		}
	}
	return true
}

// Dim returns the number of variables.
func (g *Graph) Dim() int { return g.dim }

// Reads counts the arguments of all the nodes. That is more than Args holds where some share theirs.
func (g *Graph) Reads() int { return g.reads }

// IsDense reports whether g is mostly dense layers.
func (g *Graph) IsDense() bool { return g.reads > 8*len(g.Nodes) }

// Arg returns n's argument k.
func (g *Graph) Arg(n *Node, k int) Ref { return g.Args[int(n.First)+k] }

// WeightsOf returns the leading floats of an affine node's weights.
func (g *Graph) WeightsOf(n *Node) []float64 { return g.weights[n.Index:][:n.Count] }

// AllWeights returns those of all the affine nodes, in their order. A node's own start at its Index.
func (g *Graph) AllWeights() []float64 { return g.weights }

// WithWeights returns g with others in place of AllWeights.
func (g *Graph) WithWeights(weights []float64) Graph {
	other := *g
	other.weights = weights
	return other
}

// Room is how many entries a graph's arrays have.
type Room struct{ Nodes, Args, Weights int }

// Room returns what a copy of g takes.
func (g *Graph) Room() Room { return Room{len(g.Nodes), len(g.Args), len(g.weights)} }

func (r Room) plus(other Room) Room {
	return Room{r.Nodes + other.Nodes, r.Args + other.Args, r.Weights + other.Weights}
}

// moved is the bytes of nodes and weights, which a store can hand to a program.
func (r Room) moved() int { return 40*r.Nodes + 8*r.Weights }

// Relate reports whether r = ratio·z + level.
func (g *Graph) Relate(r, z Ref) (ratio float64, level wide.Number, ok bool) {
	if r == z {
		return 1, level, true
	}
	parts := func(r Ref) (bias wide.Number, args []Ref, weight func(int) wide.Number) {
		n := &g.Nodes[r]
		if n.Form == FormAffine && n.Count > 0 {
			return n.Bias, g.ArgsOf(n), func(k int) wide.Number { return g.Weight(n, k) }
		}
		return bias, []Ref{r}, func(int) wide.Number { return wide.Of(1) }
	}
	bias, args, weight := parts(r)
	if len(args) == 1 && args[0] == z && weight(0).IsFloat() {
		return weight(0).Hi, bias, weight(0).Hi != 0
	}
	zBias, zArgs, zWeight := parts(z)
	if !slices.Equal(args, zArgs) {
		return 0, level, false
	}
	ratio = weight(0).Hi / zWeight(0).Hi
	for k := range args {
		if !weight(k).Equals(zWeight(k).Mul(wide.Of(ratio))) {
			return 0, level, false
		}
	}
	return ratio, bias.Sub(zBias.Mul(wide.Of(ratio))), ratio != 0
}
