package fast

import (
	"math"

	"approx/eval"
	"approx/eval/simd"
)

// BrokenLine is a multiple of a table of the one variable. The zero value is 0.
type BrokenLine struct {
	table  *simd.Table
	weight float64
}

// BrokenLine returns what [Program.Separate] has left, if that is a multiple of a table of the one variable, or 0.
func (p Program) BrokenLine() (BrokenLine, bool) {
	g := p.source.Program
	n, weight := &g.Nodes[g.Result()], 1.0
	if n.Form == eval.FormAffine && n.Bias.Is(0) {
		if n.Count != 1 {
			return BrokenLine{}, n.Count == 0
		}
		n, weight = &g.Nodes[g.Arg(n, 0)], g.WeightsOf(n)[0]
	}
	if n.Form != eval.FormTable || g.Nodes[g.Arg(n, 0)].Form != eval.FormVar {
		return BrokenLine{}, false
	}
	return BrokenLine{g.Tables[n.Index].Vector(), weight}, true
}

// Piece is a line from X up to End.
type Piece struct{ X, End, value, slope float64 }

// From returns the rest of the piece in which x lies.
func (b BrokenLine) From(x float64) Piece {
	if b.table == nil {
		return Piece{X: x, End: math.Inf(1)}
	}
	value, slope, end := b.table.Line(x)
	return Piece{X: x, End: end, value: b.weight * value, slope: b.weight * slope}
}

// Sweep returns the moments, but for the fourth, of a patch in one variable plus a piece, at n points a step apart.
// It reports false for a piece so steep that it would cost digits to write it as part of the polynomial.
func (p *Patch) Sweep(piece Piece, step float64, n int) (simd.Moments, bool) {
	const steepest = 8
	a := &p.axes[0]
	if a.scale == 0 || !(math.Abs(piece.slope) <= steepest*a.scale*(p.size+math.Abs(piece.value))) {
		return simd.Moments{}, false
	}
	var sum [mostNodes]float64
	copy(sum[:], p.coefficients)
	sum[0] += piece.value + float64(piece.slope*(a.centre-piece.X))
	sum[1] += float64(piece.slope / a.scale)
	return simd.Sweep(sum[:a.count], (piece.X-a.centre)*a.scale, step*a.scale, n), true
}
