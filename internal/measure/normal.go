package measure

import (
	"fmt"
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/floating"
)

// Normal returns independent normal laws, cut to the domain and renormalised.
// Each of mean and sd holds one number, or one for each axis.
func Normal(domain eval.Box, mean, sd []float64) (*Measure, error) {
	return product(domain, "mean", mean, "sd", sd, normalFactor)
}

func normalFactor(side interval.Interval, mean, sd float64) (Factor, error) {
	if math.IsNaN(mean) || math.IsInf(mean, 0) {
		return Factor{}, fmt.Errorf("mean is %g; it must be finite", mean)
	}
	if !isPositive(sd) {
		return Factor{}, fmt.Errorf("sd is %g; it must be positive and finite", sd)
	}
	mode := floating.Clamp(mean, side.Lo, side.Hi)
	distance := (mode - mean) / sd
	unit := min(side.Hi-side.Lo, sd, sd/math.Abs(distance))
	// Only a law that spans many floats can be integrated.
	if unit < max(0x1p-1000, 0x1p-44*math.Abs(mode)) {
		return Factor{}, fmt.Errorf("with mean %g and sd %g all the mass lies at %g; use the points measure", mean, sd, mode)
	}
	ratio := unit / sd
	c := &normalChart{side: side, mode: mode, unit: unit, square: ratio * ratio / 2, linear: distance * ratio}
	return Factor{Density: normalDensity(mode, mean, sd), law: newLaw(c, side)}, nil
}

// normalDensity is 1 at the mode, however far away the mean is.
func normalDensity(mode, mean, sd float64) *eval.Program {
	b := eval.NewBuilder(1)
	x := b.Var(0)
	standard := func(v eval.Ref) eval.Ref { return b.Apply(eval.Div, v, b.Const(sd)) }
	z := standard(b.Apply(eval.Sub, x, b.Const(mode)))
	exponent := b.Apply(eval.Pow, z, b.Const(2))
	if mode != mean {
		// (x − mean)² − (mode − mean)², in factors.
		far := b.Apply(eval.Add, b.Apply(eval.Sub, x, b.Const(2*mean)), b.Const(mode))
		exponent = b.Apply(eval.Mul, z, standard(far))
	}
	return b.Program(b.Apply(eval.Exp, b.Apply(eval.Mul, b.Const(-0.5), exponent)))
}

// normalChart has x = mode + unit·t and log density −(square·t² + linear·t).
type normalChart struct {
	side                       interval.Interval
	mode, unit, square, linear float64
}

func (c *normalChart) span() (lo, hi float64) {
	return (c.side.Lo - c.mode) / c.unit, (c.side.Hi - c.mode) / c.unit
}

func (*normalChart) reach(float64) float64 { return math.Inf(1) }

func (c *normalChart) logDensity(dst, t []float64) {
	for i, v := range t {
		dst[i] = -v * (float64(c.square*v) + c.linear)
	}
}

func (c *normalChart) place(dst, t []float64) {
	for i, v := range t {
		dst[i] = floating.Clamp(float64(c.unit*v)+c.mode, c.side.Lo, c.side.Hi)
	}
}

func (c *normalChart) locate(dst, x []float64) {
	for i, v := range x {
		dst[i] = (v - c.mode) / c.unit
	}
}
