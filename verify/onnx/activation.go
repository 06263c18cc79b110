package onnx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/model"
	"approx/spec"
)

const (
	tanhGelu = "z*(1 + tanh(sqrt(2/pi)*(z + 0.044715*z^3)))/2"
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
}

// lastOperators are those that end a spelling of several.
var lastOperators = []string{"Add", "Sub", "Mul", "Div", "Neg", "Where", "Cast"}

var spellings = sync.OnceValue(func() *spellingTable {
	t := &spellingTable{byOperator: map[string][]spelling{}}
	for _, name := range model.ActivationNames()[1:] {
		t.add(mustParseActivation(name), traced(name+"(z)", false))
		t.add(mustParseActivation(name), traced(name+"(z)", true))
	}
	t.add(mustParseActivation(tanhGelu), traced(tanhGelu, true))
	for _, ways := range written() {
		means := mustParseActivation(ways[0])
		for _, text := range ways[1:] {
			t.add(means, traced(text, false))
		}
	}
	t.add(mustParseActivation("step"), beforeOpset12())
	return t
})

// parseActivation reads the name of an activation, or a formula in z.
func parseActivation(text string) (model.Activation, error) {
	named, isNamed := model.NamedActivation(text)
	if isNamed || text == elseBranch {
		return named, nil
	}
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		return model.Activation{}, err
	}
	program, err := f.Program(variables("z"))
	return model.Activation{Name: text, Formula: program}, err
}

func mustParseActivation(text string) model.Activation {
	a, err := parseActivation(text)
	if err != nil {
		panic(err)
	}
	return a
}

// activationOf parses each text once.
func (r *reader) activationOf(text string) (model.Activation, error) {
	a, isKnown := r.activations[text]
	if isKnown {
		return a, nil
	}
	a, err := parseActivation(text)
	if err != nil {
		return a, fmt.Errorf("its activation, %s, is undefined", spec.Clip(text))
	}
	r.activations[text] = a
	return a, nil
}

// numberText writes a number with all its digits, so that it can stand anywhere in a formula.
func numberText(x float64) string {
	text := strconv.FormatFloat(x, 'g', -1, 64)
	if math.Signbit(x) {
		return "(" + text + ")"
	}
	return text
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
}

// spelledOut returns the node's value if the node ends an activation that takes several operators, and else nil.
func (c *call) spelledOut() *value {
	if c.operator == "Where" && c.guardsAgainstNaN() {
		return c.args[2]
	}
	if !slices.Contains(lastOperators, c.operator) { // which spares a plain network the making of the table
		return nil
	}
	for _, s := range spellings().byOperator[c.operator] {
		m := matcher{reader: c.reader, spelling: s}
		switch {
		case !m.node(s.root, c) || !m.isActivation():
		case s.means.Name != elseBranch:
			return c.activated(m.bound[0], s.means).as(cmp.Or(dataType(c.integer("to", 0)), c.args[len(c.args)-1].elements))
		case m.bound[1] == nil || c.isLargeBeta(m.bound[1]):
			return c.args[2]
		}
	}
	return nil
}

// isLargeBeta reports whether the guard of softplus(z·beta)/beta, which makes it jump by 2.1e-9/beta, may be ignored.
func (c *call) isLargeBeta(beta *value) bool {
	b, isScalar := c.scalar(beta)
	return isScalar && b >= 1
}

// guardsAgainstNaN recognises the Where that follows attention's Softmax, which replaces NaN by a number.
// It is read as its input alone, which is the same wherever that is defined.
func (c *call) guardsAgainstNaN() bool {
	test, filling, v := c.args[0].maker, c.args[1], c.args[2]
	if test == nil || test.operator != "IsNaN" || test.arg(0) == nil || firstError(filling, v) != nil {
		return false
	}
	both, _ := broadcast(filling.shape, v.shape)
	return test.args[0].array == v.array && slices.Equal(test.args[0].shape, v.shape) && slices.Equal(both, v.shape)
}
