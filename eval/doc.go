// Package eval holds the one representation that targets and approximants share: a Program,
// a graph of operations on exact reals with float64 constants.
//
// A [Builder] makes a Program. It can then be evaluated at a point ([Program.At]), in batches
// ([Evaluator]), shortened for a box ([Program.Specialise]) and enclosed on a region ([Analyser]).
package eval
