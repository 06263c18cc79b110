package bound

import (
	"approx/eval"
	"approx/eval/interval"
)

// One pass leaves a model of each of a program's outputs. The program's own value is their largest
// magnitude, which has kinks and so no good model. The analyser therefore bounds each output by its own
// model. It then keeps the model of the one with the largest bound, to say where to split and where the peak is.

// hasOutputs reports whether the entered program has several outputs.
func (a *Analyser) hasOutputs() bool {
	return a.program.Nodes[a.program.Result()].Form == eval.FormOutputs
}

// encloseOutputs follows a pass whose result is given.
func (a *Analyser) encloseOutputs(result eval.Fact) Enclosure {
	leader, upper := a.leadingOutput()
	result.Interval = result.Intersect(interval.Interval{Hi: upper})
	a.follow(leader)
	a.summit = summit{}
	scale := a.scale(leader)
	cases, ok := a.byCases()
	if ok {
		result.Interval = result.Intersect(cases.Interval)
		result.Definedness = min(result.Definedness, cases.Definedness)
	}
	a.largest = result.Interval
	return a.describe(result, scale)
}

// leadingOutput returns the output with the largest bound on its magnitude, and a bound on them all.
// An output that may be undefined leads whatever its size, since nothing else matters until that is settled.
func (a *Analyser) leadingOutput() (leader eval.Ref, upper float64) {
	outputs := a.program.Outputs()
	leader = outputs[0]
	for _, output := range outputs {
		if a.Facts[output].Definedness != eval.Defined {
			return output, a.Facts[a.program.Result()].Hi
		}
		if a.Facts[output].Mag() > a.Facts[leader].Mag() {
			leader = output
		}
	}
	// With the roughly largest first, most of the others need no sharp bound.
	first := leader
	a.follow(first)
	upper = a.modelMagnitude()
	for _, output := range outputs {
		if output == first || a.Facts[output].Mag() <= upper {
			continue
		}
		a.follow(output)
		sharp := a.modelMagnitude()
		if sharp > upper {
			leader = output
			upper = sharp
		}
	}
	return leader, upper
}

// follow makes an output's model the analyser's own.
func (a *Analyser) follow(output eval.Ref) {
	a.model = a.Models[output]
	a.span = a.Facts[output].Interval
}
