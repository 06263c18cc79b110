package layered

import (
	"math"
	"slices"

	"approx/eval"
)

type unitKind uint8

const (
	variableUnit unitKind = iota
	sumUnit
	kinkUnit
	curveUnit
	productUnit
)

// unit is a step of a program, in the terms of this package.
type unit struct {
	kind  unitKind
	args  []int32
	depth int

	axis    int       // of a variable
	bias    float64   // of a sum
	weights []float64 // of a sum
	kink    kink
	curve   int32 // its place in the list of curves
	// whole is a curve as a program of the variables, if that is short and the curve is not defined everywhere.
	whole *eval.Program
}

// translator turns a program's nodes into units. Several nodes that all depend on one become a single function of it,
// so that an activation is treated as a whole, however it is spelled.
type translator struct {
	program *eval.Program
	// base is the node of which each node is a function: itself if it has several, or noBase for a constant.
	base   []eval.Ref
	unitOf []int32
	units  []unit
	curves []*eval.Program
	failed bool
}

const (
	noBase = eval.Ref(-1)
	noUnit = int32(-1)
	// maxCurveNodes is about the most nodes that are taken as one function.
	maxCurveNodes = 32
	// maxWholeNodes is the most that are enclosed by plain intervals, where a curve has no parabola.
	maxWholeNodes = 64
	// maxCurves is the most different functions. Each has to be fitted on its own.
	maxCurves = 1 << 10
)

func newTranslator(p *eval.Program) *translator {
	t := &translator{program: p, base: make([]eval.Ref, len(p.Nodes)), unitOf: slices.Repeat([]int32{noUnit}, len(p.Nodes))}
	sizes := make([]int, len(p.Nodes))
	for r := range p.Result() + 1 {
		t.base[r], sizes[r] = t.findBase(r, sizes)
	}
	return t
}

// findBase also returns how many nodes lie between r and its base, counting shared ones twice.
func (t *translator) findBase(r eval.Ref, sizes []int) (eval.Ref, int) {
	p := t.program
	n := &p.Nodes[r]
	if n.IsConstant() {
		return noBase, 0
	}
	base, size := noBase, 1
	for _, arg := range p.ArgsOf(n) {
		if t.base[arg] == noBase {
			continue
		}
		if base != noBase && t.base[arg] != base {
			return r, 0
		}
		base = t.base[arg]
		size += sizes[arg]
	}
	// A layer's units differ in their weights and biases, and would each be a function of its own.
	isUnitsOwn := base != noBase && n.Form == eval.FormAffine && size == 1 && (!n.Bias.Is(0) || p.Nodes[base].Form == eval.FormVar)
	if base == noBase || size > maxCurveNodes || isUnitsOwn {
		return r, 0
	}
	return base, size
}

func (t *translator) add(u unit) int32 {
	for _, arg := range u.args {
		u.depth = max(u.depth, t.units[arg].depth+1)
	}
	t.units = append(t.units, u)
	return int32(len(t.units) - 1)
}

func (t *translator) sum(weights []float64, args ...int32) int32 {
	return t.add(unit{kind: sumUnit, weights: weights, args: args})
}

// unit returns the unit of node r, and adds it if need be.
func (t *translator) unit(r eval.Ref) int32 {
	if t.unitOf[r] == noUnit {
		t.unitOf[r] = t.translate(r)
	}
	return t.unitOf[r]
}

