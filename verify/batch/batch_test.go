package batch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"approx/internal/golden"
	"approx/verify/result"
)

// folder writes n small specs that pass.
func folder(tb testing.TB, n int) []Source {
	dir := tb.TempDir()
	for i := range n {
		text := fmt.Sprintf("target: sin((1 + %d/100)*x)*exp(-x)\ndomain: [0, 1]\nepsilon: 0.5\narchitecture: {kind: relu-hat, cells: %d}\n", i%1000, 20+i%50)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%05d.yaml", i)), []byte(text), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return Find([]string{dir})
}

func TestShardsCheckEveryFileOnceAndInOrder(t *testing.T) {
	sources := folder(t, 7)
	var all []string
	for index := 1; index <= 3; index++ {
		var files []string
		summary, err := Run(t.Context(), sources, Options{Shard: Shard{index, 3}}, func(r *result.Result) error {
			files = append(files, r.File)
			return nil
		})
		if err != nil || summary.Status != result.Pass || summary.Total() != len(files) || !slices.IsSorted(files) {
			t.Errorf("shard %d: got %v, %+v for %v", index, err, summary, files)
		}
		all = append(all, files...)
	}
	if slices.Sort(all); !slices.Equal(all, Files(sources)) {
		t.Errorf("the shards checked %v", all)
	}
}

func TestAFailingWriterStopsTheRun(t *testing.T) {
	full := errors.New("full")
	summary, err := Run(t.Context(), folder(t, 5), Options{}, func(*result.Result) error { return full })
	if !errors.Is(err, full) || summary.Total() != 1 || summary.Status == result.Pass {
		t.Errorf("got %v, %+v", err, summary)
	}
}

func BenchmarkFolder(b *testing.B) {
	for _, n := range []int{100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			sources := folder(b, n)
			b.ReportAllocs()
			for b.Loop() {
				summary, err := Run(b.Context(), sources, Options{NoGolden: true}, func(*result.Result) error { return nil })
				if err != nil || summary.Counts[result.Pass] != n {
					b.Fatal(err, summary)
				}
			}
		})
	}
}

// BenchmarkSweep records the golden of one spec with many cases.
func BenchmarkSweep(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			file := filepath.Join(b.TempDir(), "sweep.yaml")
			text := fmt.Sprintf("sweep: {k: 1..%d}\ntarget: sin(x + k/%[1]d)\ndomain: [0, 1]\nepsilon: 0.01\n", n) +
				"architecture: {kind: relu-hat, cells: 8}\ncheck: {grid: 1000, samples: 1000}\n"
			if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				options := Options{Mode: golden.Mode{Update: true}, Layout: golden.Layout{Dir: b.TempDir()}}
				summary, err := Run(b.Context(), Find([]string{file}), options, func(*result.Result) error { return nil })
				if err != nil || summary.Status != result.Pass {
					b.Fatal(err, summary)
				}
			}
		})
	}
}
