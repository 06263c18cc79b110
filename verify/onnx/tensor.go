package onnx

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"approx/eval"
	"approx/spec"
)

// tensor is an array of constants as a file stores it.
type tensor struct {
	name     string
	dims     []int64
	elements dataType
	bytes    []byte  // little-endian; for an external tensor, nil until it is loaded
	integers []int64 // in place of bytes

	external       bool
	location       string
	offset, length int64 // a length of -1 is not stated
}

func (d *decoder) tensor(message []byte) *tensor {
	t := &tensor{length: -1}
	d.tensors = append(d.tensors, t)
	d.countPart()
	for f := range d.fields(message) {
		switch f.number {
		case tensorName:
			t.name = d.name(f)
		case tensorDims:
			t.dims = d.appendIntegers(t.dims, f)
		case tensorType:
			t.elements = dataType(f.integer)
		case tensorRaw:
			t.bytes = f.bytes
		case tensorFloats, tensorDoubles:
			t.bytes = appendFloats(t.bytes, f)
		case tensorInt32s, tensorInt64s:
			t.integers = d.appendIntegers(t.integers, f)
		case tensorLocation:
			t.external = f.integer == externalLocation
		case tensorExternal:
			d.place(t, d.name(d.last(f.bytes, entryKey)), d.name(d.last(f.bytes, entryValue)))
		}
	}
	return t
}

// place takes in one entry of a tensor's external_data.
func (d *decoder) place(t *tensor, key, value string) {
	count := func() int64 {
		n, err := strconv.ParseUint(value, 10, 62)
		if err != nil {
			d.fail(errDamaged)
		}
		return int64(n)
	}
	switch key {
	case "location":
		t.location = value
	case "offset":
		t.offset = count()
	case "length":
		t.length = count()
	}
}

// check refuses a tensor whose contents are not the size numbers that its shape promises.
func (t *tensor) check(size int) error {
	want := int64(size) * int64(t.elements.width())
	switch {
	case t.elements.width() == 0:
		return fmt.Errorf("the tensor %s is %v: export the model in float32 or float64", quoted(t.name), t.elements)
	case t.external && t.integers == nil && (t.length < 0 || t.length == want),
		!t.external && t.integers == nil && int64(len(t.bytes)) == want,
		!t.external && t.bytes == nil && !t.elements.isFloat() && len(t.integers) == size:
		return nil
	}
	return fmt.Errorf("the file is damaged: the tensor %s does not hold the %s of its shape", quoted(t.name), spec.Plural(size, "number"))
}

func (t *tensor) at(i int) float64 {
	switch {
	case t.integers != nil && t.elements == boolType:
		return eval.Truth(t.integers[i] != 0)
	case t.integers != nil:
		return float64(t.integers[i])
	case t.elements == boolType:
		return eval.Truth(t.bytes[i] != 0)
	case t.elements == float32Type:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(t.bytes[4*i:])))
	case t.elements == float64Type:
		return math.Float64frombits(binary.LittleEndian.Uint64(t.bytes[8*i:]))
	case t.elements == int32Type:
		return float64(int32(binary.LittleEndian.Uint32(t.bytes[4*i:])))
	}
	return float64(int64(binary.LittleEndian.Uint64(t.bytes[8*i:])))
}

// quoted makes a name from a file safe to show.
func quoted(name string) string { return strconv.Quote(spec.Clip(name)) }