func (t *translator) translate(r eval.Ref) int32 {
	p := t.program
	n := &p.Nodes[r]
	arg := func(k int) int32 { return t.unit(p.Arg(n, k)) }
	switch {
	case n.Form == eval.FormVar:
		return t.add(unit{kind: variableUnit, axis: int(n.Index)})
	case n.Form == eval.FormAffine && (n.Count <= 1 || t.base[r] == r):
		return t.affine(n)
	case t.base[r] != r:
		return t.functionOf(r, t.base[r])
	case n.Count == 1:
		return t.functionOf(r, p.Arg(n, 0))
	case n.Form == eval.FormMul:
		return t.add(unit{kind: productUnit, args: []int32{arg(0), arg(1)}})
	case n.Form == eval.FormDiv:
		return t.add(unit{kind: productUnit, args: []int32{arg(0), t.reciprocalOf(p.Arg(n, 1))}})
	case n.Form == eval.FormMax:
		excess := t.add(unit{kind: kinkUnit, args: []int32{arg(0)}, kink: kink{above: 1}})
		return t.sum([]float64{1, 1}, excess, arg(2))
	case n.Form == eval.FormSelect:
		gap := t.sum([]float64{1, -1}, arg(1), arg(2))
		return t.sum([]float64{1, 1}, t.add(unit{kind: productUnit, args: []int32{arg(0), gap}}), arg(2))
	}
	t.failed = true
	return t.sum(nil)
}

func (t *translator) affine(n *eval.Node) int32 {
	u := unit{kind: sumUnit, bias: n.Bias.Hi, weights: t.program.WeightsOf(n), args: make([]int32, n.Count)}
	t.failed = t.failed || !n.Bias.IsFloat() || !n.Bias.IsFinite()
	for k, arg := range t.program.ArgsOf(n) {
		w := t.program.Weight(n, k)
		t.failed = t.failed || !w.IsFloat() || !(math.Abs(w.Hi) <= largest)
		u.args[k] = t.unit(arg)
	}
	return t.add(u)
}

// function adds f, a program of one variable, of the unit arg.
func (t *translator) function(f *eval.Program, arg int32) int32 {
	if k, ok := asKink(f); ok {
		return t.add(unit{kind: kinkUnit, args: []int32{arg}, kink: k})
	}
	place := slices.IndexFunc(t.curves, f.Equal)
	switch {
	case place >= 0:
	case len(t.curves) == maxCurves:
		t.failed = true
	default:
		place = len(t.curves)
		t.curves = append(t.curves, f)
	}
	return t.add(unit{kind: curveUnit, args: []int32{arg}, curve: int32(place)})
}

// functionOf adds node r, which depends on the variables through base alone.
func (t *translator) functionOf(r, base eval.Ref) int32 {
	b := eval.NewBuilder(1)
	f := t.extract(b, r, map[eval.Ref]eval.Ref{base: b.Var(0)}, math.MaxInt)
	added := t.function(f, t.unit(base))
	_, defined := f.Range(eval.Box{{Lo: -largest, Hi: largest}})
	if defined != eval.Defined {
		t.units[added].whole = t.extract(eval.NewBuilder(t.program.Dim()), r, map[eval.Ref]eval.Ref{}, maxWholeNodes)
	}
	return added
}

// extract copies r and the nodes before it into b, as far back as those that have copies. It returns nil if they are more than most.
func (t *translator) extract(b *eval.Builder, r eval.Ref, copies map[eval.Ref]eval.Ref, most int) *eval.Program {
	p := t.program
	var visit func(eval.Ref) bool
	visit = func(r eval.Ref) bool {
		if _, ok := copies[r]; ok {
			return true
		}
		n := &p.Nodes[r]
		most--
		if most < 0 || slices.ContainsFunc(p.ArgsOf(n), func(arg eval.Ref) bool { return !visit(arg) }) {
			return false
		}
		for k, arg := range p.ArgsOf(n) {
			b.Push(copies[arg], p.Weight(n, k))
		}
		copies[r] = b.AddNode(b.Adopt(&p.Graph, *n))
		return true
	}
	if !visit(r) {
		return nil
	}
	return b.Program(copies[r])
}

func (t *translator) reciprocalOf(r eval.Ref) int32 {
	inverse := func(b *eval.Builder, x eval.Ref) *eval.Program {
		return b.Program(b.AddNode(eval.Node{Form: eval.FormDiv}, b.Const(1), x))
	}
	b := eval.NewBuilder(1)
	added := t.function(inverse(b, b.Var(0)), t.unit(r))
	b = eval.NewBuilder(t.program.Dim())
	copies := map[eval.Ref]eval.Ref{}
	if t.extract(b, r, copies, maxWholeNodes) != nil {
		t.units[added].whole = inverse(b, copies[r])
	}
	return added
}
