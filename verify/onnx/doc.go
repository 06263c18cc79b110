// Package onnx reads a feed-forward model from an ONNX file, and writes any model as one.
//
// A file is read in four steps.
//
//  1. Decode it (decode.go). The package speaks the wire format directly, so the weights stay in the file's bytes.
//  2. Walk its nodes (graph.go). ONNX has many operators, one record each in operators.go, and all of them are
//     put in terms of a few kinds of array (array.go): picked elements, an operation on each element, and
//     reductions such as sums of products. An array only says how its elements would be worked out. So all shapes
//     are known, and a model past the limits is refused, before it takes any memory.
//  3. Build the program (program.go), which has a node for each element of each array.
//  4. See whether the arrays are plain layers (layers.go). If so the result is a network, which has nodes and
//     activations. Where its float64 weights are exactly the file's, it needs no other program.
//
// Nothing is rounded on the way. Arithmetic on constants is done only where its result is exactly a float64
// (constant.go), and otherwise stays in the program, whose arithmetic is that of real numbers.
// What cannot be read so is refused, with the name of its operator.
package onnx
