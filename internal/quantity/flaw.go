package quantity

import (
	"math"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
)

// FlawAt says how p fails to have a value at a point, or "" if it has one or is nil.
func FlawAt(p *eval.Program, at []float64) string {
	if p == nil {
		return ""
	}
	value := fast.Of(p).At(at...)
	_, definedness := bound.Of(p).Enclose(at...)
	switch {
	case math.IsInf(value, 0):
		return "infinite"
	case math.IsNaN(value) || definedness == eval.Undefined:
		return "undefined"
	}
	return ""
}
