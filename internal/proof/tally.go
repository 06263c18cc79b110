package proof

import (
	"math"
	"math/big"

	"approx/eval/interval"
)

// tally is the sum of the pieces' integrals. Pieces come and go, and an early one may be 1e300 times
// the final sum, so it is kept exactly.
type tally struct{ lo, hi exactSum }

func (t *tally) add(x interval.Interval, sign int64) {
	t.lo.add(x.Lo, sign)
	t.hi.add(x.Hi, sign)
}

func (t *tally) enclosure() interval.Interval {
	return interval.Interval{Lo: t.lo.rounded(-1), Hi: t.hi.rounded(1)}
}

// exactSum adds floats as integers, 32 bits to a bin, with room for 2³⁰ terms.
type exactSum struct {
	bins     [2048/binBits + 2]int64
	infinite int64 // how many terms are
}

const (
	binBits = 32
	// Bit 0 of bin 0 is worth 2^leastExponent.
	leastExponent = -1075
)

func (s *exactSum) add(x float64, sign int64) {
	if math.IsInf(x, 0) {
		s.infinite += sign
		return
	}
	if x < 0 {
		sign = -sign
	}
	bits := math.Float64bits(math.Abs(x))
	exponent, mantissa := bits>>52, bits&(1<<52-1)
	if exponent > 0 {
		mantissa |= 1 << 52
	} else {
		exponent = 1
	}
	const mask = 1<<binBits - 1
	bins, shift := s.bins[exponent/binBits:], exponent%binBits
	upper := mantissa >> (binBits - shift)
	bins[0] += sign * int64(mantissa<<shift&mask)
	bins[1] += sign * int64(upper&mask)
	bins[2] += sign * int64(upper>>binBits)
}

// rounded returns the sum, rounded down for a direction of −1 and up for 1.
func (s *exactSum) rounded(direction int) float64 {
	if s.infinite > 0 {
		return math.Inf(direction)
	}
	first, last := 0, len(s.bins)
	for first < last && s.bins[first] == 0 {
		first++
	}
	var whole, bin big.Int
	for ; last > first; last-- {
		if s.bins[last-1] != 0 || whole.Sign() != 0 {
			whole.Lsh(&whole, binBits).Add(&whole, bin.SetInt64(s.bins[last-1]))
		}
	}
	var exact big.Float
	nearest, accuracy := exact.SetMantExp(exact.SetInt(&whole), first*binBits+leastExponent).Float64()
	if int(accuracy) == -direction {
		return math.Nextafter(nearest, math.Inf(direction))
	}
	return nearest
}
