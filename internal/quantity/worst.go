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
	key := errorKey{norm: norm.Sup, onRows: m.function == nil}
	if m.Norm.Power == norm.Largest {
		key.norm = m.Norm
	}
	sup := m.errors[key]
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
	if !m.Target.Region.Contains(at...) { // the samples saw only zeros
		return m.Target.Region.Point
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
		if m.Target.Domain.Contains(plain) && m.Target.Region.Contains(plain...) && math.Abs(math.Abs(fast.Of(m.function).At(plain...))-height) <= 1e-6*height && !bound.Of(m.function).Open(plain...) {
			return plain
		}
	}
	return at
}

// A Comparison is the target and the approximant at a point, in the output or derivative in which they differ most.
type Comparison struct {
	Target, Approximant float64 // NaN where there is no value
	Output              int     // counted from 0
	Slope               int     // the axis of the derivative, counted from 1, or 0 for the values
}

// Compare returns the two at a point.
func (m *Meter) Compare(at []float64) Comparison {
	if m.Target.Program == nil {
		fitted := fast.Of(m.Program).Accurate(at...)
		return Comparison{Target: m.furthestRow(at, fitted), Approximant: fitted}
	}
	var widest Comparison
	targets := m.Norm.Measured(m.Target.Program).Separately()
	perOutput := len(targets) / m.Target.Outputs()
	for k, part := range m.Norm.Measured(m.Program).Separately() {
		own := Comparison{Target: fast.Of(targets[k]).At(at...), Approximant: fast.Of(part).Accurate(at...), Output: k / perOutput, Slope: k % perOutput}
		if k == 0 || m.gapAt(at, own) > m.gapAt(at, widest) {
			widest = own
		}
	}
	return widest
}

func (m *Meter) gapAt(at []float64, c Comparison) float64 {
	return math.Abs(c.Target-c.Approximant) * m.Target.Weight.At(at, c.Target)
}

// furthestRow returns the output, among the rows at a point, that lies furthest from fitted. It is NaN if there is none.
func (m *Meter) furthestRow(at []float64, fitted float64) float64 {
	output, widest := math.NaN(), -1.0
	for i, y := range m.Outputs[0] {
		gap := math.Abs(y - fitted)
		if gap > widest && m.Inputs[0][i] == at[0] && slices.Equal(m.row(i), at) {
			output, widest = y, gap
		}
	}
	return output
}

// DrawnIntegral returns Monte Carlo's estimate of an error that is an integral, and its standard error. That is +Inf if there is none.
func (m *Meter) DrawnIntegral() (value, doubt float64) {
	s := m.AtRandom
	if s == nil {
		return 0, math.Inf(1)
	}
	return norm.Pick(m.Norm, 0, s.L1, s.L2), norm.Pick(m.Norm, math.Inf(1), s.L1StdErr, s.L2StdErr)
}
