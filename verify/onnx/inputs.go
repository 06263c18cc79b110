package onnx

import (
	"fmt"
	"slices"

	"approx/eval"
	"approx/internal/model"
	"approx/spec"
)

// inputsError says that a model does not take as many numbers as there are variables.
type inputsError struct{ Takes, Variables int }

func (e inputsError) Error() string {
	return fmt.Sprintf("the model takes %s for a point, but the domain has %s: give the domain one interval for each",
		spec.Plural(e.Takes, "number"), spec.Plural(e.Variables, "variable"))
}

// inputLayout says how a graph's inputs hold the variables.
type inputLayout struct {
	inputs []input
	shapes []shape // with a free length taken as 1
	points int     // along the first axis of each
}

// countVariables returns how many numbers the model takes for a point, where nothing else says so.
// A lone input of one axis is then one point, and several such are a variable each.
func (d *document) countVariables() int {
	layout, _ := d.layOutInputs(1)
	numbers := 0
	for _, s := range layout.shapes {
		numbers += s.size()
	}
	if layout.startsWithBatch(max(len(layout.shapes), 2)) {
		numbers /= layout.shapes[0][0]
	}
	return max(numbers, 1)
}

func (d *document) layOutInputs(variables int) (inputLayout, error) {
	isWeight := map[string]bool{} // old files list their weights as inputs too
	for _, t := range d.initializers {
		isWeight[t.name] = true
	}
	layout := inputLayout{points: 1}
	layout.inputs = slices.DeleteFunc(slices.Clone(d.inputs), func(in input) bool { return isWeight[in.name] })
	if len(layout.inputs) == 1 && !layout.inputs[0].hasShape {
		layout.inputs[0].dims = []int64{0, int64(variables)}
	}
	numbers := 0
	for _, in := range layout.inputs {
		if !in.elements.isFloat() {
			return layout, fmt.Errorf("the input %s is %v: export the model in float32 or float64", quoted(in.name), in.elements)
		}
		for axis, length := range in.dims {
			in.dims[axis] = max(length, 1)
		}
		s, err := shapeOf(in.dims)
		if err != nil {
			return layout, fmt.Errorf("the input %s: %w", quoted(in.name), err)
		}
		layout.shapes = append(layout.shapes, s)
		numbers += s.size()
	}
	if numbers != variables && layout.startsWithBatch(variables) {
		layout.points = layout.shapes[0][0]
	}
	if numbers != variables*layout.points {
		return layout, inputsError{Takes: numbers / layout.points, Variables: variables}
	}
	return layout, nil
}

// startsWithBatch reports whether the inputs share a first axis. A lone axis is a batch only if each input is one variable.
func (l inputLayout) startsWithBatch(variables int) bool {
	if len(l.shapes) == 0 || slices.ContainsFunc(l.shapes, func(s shape) bool { return len(s) == 0 || s[0] != l.shapes[0][0] }) {
		return false
	}
	return len(l.shapes[0]) > 1 || len(l.shapes) == variables
}

// outputs gives the variables, in order, to the graph's inputs, and returns the graph's outputs.
// The variables of each further point follow those of the one before.
func (r *reader) outputs(layout inputLayout) ([]*value, error) {
	top := r.newScope(nil, r.document.opset)
	taken := 0
	for k, in := range layout.inputs {
		first := taken
		each := layout.shapes[k].size() / layout.points
		taken += each
		axis := func(i int) int { return i/each*r.Variables + first + i%each }
		top.define(in.name, r.made(layout.shapes[k], inputs{axis}).as(in.elements))
	}
	outputs := top.run(&r.document.graph)
	if r.err != nil {
		return nil, r.err
	}
	err := firstError(outputs...)
	if err != nil {
		return nil, r.withOtherUnknownOperators(err)
	}
	for _, v := range outputs {
		if v.shape.size()%layout.points != 0 && (v.varies || len(outputs) > 1) {
			return nil, errMixesPoints
		}
	}
	return outputs, nil
}

// wholeBatch reads a model that moves the axis of its fixed batch, as attention does. It builds the program of all
// the points, and returns refusal unless that turns out to be one function, applied to each point on its own.
func (r *reader) wholeBatch(refusal error) (model.Model, error) {
	inputs, err := r.document.layOutInputs(r.Variables)
	if err != nil || inputs.points*r.Variables > r.Weights {
		return nil, refusal
	}
	r.dim = inputs.points * r.Variables
	r.batch = 1
	outputs, err := r.outputs(inputs)
	if err != nil {
		return nil, err
	}
	for k, v := range outputs {
		if v.size%inputs.points != 0 {
			return nil, refusal
		}
		outputs[k] = r.shaped(v, shape{inputs.points, v.size / inputs.points})
	}
	arrays, err := r.needed(r.joined(outputs, 1))
	if err != nil {
		return nil, fmt.Errorf("with its batch of %d points, %w: export with a batch of one", inputs.points, err)
	}
	whole, err := r.general(arrays)
	if err != nil {
		return nil, err
	}
	one, ok := onePoint(whole.Program, inputs.points)
	if !ok {
		return nil, refusal
	}
	return &model.General{Program: one, Parameters: whole.Parameters}, nil
}

// onePoint returns the function that p applies to each of its points, if there is one.
func onePoint(p *eval.Program, points int) (*eval.Program, bool) {
	dim := p.Dim() / points
	b := eval.NewBuilder(dim)
	outputs := b.InlineOutputs(p, slices.Repeat(b.Vars(), points))
	each := len(outputs) / points
	readers := pointsRead(p, dim)
	for k, output := range p.Outputs() {
		point := readers[output]
		if outputs[k] != outputs[k%each] || point != noPoint && point != k/each {
			return nil, false
		}
	}
	return b.Program(b.Outputs(outputs[:each]...)), true
}

const noPoint, severalPoints = -1, -2

// pointsRead returns the point whose variables each node reads.
func pointsRead(p *eval.Program, dim int) []int {
	points := make([]int, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		points[i] = noPoint
		if n.Form == eval.FormVar {
			points[i] = int(n.Index) / dim
		}
		for _, arg := range p.ArgsOf(n) {
			switch {
			case points[i] == noPoint:
				points[i] = points[arg]
			case points[arg] != noPoint && points[arg] != points[i]:
				points[i] = severalPoints
			}
		}
	}
	return points
}
