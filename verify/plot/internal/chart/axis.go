package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"

	"approx/verify/internal/show"
)

// Range is the hull of the finite values added to it. The zero Range is empty.
type Range struct {
	Lo, Hi float64
	filled bool
}

// Span returns the Range of those values that are finite.
func Span(values ...float64) Range { return Range{}.With(values...) }

// With returns r widened to hold those values that are finite.
func (r Range) With(values ...float64) Range {
	for _, x := range values {
		switch {
		case !finite(x):
		case !r.filled:
			r = Range{x, x, true}
		case x < r.Lo:
			r.Lo = x
		case x > r.Hi:
			r.Hi = x
		}
	}
	return r
}

// Magnitude returns the largest absolute value in r.
func (r Range) Magnitude() float64 { return max(-r.Lo, r.Hi, 0) }

// radius is half the width, which cannot overflow.
func (r Range) radius() float64 { return r.Hi/2 - r.Lo/2 }

func (r Range) widen(by float64) Range {
	return Span(max(r.Lo-by, -math.MaxFloat64), min(r.Hi+by, math.MaxFloat64))
}

func finite(x float64) bool { return x-x == 0 }

// Axis maps a range of values, never empty, to one side of a panel.
type Axis struct {
	Range
	Label string
	Whole bool // ticks fall on whole numbers
	log   bool
}

// Linear returns an axis over r. If r is a point, or only rounding wide, the axis is centred on it.
func Linear(label string, r Range) Axis {
	const narrowest, tiniest = 0x1p-48, 1e-300
	if size := r.Magnitude(); size == 0 {
		r = r.widen(1)
	} else if r.radius() < max(narrowest*size, tiniest) {
		r = r.widen(max(size/10, tiniest))
	}
	return Axis{Range: r, Label: label}
}

// Log returns a logarithmic axis over r, which must be positive.
func Log(label string, r Range) Axis {
	const leastRatio = 3 // leaves room for two labelled ticks
	if factor := math.Sqrt(leastRatio * (r.Lo / r.Hi)); factor > 1 {
		r = r.With(min(r.Hi*factor, math.MaxFloat64))
		r = r.With(max(r.Hi/leastRatio, math.SmallestNonzeroFloat64))
	}
	return Axis{Range: r, Label: label, log: true}
}

// Padded returns the axis with a little room at both ends.
func (a Axis) Padded() Axis {
	const room = 0.05
	if !a.log {
		a.Range = a.widen(2 * room * a.radius())
		return a
	}
	factor := math.Exp(room * (math.Log(a.Hi) - math.Log(a.Lo)))
	a.Range = a.With(max(a.Lo/factor, math.SmallestNonzeroFloat64), a.Hi*factor)
	return a
}

// Unit returns the place of x, which is 0 and 1 at the ends of the axis.
func (a Axis) Unit(x float64) float64 {
	if a.log {
		return (math.Log(x) - math.Log(a.Lo)) / (math.Log(a.Hi) - math.Log(a.Lo))
	}
	return (x/2 - a.Lo/2) / a.radius()
}

// Value is the inverse of Unit.
func (a Axis) Value(unit float64) float64 {
	if a.log {
		return math.Exp((1-unit)*math.Log(a.Lo) + unit*math.Log(a.Hi))
	}
	half := unit * a.radius()
	return min(a.Lo+half+half, a.Hi)
}

func (a Axis) configure(axis *plot.Axis) {
	label, ticks := a.ticks()
	axis.Min, axis.Max, axis.Padding = 0, 1, 0
	axis.Color, axis.Tick.Color = Ink, Ink
	axis.Label.Text, axis.Label.Padding = label, 2
	restyle(&axis.Label.TextStyle, labelSize)
	restyle(&axis.Tick.Label, smallSize)
	axis.Tick.Length, axis.Tick.Marker = 3, plot.ConstantTicks(ticks)
}

// ticks returns the ticks, placed by Unit, and the label with any offset and factor that they leave out.
func (a Axis) ticks() (label string, ticks []plot.Tick) {
	if a.log {
		return a.Label, a.logTicks()
	}
	label, offset := a.Label, 0.0
	if a.radius() < 1e-4*a.Magnitude() {
		coarse := math.Pow(10, math.Ceil(math.Log10(2*a.radius())))
		offset = math.Round((a.Lo+a.radius())/coarse) * coarse
		sign := " − "
		if offset < 0 {
			sign = " + "
		}
		label += sign + show.Rounded(math.Abs(offset), 15)
	}
	rest, factor := Span(a.Lo-offset, a.Hi-offset), 1.0
	if power := int(math.Floor(math.Log10(rest.Magnitude()))); power <= -3 || power >= 5 {
		label, factor = label+"  (×"+powerOfTen(power)+")", math.Pow10(power)
	}
	lo, hi := rest.Lo/factor, rest.Hi/factor
	step := roundStep((hi - lo) / 6.7)
	if a.Whole {
		step = max(step, 1/factor)
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for k := int(math.Ceil(lo/step - 1e-9)); float64(k) <= hi/step+1e-9; k++ {
		x := float64(k) * step
		ticks = append(ticks, plot.Tick{Value: clamp((x - lo) / (hi - lo)), Label: Minus(strconv.FormatFloat(x, 'f', decimals, 64))})
	}
	return label, ticks
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that reaches x.
func roundStep(x float64) float64 {
	decade := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range []float64{1, 2, 5} {
		if digit*decade >= x {
			return digit * decade
		}
	}
	return 10 * decade
}

func (a Axis) logTicks() (ticks []plot.Tick) {
	first, last := math.Log(a.Lo)/math.Ln10, math.Log(a.Hi)/math.Ln10
	decades := last - first
	stride := int(max(1, roundStep(decades/10)))
	for power := int(math.Floor(first)); float64(power) <= last; power++ {
		for digit := 1; digit <= 9; digit++ {
			x := float64(digit) * math.Pow10(power)
			if x < a.Lo || x > a.Hi || digit > 1 && stride > 1 || stride > 5 && power%stride != 0 {
				continue
			}
			tick := plot.Tick{Value: clamp(a.Unit(x))}
			if digit == 1 && power%stride == 0 || decades < 2.2 && (digit == 2 || digit == 5) || decades < 1 && (digit == 3 || digit == 7) || decades < 0.6 {
				tick.Label = logLabel(digit, power, first > -3 && last < 4)
			}
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

func logLabel(digit, power int, plain bool) string {
	switch {
	case plain:
		return strconv.FormatFloat(float64(digit)*math.Pow10(power), 'f', max(0, -power), 64)
	case digit == 1:
		return powerOfTen(power)
	}
	return strconv.Itoa(digit) + "×" + powerOfTen(power)
}

func clamp(unit float64) float64 { return min(max(unit, 0), 1) }
