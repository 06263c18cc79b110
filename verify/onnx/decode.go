package onnx

import (
	"bytes"
	"errors"
	"fmt"
)

const (
	mostParts   = 100_000 // nodes, tensors, inputs and outputs together
	mostNesting = 64      // of graphs in graphs, and of calls in functions
	longestName = 1 << 10
	mostAxes    = 8
	oldestOpset = 6
)

var errTooManyParts = fmt.Errorf("the graph has more than the limit of %d nodes and tensors", mostParts)

// document is what a file says, not yet checked for sense.
type document struct {
	graph
	opset     int64
	functions map[functionID]*function
	tensors   []*tensor // of all its graphs and attributes
}

type graph struct {
	nodes        []*node
	initializers []*tensor
	inputs       []input
	outputs      []string
}

// function is an operator that the file defines as a graph.
type function struct {
	graph
	opset    int64 // −1 if it names none
	defaults []attribute
}

type functionID struct{ operator, overload string }

type node struct {
	operator   string // with its domain, unless that is ONNX's own
	overload   string
	inputs     []string
	outputs    []string
	attributes []attribute
}

type input struct {
	name     string
	elements dataType
	dims     []int64 // 0 where the length is free
	hasShape bool
}

func decode(file []byte) (*document, error) {
	err := lookalike(file)
	if err != nil {
		return nil, err
	}
	var d decoder
	doc := &document{opset: -1, functions: map[functionID]*function{}}
	for f := range d.fields(file) {
		switch f.number {
		case modelGraph:
			d.graph(&doc.graph, f.bytes)
		case modelOpset:
			doc.opset = max(doc.opset, d.opset(f.bytes))
		case modelFunction:
			id, body := d.function(f.bytes)
			doc.functions[id] = body
		}
	}
	doc.tensors = d.tensors
	switch {
	case d.err != nil:
		return nil, d.err
	case len(doc.outputs) == 0 || doc.opset < 0:
		return nil, errDamaged
	case doc.opset < oldestOpset:
		return nil, fmt.Errorf("the model is of opset %d, and the oldest that can be read is %d: export it with a later opset_version", doc.opset, oldestOpset)
	}
	return doc, nil
}

// lookalike names the files that people most often take for a model.
func lookalike(file []byte) error {
	switch {
	case len(file) == 0:
		return errors.New("the file is empty: export the model again")
	case bytes.HasPrefix(file, []byte("PK\x03\x04")), bytes.HasPrefix(file, []byte("\x80\x02")):
		return errors.New("this is an archive or a pickle, such as torch.save writes, not an ONNX model: write one with torch.onnx.export")
	case bytes.HasPrefix(file, []byte("version https://git-lfs")):
		return errors.New("this is a Git LFS pointer, not the model itself: run git lfs pull")
	}
	return nil
}

func isStandard(domain string) bool { return domain == "" || domain == "ai.onnx" }

// opset returns the version of an imported set of operators, or -1 if it is not ONNX's own.
func (d *decoder) opset(message []byte) (version int64) {
	domain := ""
	for f := range d.fields(message) {
		switch f.number {
		case opsetDomain:
			domain = d.name(f)
		case opsetVersion:
			version = f.integer
		}
	}
	if !isStandard(domain) {
		return -1
	}
	return version
}

// name copies a string. Its length counts as fields, so that copies cannot double a large file.
func (d *decoder) name(f field) string {
	if len(f.bytes) > longestName {
		d.fail(fmt.Errorf("a name in the graph is longer than the limit of %d bytes", longestName))
		return ""
	}
	for range len(f.bytes) / 16 {
		d.spend()
	}
	return string(f.bytes)
}

func (d *decoder) countPart() {
	d.parts++
	if d.parts > mostParts {
		d.fail(errTooManyParts)
	}
}

func (d *decoder) graph(g *graph, message []byte) {
	d.depth++
	if d.depth > mostNesting {
		d.fail(fmt.Errorf("its graphs are nested deeper than the limit of %d", mostNesting))
	}
	for f := range d.fields(message) {
		switch f.number {
		case graphNode:
			g.nodes = append(g.nodes, d.node(f.bytes))
		case graphInitializer:
			g.initializers = append(g.initializers, d.tensor(f.bytes))
		case graphSparseInitializer:
			d.fail(errors.New("the model has sparse initializers, which cannot be read: export its weights as dense tensors"))
		case graphInput:
			g.inputs = append(g.inputs, d.input(f.bytes))
		case graphOutput:
			g.outputs = append(g.outputs, d.input(f.bytes).name)
		}
	}
	d.depth--
}

func (d *decoder) function(message []byte) (functionID, *function) {
	d.countPart()
	var id functionID
	var domain string
	body := &function{opset: -1}
	for f := range d.fields(message) {
		switch f.number {
		case functionName:
			id.operator = d.name(f)
		case functionDomain:
			domain = d.name(f)
		case functionOverload:
			id.overload = d.name(f)
		case functionInput:
			d.countPart()
			body.inputs = append(body.inputs, input{name: d.name(f)})
		case functionOutput:
			body.outputs = append(body.outputs, d.name(f))
		case functionNode:
			body.nodes = append(body.nodes, d.node(f.bytes))
		case functionOpset:
			body.opset = max(body.opset, d.opset(f.bytes))
		case functionDefault:
			body.defaults = append(body.defaults, d.attribute(f.bytes))
		}
	}
	id.operator = qualified(domain, id.operator)
	return id, body
}

func qualified(domain, operator string) string {
	if isStandard(domain) {
		return operator
	}
	return domain + "." + operator
}

func (d *decoder) node(message []byte) *node {
	d.countPart()
	n := &node{}
	var domain string
	for f := range d.fields(message) {
		switch f.number {
		case nodeInput:
			n.inputs = append(n.inputs, d.name(f))
		case nodeOutput:
			n.outputs = append(n.outputs, d.name(f))
		case nodeOperator:
			n.operator = d.name(f)
		case nodeDomain:
			domain = d.name(f)
		case nodeOverload:
			n.overload = d.name(f)
		case nodeAttribute:
			n.attributes = append(n.attributes, d.attribute(f.bytes))
		}
	}
	if n.operator == "" || len(n.outputs) == 0 {
		d.fail(errDamaged)
	}
	n.operator = qualified(domain, n.operator)
	return n
}

func (d *decoder) input(message []byte) (in input) {
	d.countPart()
	for f := range d.fields(message) {
		switch f.number {
		case infoName:
			in.name = d.name(f)
		case infoType:
			for f := range d.fields(d.last(f.bytes, typeTensor).bytes) {
				switch f.number {
				case typeElement:
					in.elements = dataType(f.integer)
				case typeShape:
					in.hasShape = true
					for dim := range d.fields(f.bytes) {
						in.dims = append(in.dims, max(d.last(dim.bytes, dimValue).integer, 0))
					}
				}
			}
		}
	}
	return in
}

// last returns a message's field of that number, or an empty one.
func (d *decoder) last(message []byte, number int) (found field) {
	for f := range d.fields(message) {
		if int(f.number) == number {
			found = f
		}
	}
	return found
}
