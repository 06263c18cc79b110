package measure

import (
	"math"

	"approx/eval"
	"approx/eval/interval"
)

// betaDensity is (left · right)^power, scaled to be about 1 where the mass lies.
type betaDensity struct {
	left, right betaEnd
	// power is a power of two, taken out of exponents so large that one end's
	// factor would overflow while the other's underflows. Mostly it is 1.
	power float64
}

// betaEnd is the factor (scale·(x − at))^((shape−1)/power).
type betaEnd struct{ at, scale, shape float64 }

func newBetaDensity(side interval.Interval, alpha, beta float64) betaDensity {
	const largestSafeShape = 256
	width := side.Hi - side.Lo
	d := betaDensity{betaEnd{side.Lo, 1 / width, alpha}, betaEnd{side.Hi, -1 / width, beta}, 1}
	if alpha > 1 && beta > 1 {
		degree := (alpha - 1) + (beta - 1)
		d.left.scale *= degree / (alpha - 1)
		d.right.scale *= degree / (beta - 1)
		greater := max(alpha, beta)
		if greater > largestSafeShape {
			_, exponent := math.Frexp(greater)
			d.power = math.Ldexp(1, exponent)
		}
	}
	return d
}

func (d betaDensity) program() *eval.Program {
	b := eval.NewBuilder(1)
	density := b.Apply(eval.Mul, d.left.build(b, d.power), d.right.build(b, d.power))
	if d.power != 1 {
		density = b.Apply(eval.Pow, density, b.Const(d.power))
	}
	return b.Program(density)
}

// mass encloses the integral of the density over [lo, hi].
func (d betaDensity) mass(lo, hi float64) interval.Interval {
	if lo == hi {
		return interval.Point(0)
	}
	x := interval.Interval{Lo: lo, Hi: hi}
	mid := x.Mid()
	if lo == d.left.at && hi == d.right.at && lo < mid && mid < hi {
		return d.mass(lo, mid).Add(d.mass(mid, hi))
	}
	mass := d.values(x).Mul(interval.Point(hi).Shift(-lo))
	if d.left.shape < 1 {
		mass = mass.Intersect(d.left.integral(lo, hi).Mul(d.right.enclose(x, 1)))
	}
	if d.right.shape < 1 {
		mass = mass.Intersect(d.right.integral(lo, hi).Mul(d.left.enclose(x, 1)))
	}
	return mass
}

// values encloses the density on x. With a mode inside the domain, its extremes
// are there and at the ends of x, which is far tighter than the factors' ranges.
func (d betaDensity) values(x interval.Interval) interval.Interval {
	if d.left.shape <= 1 || d.right.shape <= 1 {
		return d.enclose(x)
	}
	a, b := d.left.exponent(1), d.right.exponent(1)
	mode := a.Scale(d.right.at).Add(b.Scale(d.left.at)).Div(a.Add(b))
	return d.enclose(mode.Intersect(x)).Hull(d.enclose(interval.Point(x.Lo))).Hull(d.enclose(interval.Point(x.Hi)))
}

func (d betaDensity) enclose(x interval.Interval) interval.Interval {
	return interval.Pow(d.left.enclose(x, d.power).Mul(d.right.enclose(x, d.power)), interval.Point(d.power))
}

func (e betaEnd) exponent(power float64) interval.Interval {
	return interval.Point(e.shape).Shift(-1).Scale(1 / power)
}

func (e betaEnd) build(b *eval.Builder, power float64) eval.Ref {
	if e.shape == 1 {
		return b.Const(1)
	}
	base := b.Apply(eval.Mul, b.Const(e.scale), b.Apply(eval.Sub, b.Var(0), b.Const(e.at)))
	exponent := e.exponent(power)
	if exponent.IsPoint() {
		return b.Apply(eval.Pow, base, b.Const(exponent.Lo))
	}
	// Only a shape under 1/2 gets here: shape − 1 is not a float, and power is 1.
	return b.Apply(eval.Div, b.Apply(eval.Pow, base, b.Const(e.shape)), base)
}

func (e betaEnd) base(x interval.Interval) interval.Interval {
	return x.Shift(-e.at).Scale(e.scale).Max(interval.Point(0))
}

func (e betaEnd) enclose(x interval.Interval, power float64) interval.Interval {
	return interval.Pow(e.base(x), e.exponent(power))
}

// integral encloses the factor's integral over [lo, hi], where power is 1.
func (e betaEnd) integral(lo, hi float64) interval.Interval {
	shape := interval.Point(e.shape)
	primitive := func(x float64) interval.Interval { return interval.Pow(e.base(interval.Point(x)), shape) }
	return primitive(hi).Sub(primitive(lo)).Div(shape.Scale(e.scale))
}
