package simd

import (
	"math"

	"approx/internal/fused"
)

// Fill sets every element of dst to v.
func Fill(dst []float64, v float64) { fillKernel(dst, v) }

func fillPortable(dst []float64, v float64) {
	for i := range dst {
		dst[i] = v
	}
}

// Ramp sets dst[i] to (first+i)*step + origin, by one [fused.MulAdd]. It needs |first+i| <= 2^53.
func Ramp(dst []float64, first int64, step, origin float64) {
	rampKernel(dst, float64(first), step, origin)
}

func rampPortable(dst []float64, first, step, origin float64) {
	for ; len(dst) >= 4; dst = dst[4:] {
		dst[0] = fused.MulAdd(first, step, origin)
		dst[1] = fused.MulAdd(first+1, step, origin)
		dst[2] = fused.MulAdd(first+2, step, origin)
		dst[3] = fused.MulAdd(first+3, step, origin)
		first += 4
	}
	for i := range dst {
		dst[i] = fused.MulAdd(first+float64(i), step, origin)
	}
}

// Affine sets dst[i] to bias plus the sum of weights[k]*base[offsets[k]+i],
// with one [fused.MulAdd] for each term in order. dst may be one of the rows.
func Affine(dst []float64, bias float64, weights []float64, offsets []int32, base []float64) {
	affine(dst, bias, weights, offsets, base, math.Inf(-1))
}

// AffineRelu is [Affine] followed by [Relu], in one pass.
func AffineRelu(dst []float64, bias float64, weights []float64, offsets []int32, base []float64) {
	affine(dst, bias, weights, offsets, base, 0)
}

// affine raises sums below least to it.
func affine(dst []float64, bias float64, weights []float64, offsets []int32, base []float64, least float64) {
	offsets = offsets[:len(weights)]
	checkRows(base, len(dst), offsets)
	affineKernel(dst, bias, weights, offsets, base, least)
}

// checkRows stands in for the bounds checks that assembly lacks.
func checkRows(base []float64, n int, offsets []int32) {
	for _, offset := range offsets {
		if offset < 0 || int(offset) > len(base)-n {
			panic("simd: a row lies outside its buffer")
		}
	}
}

// Dense applies a layer to n points. For each row r of weights, which is
// row-major with len(in) columns, it sets the n elements at base[out[r]] as
// [Affine] would with offsets in. No output may overlap an input.
func Dense(base []float64, n int, out []int32, bias, weights []float64, in []int32) {
	dense(base, n, out, bias, weights, in, math.Inf(-1))
}

// DenseRelu is [Dense] followed by [Relu] on every output, in one pass.
func DenseRelu(base []float64, n int, out []int32, bias, weights []float64, in []int32) {
	dense(base, n, out, bias, weights, in, 0)
}

// denseRows is how many rows the dense kernel takes at a time.
const denseRows = 4

func dense(base []float64, n int, out []int32, bias, weights []float64, in []int32, least float64) {
	checkRows(base, n, out)
	checkRows(base, n, in)
	tiled := len(out) - len(out)%denseRows
	denseKernel(base, n, out[:tiled], bias[:tiled], weights[:tiled*len(in)], in, least)
	denseByRow(base, n, out[tiled:], bias[tiled:], weights[tiled*len(in):], in, least)
}

func denseByRow(base []float64, n int, out []int32, bias, weights []float64, in []int32, least float64) {
	for r, offset := range out {
		affineKernel(base[offset:][:n], bias[r], weights[r*len(in):][:len(in)], in, base, least)
	}
}
