package onnx

import (
	"fmt"
	"sync"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/model"
)

const (
	tanhGelu = "z*(1 + tanh(sqrt(2/pi)*(z + 0.044715*z^3)))/2"
	silu     = "silu"
	// elseBranch marks PyTorch's guard against overflow, past which softplus(z) is within 2.1e-9 of z.
	elseBranch = ""
)

// written lists the ways in which exporters write activations: first what is meant, then the
// operators, as formulas. The two sides of a sum or a product may come in either order.
func written() [][]string {
	gelu := func(bend string) []string {
		return []string{"z*(" + bend + " + 1)*0.5", "z*0.5*(" + bend + " + 1)", "z*((" + bend + " + 1)*0.5)"}
	}
	tanhOf := func(cube string) []string { return gelu("tanh((z + " + cube + "*0.044715)*sqrt(2/pi))") }
	return [][]string{
		{"step", "0 <= z", "z >= 0 ? 1 : 0", "z < 0 ? 0 : 1"},
		{"z > 0", "z > 0", "z > 0 ? 1 : 0"},
		append([]string{"gelu"}, gelu("erf(z/sqrt(2))")...),
		append([]string{"gelu"}, gelu("erf(z*sqrt(0.5))")...),
		append([]string{tanhGelu}, tanhOf("z^3")...),
		append([]string{tanhGelu}, tanhOf("z*(z*z)")...),
		{elseBranch, "z > 20 ? z : softplus(z)", "z*b > 20 ? z : softplus(z*b)/b"},
	}
}

// spelling is one way to write an activation.
type spelling struct {
	means model.Activation
	steps []step
	root  eval.Ref
}

type spellingTable struct {
	byOperator map[string][]spelling // by the last one
	operators  map[string]bool       // all that occur
	tanhGelu   model.Activation
}

var spellings = sync.OnceValue(func() *spellingTable {
	t := &spellingTable{byOperator: map[string][]spelling{}, operators: map[string]bool{"Gelu": true}, tanhGelu: activationOf(tanhGelu)}
	for _, name := range model.ActivationNames()[1:] {
		t.add(activationOf(name), traced(name+"(z)", false))
		t.add(activationOf(name), traced(name+"(z)", true))
	}
	for _, text := range []string{tanhGelu} {
		t.add(activationOf(text), traced(text, true))
	}
	for _, ways := range written() {
		means := activationOf(ways[0])
		for _, text := range ways[1:] {
			t.add(means, traced(text, false))
		}
	}
	t.add(activationOf("step"), beforeOpset12())
	return t
})

func activationOf(text string) model.Activation {
	if named, ok := model.NamedActivation(text); ok || text == elseBranch {
		return named
	}
	program, err := mustParse(text).Program(variables("z"))
	if err != nil {
		panic(err)
	}
	return model.Activation{Name: text, Formula: program}
}

func traced(text string, portable bool) spelling {
	e := &expression{portable: portable}
	root, err := mustParse(text).Lower(variables("z", "b"), e)
	if err != nil {
		panic(err)
	}
	return spelling{steps: e.steps, root: root}
}

// beforeOpset12 is z >= 0 where there is no operator for it.
func beforeOpset12() spelling {
	var e expression
	root := e.operate("Cast", e.operate("Not", e.operate("Less", e.Var(0), e.Const(0))))
	return spelling{steps: e.steps, root: root}
}

func (t *spellingTable) add(means model.Activation, s spelling) {
	s.means = means
	last := s.steps[s.root].operator
	t.byOperator[last] = append(t.byOperator[last], s)
	for _, step := range s.steps {
		t.operators[step.operator] = true
	}
}

// activation returns the node's value if the node ends an activation, and else nil.
func (c call) activation() (*value, error) {
	if c.operator == "Gelu" && len(c.args) == 1 && c.args[0] != nil {
		switch form := string(c.attribute("approximate").text); form {
		case "", "none":
			return c.activated(c.args[0], activationOf("gelu"))
		case "tanh":
			return c.activated(c.args[0], spellings().tanhGelu)
		default:
			return nil, fmt.Errorf("%s has the unknown approximation %s", c, quoted(form))
		}
	}
	for _, s := range spellings().byOperator[c.operator] {
		m := matcher{values: c.values, steps: s.steps}
		if !m.node(s.root, c.node) || !m.keepsShape() {
			continue
		} else if s.means.Name == elseBranch {
			if m.bound[1] != nil {
				return c.guardedSoftplus(m.bound[0], m.bound[1])
			}
			return c.args[2], c.args[2].err
		}
		return c.activated(m.bound[0], s.means)
	}
	return nil, nil
}

func (c call) activated(z *value, a model.Activation) (*value, error) {
	switch {
	case z.err != nil:
		return nil, z.err
	case z.isConstant():
		at := fast.Of(a.Program()).At
		return &value{shape: z.shape, signal: constant(z.size, func(i int) float64 { return at(z.at(i)) }, z.signal, z.signal)}, nil
	}
	return &value{shape: z.shape, signal: c.activate(z.signal, a)}, nil
}

// guardedSoftplus reads softplus(z·beta)/beta behind its guard, which makes it jump by 2.1e-9/beta.
// For a beta under 1 that is too much to ignore, so the guard stays.
func (c call) guardedSoftplus(z, beta *value) (*value, error) {
	b, isScalar := beta.scalar()
	switch {
	case !isScalar || b == 0 || b-b != 0:
		return nil, fmt.Errorf("%s guards a softplus whose beta is not one finite number other than 0", c)
	case b >= 1:
		return c.args[2], c.args[2].err
	}
	return c.activated(z, activationOf(fmt.Sprintf("z*(%[1]v) > 20 ? z : softplus(z*(%[1]v))/(%[1]v)", b)))
}
