package fast

import (
	"math"

	"approx/eval"
	"approx/internal/floating"
)

// IsFiniteBeside reports whether p has a finite value a few floats from x, within domain. If it has none
// at x, then x is likely to be a singular point, and not one of a whole region where p is undefined.
func (p Program) IsFiniteBeside(x []float64, domain eval.Box) bool {
	for _, step := range []float64{0x1p-48, -0x1p-48} {
		y := make([]float64, len(x))
		for axis, side := range domain {
			// Steps that differ by axis also leave a diagonal.
			length := float64(step * math.Sqrt(float64(axis+1)))
			y[axis] = math.FMA(length, side.Mag(), x[axis])
			if !side.Contains(y[axis]) {
				y[axis] = floating.Clamp(math.FMA(-length, side.Mag(), x[axis]), side.Lo, side.Hi)
			}
		}
		if floating.Finite(p.At(y...)) {
			return true
		}
	}
	return false
}
