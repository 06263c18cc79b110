// Package oracle tests the prover against mathematics that shares no code with it.
//
// It holds only tests. They make random specs from expression trees of their own, print them as
// YAML, run them through the public API, and compare the result with what math/big says.
//
// There are two sorts of spec. In the first the error's norm has a closed form, and the formulas are
// disguised in ways that leave it exactly as it is. Both ends of the enclosure are then checked, and
// so is the verdict on a claim 1% to either side. In the second a formula or a network is random.
// The oracle then finds real points, most of them between two floats, at which the error is large.
// No upper bound may lie below the error at such a point.
//
// A seed fixes a spec, and a failure prints it. For a longer run:
//
//	go test ./internal/oracle -specs 20000 -first 1000 -effort 0.01
package oracle
