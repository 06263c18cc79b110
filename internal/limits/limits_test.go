package limits

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const megabyte = 1 << 20

func TestWhatCannotFitIsRefused(t *testing.T) {
	memory := NewMemory(100*megabyte, "this test")
	if err := memory.Check(100 * megabyte); err != nil {
		t.Error(err)
	}
	err := memory.NewReservation(1).Grow(t.Context(), 20<<30)
	if !errors.As(err, new(MemoryError)) || err.Error() != "about 20 GB of memory, past the limit of 100 MB that this test allows" {
		t.Errorf("got %v", err)
	}
}

func TestCasesThatGrowTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory := NewMemory(100*megabyte, "this test")
		var large atomic.Int32
		var cases sync.WaitGroup
		for range 4 {
			cases.Go(func() {
				r := memory.NewReservation(1)
				defer r.Release()
				for _, size := range []float64{20, 40, 80} {
					time.Sleep(time.Second)
					if err := r.Grow(t.Context(), size*megabyte); err != nil {
						t.Error(err)
					}
				}
				if large.Add(1) > 1 {
					t.Error("two cases of 80 MB run at once in 100 MB")
				}
				time.Sleep(time.Second)
				large.Add(-1)
			})
		}
		cases.Wait()
	})
}

func TestAWaitingCaseCanBeInterrupted(t *testing.T) {
	memory := NewMemory(100*megabyte, "this test")
	if err := memory.NewReservation(1).Grow(t.Context(), 80*megabyte); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if err := memory.NewReservation(1).Grow(ctx, 80*megabyte); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestALargeCaseGetsFewerJobs(t *testing.T) {
	for megabytes, want := range map[float64]int{1: 8, 40: 8, 75: 3, 100: 1} {
		r := NewMemory(100*megabyte, "this test").NewReservation(8)
		if err := r.Grow(t.Context(), megabytes*megabyte); err != nil || r.Jobs() != want {
			t.Errorf("%v MB: got %d jobs and %v, want %d", megabytes, r.Jobs(), err, want)
		}
	}
}

func TestTotalErrsLow(t *testing.T) {
	const n = 100_000
	for name, test := range map[string]struct {
		work       func(int) int64
		total, low float64
	}{
		"even":       {func(int) int64 { return 7 }, 7 * n, 1},
		"rising":     {func(i int) int64 { return int64(i) }, n * (n - 1) / 2, 0.8},
		"falling":    {func(i int) int64 { return int64(n - i) }, n * (n + 1) / 2, 0.8},
		"one costly": {func(i int) int64 { return map[int]int64{61803: 1e6}[i] }, 1e6, 0},
	} {
		if got := TotalAtLeast(n, test.work); got > test.total || got < test.low*test.total {
			t.Errorf("%s: got %g of %g", name, got, test.total)
		}
	}
}
