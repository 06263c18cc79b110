package construct_test

import (
	"math"
	"testing"

	"approx/eval/bound"
	"approx/eval/fast"
)

func TestThresholdAttainsItsBound(t *testing.T) {
	passes(t, "target: 3*x | domain: [1, 3] | architecture: {kind: threshold, cells: 7} | expect: [error == 6/7, bound == 6/7, nodes == 7]")
	passes(t, "target: 3*x | domain: [1, 3] | architecture: {kind: threshold, cells: 7, values: midpoint} | expect: [error == 3/7, bound == 3/7]")
}

func TestKnotsAreTheNumbersAUserWrites(t *testing.T) {
	passes(t, "target: step(x + 0.2) + step(x - 0.6) | domain: [-1, 1] | epsilon: 0 | architecture: {kind: threshold, cells: 10} | expect: parameters == 10 + 9 + 2")
}

func TestStairsDoNotAccumulateRounding(t *testing.T) {
	c, construct := builder(t, "target: sin(1e5*x) | domain: [0, 1] | architecture: {kind: threshold, cells: 2^15}")
	last := 1 - 0x1p-15
	if got, _ := bound.Of(construct().Lower()).Enclose(last); math.Abs(got.Mid()-fast.Of(c.Target).At(last)) > 1e-15 {
		t.Errorf("the last stair is %v, want %v", got, fast.Of(c.Target).At(last))
	}
}
