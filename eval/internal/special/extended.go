package special

import (
	"approx/eval/internal/extended"
	"approx/eval/internal/wide"
)

// These versions give about 30 digits, whatever the precision, and see past overflow.

// LogGammaExtended returns log|Γ(x)|.
func LogGammaExtended(p extended.Precision, x extended.Interval) extended.Interval {
	var value [1]wide.Number
	LogGammaWide(value[:], p.Wide(x))
	return p.OfWide(value[0])
}

// GammaExtended returns Γ(x).
func GammaExtended(p extended.Precision, x extended.Interval) extended.Interval {
	span, _, _ := x.Floats()
	if span.Lo > 100 {
		return p.Exp(LogGammaExtended(p, x))
	}
	return p.OfWide(GammaWide(p.Wide(x)))
}

// Extended returns J_n(x).
func (n BesselJ) Extended(p extended.Precision, x extended.Interval) extended.Interval {
	var value [1]wide.Number
	n.Wide(value[:], p.Wide(x))
	return p.OfWide(value[0])
}
