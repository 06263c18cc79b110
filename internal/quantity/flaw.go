package quantity

import (
	"math"

	"approx/eval"
	"approx/eval/bound"
)

// FlawAt says how p is proved to have no value at a point. It is "" if p has one, if nothing is proved, or if p is nil.
func FlawAt(p *eval.Program, at []float64) string {
	if p == nil {
		return ""
	}
	value, proved := bound.Of(p).Resolve(at, math.MaxFloat64, bound.Thorough)
	switch {
	case proved && math.IsInf(value, 0):
		return "infinite, or too large for a float64,"
	case proved && math.IsNaN(value):
		return "undefined"
	}
	return ""
}
