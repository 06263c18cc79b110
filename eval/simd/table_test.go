package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"approx/internal/fused"
)

// layouts give the start of piece k of n.
var layouts = map[string]func(k, n float64) float64{
	"even":      func(k, n float64) float64 { return k / n },
	"graded":    func(k, n float64) float64 { return math.Pow(k/n, 12) },
	"clustered": func(k, n float64) float64 { return math.Floor(k/3)*3/n + math.Mod(k, 3)*1e-9 },
	"repeated":  func(k, n float64) float64 { return math.Floor(k/2) / n },
	"subnormal": func(k, _ float64) float64 { return k * 5e-324 },
	"vast":      func(k, n float64) float64 { return (2*k/n - 1) * math.MaxFloat64 },
}

func randomTable(r *rand.Rand, layout string, pieces int) *Table {
	starts := tabulate(pieces, func(k int) float64 { return layouts[layout](float64(k), float64(pieces)) })
	return NewTable(starts, normals(r, pieces), normals(r, pieces))
}

func (t *Table) byDefinition(x float64) float64 {
	k := sort.Search(len(t.starts)-1, func(k int) bool { return t.starts[k+1] > x })
	return fused.MulAdd(t.slopes[k], x-t.starts[k], t.values[k])
}

// probes returns points on, beside and between a run of the table's breaks.
func probes(r *rand.Rand, table *Table, n int) []float64 {
	near := table.starts[r.IntN(len(table.starts)):]
	near = near[:min(len(near), 1<<r.IntN(11))]
	return tabulate(n, func(int) float64 {
		a, b := near[r.IntN(len(near))], near[r.IntN(len(near))]
		return []float64{a, math.Nextafter(a, math.Inf(-1)), a/3 + b/1.5}[r.IntN(3)]
	})
}

func TestTableMatchesItsDefinition(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		for layout := range layouts {
			r := seeded()
			for _, pieces := range []int{1, 2, 3, scanLimit, scanLimit + 1, 100, 3000} {
				table := randomTable(r, layout, pieces)
				for _, n := range append(lengths(), 512, 512, 2000) {
					scattered, undefined := probes(r, table, n), slices.Repeat([]float64{math.NaN()}, n)
					for _, x := range [][]float64{scattered, slices.Sorted(slices.Values(scattered)), mixed(r, n), undefined} {
						want := tabulate(n, func(i int) float64 { return table.byDefinition(x[i]) })
						wantIdentical(t, layout, written(t, x, func(dst []float64) { table.Eval(dst, dst) }), want)
						if lo, hi := Extent(x); lo <= hi {
							wantIdentical(t, layout+", within", written(t, x, func(dst []float64) { table.EvalWithin(dst, dst, lo, hi) }), want)
						}
					}
				}
			}
		}
	})
}

func TestEvenBreaksNeedOneProbe(t *testing.T) {
	for _, pieces := range []int{scanLimit + 1, 1000, 100_003} {
		if stride := randomTable(seeded(), "even", pieces).stride; stride != 1 {
			t.Errorf("a search of %d even pieces starts with stride %d, want 1", pieces, stride)
		}
	}
}
