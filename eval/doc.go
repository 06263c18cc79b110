// Package eval holds the one representation that targets and approximants share: a [Program].
//
// A program is a list of nodes, each after its arguments. It stands for a function of real numbers:
// its constants are float64 values, and its arithmetic is exact. A [Builder] makes one from the
// operations of the formula language, the [Op]s, and stores equal parts once.
//
// There are many Ops but few forms of node. For example, x < y is built from a sum and a step. A [Form]
// is one record, in a form_*.go file, that says what such a node means in each kind of number:
//
//	a float           for one point, accurate to rounding
//	a [Batch]         for many points at once, through the vector kernels
//	a [Fact]          an interval that holds every value on a region, and whether there is a value at all
//	a double-double   for one point, with a bound on its error
//	a Taylor model    a polynomial with a bound on its error; see [Modeller]
//	a power series    in one variable
//	another node      its derivative
//
// The packages below walk over a program and apply those rules. Package bound makes rigorous enclosures, and
// package fast makes values that are accurate to rounding. They read a program's [Graph] but never change it.
package eval
