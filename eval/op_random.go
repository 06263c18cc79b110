package eval

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/interval"
	"approx/eval/simd"
)

// Random draws, which are constants. Each k of each seed has a stream of its own, so draws may be taken in any order.
var (
	Random = draw("random", "the k-th uniform draw on [0, 1)", uniform)
	Randn  = draw("randn", "the k-th standard normal draw", normal)
)

func draw(name, help string, from func(*simd.Random) float64) Op {
	counted := interval.Interval{Lo: -0x1p53, Hi: 0x1p53}
	return define(operation{
		name: name, help: help + ", of whole constants", arity: 2, arguments: "k, seed",
		wholes: []interval.Interval{counted, counted},
		value: func(k, seed, _ float64) float64 {
			stream := simd.NewRandom(uint64(int64(seed)), uint64(int64(k)))
			return from(&stream)
		},
	})
}

func uniform(stream *simd.Random) float64 { return float64(stream.Uint64()>>11) * 0x1p-53 }

// normal is the Box–Muller transform. It skips the stream's uniform draw, so as to be independent of it.
func normal(stream *simd.Random) float64 {
	uniform(stream)
	radius := math.Sqrt(-2 * elementary.Log1p(-uniform(stream)))
	return radius * elementary.Cos(2*math.Pi*uniform(stream))
}
