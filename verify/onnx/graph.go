package onnx

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"approx/spec"
)

// scope holds the named tensors of a graph, of one call of a function, or of a branch of an If.
type scope struct {
	*reader
	values map[string]*value
	outer  *scope // whose names a branch can read too
	opset  int64
	given  attributes // of the call of the function
	depth  int
}

func (r *reader) newScope(caller *scope, opset int64) *scope {
	s := &scope{reader: r, values: map[string]*value{}, opset: opset}
	if caller != nil {
		s.depth = caller.depth + 1
	}
	if s.depth > mostNesting {
		r.fail(fmt.Errorf("its functions call one another deeper than the limit of %d", mostNesting))
	}
	return s
}

func (s *scope) define(name string, v *value) {
	_, isTaken := s.values[name]
	if isTaken {
		s.fail(fmt.Errorf("the file is damaged: two tensors are named %s", quoted(name)))
	}
	s.values[name] = v
}

// lookUp returns nil and true for an input that a function's call leaves out.
func (s *scope) lookUp(name string) (*value, bool) {
	for ; s != nil; s = s.outer {
		v, ok := s.values[name]
		if ok {
			return v, true
		}
	}
	return nil, name == ""
}

// count holds the graph to the limits with each call of a function written out.
func (r *reader) count(parts, fields int) bool {
	r.parts += parts
	r.fields += fields
	if r.parts > mostParts || r.fields > mostFields {
		r.fail(errTooManyParts)
	}
	return r.goesOn()
}

// run reads a graph's nodes, and returns its outputs. After a failure, which the reader keeps, it returns none.
func (s *scope) run(g *graph) []*value {
	if !s.count(len(g.initializers), len(g.inputs)+len(g.outputs)) {
		return nil
	}
	for _, t := range g.initializers {
		s.define(t.name, s.stored(t))
	}
	for _, n := range g.nodes {
		if !s.count(1, len(n.inputs)+len(n.outputs)+len(n.attributes)*(1+len(s.given))) {
			return nil
		}
		s.read(n)
	}
	outputs := make([]*value, len(g.outputs))
	for k, name := range g.outputs {
		outputs[k], _ = s.lookUp(name)
		if outputs[k] == nil {
			s.fail(fmt.Errorf("the file is damaged: nothing computes its output %s", quoted(name)))
			return nil
		}
	}
	return outputs
}

// call is a node with the values of its inputs. One that is left out is nil.
type call struct {
	*scope
	attributes
	operator string
	outputs  []string
	args     []*value
	further  []*value // its outputs after the first
}

func (c *call) String() string {
	return "the " + strings.Trim(quoted(c.operator), `"`) + " that gives " + quoted(c.outputs[0])
}

// arg returns input k, or nil if it is left out.
func (c *call) arg(k int) *value {
	if k >= len(c.args) {
		return nil
	}
	return c.args[k]
}

// read defines the outputs of a node.
func (s *scope) read(n *node) {
	c := &call{scope: s, attributes: s.attributesOf(n), operator: n.operator, outputs: n.outputs}
	for _, name := range n.inputs {
		arg, ok := s.lookUp(name)
		if !ok {
			s.fail(fmt.Errorf("the file is damaged: %s reads %s, which nothing before it computes", c, quoted(name)))
			return
		}
		c.args = append(c.args, arg)
	}
	var results []*value
	f := s.document.functions[functionID{n.operator, n.overload}]
	_, isOurs := operators[n.operator]
	if f != nil && !isOurs {
		results = c.inline(f)
	} else {
		results = c.operate()
	}
	for k, name := range n.outputs {
		switch {
		case name == "":
		case k < len(results):
			s.define(name, results[k])
		case len(results) > 0 && results[0].err != nil:
			s.define(name, results[0])
		default:
			s.define(name, failf("%s: its output %d cannot be read", c, k+1))
		}
	}
}

// attributesOf returns a node's attributes, with those of the function's call in place of references to them.
func (s *scope) attributesOf(n *node) (all attributes) {
	for _, a := range n.attributes {
		if a.reference != "" {
			if !s.given.has(a.reference) {
				continue
			}
			name := a.name
			a = s.given.attribute(a.reference)
			a.name = name
		}
		all = append(all, a)
	}
	return all
}

