package onnx

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	mostParts   = 100_000 // nodes, tensors, inputs and outputs together
	longestName = 1 << 10
	mostAxes    = 8
	oldestOpset = 7 // earlier ones broadcast by other rules
)

// graph is what a file says, not yet checked for sense.
type graph struct {
	nodes        []*node
	initializers []*tensor
	tensors      []*tensor // those, and the ones in attributes
	inputs       []input
	outputs      []string
}

type node struct {
	operator   string // with its domain, unless that is ONNX's own
	inputs     []string
	output     string // the first
	attributes []attribute
}

type attribute struct {
	name     string
	integers []int64 // one, or a list
	floats   []byte  // likewise, as float32
	text     []byte
	tensor   *tensor
}

type input struct {
	name     string
	elements dataType
	dims     []int64 // 0 where the length is free
	hasShape bool
}

// attribute returns the named attribute, or an empty one.
func (n *node) attribute(name string) attribute {
	if i := slices.IndexFunc(n.attributes, func(a attribute) bool { return a.name == name }); i >= 0 {
		return n.attributes[i]
	}
	return attribute{}
}

func (n *node) integer(name string, otherwise int64) int64 {
	switch a := n.attribute(name); {
	case a.name == "":
		return otherwise
	case len(a.integers) > 0:
		return a.integers[0]
	}
	return 0 // which some writers leave out
}

func (n *node) float(name string, otherwise float64) float64 {
	switch a := n.attribute(name); {
	case a.name == "":
		return otherwise
	case len(a.floats) >= 4:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(a.floats)))
	}
	return 0
}

func decode(file []byte) (*graph, error) {
	if err := lookalike(file); err != nil {
		return nil, err
	}
	var d decoder
	var g graph
	opset := int64(-1)
	for f := range d.fields(file) {
		switch f.number {
		case modelGraph:
			d.graph(&g, f.bytes)
		case modelOpset:
			opset = max(opset, d.opset(f.bytes))
		}
	}
	switch {
	case d.err != nil:
		return nil, d.err
	case len(g.outputs) == 0 || opset < 0:
		return nil, errDamaged
	case opset < oldestOpset:
		return nil, fmt.Errorf("the model is of opset %d, and the oldest that can be read is %d: export it with a later opset_version", opset, oldestOpset)
	}
	return &g, nil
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

func (d *decoder) graph(g *graph, message []byte) {
	for f := range d.fields(message) {
		switch f.number {
		case graphNode:
			g.nodes = append(g.nodes, d.node(g, f.bytes))
		case graphInitializer:
			g.initializers = append(g.initializers, d.tensor(g, f.bytes))
		case graphSparseInitializer:
			d.fail(errors.New("the model has sparse initializers, which cannot be read: export its weights as dense tensors"))
		case graphInput:
			g.inputs = append(g.inputs, d.input(f.bytes))
		case graphOutput:
			g.outputs = append(g.outputs, d.input(f.bytes).name)
		}
		if len(g.nodes)+len(g.tensors)+len(g.inputs)+len(g.outputs) > mostParts {
			d.fail(fmt.Errorf("the graph has more than the limit of %d nodes and tensors", mostParts))
		}
	}
}

func (d *decoder) node(g *graph, message []byte) *node {
	n, domain, outputs := &node{}, "", 0
	for f := range d.fields(message) {
		switch f.number {
		case nodeInput:
			n.inputs = append(n.inputs, d.name(f))
		case nodeOutput:
			if outputs++; outputs == 1 {
				n.output = d.name(f)
			}
		case nodeOperator:
			n.operator = d.name(f)
		case nodeDomain:
			domain = d.name(f)
		case nodeAttribute:
			n.attributes = append(n.attributes, d.attribute(g, f.bytes))
		}
	}
	if n.operator == "" {
		d.fail(errDamaged)
	} else if !isStandard(domain) {
		n.operator = domain + "." + n.operator
	}
	return n
}

// attributeCost is what holding an attribute takes, in fields.
const attributeCost = 8

func (d *decoder) attribute(g *graph, message []byte) (a attribute) {
	for range attributeCost {
		d.spend()
	}
	for f := range d.fields(message) {
		switch f.number {
		case attributeName:
			a.name = d.name(f)
		case attributeInt, attributeInts:
			a.integers = d.appendIntegers(a.integers, f)
		case attributeFloat, attributeFloats:
			a.floats = appendFloats(a.floats, f)
		case attributeString:
			a.text = f.bytes
		case attributeTensor:
			if a.tensor != nil {
				d.fail(errDamaged)
			}
			a.tensor = d.tensor(g, f.bytes)
		}
	}
	return a
}

func (d *decoder) input(message []byte) (in input) {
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
