package oracle

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"approx/verify"
	"approx/verify/result"
)

var (
	specs  = flag.Uint64("specs", 50, "how many random specs of each sort to try")
	effort = flag.Float64("effort", 0.001, "the specs' effort")
	first  = flag.Uint64("first", 0, "the seed of the first")
)

func TestEnclosuresHoldClosedForms(t *testing.T) { tryAll(t, closedForm) }

func TestUpperBoundsCoverAttainedErrors(t *testing.T) { tryAll(t, randomSup) }

func tryAll(t *testing.T, generate func(dice) problem) {
	t.Parallel()
	verdicts := map[result.Status]uint64{}
	for seed := *first; seed < *first+*specs; seed++ {
		d := dice{rand.New(rand.NewPCG(seed, 0))}
		p := generate(d)
		epsilon, holds := p.claim(d)
		text := p.yaml(epsilon, *effort)
		r := run(t.Context(), text)
		verdicts[r.Status]++
		fault := p.fault(r, holds)
		if fault != "" {
			t.Errorf("seed %d: %s\n%s", seed, fault, text)
		}
	}
	t.Logf("verdicts: %v", verdicts)
	if *specs >= 50 && verdicts[result.Pass]+verdicts[result.Fail] < *specs/3 {
		t.Errorf("too few verdicts to test the prover by: %v", verdicts)
	}
}

// run gives up on a spec that hangs, so that the failure can name it.
func run(ctx context.Context, text string) result.Result {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return verify.Run(ctx, verify.Parse("oracle.yaml", []byte(text))[0], verify.Options{Jobs: 1})
}

// claim returns an epsilon that is 1% from the truth, and whether the error is within it.
func (p *problem) claim(d dice) (epsilon float64, holds bool) {
	const smallest = 0x1p-1040 // below this a float cannot tell 1%
	least := nearest(p.least)
	switch {
	case math.IsInf(least, 1):
		return 1e305, false
	case p.most != nil && (least < smallest || d.oneIn(2)):
		return max(1.01*nearest(p.most), smallest), true
	case least < smallest:
		return math.MaxFloat64, true
	}
	return 0.99 * least, false
}

// fault says what is untrue in a result, if anything is.
func (p *problem) fault(r result.Result, holds bool) string {
	// The oracle's own series are good to far more bits than this.
	slack := plus(exact(1), over(exact(1), exact(0x1p150)))
	for _, c := range r.Cases {
		if c.Error == nil || c.Evidence == result.Sampled {
			continue
		}
		lower, upper := c.Error.Lower.Or(0), c.Error.Upper.Or(math.Inf(1))
		if times(exact(upper), slack).Cmp(p.least) < 0 {
			return fmt.Sprintf("the %s upper bound is %v, but the error is at least %v", c.Evidence, upper, nearest(p.least))
		}
		if p.most != nil && exact(lower).Cmp(times(p.most, slack)) > 0 {
			return fmt.Sprintf("the %s lower bound is %v, but the error is at most %v", c.Evidence, lower, nearest(p.most))
		}
	}
	switch {
	case r.Interrupted:
		return "it does not end"
	case r.Status == result.Pass && !holds:
		return fmt.Sprintf("it passes, but the error is at least %v", nearest(p.least))
	case r.Status == result.Fail && holds:
		return fmt.Sprintf("it fails, but the claim is true: %v", messages(r))
	case r.Status == result.Invalid && !p.least.IsInf():
		return fmt.Sprintf("it is refused, but is defined everywhere: %v", messages(r))
	}
	return ""
}

func messages(r result.Result) (texts []string) {
	for _, d := range r.Diagnostics {
		texts = append(texts, d.Message)
	}
	return texts
}

func TestTheOraclesFunctionsMatchTheLibrary(t *testing.T) {
	library := map[string]func(float64) float64{
		"exp": math.Exp, "sin": math.Sin, "tanh": math.Tanh, "floor": math.Floor, "log": math.Log, "sqrt": math.Sqrt,
	}
	for name, f := range library {
		for _, x := range []float64{-20.5, -1, -1e-9, 1e-300, 0.3, 2, 77.25} {
			want := f(x)
			if math.IsNaN(want) {
				continue
			}
			got := nearest(unaries[name](exact(x)))
			if math.Abs(got-want) > 1e-15*math.Abs(want) {
				t.Errorf("%s(%v) = %v, want %v", name, x, got, want)
			}
		}
	}
}

func TestTheLeniencyCoversOnlyTheBand(t *testing.T) {
	domain := []side{{0, 1}}
	for gap, want := range map[float64]float64{0x1p-52: 0, 0x1p-40: 1} {
		x := shift(variable(0), -0.5)
		difference := subtract(call("step", x), call("step", shift(x, -gap)))
		got := lenientError(difference, difference.nodes(), []number{exact(0.5 + gap/2)}, domain)
		if nearest(got) != want {
			t.Errorf("between jumps %v apart the error is %v, want %v", gap, nearest(got), want)
		}
	}
}
