package eval

import (
	"sync"

	"approx/eval/internal/special"
	"approx/eval/interval"
)

// The special functions.
var (
	Gamma = define(operation{
		name: "gamma", help: "the gamma function, which is (x − 1)! at a whole x", arity: 1, work: 30_000,
		function: &Function{special.Gamma, special.GammaBatch, special.GammaRange, special.GammaSeries, special.GammaExtended, offGammaPoles},
	})
	LogGamma = define(operation{
		name: "lgamma", help: "log(abs(gamma(x))), which does not overflow", arity: 1, work: 30_000,
		function: &Function{special.LogGamma, special.LogGammaBatch, special.LogGammaRange, special.LogGammaSeries, special.LogGammaExtended, offGammaPoles},
	})
	BesselJ = family("besselj", "the Bessel function J_n", maxBesselOrder,
		func(n int, x float64) float64 { return special.BesselJ(n).Value(x) },
		func(g Algebra, n int, x Ref) Ref { return g.Apply(firstBessel+Op(n), x) })
)

var offGammaPoles = Domain{Interval: interval.Entire, hasPole: special.HasGammaPole, polesAreFloats: true}

// Each J_n is a smooth function with an Op of its own, firstBessel + n. Its record is made when it is first needed.
const (
	firstBessel    Op = 1 << 10
	maxBesselOrder    = 1000
)

var besselRecords sync.Map // by Op

// BesselOrder returns n, if op is J_n.
func (op Op) BesselOrder() (int, bool) { return int(op) - int(firstBessel), op >= firstBessel }

func besselRecord(op Op) *operation {
	known, ok := besselRecords.Load(op)
	if !ok {
		j := special.BesselJ(op - firstBessel)
		known, _ = besselRecords.LoadOrStore(op, &operation{
			name: "besselj", arity: 1, work: 60_000 + 1500*int(j),
			function: &Function{j.Value, j.Batch, j.Range, j.Series, j.Extended, everywhere},
		})
	}
	return known.(*operation)
}
