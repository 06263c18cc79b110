package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestResultsComeInOrder(t *testing.T) {
	const n = 2000
	for _, jobs := range []int{0, 1, 3} {
		var got []int
		Ordered(t.Context(), n, jobs, func(i int) int { return i }, func(i int) { got = append(got, i) })
		if len(got) != n || !slices.IsSorted(got) {
			t.Errorf("%d jobs: got %d results, sorted: %v", jobs, len(got), slices.IsSorted(got))
		}
	}
}

func TestCancellingKeepsWhatIsFinishedAndLeavesAStuckItem(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stuck, started := make(chan struct{}), make(chan struct{})
	defer close(stuck)
	var got []int
	Ordered(ctx, 100, 2, func(i int) int {
		switch i {
		case 0:
			close(started)
			<-stuck
		case 3:
			<-started
			cancel()
		}
		return i
	}, func(i int) { got = append(got, i) })
	if want := []int{1, 2, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestProtect(t *testing.T) {
	err := Protect(func() error { panic("boom") })
	if caught, ok := errors.AsType[*PanicError](err); !ok || caught.Cause != "boom" {
		t.Errorf("got %v, want the panic", err)
	}
}
