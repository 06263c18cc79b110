package simd

import (
	"math"
	"testing"
)

func TestStreamIsTheSameOnEveryPath(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r, twin := NewRandom(7, 3), NewRandom(7, 3)
		for _, n := range lengths() {
			want := make([]float64, n)
			on(portable, func() { twin.Uniform(want, -2, 0.3) })
			got := written(t, make([]float64, n), func(dst []float64) { r.Uniform(dst, -2, 0.3) })
			wantIdentical(t, "draws", got, want)
			if lo, hi := Extent(got); lo < -2 || hi > -2+0.3 {
				t.Fatalf("draws reach [%v, %v]", lo, hi)
			}
		}
	})
}

// By the definition, the state 1, 2, 3, 4 gives 5·2^23 + 1 and then 7·2^23 + 103.
func TestGeneratorIsXoshiro(t *testing.T) {
	var r Random
	for word := range r.lanes {
		r.lanes[word][0] = uint64(word + 1)
	}
	x := make([]float64, 2*group)
	r.Uniform(x, 0, 0x1p52)
	wantIdentical(t, "top 52 bits", []float64{x[0], x[group]}, []float64{5 << 23 >> 12, 7 << 23 >> 12})
}

// wantIndependent applies Pearson's test to pairs on a 16 by 16 grid, at five standard deviations.
func wantIndependent(t *testing.T, name string, x, y []float64) {
	t.Helper()
	var counts [256]float64
	for i := range y {
		counts[int(16*x[i])*16+int(16*y[i])]++
	}
	expected, statistic := float64(len(y))/256, 0.0
	for _, count := range counts {
		statistic += (count - expected) * (count - expected) / expected
	}
	if math.Abs(statistic-255) > 5*math.Sqrt(2*255) {
		t.Errorf("%s: χ² is %.0f on 255 degrees of freedom", name, statistic)
	}
}

func drawn(seed, stream uint64, n int) []float64 {
	x, r := make([]float64, n), NewRandom(seed, stream)
	r.Uniform(x, 0, 1)
	return x
}

func TestDrawsAreUniformAndIndependent(t *testing.T) {
	const n = 1 << 17
	x := drawn(0, 0, n)
	wantIndependent(t, "neighbouring lanes", x, x[1:])
	wantIndependent(t, "successive draws of a lane", x, x[group:])
	wantIndependent(t, "high and low bits", x, tabulate(n, func(i int) float64 { return math.Mod(x[i]*0x1p48, 1) }))
	wantIndependent(t, "neighbouring streams", x, drawn(0, 1, n))
	wantIndependent(t, "neighbouring seeds", x, drawn(1, 0, n))
	byStream := tabulate(n, func(i int) float64 { return drawn(0, uint64(i), 1)[0] })
	bySeed := tabulate(n, func(i int) float64 { return drawn(uint64(i), 0, 1)[0] })
	wantIndependent(t, "first draws of streams", byStream, byStream[1:])
	wantIndependent(t, "first draws of seeds", bySeed, bySeed[1:])
}
