package interval

import (
	"math"

	"approx/eval/internal/precise"
)

// PowInt returns xⁿ, with 0⁰ = 1.
func (x Interval) PowInt(n int) Interval {
	wide := int64(n)
	if wide > 1<<53 || wide < -1<<53 { // n may be no float
		return x.PowInt(n / 2).Sqr().Mul(x.PowInt(n % 2))
	}
	return x.wholePower(float64(n))
}

func (x Interval) wholePower(n float64) Interval {
	switch n {
	case -1:
		return x.Inv()
	case 0:
		return Interval{1, 1}
	case 1:
		return x
	case 2:
		return x.Sqr()
	case 3:
		return Interval{-cubeUp(-x.Lo), cubeUp(x.Hi)}
	case 4:
		return x.Sqr().Sqr()
	}
	half := n / 2
	switch {
	case half == math.Trunc(half):
		return x.Abs().power(n)
	case x.Lo >= 0:
		return x.power(n)
	case x.Hi <= 0:
		return x.Neg().power(n).Neg()
	}
	return Interval{0, x.Hi}.power(n).Hull(Interval{0, -x.Lo}.power(n).Neg())
}

func cubeUp(x float64) float64 {
	if x < 0 {
		return MulUp(x, MulDown(x, x))
	}
	return MulUp(x, MulUp(x, x))
}

// power returns xʸ for x ≥ 0.
func (x Interval) power(y float64) Interval {
	least, greatest := math.Abs(x.Lo), math.Abs(x.Hi) // −0 would turn a pole's sign
	if y < 0 {
		if greatest == 0 {
			return Entire
		}
		least, greatest = greatest, least
	}
	return monotone(func(base float64) precise.Result { return precise.Pow(base, y) }, least, greatest)
}

// Pow returns xʸ, with 0⁰ = 1. The negative part of x counts only if y is a
// single integer.
func Pow(x, y Interval) Interval {
	switch {
	case y.IsPoint() && y.Lo == math.Trunc(y.Lo):
		return x.wholePower(y.Lo)
	case x.Hi < 0, x.Hi == 0 && y.Hi < 0:
		return Entire
	case y == Interval{0.5, 0.5}:
		return Sqrt(x)
	case x.Hi == 0:
		y.Lo = max(y.Lo, 0)
	}
	x.Lo = max(x.Lo, 0)
	if y.IsPoint() {
		return x.power(y.Lo)
	}
	return x.power(y.Lo).Hull(x.power(y.Hi)) // the power is monotone in y
}