// inline reads the body of a function that the file defines.
func (c *call) inline(f *function) []*value {
	opset := f.opset
	if opset < 0 {
		opset = c.opset
	}
	body := c.newScope(c.scope, opset)
	if !c.count(0, len(f.defaults)) {
		return nil
	}
	body.given = slices.Concat(c.attributes, f.defaults)
	for k, in := range f.inputs {
		body.define(in.name, c.arg(k))
	}
	return body.run(&f.graph)
}

// branch reads an If whose condition is a constant, as one about a shape is.
func (c *call) branch() *value {
	condition, isConstant := c.scalar(c.args[0])
	if !isConstant {
		return failf("its condition depends on the input: choose with Where, as torch.where does")
	}
	chosen := c.attribute("then_branch").graph
	if condition == 0 {
		chosen = c.attribute("else_branch").graph
	}
	if chosen == nil {
		return failf("a branch is missing")
	}
	inner := c.newScope(c.scope, c.opset)
	inner.outer = c.scope
	inner.given = c.given
	return c.several(inner.run(chosen))
}

// several serves an operator with several outputs: it returns the first, and keeps the others.
func (c *call) several(outputs []*value) *value {
	if len(outputs) == 0 {
		return failf("it has no outputs")
	}
	c.further = outputs[1:]
	return outputs[0]
}

// operate returns the outputs of one of ONNX's operators. Their errors name the node.
func (c *call) operate() []*value {
	op, isKnown := operators[c.operator]
	first := failed(unknownOperators{c.operator})
	if isKnown {
		first = c.checked(op)
	}
	results := append([]*value{first}, c.further...)
	for k, result := range results {
		made := *result
		if c.operator != "Identity" && c.operator != "If" {
			made.maker = c
		}
		if made.err == nil && made.varies && made.elements.isInteger() && !op.onlyMoves {
			made.err = fmt.Errorf("it works on %v, and only float32 and float64 can depend on the input", made.elements)
		}
		if isKnown && made.err != nil && !isLocated(made.err) {
			made.err = locatedError{fmt.Errorf("%s: %w", c, made.err)}
		}
		results[k] = &made
	}
	return results
}

func (c *call) checked(op operator) *value {
	if len(c.args) < op.least || len(c.args) > op.most || slices.Contains(c.args[:op.least], nil) || op.most == anyNumber && slices.Contains(c.args, nil) {
		return failed(locatedError{fmt.Errorf("the file is damaged: %s has the wrong number of inputs", c)})
	}
	for _, a := range c.attributes {
		if !slices.Contains(strings.Fields(op.attributes), a.name) {
			return failf("its attribute %s cannot be read", quoted(a.name))
		}
	}
	spelled := c.spelledOut()
	if spelled != nil {
		return spelled
	}
	err := firstError(c.args...)
	if err != nil {
		return failed(located(err))
	}
	return op.read(c)
}

// locatedError already says where in the graph it arose.
type locatedError struct{ error }

func (e locatedError) Unwrap() error { return e.error }

// located marks an error, once, so that a long chain of nodes does not make a long chain of errors.
func located(err error) error {
	if isLocated(err) {
		return err
	}
	return locatedError{err}
}

func isLocated(err error) bool {
	_, ok := errors.AsType[locatedError](err)
	return ok
}

// unknownOperators lists operators that have no record.
type unknownOperators []string

func (names unknownOperators) Error() string {
	shown := make([]string, len(names))
	for k, name := range names {
		shown[k] = strings.Trim(quoted(name), `"`)
	}
	return fmt.Sprintf("the model uses %s, which cannot be read: a model must be feed-forward, with no loops, randomness or "+
		"indices that depend on its input; docs/reference/onnx.md lists the operators", spec.Alternatives(shown, "and"))
}

// withOtherUnknownOperators adds the graph's other unknown operators to an error about one, so that one message names them all.
func (r *reader) withOtherUnknownOperators(err error) error {
	const mostNamed = 8
	names, isUnknown := errors.AsType[unknownOperators](err)
	if !isUnknown {
		return err
	}
	for _, n := range r.document.nodes {
		_, isKnown := operators[n.operator]
		isDefined := r.document.functions[functionID{n.operator, n.overload}] != nil
		if !isKnown && !isDefined && len(names) < mostNamed && !slices.Contains(names, n.operator) {
			names = append(names, n.operator)
		}
	}
	return names
}
