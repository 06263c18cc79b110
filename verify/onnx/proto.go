package onnx

// The numbers of the fields that matter here, from onnx.proto.
const (
	modelIRVersion, modelProducer, modelGraph, modelOpset = 1, 2, 7, 8
	modelFunction                                         = 25
	opsetDomain, opsetVersion                             = 1, 2

	graphNode, graphName, graphInitializer, graphInput, graphOutput = 1, 2, 5, 11, 12
	graphSparseInitializer                                          = 15

	nodeInput, nodeOutput, nodeOperator, nodeAttribute, nodeDomain = 1, 2, 4, 5, 7
	nodeOverload                                                   = 8

	functionName, functionInput, functionOutput, functionNode        = 1, 4, 5, 7
	functionOpset, functionDomain, functionDefault, functionOverload = 9, 10, 11, 13

	attributeName, attributeFloat, attributeInt, attributeString   = 1, 2, 3, 4
	attributeTensor, attributeFloats, attributeInts, attributeType = 5, 7, 8, 20
	attributeGraph, attributeReference                             = 6, 21

	tensorDims, tensorType, tensorFloats, tensorInt32s, tensorInt64s     = 1, 2, 4, 5, 7
	tensorName, tensorRaw, tensorDoubles, tensorExternal, tensorLocation = 8, 9, 10, 13, 14
	entryKey, entryValue                                                 = 1, 2

	infoName, infoType, infoDoc                  = 1, 2, 3
	typeTensor, typeElement, typeShape, shapeDim = 1, 1, 2, 1
	dimValue, dimParam                           = 1, 2
)

// Values of onnx.proto's enumerations.
const (
	intAttribute     = 2
	externalLocation = 1
)

// dataType is the type of a tensor's elements.
type dataType int64

const (
	float32Type dataType = 1
	int32Type   dataType = 6
	int64Type   dataType = 7
	boolType    dataType = 9
	float64Type dataType = 11
)

// width is the bytes of one element, or 0 for a type that is not read.
func (t dataType) width() int {
	switch t {
	case boolType:
		return 1
	case float32Type, int32Type:
		return 4
	case float64Type, int64Type:
		return 8
	}
	return 0
}

func (t dataType) isFloat() bool { return t == float32Type || t == float64Type }

func (t dataType) isInteger() bool { return t == int32Type || t == int64Type }

func (t dataType) String() string {
	names := []string{"undefined", "float32", "uint8", "int8", "uint16", "int16", "int32", "int64", "string", "bool",
		"float16", "float64", "uint32", "uint64", "complex64", "complex128", "bfloat16"}
	if t < 0 || int(t) >= len(names) {
		return "of a narrow or unknown type"
	}
	return names[t]
}
