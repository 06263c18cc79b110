package construct_test

import (
	"math"
	"testing"

	"approx/eval/bound"
)

func TestMemorizePassesThroughEveryRow(t *testing.T) {
	for rows, nodes := range map[string]int{
		"[[0, 1], [2, -1], [0.5, 3], [2, -1]]":                                2,
		"[[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0], [0.5, 0.5, 3]]":         4,
		"[[0, 1e-9, 1], [1e9, 1e-9, 2], [0, 2e-9, 3], [1e9, 2e-9, 5]]":        3,
		"[[1e6, 1e6, 1], [1e6, 1000001, 2], [1000001, 1e6, 3], [1e6, 0, -1]]": 3,
	} {
		passes(t, "data: %s | epsilon: 1e-9 | architecture: memorize | expect: nodes == %d", rows, nodes)
	}
	passes(t, "target: x | domain: [0, 1] | data: [[0.5, 2]] | architecture: memorize | expect: [nodes == 0, error == 2]")
}

func TestMemorizeManyNoisyRows(t *testing.T) {
	c, construct := builder(t, "target: x[1] | domain: [0, 1] | dim: 3 | data: {points: 5000, noise: 1} | architecture: memorize")
	program := construct().Lower()
	for row := 0; row < c.Data.Len(); row += 100 {
		if got, _ := bound.Of(program).Enclose(c.Data.Point(row)...); math.Abs(got.Mid()-c.Data.Outputs[row]) > 1e-10 {
			t.Fatalf("row %d gives %v, want %v", row, got, c.Data.Outputs[row])
		}
	}
}

func TestMemorizeMistakes(t *testing.T) {
	refuses(t, "1: rows 2 and 4 have the same input, x = 0.5", "data: [[0, 1], [0.5, 2], [1, 0], [0.5, 3]] | architecture: memorize")
	refuses(t, "add data", "target: x | domain: [0, 1] | architecture: memorize")
}
