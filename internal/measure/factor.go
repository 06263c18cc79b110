package measure

import (
	"fmt"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/floating"
)

// Factor is the law of one axis of a product measure.
type Factor struct {
	// Density is the exact density in one variable, up to a constant factor that
	// keeps it within float64. It is infinite at a beta law's singular end.
	Density *eval.Program
	// Mass encloses the integral of Density over [lo, hi], and is finite even at
	// a singular end. Its relative width shrinks with hi − lo. Only beta laws have it.
	Mass func(lo, hi float64) interval.Interval

	law *law
}

// product builds a factor for each axis from two parameters, which hold one
// number or one an axis.
func product(domain eval.Box, firstName string, first []float64, secondName string, second []float64,
	build func(side interval.Interval, first, second float64) (Factor, error),
) (*Measure, error) {
	if err := checkPerAxis(firstName, first, len(domain)); err != nil {
		return nil, err
	}
	if err := checkPerAxis(secondName, second, len(domain)); err != nil {
		return nil, err
	}
	factors := make([]Factor, len(domain))
	for axis, side := range domain {
		var err error
		factors[axis], err = build(side, first[axis%len(first)], second[axis%len(second)])
		if err != nil {
			return nil, err
		}
	}
	return single(domain, Part{Factors: factors}), nil
}

func checkPerAxis(name string, values []float64, dim int) error {
	if len(values) != 1 && len(values) != dim {
		return fmt.Errorf("%s has %d numbers; give one, or one for each variable (%d)", name, len(values), dim)
	}
	return nil
}

// Landmarks returns rising points of the domain between which the density
// changes moderately. Outside them it is negligible.
func (f Factor) Landmarks() []float64 {
	x := make([]float64, len(f.law.edges))
	f.law.place(x, f.law.edges)
	return x
}

// CDF sets dst[i] to the probability of lying below x[i], to about 1e-15. It is
// fastest when x is sorted. The slices must not overlap.
func (f Factor) CDF(dst, x []float64) { f.law.cdf(dst[:len(x)], x) }

// ShareBelow returns the probability that a draw from a product part, given that
// it lies in box, is below at on the axis.
func (p *Part) ShareBelow(box eval.Box, axis int, at float64) float64 {
	side := box[axis]
	if p.Factors != nil {
		f := make([]float64, 3)
		p.Factors[axis].CDF(f, []float64{side.Lo, at, interval.Up(side.Hi)})
		if f[2] > f[0] {
			return floating.Clamp((f[1]-f[0])/(f[2]-f[0]), 0, 1)
		}
	}
	return (at - side.Lo) / (side.Hi - side.Lo)
}
