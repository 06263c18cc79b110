package simd

import (
	"math"
	mathbits "math/bits"

	"approx/internal/fused"
)

// affinePortable has separate loops for sums of one and two terms and for plain sums, which are most of a specialised program.
func affinePortable(dst []float64, bias float64, weights []float64, offsets []int32, base []float64, least float64) {
	switch {
	case len(weights) <= 2:
		affineOfFew(dst, bias, weights, offsets, base)
	case len(weights) == 3 && weights[0] == 1 && weights[1] == 1 && weights[2] == 1:
		x, y, z := base[offsets[0]:][:len(dst)], base[offsets[1]:][:len(dst)], base[offsets[2]:][:len(dst)]
		for i := range dst {
			dst[i] = bias + x[i] + y[i] + z[i]
		}
	default:
		affineOfMany(dst, bias, weights, offsets, base)
	}
	raise(dst, least)
}

// raise is the ReLU, unless least is −∞. It works on bits, which needs no branch on the unpredictable sign.
func raise(dst []float64, least float64) {
	if math.IsInf(least, -1) {
		return
	}
	const leastNegative, negatives = 1<<63 + 1, 0x7ff << 52 // up to −∞
	for i := range dst {
		bits := math.Float64bits(dst[i])
		_, isNegative := mathbits.Sub64(bits-leastNegative, negatives, 0)
		dst[i] = math.Float64frombits(bits & (isNegative - 1))
	}
}

func affineOfFew(dst []float64, bias float64, weights []float64, offsets []int32, base []float64) {
	switch len(weights) {
	case 0:
		fillPortable(dst, bias)
	case 1:
		lineOfOne(dst, bias, weights[0], base[offsets[0]:])
	default:
		lineOfTwo(dst, bias, weights[0], weights[1], base[offsets[0]:], base[offsets[1]:])
	}
}

// isPlain reports whether products with w are exact, so that there is nothing to fuse. That pays on amd64,
// where Go checks for the instruction before every multiply-add.
func isPlain(w float64) bool { return w == 1 || w == -1 }

func lineOfOne(dst []float64, bias, w float64, x []float64) {
	if isPlain(w) {
		for i, v := range x[:len(dst)] {
			dst[i] = bias + float64(w*v)
		}
		return
	}
	for i, v := range x[:len(dst)] {
		dst[i] = fused.MulAdd(w, v, bias)
	}
}

func lineOfTwo(dst []float64, bias, v, w float64, x, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	if isPlain(v) && isPlain(w) {
		for i := range dst {
			dst[i] = bias + float64(v*x[i]) + float64(w*y[i])
		}
		return
	}
	for i := range dst {
		dst[i] = fused.MulAdd(w, y[i], fused.MulAdd(v, x[i], bias))
	}
}

// A strip is the points whose sums are kept side by side, to hide the latency of each.
type strip = [8]float64

func affineOfMany(dst []float64, bias float64, weights []float64, offsets []int32, base []float64) {
	i := 0
	for ; i+len(strip{}) <= len(dst); i += len(strip{}) {
		sumStrip((*strip)(dst[i:]), bias, weights, offsets, base[i:])
	}
	for ; i < len(dst); i++ {
		sum := bias
		for k, w := range weights {
			sum = fused.MulAdd(w, base[int(offsets[k])+i], sum)
		}
		dst[i] = sum
	}
}

func sumStrip(dst *strip, bias float64, weights []float64, offsets []int32, base []float64) {
	s0, s1, s2, s3, s4, s5, s6, s7 := bias, bias, bias, bias, bias, bias, bias, bias
	for k, offset := range offsets[:len(weights)] {
		w, x := weights[k], (*strip)(base[offset:int(offset)+len(dst)])
		s0 = fused.MulAdd(w, x[0], s0)
		s1 = fused.MulAdd(w, x[1], s1)
		s2 = fused.MulAdd(w, x[2], s2)
		s3 = fused.MulAdd(w, x[3], s3)
		s4 = fused.MulAdd(w, x[4], s4)
		s5 = fused.MulAdd(w, x[5], s5)
		s6 = fused.MulAdd(w, x[6], s6)
		s7 = fused.MulAdd(w, x[7], s7)
	}
	dst[0], dst[1], dst[2], dst[3], dst[4], dst[5], dst[6], dst[7] = s0, s1, s2, s3, s4, s5, s6, s7
}

func densePortable(base []float64, n int, out []int32, bias, weights []float64, in []int32, least float64) {
	const points = 32 // few enough for their inputs to stay in the first-level cache
	for i := 0; i < n; i += points {
		denseByRow(base[i:], min(points, n-i), out, bias, weights, in, least)
	}
}
