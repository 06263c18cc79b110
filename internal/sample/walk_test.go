package sample

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/fixture"
	"approx/internal/floating"
	"approx/internal/measure"
)

type passFunc func(ctx context.Context, p *eval.Program, m *measure.Measure, points int64, jobs int) (Stats, error)

var passes = map[string]passFunc{
	"grid": Grid,
	"monte-carlo": func(ctx context.Context, p *eval.Program, m *measure.Measure, points int64, jobs int) (Stats, error) {
		return MonteCarlo(ctx, p, m, points, 1, jobs)
	},
}

func TestJobsChangeNoDigit(t *testing.T) {
	cases := append(normsInSpace(t)[1:],
		knownNorms{name: "ties", p: fixture.Program(t, 1, "step(sin(50*x))"), m: measure.Uniform(unit)},
		knownNorms{name: "sawtooth", p: sawtoothError(t, 12), m: measure.Uniform(unit)})
	for name, pass := range passes {
		for _, c := range cases {
			want := fixture.Must(pass(t.Context(), c.p, c.m, 6e5, 1))
			for _, jobs := range []int{2, 7} {
				if diff := cmp.Diff(want, fixture.Must(pass(t.Context(), c.p, c.m, 6e5, jobs))); diff != "" {
					t.Errorf("%s of %s with %d jobs:\n%s", name, c.name, jobs, diff)
				}
			}
		}
	}
}

func undefinedAt(t *testing.T, err error) []float64 {
	t.Helper()
	undefined, ok := errors.AsType[*eval.UndefinedError](err)
	if !ok {
		t.Fatalf("got error %v, want an undefined point", err)
	}
	return undefined.At
}

func TestTheFirstUndefinedPointIsReported(t *testing.T) {
	p, m := fixture.Program(t, 1, "max(0, sqrt(abs(x - 0.7) - 0.01) + sqrt(abs(x - 0.3) - 0.0001))"), measure.Uniform(unit)
	for name, pass := range passes {
		_, err := pass(t.Context(), p, m, 2e6, 1)
		want := undefinedAt(t, err)
		if floating.Finite(fast.Of(p).At(want...)) {
			t.Errorf("%s: the program is defined at %v", name, want)
		}
		if _, err := pass(t.Context(), p, m, 2e6, 8); !slices.Equal(undefinedAt(t, err), want) {
			t.Errorf("%s: 8 jobs report %v, and one job %v", name, err, want)
		}
	}
	_, err := Grid(t.Context(), p, m, 2e6, 4)
	fixture.Near(t, "the grid's first undefined point", undefinedAt(t, err)[0], 0.2999, 1e-5)
	_, err = Grid(t.Context(), fixture.Program(t, 1, "1/x"), measure.Uniform(fixture.Cube(1, -1, 1)), 101, 1)
	fixture.Near(t, "the pole", undefinedAt(t, err)[0], 0, 0)
}

func TestRoundingAtAnEdgeIsNotUndefined(t *testing.T) {
	got := fixture.Must(Grid(t.Context(), fixture.Program(t, 1, "sqrt(0.3^2 - x^2)"), measure.Uniform(fixture.Cube(1, -0.3, 0.3)), 1001, 1))
	fixture.Near(t, "sup", got.Sup, 0.3, 1e-15)
}

func TestCancellingStopsAHugePass(t *testing.T) {
	for name, pass := range passes {
		ctx, cancel := context.WithCancel(t.Context())
		ctx = WithProgress(ctx, func(float64) { cancel() })
		if _, err := pass(ctx, fixture.Program(t, 1, "x"), measure.Uniform(unit), 1e9, 2); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, want cancellation", name, err)
		}
		cancel()
	}
}

func TestProgressRisesToOne(t *testing.T) {
	for name, pass := range passes {
		var seen []float64
		ctx := WithProgress(t.Context(), func(fraction float64) { seen = append(seen, fraction) })
		fixture.Must(pass(ctx, sawtoothError(t, 8), measure.Uniform(unit), 3e6, 3))
		if len(seen) < 50 || len(seen) > 100 || !slices.IsSorted(seen) || seen[len(seen)-1] != 1 {
			t.Errorf("%s reported %v", name, seen)
		}
	}
}
