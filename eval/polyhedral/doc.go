// Package polyhedral finds the sup of a piecewise linear program exactly, in any number of variables, ties included.
//
// No number of boxes can show that a network equals the largest of four numbers, since its kinks cross every box. But once
// each ReLU and each step is told which way to go, the program is an affine function, and the points at which they
// do go that way are a polyhedron. So a [Walk] takes the switches in order. If a switch can go both ways on the current
// polyhedron, it cuts that in two, and goes on in each half. After the last switch, the sup on the polyhedron is a linear programme.
//
// All arithmetic is in exact fractions, and a cut knows whether it holds its boundary. The simplex method does the linear
// programmes, but only proposes. A polyhedron counts as empty, and a function as bounded, only once multipliers
// of the constraints have been checked to add up to a proof; see certificate.go.
//
// There may be exponentially many polyhedra. So the program is first rewritten as sums of switches, in which equal switches
// are one, and those that cancel need no cut.
package polyhedral
