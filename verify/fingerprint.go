package verify

import (
	"math"

	"approx/eval/fast"
	"approx/verify/result"
)

const (
	probeCount = 4
	// rounding, times S, is how far any value may differ between processors.
	rounding = 1e-12
)

// fingerprint records what a golden needs of the case beyond its measurements.
func (j *job) fingerprint() error {
	c := j.source
	j.WeightsVary = j.built.tolerance > 0
	j.Rounding = max(rounding, j.built.tolerance) * max(j.scale(), j.values["error"].Value.Or(0))
	if j.kind.Chaotic {
		j.Rounding = math.Inf(1)
	}
	// The target comes from the reference evaluator, so that a golden also
	// vouches for the compiled program that the error was measured with.
	reference := func(...float64) (float64, error) { return math.NaN(), nil }
	if c.Target != nil {
		var err error
		if reference, err = c.TargetFormula.Reference(c.Scope); err != nil {
			return err
		}
	}
	columns := spread(c.Domain, probeCount)
	for i := range probeCount {
		probe := result.Point{At: make([]float64, len(columns))}
		for axis, column := range columns {
			probe.At[axis] = column[i]
		}
		if value, err := reference(probe.At...); err == nil {
			probe.Target = result.Of(value)
		}
		probe.Approximant = result.Of(fast.Of(j.built.program).At(probe.At...))
		j.Probes = append(j.Probes, probe)
	}
	return nil
}
