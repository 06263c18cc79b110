package verify

import (
	"math"

	"approx/eval"
	"approx/eval/fast"
	"approx/verify/result"
)

const (
	probeCount = 4
	// rounding, times the size of the target, is how far any value may differ between processors.
	rounding = 1e-12
	// noiseMargin is how far rounding may move a value at any point, in units of what it does at the probes.
	noiseMargin = 32
)

// fingerprint records what a golden needs of the case beyond its measurements.
func (o *Outcome) fingerprint(b *Built) {
	c := b.Case
	o.WeightsVary = b.candidate.Tolerance > 0
	o.Rounding = max(rounding, b.candidate.Tolerance) * max(c.problem.TypicalSize(), c.problem.UnweightedSize(), o.Error.Value.Or(0))
	if c.Construction.Chaotic {
		o.Rounding = math.Inf(1)
	}
	columns := c.problem.Target.Spread(probeCount)
	for k, output := range b.candidate.Program.Separately() {
		for i := range columns[0] {
			probe := result.Point{At: make([]float64, len(columns)), Output: c.numberOf(k)}
			for axis, column := range columns {
				probe.At[axis] = column[i]
			}
			if c.Target != nil { // so that a golden also vouches for the VM
				probe.Target = result.Of(c.references[k].At(c.WholeDomain.Complete(probe.At)))
			}
			probe.Approximant = result.Of(fast.Of(output).At(probe.At...))
			o.allowForNoise(output, probe.At)
			if c.Target != nil && k == 0 { // its program has every output
				o.allowForNoise(c.problem.Target.Program, probe.At)
			}
			o.Probes = append(o.Probes, probe)
		}
	}
}

// allowForNoise widens the golden's tolerance where p's terms cancel, since any other order of evaluation changes its last digits.
func (o *Outcome) allowForNoise(p *eval.Program, x []float64) {
	o.Rounding = max(o.Rounding, noiseMargin*fast.Of(p).Noise(o.source.Domain, x))
}
