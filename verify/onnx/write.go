package onnx

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"approx/eval"
	"approx/eval/stable"
)

// What is written needs nothing newer, so old runtimes read it too.
const (
	writtenIRVersion = 8
	writtenOpset     = 17
)

const inputName, outputName = "x", "y"

// writer collects the fields of a graph.
type writer struct {
	graph     message // less the tensors' numbers, so that only the file has a copy of them
	numbers   []tensorNumbers
	bytes     int // that those take
	names     int
	constants map[uint64]string // by their bits
}

// tensorNumbers are one tensor's numbers, of either type, and where in the graph they go.
type tensorNumbers struct {
	at       int
	floats   []float64
	integers []int
}

// opening starts a field whose contents, of so many bytes, are to follow.
func (m message) opening(number protowire.Number, bytes int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, number, protowire.BytesType), uint64(bytes))
}

func newWriter() *writer { return &writer{constants: map[uint64]string{}} }

func (w *writer) fresh() string {
	w.names++
	return "t" + strconv.Itoa(w.names)
}

// option is an attribute whose value is an integer.
type option struct {
	name  string
	value int
}

func (w *writer) namedNode(output, operator string, inputs []string, options ...option) string {
	var n message
	for _, input := range inputs {
		n = n.text(nodeInput, input)
	}
	n = n.text(nodeOutput, output).text(nodeOperator, operator)
	for _, o := range options {
		n = n.nested(nodeAttribute, message{}.text(attributeName, o.name).integer(attributeInt, o.value).integer(attributeType, intAttribute))
	}
	w.graph = w.graph.nested(graphNode, n)
	return output
}

func (w *writer) node(operator string, inputs []string, options ...option) string {
	return w.namedNode(w.fresh(), operator, inputs, options...)
}

func (w *writer) tensor(name string, elements dataType, numbers tensorNumbers, s shape) string {
	var t message
	for _, length := range s {
		t = t.integer(tensorDims, length)
	}
	bytes := 8 * (len(numbers.floats) + len(numbers.integers))
	t = t.integer(tensorType, int(elements)).text(tensorName, name).opening(tensorRaw, bytes)
	w.graph = append(w.graph.opening(graphInitializer, len(t)+bytes), t...)
	numbers.at = len(w.graph)
	w.numbers = append(w.numbers, numbers)
	w.bytes += bytes
	return name
}

// floats and integers keep their values until the file is written.
func (w *writer) floats(name string, values []float64, s ...int) string {
	return w.tensor(name, float64Type, tensorNumbers{floats: values}, s)
}

func (w *writer) integers(name string, values []int, s ...int) string {
	return w.tensor(name, int64Type, tensorNumbers{integers: values}, s)
}

func (w *writer) integer(k int) string { return w.integers(w.fresh(), []int{k}, 1) }

func (w *writer) constant(x float64) string {
	bits := math.Float64bits(x)
	if w.constants[bits] == "" {
		w.constants[bits] = w.floats(w.fresh(), []float64{x})
	}
	return w.constants[bits]
}

// Formula adds a function's operations to a graph, and returns its result.
type Formula func(eval.Algebra) (eval.Ref, error)

// formula writes the nodes of f, given the name of each variable's tensor.
func (w *writer) formula(f Formula, variable func(axis int) string) (string, error) {
	e := &expression{portable: true}
	result, err := stable.Lower(e, f)
	if err != nil {
		return "", err
	}
	last := e.steps[result]
	if last.operator == "" && !last.variable { // one number must still be given for each point
		result = e.operate("Add", result, e.operate("Mul", e.Var(0), e.Const(0)))
	}
	needed, names := make([]bool, len(e.steps)), make([]string, len(e.steps))
	needed[result] = true
	for k := result; k >= 0; k-- {
		for _, arg := range e.steps[k].args {
			needed[arg] = needed[arg] || needed[k]
		}
	}
	for k, s := range e.steps {
		switch {
		case !needed[k]:
		case s.variable:
			names[k] = variable(s.axis)
		case s.operator == "":
			names[k] = w.constant(s.value)
		default:
			names[k] = w.step(s, names)
		}
	}
	return names[result], e.err
}

func (w *writer) step(s step, names []string) string {
	inputs := make([]string, len(s.args))
	for k, arg := range s.args {
		inputs[k] = names[arg]
	}
	if s.operator == "Cast" {
		return w.node(s.operator, inputs, option{"to", int(float64Type)})
	}
	return w.node(s.operator, inputs)
}

// model returns the whole file, whose output is the named tensor.
func (w *writer) model(result string, outputs int, variables []string) []byte {
	w.namedNode(outputName, "Identity", []string{result})
	w.graph = w.graph.text(graphName, "approximant").
		nested(graphInput, batchOf(inputName, len(variables), "a row for each point: "+strings.Join(variables, ", "))).
		nested(graphOutput, batchOf(outputName, outputs, "a row for each point, and a column for each output"))
	return w.withGraph(message{}.integer(modelIRVersion, writtenIRVersion).text(modelProducer, "verify").
		nested(modelOpset, message{}.text(opsetDomain, "").integer(opsetVersion, writtenOpset)))
}

// withGraph returns the model that has these other fields, and the graph with its numbers.
func (w *writer) withGraph(head message) []byte {
	head = head.opening(modelGraph, len(w.graph)+w.bytes)
	file := append(make([]byte, 0, len(head)+len(w.graph)+w.bytes), head...)
	written := 0
	for _, numbers := range w.numbers {
		file = append(file, w.graph[written:numbers.at]...)
		written = numbers.at
		for _, x := range numbers.floats {
			file = binary.LittleEndian.AppendUint64(file, math.Float64bits(x))
		}
		for _, k := range numbers.integers {
			file = binary.LittleEndian.AppendUint64(file, uint64(k))
		}
	}
	return append(file, w.graph[written:]...)
}

// batchOf describes a float64 matrix with any number of rows.
func batchOf(name string, columns int, doc string) message {
	dims := message{}.nested(shapeDim, message{}.text(dimParam, "batch")).nested(shapeDim, message{}.integer(dimValue, columns))
	tensor := message{}.integer(typeElement, int(float64Type)).nested(typeShape, dims)
	return message{}.text(infoName, name).nested(infoType, message{}.nested(typeTensor, tensor)).text(infoDoc, doc)
}

// WriteFormula returns the file of a function of the named variables. Its input x is a
// float64 matrix with a row for each point, and its output y has one column.
func WriteFormula(f Formula, variables []string) ([]byte, error) {
	return WriteFormulas([]Formula{f}, variables)
}

// WriteFormulas is [WriteFormula] for several outputs: y has a column for each.
func WriteFormulas(outputs []Formula, variables []string) ([]byte, error) {
	w := newWriter()
	columns := make([]string, len(variables))
	variable := func(axis int) string {
		if columns[axis] == "" {
			columns[axis] = w.column(inputName, axis)
		}
		return columns[axis]
	}
	results := make([]string, len(outputs))
	for k, f := range outputs {
		var err error
		results[k], err = w.formula(f, variable)
		if err != nil {
			return nil, err
		}
	}
	return w.model(w.sideBySide(results), len(outputs), variables), nil
}

// column returns one column of a matrix, as a matrix.
func (w *writer) column(matrix string, k int) string {
	return w.node("Gather", []string{matrix, w.integer(k)}, option{"axis", 1})
}

// sideBySide joins the columns of matrices.
func (w *writer) sideBySide(matrices []string) string {
	if len(matrices) == 1 {
		return matrices[0]
	}
	return w.node("Concat", matrices, option{"axis", 1})
}
