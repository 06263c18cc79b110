package grade

import (
	"gonum.org/v1/gonum/stat"

	"approx/eval/fast"
	"approx/eval/polynomial"
	"approx/internal/model"
	"approx/internal/resolve"
)

const (
	copyPoints = 64    // at which a feature is compared with the target
	copyGap    = 1e-10 // the share of the target's variance that a copy leaves unexplained, at most
)

// checkFeatures refuses a feature that is the target, scaled and shifted. A polynomial
// target is let be, since honest powers of x may include it.
func checkFeatures(c *resolve.Case, features []model.Formula) error {
	if c.Target == nil {
		return nil
	}
	_, isPolynomial := polynomial.DegreeOf(c.Target)
	if isPolynomial {
		return nil
	}
	points := c.Measure.Draw(copyPoints, 1)
	target, feature := make([]float64, len(points[0])), make([]float64, len(points[0]))
	fast.Of(c.Target).Values(target, points...)
	for i, f := range features {
		fast.Of(f.Program).Values(feature, points...)
		r := stat.Correlation(target, feature, nil)
		if 1-r*r < copyGap {
			return c.Options.Errorf("features", "feature %d is a copy of the target, which approximates nothing", i+1)
		}
	}
	return nil
}
