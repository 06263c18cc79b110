package ball

import (
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/fused"
)

// lookUp evaluates a table of lines where a ball lies well inside one piece, and uses intervals elsewhere.
//
// A line moves by its slope times the argument's radius. The low parts and errors of its two numbers are left out,
// and one fused operation is rounded.
func (b *batch) lookUp(n *eval.Node, dst []float64) (radius float64) {
	x, of := b.arg(n, 0)
	t := b.program.Tables[n.Index]
	// A piece can truly start one float before its break, and floats are at most 2u·size apart. This is twice that.
	clearance := interval.AddUp(of.radius, interval.AddUp(interval.MulUp(4*unit, of.size), underflow))
	var slope, slopeError, interceptError float64
	for i, centre := range x {
		k := t.Piece(centre)
		isClear := (k == 0 || centre-t.Breaks[k-1] > clearance) && (k == len(t.Breaks) || t.Breaks[k]-centre > clearance)
		if !isClear {
			radius = max(radius, b.byIntervals(n, dst, i))
			continue
		}
		line := t.Line(k)
		dst[i] = fused.Exact(line.Slope.Hi, centre, line.Intercept.Hi)
		slope = max(slope, math.Abs(line.Slope.Hi))
		slopeError = max(slopeError, math.Abs(line.Slope.Lo), line.Slope.Err)
		interceptError = max(interceptError, math.Abs(line.Intercept.Lo), line.Intercept.Err)
	}
	b.work += int64(15 * len(dst))
	leftOut := interval.AddUp(interval.MulUp(slopeError, interval.AddUp(of.size, of.radius)), interceptError)
	moved := interval.AddUp(interval.MulUp(slope, of.radius), 2*leftOut)
	return max(radius, interval.AddUp(moved, rounding(dst)))
}
