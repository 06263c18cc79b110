package model

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"approx/eval"
	"approx/internal/floating"
)

// Unit numbers a value in a network: first the inputs, from 0, then the units in the order added.
type Unit int32

// Term is one summand of a unit's argument.
type Term struct {
	Unit   Unit
	Weight float64
}

// MergeTerms sorts terms by unit, in place, and adds up those of one unit. It drops those of weight 0.
func MergeTerms(terms []Term) []Term {
	byUnit := func(a, b Term) int { return cmp.Compare(a.Unit, b.Unit) }
	if !slices.IsSortedFunc(terms, byUnit) {
		slices.SortStableFunc(terms, byUnit)
	}
	merged := terms[:0]
	for _, t := range terms {
		last := len(merged) - 1
		if last >= 0 && merged[last].Unit == t.Unit {
			merged[last].Weight += t.Weight
		} else {
			merged = append(merged, t)
		}
	}
	return slices.DeleteFunc(merged, func(t Term) bool { return t.Weight == 0 })
}

// Network is a feed-forward network with sparse rows. A unit may read the inputs and the units
// of any earlier layer. The units of the last layer are the outputs.
//
// Build one with NewNetwork, then AddLayer and AddUnit in turn. Layers count from 1; layer 0 is
// the input.
type Network struct {
	layers []layer
	bias   []float64 // by unit; 0 for an input
	rowEnd []int32   // by unit: where its terms end in from and weight
	from   []Unit
	weight []float64

	// See StandFor.
	exact *eval.Program
	slack float64

	compiled *eval.Program // see Compile and Tabulate
}

type layer struct {
	activation Activation
	first      Unit
}

// NewNetwork returns a network of that many inputs and no layers yet.
func NewNetwork(inputs int) *Network {
	return &Network{
		layers: []layer{{activation: Identity}},
		bias:   make([]float64, inputs),
		rowEnd: make([]int32, inputs),
	}
}

// Grow makes room for that many more units and terms.
func (n *Network) Grow(units, terms int) {
	n.bias = slices.Grow(n.bias, units)
	n.rowEnd = slices.Grow(n.rowEnd, units)
	n.from = slices.Grow(n.from, terms)
	n.weight = slices.Grow(n.weight, terms)
}

// AddLayer starts a layer. It takes the place of a previous layer that was left without units.
func (n *Network) AddLayer(a Activation) {
	next := Unit(len(n.bias))
	last := n.Depth()
	if last > 0 && n.layers[last].first == next {
		n.layers = n.layers[:last]
	}
	n.layers = append(n.layers, layer{activation: a, first: next})
}

// AddUnit adds activation(bias + Σ terms) to the last layer. The terms read earlier layers,
// each unit at most once; those of weight 0 are not stored.
func (n *Network) AddUnit(bias float64, terms ...Term) Unit {
	for _, t := range terms {
		if t.Weight != 0 {
			n.from = append(n.from, t.Unit)
			n.weight = append(n.weight, t.Weight)
		}
	}
	if bias == 0 {
		bias = 0 // not -0, which would show in an export
	}
	n.bias = append(n.bias, bias)
	n.rowEnd = append(n.rowEnd, int32(len(n.from)))
	return Unit(len(n.bias) - 1)
}

// AddOutput ends the network with the single unit bias + Σ terms.
func (n *Network) AddOutput(bias float64, terms ...Term) {
	n.AddLayer(Identity)
	n.AddUnit(bias, terms...)
}

// Inputs is the number of the network's variables.
func (n *Network) Inputs() int { return n.Width(0) }

// Outputs is the number of the network's outputs.
func (n *Network) Outputs() int { return n.Width(n.Depth()) }

// Output returns the network whose last layer has only the unit k, counted from 0.
func (n *Network) Output(k int) *Network {
	first := n.First(n.Depth())
	terms := n.rowEnd[first-1]
	// With no room to grow, these slices are copied by AddUnit.
	one := &Network{
		layers: slices.Clone(n.layers),
		bias:   slices.Clip(n.bias[:first]),
		rowEnd: slices.Clip(n.rowEnd[:first]),
		from:   slices.Clip(n.from[:terms]),
		weight: slices.Clip(n.weight[:terms]),
		slack:  n.slack,
	}
	kept := first + Unit(k)
	one.AddUnit(n.bias[kept], slices.Collect(n.Terms(kept))...)
	if n.exact != nil {
		one.exact = n.exact.Output(k)
	}
	return one
}

// StandFor says that n's weights and biases are only within slack of those of the function p, as when a
// file divides by 3. The layers then give the sizes, and p is what is measured and proved.
func (n *Network) StandFor(p *eval.Program, slack float64) {
	n.exact = p
	n.slack = slack
}

// Depth is the number of layers, the output's included and the input's not.
func (n *Network) Depth() int { return len(n.layers) - 1 }

// First is the first unit of a layer.
func (n *Network) First(layer int) Unit { return n.layers[layer].first }

// Width is the number of units in a layer.
func (n *Network) Width(layer int) int {
	if layer == n.Depth() {
		return len(n.bias) - int(n.First(layer))
	}
	return int(n.First(layer+1) - n.First(layer))
}

// Activation is the activation of a layer.
func (n *Network) Activation(layer int) Activation { return n.layers[layer].activation }

// row returns what a unit that is not an input reads, and the weights.
func (n *Network) row(u Unit) (from []Unit, weights []float64) {
	start, end := n.rowEnd[u-1], n.rowEnd[u]
	return n.from[start:end], n.weight[start:end]
}

