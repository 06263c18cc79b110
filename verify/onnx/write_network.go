package onnx

import (
	"errors"
	"fmt"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/model"
	"approx/spec"
)

// mostWritten is the numbers that fit in the 2 GB of a protobuf message.
const mostWritten = 250_000_000

// WriteNetwork returns the file of a network, with the input and output of [WriteFormulas].
// An activation that is a formula takes its constants from scope.
func WriteNetwork(n *model.Network, variables []string, scope *formula.Scope) ([]byte, error) {
	w, units, numbers := newWriter(), []string{inputName}, 0
	for l := 1; l <= n.Depth(); l++ {
		layout := n.Layout(l)
		numbers += layout.Numbers()
		if numbers > mostWritten {
			return nil, errors.New("the network is past the limit of 2 GB on an ONNX file")
		}
		z := w.affine(fmt.Sprintf("layer%d.", l), layout, w.joined(units, layout.From))
		activated, err := w.activation(n.Activation(l), z, scope)
		if err != nil {
			return nil, err
		}
		units = append(units, activated)
	}
	return w.model(units[n.Depth()], n.Outputs(), variables), nil
}

// joined returns the units of some layers side by side.
func (w *writer) joined(units []string, layers []int) string {
	inputs := make([]string, len(layers))
	for k, l := range layers {
		inputs[k] = units[l]
	}
	return w.sideBySide(inputs)
}

func (w *writer) affine(prefix string, layout model.Layout, input string) string {
	values, picks, biases := layout.Tables()
	weights := w.floats(prefix+"weight", values, layout.Units, layout.Columns)
	bias := w.floats(prefix+"bias", biases, layout.Units)
	if !layout.Sparse {
		return w.dense(input, weights, bias)
	}
	picked := w.node("Gather", []string{input, w.integers(prefix+"inputs", picks, layout.Units, layout.Columns)}, option{"axis", 1})
	return w.sparse(picked, weights, bias)
}

// dense has a row of weights for each unit.
func (w *writer) dense(input, weights, bias string) string {
	return w.node("Gemm", []string{input, weights, bias}, option{"transB", 1})
}

// sparse has a row of inputs for each unit, beside its row of weights.
func (w *writer) sparse(picked, weights, bias string) string {
	terms := w.node("Mul", []string{picked, weights})
	sums := w.node("ReduceSum", []string{terms, w.integer(2)}, option{"keepdims", 0})
	return w.node("Add", []string{sums, bias})
}

func (w *writer) activation(a model.Activation, z string, scope *formula.Scope) (string, error) {
	if a.IsIdentity() {
		return z, nil
	}
	return w.formula(func(g eval.Algebra) (eval.Ref, error) {
		op, named := eval.Lookup(a.Name)
		if named {
			return g.Apply(op, g.Var(0)), nil
		}
		f, err := formula.Parse(spec.NewScalar(a.Name))
		if err != nil {
			return 0, err
		}
		return f.Lower(scope.WithVariables("z"), g)
	}, func(int) string { return z })
}
