package train

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"approx/eval/simd"
)

// matrix is stored row by row, or column by column if transposed.
type matrix struct {
	values        []float64
	rows, columns int
	transposed    bool
}

// appendTo appends the matrix row by row.
func (m matrix) appendTo(dst []float64) []float64 {
	if !m.transposed || m.rows == 1 || m.columns == 1 {
		return append(dst, m.values[:m.rows*m.columns]...)
	}
	for i := range m.rows {
		for j := range m.columns {
			dst = append(dst, m.values[j*m.rows+i])
		}
	}
	return dst
}

// multiplier multiplies matrices with the vector kernels, and keeps its buffers between calls.
type multiplier struct {
	left, base, zeros []float64
	offsets           []int32
}

// multiply writes a·b to the start of dst.
func (m *multiplier) multiply(dst []float64, a, b matrix) {
	if b.columns == 1 && !a.transposed {
		for i := range a.rows {
			dst[i] = floats.Dot(a.values[i*a.columns:][:a.columns], b.values[:b.rows])
		}
		return
	}
	if b.columns == 1 {
		// Vectors run along the rows of the product, so compute its transpose, which is stored alike.
		a, b = matrix{b.values, 1, b.rows, false}, matrix{a.values, a.columns, a.rows, false}
	}
	m.left, m.base = a.appendTo(m.left[:0]), b.appendTo(m.base[:0])
	split, size := len(m.base), a.rows*b.columns
	m.base = slices.Grow(m.base, size)[:split+size]
	m.zeros = slices.Grow(m.zeros[:0], a.rows)[:a.rows]
	m.offsets = m.offsets[:0]
	for row := range b.rows + a.rows {
		m.offsets = append(m.offsets, int32(row*b.columns))
	}
	simd.Dense(m.base, b.columns, m.offsets[b.rows:], m.zeros, m.left, m.offsets[:b.rows])
	copy(dst, m.base[split:])
}
