package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/fixture"
	"approx/internal/measure"
	"approx/internal/sample"
)

// randomProblem is a formula, or a network minus a formula, in one to three variables.
func randomProblem(t *testing.T, r *rand.Rand) (p *eval.Program, box eval.Box, name string) {
	box = fixture.RandomBox(r, 1+r.IntN(3))
	name = fixture.RandomFormula(r, len(box), 1+r.IntN(4))
	p = fixture.Program(t, len(box), name)
	if r.IntN(3) == 0 {
		activation := []eval.Op{eval.Relu, eval.Relu, eval.Step, eval.Tanh, eval.Abs}[r.IntN(5)]
		widths := [][]int{{3}, {15}, {4, 4}, {3, 14, 3}}[r.IntN(4)]
		p, name = eval.Difference(randomNetwork(r, len(box), activation, widths...), p), activation.Name()+" network − "+name
	}
	return p, box, name
}

// checkSoundness holds the prover to values that it had no part in finding.
func checkSoundness(t *testing.T, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 1))
	p, box, name := randomProblem(t, r)
	fail := func(format string, args ...any) {
		t.Helper()
		t.Fatalf("seed %d, %s on %v: "+format, append([]any{seed, name, box}, args...)...)
	}
	overlapping := func(quantity func() *Quantity) Bounds {
		rough := tighten(t, quantity(), Goal{Precision: 0.05, Effort: 1e-4})
		fine := tighten(t, quantity(), Goal{Precision: 1e-9, Effort: 2e-3})
		if !(max(rough.Lower, fine.Lower) <= min(rough.Upper, fine.Upper)) {
			fail("the enclosures %+v and %+v do not overlap", rough, fine)
		}
		return fine
	}

	sup, part := overlapping(func() *Quantity { return Sup(p, box, nil, Settings{}) }), box.Clone()
	for axis, x := range randomPoint(r, box) {
		part[axis].Lo = x
	}
	special := bound.Of(p).Specialise(box).Specialise(part)
	for range 100 {
		x := randomPoint(r, box)
		exact, defined := bound.Of(p).Enclose(x...)
		if bound.Of(p).Open(x...) || defined != eval.Defined {
			continue
		}
		if exact.Mig() > sup.Upper {
			fail("%v at %v is above the sup's bound %v", exact, x, sup.Upper)
		}
		if short, _ := special.Enclose(x...); part.Contains(x) && (short.Lo > exact.Hi || short.Hi < exact.Lo) {
			fail("specialised to %v it is %v at %v, and the original %v", part, short, x, exact)
		}
	}

	uniform := measure.Uniform(box)
	l1 := overlapping(func() *Quantity { return L1(p, uniform, Settings{}) })
	l2 := overlapping(func() *Quantity { return L2(p, uniform, Settings{}) })
	if l1.Lower > l2.Upper || l2.Lower > sup.Upper*(1+1e-12) {
		fail("l1 ≤ l2 ≤ sup fails for %+v, %+v and %+v", l1, l2, sup)
	}
	const draws = 100_000
	stats, err := sample.MonteCarlo(t.Context(), p, uniform, draws, seed, 1)
	if err != nil {
		fail("%v", err)
	}
	// Seven standard errors, and room for a region that no draw met.
	if margin := 7*stats.L1StdErr + 30*sup.Upper/draws + 1e-12; math.Max(l1.Lower-stats.L1, stats.L1-l1.Upper) > margin {
		fail("the draws give %v ± %v, outside %+v", stats.L1, margin, l1)
	}
}

func TestEnclosuresHoldOnRandomProblems(t *testing.T) {
	for seed := range uint64(150) {
		checkSoundness(t, seed)
	}
}

func FuzzProver(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(checkSoundness)
}

func TestAnEpsilonJustUnderAWitnessedErrorNeverPasses(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 2))
		p, box, name := randomProblem(t, r)
		stats, err := sample.Grid(t.Context(), p, measure.Uniform(box), 30_000, 1)
		if err != nil {
			t.Fatal(err)
		}
		witnessed, _ := bound.Of(p).Enclose(stats.At...)
		epsilon, q := math.Nextafter(witnessed.Mig(), -1), Sup(p, box, nil, Settings{})
		decided := func() bool { return q.Bounds().Upper <= epsilon || q.Bounds().Lower > epsilon }
		if b := tighten(t, q, Goal{Decided: decided, Polish: None, Effort: 2e-3}); b.Upper <= epsilon {
			t.Errorf("seed %d, %s on %v: proved at most %v, but it is %v at %v", seed, name, box, b.Upper, witnessed, stats.At)
		}
	}
}

func TestJobsChangeNoDigit(t *testing.T) {
	box := fixture.Cube(2, -1, 1)
	p := eval.Difference(randomNetwork(rand.New(rand.NewPCG(1, 3)), 2, eval.Relu, 12, 12), fixture.Program(t, len(box), "sin(x*y)"))
	for _, quantity := range []func(Settings) *Quantity{
		func(s Settings) *Quantity { return Sup(p, box, nil, s) },
		func(s Settings) *Quantity { return L1(p, measure.Uniform(box), s) },
	} {
		one, many := tighten(t, quantity(Settings{Jobs: 1}), Goal{}), tighten(t, quantity(Settings{Jobs: 5}), Goal{})
		if one.Lower != many.Lower || one.Upper != many.Upper {
			t.Errorf("one job gives %+v and five give %+v", one, many)
		}
	}
}
