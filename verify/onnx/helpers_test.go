package onnx

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func fixture(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// settings are two variables and a submission's limits, with testdata as the model's folder.
func settings() Settings {
	return Settings{Variables: 2, Weights: 1e6, Bytes: 16 << 20, ReadBeside: func(name string, _ int64) ([]byte, error) {
		return os.ReadFile(filepath.Join("testdata", name))
	}}
}

// assemble writes a model of float64 whose output is y, from lines that end at "; ":
//
//	input x 0,2                         a name and a shape, in which 0 is free and - is no axes
//	floats W 2,2 1,2,3,4                or ints, or bools along one axis; a single number fills the shape
//	external W 2,2 location=w.data      any entries of external_data
//	y Gemm x W transB=1 alpha=0.5       a node; an attribute is a float, a list of integers or a word
func assemble(text string) []byte { return assembleAt(writtenOpset, text) }

func assembleAt(opset int, text string) []byte {
	w := newWriter()
	for line := range strings.SplitSeq(text, "; ") {
		switch words := strings.Fields(line); words[0] {
		case "input":
			var dims message
			for _, length := range list[int](words[2]) {
				dims = dims.nested(shapeDim, message{}.integer(dimValue, length))
			}
			tensor := message{}.integer(typeElement, int(float64Type)).nested(typeShape, dims)
			w.graph = w.graph.nested(graphInput, message{}.text(infoName, words[1]).nested(infoType, message{}.nested(typeTensor, tensor)))
		case "floats":
			s, values := shape(list[int](words[2])), list[float64](words[3])
			if len(values) == 1 {
				values = slices.Repeat(values, s.size())
			}
			w.floats(words[1], values, s...)
		case "ints":
			w.integers(words[1], list[int](words[3]), list[int](words[2])...)
		case "bools":
			t := message{}.text(tensorName, words[1]).integer(tensorType, int(boolType)).integer(tensorDims, list[int](words[2])[0])
			for _, value := range list[int](words[3]) {
				t = t.integer(tensorInt32s, value)
			}
			w.graph = w.graph.nested(graphInitializer, t)
		case "external":
			t := message{}.text(tensorName, words[1]).integer(tensorType, int(float64Type)).integer(tensorLocation, externalLocation)
			for _, length := range list[int](words[2]) {
				t = t.integer(tensorDims, length)
			}
			for _, entry := range words[3:] {
				key, value, _ := strings.Cut(entry, "=")
				t = t.nested(tensorExternal, message{}.text(entryKey, key).text(entryValue, value))
			}
			w.graph = w.graph.nested(graphInitializer, t)
		default:
			w.graph = w.graph.nested(graphNode, assembleNode(words[0], words[1], words[2:]))
		}
	}
	w.graph = w.graph.nested(graphOutput, message{}.text(infoName, "y"))
	return w.withGraph(headOf(opset))
}

func modelOf(graph message, opset int) []byte {
	return headOf(opset).nested(modelGraph, graph)
}

func headOf(opset int) message {
	return message{}.nested(modelOpset, message{}.integer(opsetVersion, opset))
}

func assembleNode(output, operator string, words []string) message {
	domain, operator, isCustom := strings.Cut(operator, ":")
	if !isCustom {
		domain, operator = "", domain
	}
	n := message{}.text(nodeOutput, output).text(nodeOperator, operator).text(nodeDomain, domain)
	for _, word := range words {
		name, value, isAttribute := strings.Cut(word, "=")
		a := message{}.text(attributeName, name)
		switch {
		case !isAttribute:
			n = n.text(nodeInput, word)
			continue
		case value != "-" && list[float64](value) == nil:
			a = a.text(attributeString, value)
		case strings.Contains(value, "."):
			a = a.nested(attributeFloats, binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(list[float64](value)[0]))))
		default:
			for _, x := range list[int](value) {
				a = a.integer(attributeInts, x)
			}
		}
		n = n.nested(nodeAttribute, a)
	}
	return n
}

func list[T int | float64](text string) (values []T) {
	for word := range strings.SplitSeq(text, ",") {
		if x, err := strconv.ParseFloat(word, 64); err == nil {
			values = append(values, T(x))
		}
	}
	return values
}
