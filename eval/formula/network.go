package formula

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/floating"
	"approx/internal/limits"
	"approx/spec"
)

// N(a, b) is a network of the spec at any two formulas, and N(a, b)[k] is its k-th output.
// A call puts a copy of the network's program into the formula's. At constants it is a constant, as sin(1) is.

// A network is a program that formulas can call.
type network struct {
	program *eval.Program
	outputs func() []*eval.Program
}

// WithNetwork returns the scope in which a formula that was parsed with this name can call p.
func (s *Scope) WithNetwork(name string, p *eval.Program) *Scope {
	s = s.clone()
	networks := map[string]network{name: {p, sync.OnceValue(p.Separately)}}
	maps.Copy(networks, s.networks)
	s.networks = networks
	return s
}

// IsFunction reports whether the language has a function of this name.
func IsFunction(name string) bool {
	_, ok := functions()[name]
	return ok
}

// Calls lists the names that the formulas anywhere in v call, other than the language's own functions.
func Calls(v *spec.Value) (names []string) {
	for _, call := range callsIn(v) {
		if !isFunction(call) {
			names = append(names, call.text)
		}
	}
	return names
}

// AnyDifferentiates reports whether a formula anywhere in v calls diff.
func AnyDifferentiates(v *spec.Value) bool {
	return slices.ContainsFunc(callsIn(v), func(call token) bool { return call.text == "diff" })
}

// callsIn lists the name of each call in the formulas anywhere in v.
func callsIn(v *spec.Value) (names []token) {
	for _, scalar := range v.Scalars() {
		if len(scalar.Text) > MaxText {
			continue
		}
		tokens := scan(scalar.Text)
		for i, t := range tokens {
			if isCall(tokens, i) {
				names = append(names, t)
			}
		}
	}
	return names
}

func isCall(tokens []token, i int) bool {
	return tokens[i].kind == nameToken && i+1 < len(tokens) && tokens[i+1].is("(")
}

// markNetworks marks the tokens that call one of these networks.
func markNetworks(tokens []token, networks []string) {
	for i := range tokens {
		tokens[i].callsNetwork = isCall(tokens, i) && slices.Contains(networks, tokens[i].text) && !isFunction(tokens[i])
	}
}

func (s *Scope) misusedNetwork(n *node) string {
	called, ok := s.networks[n.name]
	if !ok {
		return fmt.Sprintf("the network %s cannot be called here", n.name)
	}
	dim, outputs := called.program.Dim(), len(called.program.Outputs())
	switch {
	case len(n.args) != dim:
		return fmt.Sprintf("the network %s takes %s, but is given %s", n.name, spec.Plural(dim, "number"), spec.Plural(len(n.args), "argument"))
	case n.output == nil && outputs > 1:
		return fmt.Sprintf("the network %[1]s has %[2]d outputs: pick one, as in %[1]s(...)[1]", n.name, outputs)
	}
	return ""
}

func (e *evaluator) network(n *node) term {
	called := e.scope.networks[n.name]
	output, ok := e.pickedOutput(n, len(called.program.Outputs()))
	if !ok {
		return number(math.NaN())
	}
	e.operations += len(n.args)
	args := make([]term, len(n.args))
	point := make([]float64, len(n.args))
	for k, arg := range n.args {
		args[k] = e.evaluate(arg)
		point[k] = args[k].value
	}
	if slices.ContainsFunc(args, func(t term) bool { return t.variable }) {
		return e.inline(n, called.program, args, output)
	}
	e.extraWork += functionCost * (1 + called.program.Cost())
	value := math.NaN()
	if floating.AllFinite(point) && e.affordable() {
		value = fast.Of(called.outputs()[output]).Accurate(point...)
	}
	return e.checked(n, value, point)
}

// inline adds a network of these arguments to the graph.
func (e *evaluator) inline(n *node, p *eval.Program, args []term, output int) term {
	refs := make([]eval.Ref, len(args))
	for k, arg := range args {
		refs[k] = e.ref(e.usable(arg))
	}
	e.inlined += p.Len()
	e.extraWork += graphCost * p.Len()
	if e.inlined > limits.CalledWeights {
		e.fail(e.formula.errorAt(n.at, "this formula's calls of networks come to more than the limit of %.0e weights; "+
			"give a call a name and use that, as in let u = %s(...); u*u", float64(limits.CalledWeights), n.name))
	}
	if !e.affordable() || e.graph == (noGraph{}) {
		return term{variable: true}
	}
	graph, ok := e.graph.(eval.Inliner)
	if !ok {
		e.fail(e.formula.errorAt(n.at, "the network %s cannot be called here", n.name))
		return term{variable: true}
	}
	return term{ref: graph.InlineOutputs(p, refs)[output], variable: true}
}
