package onnx

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
)

// mostFields bounds what a graph may cost to hold. A packed list of floats is one field.
const mostFields = 2_000_000

var errDamaged = errors.New("this is not an ONNX model, or it is damaged or cut short: export it again, and copy it as a binary file")

// field is one field of a protobuf message.
type field struct {
	number  protowire.Number
	kind    protowire.Type
	integer int64  // of a varint
	bytes   []byte // of any other kind; part of the file
}

// decoder walks protobuf messages. After its first error every message is empty.
type decoder struct {
	err     error
	spent   int       // fields
	parts   int       // nodes, tensors, inputs and outputs
	depth   int       // of the graph being read, within other graphs
	tensors []*tensor // all that were met
}

func (d *decoder) fail(err error) { d.err = cmp.Or(d.err, err) }

// spend counts one field, and reports whether decoding goes on.
func (d *decoder) spend() bool {
	d.spent++
	if d.spent == mostFields {
		d.fail(fmt.Errorf("the graph has more than the limit of %d names, attributes and other fields", mostFields))
	}
	return d.err == nil
}

func (d *decoder) fields(message []byte) iter.Seq[field] {
	return func(yield func(field) bool) {
		for len(message) > 0 && d.spend() {
			number, kind, tag := protowire.ConsumeTag(message)
			size := -1
			if tag > 0 && kind != protowire.StartGroupType {
				size = protowire.ConsumeFieldValue(number, kind, message[tag:])
			}
			if size < 0 {
				d.fail(errDamaged)
				return
			}
			f := field{number: number, kind: kind, bytes: message[tag : tag+size : tag+size]}
			message = message[tag+size:]
			switch kind {
			case protowire.BytesType:
				f.bytes, _ = protowire.ConsumeBytes(f.bytes)
			case protowire.VarintType:
				value, _ := protowire.ConsumeVarint(f.bytes)
				f.integer, f.bytes = int64(value), nil
			}
			if !yield(f) {
				return
			}
		}
	}
}

// appendIntegers adds the values of a repeated field, packed or not.
func (d *decoder) appendIntegers(list []int64, f field) []int64 {
	if f.kind == protowire.VarintType {
		return append(list, f.integer)
	}
	for packed := f.bytes; len(packed) > 0 && d.spend(); {
		value, size := protowire.ConsumeVarint(packed)
		if size < 0 {
			d.fail(errDamaged)
			break
		}
		list, packed = append(list, int64(value)), packed[size:]
	}
	return list
}

// appendFloats adds the bytes of a repeated field of floats. The usual single stretch is not copied.
func appendFloats(list []byte, f field) []byte {
	if len(list) == 0 {
		return f.bytes
	}
	return append(list, f.bytes...)
}

// message is a protobuf message being written.
type message []byte

func (m message) integer(number protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, number, protowire.VarintType), uint64(value))
}

func (m message) text(number protowire.Number, value string) message {
	return protowire.AppendString(protowire.AppendTag(m, number, protowire.BytesType), value)
}

func (m message) nested(number protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, number, protowire.BytesType), value)
}