// Terms yields the non-zero terms of a unit that is not an input.
func (n *Network) Terms(u Unit) iter.Seq[Term] {
	return func(yield func(Term) bool) {
		from, weights := n.row(u)
		for k, source := range from {
			if !yield(Term{source, weights[k]}) {
				return
			}
		}
	}
}

// From lists, in order, the layers that a layer reads. One that reads nothing has the layer before.
func (n *Network) From(layer int) []int {
	first := int(n.First(layer))
	var from []int
	lo, hi := Unit(0), Unit(0)
	for _, u := range n.from[n.rowEnd[first-1]:n.rowEnd[first+n.Width(layer)-1]] {
		if lo <= u && u < hi {
			continue
		}
		source := sort.Search(len(n.layers), func(l int) bool { return n.First(l) > u }) - 1
		lo, hi = n.First(source), n.First(source+1)
		from = append(from, source)
	}
	if from == nil {
		return []int{layer - 1}
	}
	slices.Sort(from)
	return slices.Compact(from)
}

// Dense writes a layer out in full: a row for each unit, with a column for each unit of From(layer).
func (n *Network) Dense(layer int) (weights [][]float64, bias []float64) {
	layout := n.denseLayout(layer)
	values, _, bias := layout.Tables()
	return slices.Collect(slices.Chunk(values, layout.Columns)), bias
}

// Skips reports whether some layer reads one that is not the layer before it.
func (n *Network) Skips() bool {
	for l := 1; l <= n.Depth(); l++ {
		if n.From(l)[0] != l-1 {
			return true
		}
	}
	return false
}

// Activations lists the activations in use other than the identity, each once.
func (n *Network) Activations() []Activation {
	var used []Activation
	seen := map[string]bool{}
	for _, l := range n.layers {
		if !l.activation.IsIdentity() && !seen[l.activation.Name] {
			seen[l.activation.Name] = true
			used = append(used, l.activation)
		}
	}
	return used
}

// Finite reports whether every weight and bias is a finite number.
func (n *Network) Finite() bool {
	return floating.AllFinite(n.weight) && floating.AllFinite(n.bias)
}

// Network returns n itself.
func (n *Network) Network() *Network { return n }

// Size counts the nodes, hidden layers, width and parameters. A unit counts whatever its weights.
func (n *Network) Size() Size {
	var nodes, hidden, width int
	for l := 1; l <= n.Depth(); l++ {
		units := n.Width(l)
		if !n.Activation(l).IsIdentity() {
			nodes = nodes + units
			hidden = hidden + 1
			width = max(width, units)
		}
	}
	parameters := len(n.weight) + nonZero(n.bias)
	return Size{Nodes: &nodes, HiddenLayers: &hidden, Width: &width, Parameters: &parameters}
}

func nonZero(values []float64) (count int) {
	for _, v := range values {
		if v != 0 {
			count++
		}
	}
	return count
}

// wideLayer is the width from which it pays to look at what an activation stores.
const wideLayer = 256

// Lower returns the network's program: unit by unit, unless it has been tabulated.
func (n *Network) Lower() *eval.Program {
	if known := cmp.Or(n.exact, n.compiled); known != nil {
		return known
	}
	b := eval.NewLargeBuilder(n.Inputs(), n.room())
	refs := make([]eval.Ref, 0, len(n.bias))
	for axis := range n.Inputs() {
		refs = append(refs, b.Var(axis))
	}
	var args []eval.Ref
	for l := 1; l <= n.Depth(); l++ {
		activate := n.Activation(l).lowering(b)
		// An activation's own weights must not come between the rows of a wide layer, or sampling would copy those.
		waits := n.Width(l) >= wideLayer && n.Activation(l).Program().Room().Weights > 0
		for range n.Width(l) {
			u := Unit(len(refs))
			from, weights := n.row(u)
			args = slices.Grow(args[:0], len(from))
			for _, source := range from {
				args = append(args, refs[source])
			}
			refs = append(refs, b.Affine(n.bias[u], weights, args))
			if !waits {
				refs[u] = activate(refs[u])
			}
		}
		for u := n.First(l); waits && int(u) < len(refs); u++ {
			refs[u] = activate(refs[u])
		}
	}
	return b.Finish(b.Outputs(refs[n.First(n.Depth()):]...))
}

// Compile has Lower return one program from now on, which keeps the only copy of the weights if it can.
// The network must not change afterwards.
func (n *Network) Compile() {
	n.compiled = n.Lower()
	weights := n.compiled.AllWeights()
	if slices.Equal(weights, n.weight) {
		n.weight = slices.Clip(weights)
	}
}

// CompileAs has Lower return p, which must have the network's values on the domain.
func (n *Network) CompileAs(p *eval.Program) { n.compiled = p }

// room returns about what the program that Lower makes will take.
func (n *Network) room() eval.Room {
	r := eval.Room{Nodes: len(n.bias), Args: n.Outputs(), Weights: len(n.weight)}
	var before []Unit
	for u := n.First(1); int(u) < len(n.bias); u++ {
		from, _ := n.row(u)
		if len(from) < eval.ShortestSharedRow || !slices.Equal(from, before) {
			r.Args += len(from)
		}
		before = from
	}
	for l := 1; l <= n.Depth(); l++ {
		own := eval.Room{Nodes: 1, Args: 1}
		if n.Width(l) >= wideLayer {
			activation := n.Activation(l).Program()
			own = activation.Room()
			own.Nodes = 0
			for _, node := range activation.Nodes {
				own.Nodes += min(int(node.Count), 1) // the units share the constants
			}
		}
		r.Nodes += n.Width(l) * own.Nodes
		r.Args += n.Width(l) * own.Args
		r.Weights += n.Width(l) * own.Weights
	}
	return r
}
