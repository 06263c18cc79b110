package construct_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestGraphCountsWalks(t *testing.T) {
	// At equal inputs the excess is ln(walks)/β. From node 4 the walks are 444, 443, 434, 433 and 432.
	passes(t, "target: max(x[2], x[3], x[4]) | domain: [0, 1] | dim: 4 | expect: near(error, ln(5)/2.5)"+sampled+
		" | architecture: {kind: graph, beta: 2.5, edges: [[1, 2], [3, 2], [3, 4], [4, 3]], rounds: 2, node: 4}")
	passes(t, "target: max(x[1], x[2]) | domain: [0, 1] | dim: 2 | epsilon: 0.1 | architecture: graph | expect: ['near(error, 0.1)', size == 7]")
}

func TestGraphStaysWithinItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 8 {
		// On a tree of five nodes, four rounds reach them all.
		var edges []string
		for node := 2; node <= 5; node++ {
			edges = append(edges, fmt.Sprintf("[%d, %d]", node, 1+random.IntN(node-1)))
		}
		c := passes(t, "target: max(x[1], x[2], x[3], x[4], x[5]) | domain: [-3, %v] | dim: 5 | expect: error <= bound"+
			" | check: {prove: false, grid: 243, samples: 100} | architecture: {kind: graph, beta: %v, edges: [%s], rounds: 4, node: %d}",
			9*random.Float64(), 1+500*random.Float64(), strings.Join(edges, ", "), 1+random.IntN(5)).Cases[0]
		checkExport(t, c.Subject.Model, c.Subject.Case.Domain, c.Variables)
	}
}

func TestGraphHasABoundOnlyForTheMaximumInReach(t *testing.T) {
	const format = "target: %s | domain: [0, 1] | dim: 3" + sampled + " | architecture: {kind: graph, edges: [[1, 2], [2, 3]], %s} | %s"
	passes(t, format, "x[1] + relu(x[2] - x[1])", "beta: 4", "expect: near(bound, ln(3)/4)")
	refuses(t, "bound does not apply", format, "max(x[1], x[2], x[3])", "beta: 4", "expect: error <= bound")
	// The error is 0.05 + ln(2)/β, which is within 0.1 from β = 14.
	passes(t, format, "max(x[1], x[2]) - 0.05", "rounds: 1", "epsilon: 0.1 | expect: size == 14")
}

func TestGraphMistakes(t *testing.T) {
	const format = "target: x[1] | domain: [0, 1] | dim: 3 | architecture: {kind: graph, %s}"
	refuses(t, "edge 2 names node 0", format, "beta: 1, edges: [[1, 2], [0, 1]]")
	refuses(t, "pairs", format, "beta: 1, edges: [[1, 2, 3]]")
	refuses(t, "no node 4", format, "beta: 1, node: 4")
	refuses(t, "beta", format, "beta: -1")
}
