package ball

import (
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/simd"
)

// chebyshev sums a series by Clenshaw's recurrence, 2t·next − after + c. An error made in step k reaches the sum multiplied
// by T_k(t), so the steps' errors are added up instead of carried along. A step misses the radii of t and of c, and rounds
// no part more than twice.
func (b *batch) chebyshev(n *eval.Node, dst []float64) float64 {
	t, ofT := b.arg(n, 0)
	series := b.program.Chebyshevs[n.Index]
	terms := len(series) + int(n.Count) - 1
	b.spare = slices.Grow(b.spare[:0], 3*b.count)[:3*b.count]
	clear(b.spare)
	next, after, constant := b.spare[:b.count], b.spare[b.count:][:b.count], b.spare[2*b.count:]
	var sizes, constants, radii float64
	for k := terms - 1; k >= 0; k-- {
		c, ofC := constant, spread{}
		if series == nil {
			c, ofC = b.arg(n, k+1)
		} else {
			simd.Fill(c, series[k])
			ofC.size = max(series[k], -series[k])
		}
		sizes = interval.AddUp(sizes, largest(next))
		constants = interval.AddUp(constants, ofC.size)
		radii = interval.AddUp(radii, interval.AddUp(ofC.radius, underflow))
		simd.Mul(dst, t, next)
		if k > 0 {
			simd.Add(dst, dst, dst)
		}
		simd.Sub(after, c, after)
		simd.Add(after, dst, after)
		next, after = after, next
	}
	copy(dst, next)
	b.work += int64(terms * (60 + b.count/2))
	// Each step's value is once next and once after. The third u covers the second order.
	rounded := interval.AddUp(interval.MulUp(interval.AddUp(2*ofT.size, 1), sizes), constants)
	lost := interval.AddUp(interval.AddUp(interval.MulUp(2*ofT.radius, sizes), radii), interval.MulUp(3*unit, rounded))
	return interval.MulUp(lost, eval.ChebyshevBound(interval.Point(interval.AddUp(ofT.size, ofT.radius)), terms-1))
}
