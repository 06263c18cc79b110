package construct_test

import "testing"

func TestPartitionOnAPlane(t *testing.T) {
	const format = "target: x + 3*y | domain: {x: [0, 1], y: [1, 3]} | architecture: {kind: partition, %s}"
	passes(t, format+" | expect: error == 1/4 + 3*2/5", "cells: [4, 5], values: corner")
	passes(t, format+" | expect: error == (1/4 + 3*2/4)/2", "cells: 4")
	passes(t, format+" | expect: error == (1 + 3*2/5)/2", "cells: [1, 5]")
	refuses(t, "3 numbers.*2 variables", format, "cells: [1, 2, 3]")
}

func TestPartitionExportsAsSteps(t *testing.T) {
	c, construct := builder(t, "target: x[1] + 2*x[2]*x[3] | domain: [-1, 2] | dim: 3 | architecture: {kind: partition, cells: [3, 1, 4]}")
	checkExport(t, construct(), c.Domain, c.Variables)
}
