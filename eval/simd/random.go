package simd

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"approx/internal/fused"
)

// group is the number of generators, or of partial sums, that work side by side on every path.
const group = 8

// Random is a reproducible stream of random numbers, the same on every
// processor. Make one with [NewRandom].
type Random struct {
	lanes  [4][group]uint64 // xoshiro256++ generators (Blackman and Vigna), one a column
	scalar rand.PCG
}

// NewRandom returns one of a seed's independent streams.
func NewRandom(seed, stream uint64) Random {
	var r Random
	r.scalar.Seed(seed, stream)
	r.scalar.Seed(r.Uint64(), r.Uint64()) // neighbouring seeds start far apart
	for word := range r.lanes {
		for lane := range group {
			r.lanes[word][lane] = r.Uint64()
		}
	}
	return r
}

// Uint64 returns 64 random bits. It makes a *Random a [rand.Source].
func (r *Random) Uint64() uint64 { return r.scalar.Uint64() }

// Uniform fills dst with uniform draws from [lo, lo+width], each of 52 random
// bits. It draws eight at a time and drops those left over.
func (r *Random) Uniform(dst []float64, lo, width float64) {
	whole := len(dst) - len(dst)%group
	uniformKernel(dst[:whole], &r.lanes, lo, width)
	if whole < len(dst) {
		var last [group]float64
		uniformKernel(last[:], &r.lanes, lo, width)
		copy(dst[whole:], last[:])
	}
}

func uniformPortable(dst []float64, state *[4][group]uint64, lo, width float64) {
	for lane := range group {
		s0, s1, s2, s3 := state[0][lane], state[1][lane], state[2][lane], state[3][lane]
		for i := lane; i < len(dst); i += group {
			output := bits.RotateLeft64(s0+s3, 23) + s0
			dst[i] = fused.MulAdd(math.Float64frombits(output>>12|math.Float64bits(1))-1, width, lo)
			s0, s1, s2, s3 = s0^s1^s3, s0^s1^s2, s0^s2^s1<<17, bits.RotateLeft64(s1^s3, 45)
		}
		state[0][lane], state[1][lane], state[2][lane], state[3][lane] = s0, s1, s2, s3
	}
}
