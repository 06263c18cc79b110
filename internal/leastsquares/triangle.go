package leastsquares

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	lapackgonum "gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/lapack/lapack64"

	"approx/eval/simd"
)

const (
	// panelRows is how many reflections are applied at once.
	panelRows = 32
	// A tile of the matrix stays in the cache while it is worked on.
	tileRows, tileColumns = 64, 512
	// fewRows are left to gonum, whose own products are several times slower than the vector kernels.
	fewRows = 128
)

// triangularise replaces m by the L of m = LQ, padded with zeros, unless m is already narrower than that.
func triangularise(m blas64.General) {
	if m.Cols < m.Rows {
		return
	}
	rest := m
	if rest.Rows > fewRows {
		r := newReflector(m.Cols)
		for rest.Rows > panelRows {
			r.factor(corner(rest, 0, 0, panelRows))
			for first := panelRows; first < rest.Rows; first += tileRows {
				r.apply(corner(rest, first, 0, min(tileRows, rest.Rows-first)))
			}
			rest = corner(rest, panelRows, panelRows, rest.Rows-panelRows)
		}
	}
	factorLQ(rest)
	for j := range m.Rows {
		clear(row(m, j)[j+1:])
	}
}

// corner returns some rows of m, from an entry to their end.
func corner(m blas64.General, i, j, rows int) blas64.General {
	return blas64.General{Rows: rows, Cols: m.Cols - j, Stride: m.Stride, Data: m.Data[i*m.Stride+j:]}
}

func factorLQ(m blas64.General) (tau []float64) {
	tau = make([]float64, m.Rows)
	withWork(func(work []float64, size int) { lapack64.Gelqf(m, tau, work, size) })
	return tau
}

// A reflector is the product of a panel's reflections, I − Vᵀ·T·V, where V has a row for each.
type reflector struct {
	memory []float64 // one block, as the vector kernels want
	// It starts with Vᵀ. These are where T·V and a product start.
	tvAt, productAt int

	in, out       []int32
	tile, weights []float64
	zeros         [tileRows]float64
}

func newReflector(columns int) *reflector {
	size := panelRows * columns
	return &reflector{memory: make([]float64, 2*size+tileRows*tileColumns), tvAt: size, productAt: 2 * size}
}

// factor triangularises a panel, and makes r its reflections.
func (r *reflector) factor(panel blas64.General) {
	tau, t := factorLQ(panel), newMatrix(panelRows, panelRows)
	lapackgonum.Implementation{}.Dlarft(lapack.Forward, lapack.RowWise, panel.Cols, panelRows, panel.Data, panel.Stride, tau, t.Data, t.Stride)
	v := blas64.General{Rows: panelRows, Cols: panel.Cols, Stride: panel.Cols, Data: r.memory[r.tvAt:]}
	for k := range panelRows {
		reflection := row(v, k)
		copy(reflection, row(panel, k))
		clear(reflection[:k])
		reflection[k] = 1
		for j, value := range reflection {
			r.memory[j*panelRows+k] = value
		}
	}
	blas64.Trmm(blas.Left, blas.NoTrans, 1, blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: panelRows, Data: t.Data, Stride: t.Stride}, v)
}

// apply takes (c·Vᵀ)·(T·V) from c, which has at most tileRows rows.
func (r *reflector) apply(c blas64.General) {
	r.weights = append(r.weights[:0], make([]float64, c.Rows*panelRows)...)
	for first := 0; first < c.Cols; first += tileColumns {
		width := min(tileColumns, c.Cols-first)
		r.tile = r.tile[:0]
		for i := range c.Rows {
			r.tile = append(r.tile, row(c, i)[first:][:width]...)
		}
		simd.Add(r.weights, r.weights, r.multiply(r.tile, c.Rows, first*panelRows, panelRows, panelRows))
	}
	for first := 0; first < c.Cols; first += tileColumns {
		width := min(tileColumns, c.Cols-first)
		product := r.multiply(r.weights, c.Rows, r.tvAt+first, width, c.Cols)
		for i := range c.Rows {
			part := row(c, i)[first:][:width]
			simd.Sub(part, part, product[i*width:])
		}
	}
}

// multiply returns left, which has that many rows, times the matrix that starts at a place in memory.
func (r *reflector) multiply(left []float64, rows, start, width, stride int) []float64 {
	r.in, r.out = r.in[:0], r.out[:0]
	for k := range len(left) / rows {
		r.in = append(r.in, int32(start+k*stride))
	}
	for i := range rows {
		r.out = append(r.out, int32(r.productAt+i*width))
	}
	simd.Dense(r.memory, width, r.out, r.zeros[:], left, r.in)
	return r.memory[r.productAt:][:rows*width]
}
