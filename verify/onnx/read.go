package onnx

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"approx/internal/model"
	"approx/internal/show"
	"approx/spec"
)

// Settings say what a file must be, and how to reach the files beside it.
type Settings struct {
	Variables int   // how many numbers the network takes for one point
	Weights   int   // the most that it may have
	Bytes     int64 // the most that the file and its data files may hold together

	// ReadBeside returns a file of the model's folder, and refuses one of more than limit bytes.
	ReadBeside func(name string, limit int64) ([]byte, error)
}

// reader turns a graph into layers, node by node.
type reader struct {
	Settings
	stack
	files  dataFiles
	values map[string]*value
	batch  int   // the points in the input's first axis: 1 unless the file fixes another number
	err    error // met while working out an element
}

// value is a named tensor of the graph. A node that makes no sense alone has an error for
// its value, which counts only if the output needs it: it may be a step of an activation.
type value struct {
	*signal
	shape    shape
	elements dataType // 0 if it is not known
	maker    *node
	err      error
}

// Read returns the network that an ONNX file holds. Its weights are the file's, as float64.
func Read(ctx context.Context, file []byte, settings Settings) (*model.Network, error) {
	g, err := decode(file)
	if err != nil {
		return nil, err
	}
	_, err = g.dataFiles()
	if err = cmp.Or(refuseOperators(g), err); err != nil {
		return nil, err
	}
	r := &reader{Settings: settings, values: map[string]*value{}, files: dataFiles{
		read: settings.ReadBeside, limit: settings.Bytes, used: int64(len(file)), contents: map[string][]byte{},
	}}
	output, err := r.graph(g)
	if err = cmp.Or(r.err, err); err != nil {
		return nil, err
	}
	return r.network(ctx, output)
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

// graph returns the signal of the graph's output.
func (r *reader) graph(g *graph) (*signal, error) {
	for _, t := range g.initializers {
		v, err := r.stored(t)
		if err != nil {
			v = &value{err: err}
		}
		r.define(t.name, v)
	}
	if err := r.inputs(g.inputs); err != nil {
		return nil, err
	}
	for _, n := range g.nodes {
		v, err := r.node(n)
		if err != nil {
			v = &value{err: err}
		}
		made := *v
		made.maker = n
		made.elements = cmp.Or(made.elements, dataType(n.integer("to", 0)), r.elementsOf(n.inputs))
		r.define(n.output, &made)
	}
	output := r.values[g.outputs[0]]
	switch {
	case len(g.outputs) > 1:
		return nil, fmt.Errorf("the model has %d outputs, and an approximant has one: export a module that returns a single tensor", len(g.outputs))
	case output == nil:
		return nil, fmt.Errorf("the file is damaged: nothing computes its output %s", quoted(g.outputs[0]))
	case output.err != nil:
		return nil, output.err
	case output.size != 1:
		return nil, fmt.Errorf("the model gives %s for a point, and an approximant gives one: end it with a layer of one unit",
			spec.Plural(output.size, "number"))
	}
	return output.signal, nil
}

// elementsOf returns the type of the first of these tensors whose type is known. Most operators keep it.
func (r *reader) elementsOf(names []string) dataType {
	for _, name := range names {
		if v := r.values[name]; v != nil && v.elements != 0 {
			return v.elements
		}
	}
	return 0
}

func (r *reader) define(name string, v *value) {
	if r.values[name] != nil {
		r.fail(fmt.Errorf("the file is damaged: two tensors are named %s", quoted(name)))
	}
	r.values[name] = v
}

// inputs gives the variables, in order, to the graph's inputs.
func (r *reader) inputs(all []input) error {
	all = slices.DeleteFunc(all, func(in input) bool { return r.values[in.name] != nil }) // old files list their weights too
	if len(all) == 1 && !all[0].hasShape {
		all[0].dims = []int64{0, int64(r.Variables)}
	}
	r.batch = 1
	if len(all) > 0 && len(all[0].dims) > 0 {
		// A lone axis is a batch, unless it can be the variables of one point.
		if first := all[0].dims; len(first) > 1 || len(all) == r.Variables {
			r.batch = int(min(max(first[0], 1), mostElements))
		}
	}
	variables, taken := new(layer).signal(r.Variables), 0
	for _, in := range all {
		if !in.elements.isFloat() {
			return fmt.Errorf("the input %s is %v: export the model in float32 or float64", quoted(in.name), in.elements)
		}
		for axis, length := range in.dims {
			in.dims[axis] = max(length, 1)
		}
		s, err := shapeOf(in.dims)
		if err == nil && r.batch > 1 && (len(s) == 0 || s[0] != r.batch) {
			err = errMixesPoints
		}
		if err != nil {
			return fmt.Errorf("the input %s: %w", quoted(in.name), err)
		}
		first, size := taken, s.size()/r.batch
		r.define(in.name, &value{shape: s, elements: in.elements, signal: rearrange(size, func(i int) (int, int) { return 0, first + i }, variables)})
		taken += size
	}
	if taken != r.Variables {
		return fmt.Errorf("the model takes %s for a point, but the domain has %s: give the domain one interval for each",
			spec.Plural(taken, "number"), spec.Plural(r.Variables, "variable"))
	}
	return nil
}

// stored returns the value of a tensor in the file. External data are read when they are first needed.
func (r *reader) stored(t *tensor) (*value, error) {
	s, err := shapeOf(t.dims)
	if err != nil {
		return nil, fmt.Errorf("the tensor %s: %w", quoted(t.name), err)
	}
	size := s.size()
	return &value{shape: s, elements: t.elements, signal: constant(size, func(i int) float64 {
		if t.external && r.err == nil {
			r.fail(r.files.load(t, size))
		}
		if t.external {
			return 0
		}
		return t.at(i)
	})}, t.check(size)
}

// network builds the layers that the output needs, if their weights are within the limit.
func (r *reader) network(ctx context.Context, output *signal) (*model.Network, error) {
	if output.layer == nil {
		output = r.activate(output, model.Identity)
	}
	layers, units, weights := r.reaching(output), 0, 0.0
	for _, l := range layers {
		units += l.argument.size
		weights += float64(float64(l.argument.size) * float64(max(l.argument.fanIn, 1)))
	}
	if limit := float64(r.Weights); weights > limit {
		return nil, fmt.Errorf("the network has %s weights, more than the limit of %s", show.Rounded(weights, show.Apart(weights, limit)), show.Number(limit))
	}
	n := model.NewNetwork(r.Variables)
	n.Grow(units, int(weights))
	var terms []model.Term
	for _, l := range layers {
		n.AddLayer(l.activation)
		l.first = n.First(n.Depth())
		for i := range l.argument.size {
			var bias float64
			bias, terms = l.argument.element(i, terms[:0])
			if err := cmp.Or(r.err, ctx.Err()); err != nil {
				return nil, err
			}
			n.AddUnit(bias, model.MergeTerms(terms)...)
		}
	}
	if !n.Finite() {
		return nil, errors.New("a weight or bias is NaN or infinite: the training may have diverged")
	}
	return n, nil
}
