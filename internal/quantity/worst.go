package quantity

import (
	"math"
	"slices"
	"strconv"

	"approx/eval/bound"
	"approx/eval/fast"
	"approx/internal/norm"
)

// Worst returns the point of the largest error found, or nil.
func (m *Meter) Worst() []float64 {
	var at []float64
	sup := m.errors[errorKey{norm.Sup, m.function == nil}]
	switch {
	case sup != nil:
		at = sup.At
	case m.OnGrid != nil && (m.AtRandom == nil || m.OnGrid.Sup >= m.AtRandom.Sup):
		at = m.OnGrid.At
	case m.AtRandom != nil:
		at = m.AtRandom.At
	}
	if at == nil || m.function == nil {
		return at
	}
	return m.withFewDigits(at)
}

// withFewDigits returns a point with few digits beside at, if the error there is as large.
func (m *Meter) withFewDigits(at []float64) []float64 {
	height := math.Abs(fast.Of(m.function).At(at...))
	for _, digits := range []int{6, 9, 12} {
		plain := make([]float64, len(at))
		for axis, x := range at {
			plain[axis], _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
		}
		if m.Target.Domain.Contains(plain) && math.Abs(math.Abs(fast.Of(m.function).At(plain...))-height) <= 1e-6*height && !bound.Of(m.function).Open(plain...) {
			return plain
		}
	}
	return at
}

// Wanted returns the target at a point or, with data alone, the output of the
// row there that lies furthest from the approximant. It is NaN if there is none.
func (m *Meter) Wanted(at []float64) float64 {
	if m.Target.Program != nil {
		return fast.Of(m.Target.Program).At(at...)
	}
	fitted := fast.Of(m.Program).At(at...)
	output, widest := math.NaN(), -1.0
	for i, y := range m.Outputs {
		gap := math.Abs(y - fitted)
		if gap > widest && m.Inputs[0][i] == at[0] && slices.Equal(m.row(i), at) {
			output, widest = y, gap
		}
	}
	return output
}
