package eval

import (
	"slices"

	"approx/eval/internal/wide"
)

// Ref names a value in a Builder.
type Ref int32

type Node struct {
	Bias         wide.Number
	First, Count int32 // its stretch of args
	Index        int32 // the axis, the table, the series, or the order of the derivative
	Op           Op
	Form         Form
	PoleFree     bool // it is known to be defined on the program's box
}

func (n *Node) IsConstant() bool { return n.Form == FormAffine && n.Count == 0 }

// Graph lists nodes so that arguments come before their users.
type Graph struct {
	dim        int
	Nodes      []Node
	Args       []Ref
	Weights    []float64 // beside args
	tails      tails
	Tables     []*Table
	Chebyshevs [][]float64 // constant Chebyshev coefficients
}

func (g *Graph) ArgsOf(n *Node) []Ref { return g.Args[n.First : n.First+n.Count] }

func (g *Graph) Weight(n *Node, k int) wide.Number {
	k += int(n.First)
	t := g.tails.at(uint(k))
	return wide.Number{Hi: g.Weights[k], Lo: t.lo, Err: t.err}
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

// Arg returns n's argument k.
func (g *Graph) Arg(n *Node, k int) Ref { return g.Args[int(n.First)+k] }

// WeightsOf returns the leading floats of an affine node's weights.
func (g *Graph) WeightsOf(n *Node) []float64 { return g.Weights[n.First:][:n.Count] }

// Relate reports whether r = ratio·z + level.
func (g *Graph) Relate(r, z Ref) (ratio float64, level wide.Number, ok bool) {
	if r == z {
		return 1, level, true
	}
	parts := func(r Ref) (bias wide.Number, args []Ref, weight func(int) wide.Number) {
		if n := &g.Nodes[r]; n.Form == FormAffine && n.Count > 0 {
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
