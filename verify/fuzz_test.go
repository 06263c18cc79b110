package verify_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/fixture"
	"approx/verify"
	"approx/verify/result"
)

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// randomSpec returns a spec in one to three variables, of any norm and measure and most kinds.
func randomSpec(r *rand.Rand) string {
	dim := max(1, r.IntN(4))
	var sides []string
	for axis, side := range fixture.RandomBox(r, dim) {
		sides = append(sides, fmt.Sprintf("%c: [%v, %v]", "xyz"[axis], side.Lo, side.Hi))
	}
	kind := pick(r, "partition, cells: %d", "relu-box, cells: %d", "relu-simplex, cells: %d", "chebyshev, degree: %d",
		"attention, keys: %d", "least-squares, degree: %d", "kernel, centers: %d",
		"network, layers: [{units: %d, activation: "+pick(r, "relu", "step", "tanh")+", weights: sin(7*i*i + j), bias: cos(3*i)}, {weights: sin(j)}]")
	size := 2 + r.IntN(4)
	if dim == 1 && r.IntN(3) > 0 {
		kind = pick(r, "threshold, cells: %d", "relu-hat, cells: %d", "relu-hat, form: hats, cells: %d", "sigmoid, cells: %d", "bernstein, degree: %d", "cos, terms: %d")
		size = 2 + r.IntN(1<<r.IntN(9))
	}
	measure := pick(r, "uniform", "uniform", "lebesgue", "{kind: normal, mean: 0.2, sd: 2}", "{kind: beta, alpha: 0.6, beta: 2}",
		"{kind: density, formula: 1 + abs(x)}", "{kind: mixture, parts: [{kind: uniform, weight: 2}, {kind: beta, alpha: 3, beta: 3, weight: 1}]}")
	return fmt.Sprintf("target: %q | domain: {%s} | norm: %s | measure: %s | architecture: {kind: "+kind+"}",
		fixture.RandomFormula(r, dim, 1+r.IntN(3)), strings.Join(sides, ", "), pick(r, "sup", "sup", "L1", "L2"), measure, size)
}

// checkAgainstSampling holds a proof that had no samples to start from to a dense sampling that had no proof.
func checkAgainstSampling(t *testing.T, seed uint64) {
	const samples = 200_000
	text := randomSpec(rand.New(rand.NewPCG(seed, 0)))
	proved := run(t, text+" | check: {grid: 0, samples: 0, precision: 1e-6, effort: 0.002}", verify.Options{})
	sampled := run(t, fmt.Sprintf("%s | check: {prove: false, grid: %d, samples: %[2]d}", text, samples), verify.Options{Keep: true})
	if proved.Status != result.Pass || sampled.Status != result.Pass {
		t.Fatalf("seed %d, %s: %s and %s\n%s\n%s", seed, text, proved.Status, sampled.Status, messages(proved), messages(sampled))
	}
	p, s := proved.Cases[0], sampled.Cases[0]
	lower, upper, rounding := p.Error.Lower.Or(0), p.Error.Upper.Or(math.Inf(1)), 1e-7*(1+math.Abs(s.Worst.Target.Or(0)))
	var least, most float64 // what the samples say of the error
	switch mc := s.MonteCarlo; p.Norm {
	case "sup":
		// At a cusp float64 can be far from the exact value, so the best sample is evaluated again.
		difference := eval.Difference(s.Subject.Approximant, s.Subject.Case.Target)
		value, _ := bound.Of(difference).Enclose(s.Error.At...)
		least, most, rounding = value.Mig(), math.Inf(1), 0
	case "L1":
		// Seven standard errors, and room for a region that no draw met. No domain's volume is over 40.
		margin := 7*mc.StdErr.Or(0) + 40*30*s.Grid.Sup.Or(0)/samples
		least, most = mc.L1.Or(0)-margin, mc.L1.Or(0)+margin
	default:
		// A square's deviation is at most sup·√(mass·∫p²).
		l2, sup := mc.L2.Or(0), math.Sqrt(40)*max(s.Grid.Sup.Or(0), mc.Sup.Or(0))
		margin := 7*sup*l2/math.Sqrt(samples) + 30*sup*sup/samples
		least, most = math.Sqrt(max(l2*l2-margin, 0)), math.Sqrt(l2*l2+margin)
	}
	if upper < least-rounding || lower > most+rounding {
		t.Fatalf("seed %d, %s: proved [%v, %v], but sampled [%v, %v]", seed, text, lower, upper, least, most)
	}
}

func FuzzSpecsThroughTheProver(f *testing.F) {
	for seed := range uint64(60) {
		f.Add(seed)
	}
	f.Add(uint64(476)) // a cusp like x^(1/6)
	f.Fuzz(checkAgainstSampling)
}
