package resolve

import (
	"errors"

	"approx/eval"
	"approx/eval/formula"
	"approx/spec"
)

// A Loss scores an output against a label.
type Loss struct {
	Label   *eval.Program // in the domain's variables
	Penalty *eval.Program // in z = label · output
}

// Of returns the loss of an output, as a program in the domain's variables.
func (l *Loss) Of(output *eval.Program) *eval.Program {
	b := eval.NewBuilder(output.Dim())
	x := b.Vars()
	z := b.Apply(eval.Mul, b.Inline(l.Label, x), b.Inline(output, x))
	return b.Program(b.Inline(l.Penalty, []eval.Ref{z}))
}

func loss(o Options) (*Loss, error) {
	label, labelErr := o.Program("label")
	source := o.Value("formula")
	switch {
	case o.Has("kind") == o.Has("formula"):
		return nil, errors.Join(labelErr, o.Errorf("", "a loss has either a kind (hinge or logistic) or a formula in z, as in {kind: hinge, label: sign(x)}"))
	case o.Choice("kind") == "hinge":
		source = spec.NewScalar("relu(1 - z)")
	case o.Has("kind"):
		source = spec.NewScalar("softplus(-z)")
	}
	f, err := formula.Parse(source)
	if err != nil {
		return nil, errors.Join(labelErr, err)
	}
	penalty, err := f.Program(o.Scope().WithVariables("z"))
	return &Loss{Label: label, Penalty: penalty}, errors.Join(labelErr, err)
}
