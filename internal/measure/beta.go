package measure

import (
	"fmt"
	"math"

	"approx/eval"
	"approx/eval/elementary"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/floating"
)

// Outside this range the log density of a beta law is lost to rounding.
const leastShape, greatestShape = 1e-9, 1e12

// Beta returns independent beta laws, stretched over the domain. Each of alpha
// and beta holds one number, or one for each axis.
func Beta(domain eval.Box, alpha, beta []float64) (*Measure, error) {
	return product(domain, "alpha", alpha, "beta", beta, betaFactor)
}

func betaFactor(side interval.Interval, alpha, beta float64) (Factor, error) {
	if err := checkShape("alpha", alpha); err != nil {
		return Factor{}, err
	}
	if err := checkShape("beta", beta); err != nil {
		return Factor{}, err
	}
	c := &betaChart{side: side, mode: elementary.Log(alpha / beta), lesser: min(alpha, beta), greater: max(alpha, beta), sign: 1}
	if alpha > beta {
		c.sign = -1
	}
	density := newBetaDensity(side, alpha, beta)
	return Factor{Density: density.program(), Mass: density.mass, law: newLaw(c, side)}, nil
}

func checkShape(name string, value float64) error {
	switch {
	case !(value > 0):
		return fmt.Errorf("%s is %g; it must be positive", name, value)
	case value < leastShape || value > greatestShape:
		return fmt.Errorf("%s is %g, past the limits of %g to %g", name, value, leastShape, greatestShape)
	}
	return nil
}

// betaChart measures t in log odds from the mode. There the density u^α·(1−u)^β
// is smooth and log-concave, even where the beta law itself is singular.
type betaChart struct {
	side            interval.Interval
	mode            float64
	lesser, greater float64 // α and β, in order
	sign            float64 // −1 mirrors t, so that the lesser shape rules the left tail
}

func (*betaChart) span() (lo, hi float64) { return math.Inf(-1), math.Inf(1) }

// reach keeps a panel short beside its distance from the poles at log odds ±iπ.
func (c *betaChart) reach(t float64) float64 { return max(1, math.Abs(c.mode+t)/3) }

func (c *betaChart) logDensity(dst, t []float64) {
	const largestExponent = 600
	total := c.lesser + c.greater
	mean := c.lesser / total
	for i, v := range t {
		dst[i] = floating.Clamp(c.sign*v, -largestExponent, largestExponent)
	}
	simd.Expm1(dst, dst)
	for i := range dst {
		dst[i] *= mean
	}
	simd.Log1p(dst, dst)
	for i, v := range t {
		v *= c.sign
		if v > largestExponent {
			dst[i] += v - largestExponent
		}
		dst[i] = float64(c.lesser*v) - float64(total*dst[i])
	}
}

func (c *betaChart) place(dst, t []float64) {
	for i, v := range t {
		dst[i] = v + c.mode
	}
	simd.Sigmoid(dst, dst)
	width := c.side.Hi - c.side.Lo
	for i, u := range dst {
		dst[i] = floating.Clamp(float64(width*u)+c.side.Lo, c.side.Lo, c.side.Hi)
	}
}

func (c *betaChart) locate(dst, x []float64) {
	for i, v := range x {
		dst[i] = floating.Clamp((v-c.side.Lo)/(c.side.Hi-v), math.SmallestNonzeroFloat64, math.MaxFloat64)
	}
	simd.Log(dst, dst)
	for i := range dst {
		dst[i] -= c.mode
	}
}
