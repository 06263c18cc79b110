package onnx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"approx/eval"
)

// A program is written in groups. The nodes of a group are equally far from the variables and do the same
// operation, so they become the columns of one matrix, and a dense layer is one Gemm again.

type groupKey struct {
	level        int
	form         eval.Form
	op           eval.Op
	index, count int32
}

type group struct {
	groupKey
	nodes  []eval.Ref
	matrix string // its name, once it is written
}

// programWriter knows the group of each node, and its column there.
type programWriter struct {
	*writer
	p       *eval.Program
	groups  []*group // each after those that it reads
	groupOf []*group
	columns []int
}

// WriteProgram returns the file of any program, with the input and output of [WriteFormulas].
func WriteProgram(p *eval.Program, variables []string) ([]byte, error) {
	if 2*p.Len() > mostWritten {
		return nil, errors.New("the model is past the limit of 2 GB on an ONNX file")
	}
	w := &programWriter{writer: newWriter(), p: p}
	w.sortIntoGroups()
	for _, g := range w.groups {
		var err error
		g.matrix, err = w.group(g)
		if err != nil {
			return nil, err
		}
	}
	return w.model(w.sideBySideOf(p.Outputs()), len(p.Outputs()), variables), nil
}

func (w *programWriter) sortIntoGroups() {
	input := &group{nodes: make([]eval.Ref, w.p.Dim()), matrix: inputName}
	byKey := map[groupKey]*group{}
	w.groupOf = make([]*group, len(w.p.Nodes))
	w.columns = make([]int, len(w.p.Nodes))
	for i := range w.p.Nodes {
		n := &w.p.Nodes[i]
		if n.Form == eval.FormVar || n.Form == eval.FormOutputs {
			w.groupOf[i] = input
			w.columns[i] = int(n.Index)
			continue
		}
		key := groupKey{form: n.Form, op: n.Op, index: n.Variant(), count: n.Count}
		for _, arg := range w.p.ArgsOf(n) {
			key.level = max(key.level, w.groupOf[arg].level+1)
		}
		if byKey[key] == nil {
			byKey[key] = &group{groupKey: key}
			w.groups = append(w.groups, byKey[key])
		}
		w.groupOf[i] = byKey[key]
		w.columns[i] = len(byKey[key].nodes)
		byKey[key].nodes = append(byKey[key].nodes, eval.Ref(i))
	}
	slices.SortStableFunc(w.groups, func(a, b *group) int { return cmp.Compare(a.level, b.level) })
}

// gathered returns a tensor with the values of some nodes, in that shape after the batch.
func (w *programWriter) gathered(nodes []eval.Ref, s ...int) string {
	offsets := map[*group]int{}
	var matrices []string
	width := 0
	picks := make([]int, len(nodes))
	for k, node := range nodes {
		g := w.groupOf[node]
		_, isJoined := offsets[g]
		if !isJoined {
			offsets[g] = width
			width += len(g.nodes)
			matrices = append(matrices, g.matrix)
		}
		picks[k] = offsets[g] + w.columns[node]
	}
	joined := w.sideBySide(matrices)
	if len(s) == 1 && slices.Equal(picks, span(0, width)) {
		return joined
	}
	return w.node("Gather", []string{joined, w.integers(w.fresh(), picks, s...)}, option{"axis", 1})
}

func (w *programWriter) sideBySideOf(nodes []eval.Ref) string { return w.gathered(nodes, len(nodes)) }

func (w *programWriter) group(g *group) (string, error) {
	if g.form == eval.FormAffine {
		return w.sums(g), nil
	}
	written := make([]string, g.count)
	return w.formula(func(a eval.Algebra) (eval.Ref, error) {
		args := make([]eval.Ref, g.count)
		for k := range args {
			args[k] = a.Var(k)
		}
		return w.operation(a, g.groupKey, args)
	}, func(k int) string {
		if written[k] == "" {
			args := make([]eval.Ref, len(g.nodes))
			for i, node := range g.nodes {
				args[i] = w.p.Arg(&w.p.Nodes[node], k)
			}
			written[k] = w.sideBySideOf(args)
		}
		return written[k]
	})
}

// sums writes a group of affine nodes: as a Gemm if all read the same nodes, and otherwise sparsely.
func (w *programWriter) sums(g *group) string {
	var args []eval.Ref
	var weights, biases []float64
	shared := w.p.ArgsOf(&w.p.Nodes[g.nodes[0]])
	isDense := true
	for _, node := range g.nodes {
		n := &w.p.Nodes[node]
		args = append(args, w.p.ArgsOf(n)...)
		weights = append(weights, w.p.WeightsOf(n)...)
		biases = append(biases, n.Bias.Hi)
		isDense = isDense && slices.Equal(w.p.ArgsOf(n), shared)
	}
	units := len(g.nodes)
	bias := w.floats(w.fresh(), biases, units)
	switch {
	case g.count == 0: // constants, which need a row for each point
		return w.dense(inputName, w.floats(w.fresh(), make([]float64, units*w.p.Dim()), units, w.p.Dim()), bias)
	case isDense:
		return w.dense(w.sideBySideOf(shared), w.floats(w.fresh(), weights, units, len(shared)), bias)
	}
	return w.sparse(w.gathered(args, units, len(shared)), w.floats(w.fresh(), weights, units, len(shared)), bias)
}

// plainOps holds the forms of node that are one operation of their arguments.
var plainOps = map[eval.Form]eval.Op{
	eval.FormMul: eval.Mul, eval.FormDiv: eval.Div, eval.FormPow: eval.Pow, eval.FormSelect: eval.Select,
	eval.FormRelu: eval.Relu, eval.FormAbs: eval.Abs, eval.FormStep: eval.Step, eval.FormSide: eval.Step, eval.FormFloor: eval.Floor,
}

// operation adds what the nodes of a group do to their arguments.
func (w *programWriter) operation(a eval.Algebra, key groupKey, args []eval.Ref) (eval.Ref, error) {
	op, isPlain := plainOps[key.form]
	switch {
	case isPlain:
		return a.Apply(op, args[:op.Arity()]...), nil
	case key.form == eval.FormFunction && key.index == 0:
		return a.Apply(key.op, args[0]), nil
	case key.form == eval.FormFunction:
		return 0, fmt.Errorf("the derivative of %s has no form in ONNX: export to .yaml", key.op.Name())
	case key.form == eval.FormMax: // its first argument is the difference of the others
		return a.Apply(eval.Max, args[1], args[2]), nil
	case key.form == eval.FormLogSumExp:
		return logSumExp(a, args), nil
	}
	return 0, errors.New("a series or a table beside a network has no form in ONNX: export to .yaml")
}

func logSumExp(a eval.Algebra, args []eval.Ref) eval.Ref {
	top := args[0]
	for _, arg := range args[1:] {
		top = a.Apply(eval.Max, top, arg)
	}
	sum := a.Const(0)
	for _, arg := range args {
		sum = a.Apply(eval.Add, sum, a.Apply(eval.Exp, a.Apply(eval.Sub, arg, top)))
	}
	return a.Apply(eval.Add, top, a.Apply(eval.Log, sum))
}
