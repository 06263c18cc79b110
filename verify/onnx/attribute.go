package onnx

import (
	"encoding/binary"
	"math"
	"slices"
)

type attribute struct {
	name     string
	integers []int64 // one, or a list
	floats   []byte  // likewise, as float32
	text     []byte
	tensor   *tensor
	graph    *graph
	// In a function, reference names the attribute of the call that takes this one's place.
	reference string
}

// attributeCost is what holding an attribute takes, in fields.
const attributeCost = 8

func (d *decoder) attribute(message []byte) (a attribute) {
	for range attributeCost {
		d.spend()
	}
	for f := range d.fields(message) {
		switch f.number {
		case attributeName:
			a.name = d.name(f)
		case attributeReference:
			a.reference = d.name(f)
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
			a.tensor = d.tensor(f.bytes)
		case attributeGraph:
			d.countPart()
			a.graph = &graph{}
			d.graph(a.graph, f.bytes)
		}
	}
	return a
}

// attributes are those of one node.
type attributes []attribute

// attribute returns the named attribute, or an empty one.
func (all attributes) attribute(name string) attribute {
	i := slices.IndexFunc(all, func(a attribute) bool { return a.name == name })
	if i < 0 {
		return attribute{}
	}
	return all[i]
}

func (all attributes) has(name string) bool { return all.attribute(name).name != "" }

func (all attributes) isSet(name string) bool { return all.integer(name, 0) != 0 }

func (all attributes) integer(name string, otherwise int64) int64 {
	a := all.attribute(name)
	switch {
	case a.name == "":
		return otherwise
	case len(a.integers) > 0:
		return a.integers[0]
	}
	return 0 // which some writers leave out
}

// float takes a default of float32, as ONNX's own are.
func (all attributes) float(name string, otherwise float32) float64 {
	a := all.attribute(name)
	switch {
	case a.name == "":
		return float64(otherwise)
	case len(a.floats) >= 4:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(a.floats)))
	}
	return 0
}

func (all attributes) text(name, otherwise string) string {
	if !all.has(name) {
		return otherwise
	}
	text := all.attribute(name).text
	return string(text[:min(len(text), longestName)])
}

// floatList returns an attribute's floats as a tensor of one axis.
func (a attribute) floatList() *tensor {
	return &tensor{name: a.name, dims: []int64{int64(len(a.floats) / 4)}, elements: float32Type, bytes: a.floats}
}
