package chart

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"approx/internal/show"
)

// upright stands for the length of an axis whose labels lie one above another, and so never touch.
const upright = vg.Length(math.MaxFloat32)

func (a Axis) configure(axis *plot.Axis, length vg.Length) {
	label, ticks := a.ticks(length)
	axis.Min, axis.Max, axis.Padding = 0, 1, 0
	axis.Color, axis.Tick.Color = Ink, Ink
	axis.Label.Text, axis.Label.Padding = label, 2
	restyle(&axis.Label.TextStyle, labelSize)
	restyle(&axis.Tick.Label, smallSize)
	axis.Tick.Length, axis.Tick.Marker = 3, plot.ConstantTicks(ticks)
}

// ticks returns the ticks, placed by Unit, and the label with any offset and factor that they leave out.
func (a Axis) ticks(length vg.Length) (label string, ticks []plot.Tick) {
	if a.log {
		return a.Label, uncrowded(a.logTicks(), length)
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
	power := int(math.Floor(math.Log10(rest.Magnitude())))
	if power <= -3 || power >= 5 {
		label, factor = label+"  (×"+powerOfTen(power)+")", math.Pow10(power)
	}
	lo, hi := rest.Lo/factor, rest.Hi/factor
	step := roundStep((hi - lo) / 6.7)
	if a.Whole {
		step = max(step, 1/factor)
	}
	ticks = evenTicks(lo, hi, step)
	coarser := evenTicks(lo, hi, roundStep(1.5*step))
	if len(coarser) > 1 && !slices.Equal(ticks, uncrowded(ticks, length)) {
		ticks = coarser
	}
	return label, uncrowded(ticks, length)
}

// uncrowded returns the ticks without each label that would touch the one before it.
func uncrowded(ticks []plot.Tick, length vg.Length) []plot.Tick {
	const space = 4
	ticks, style, free := slices.Clone(ticks), textStyle(smallSize), -upright
	for i, tick := range ticks {
		at, half := vg.Length(tick.Value)*length, style.Width(tick.Label)/2
		if at-half < free {
			ticks[i].Label = ""
		} else if tick.Label != "" {
			free = at + half + space
		}
	}
	return ticks
}

func evenTicks(lo, hi, step float64) (ticks []plot.Tick) {
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for k := int(math.Ceil(lo/step - 1e-9)); float64(k) <= hi/step+1e-9; k++ {
		x := float64(k) * step
		ticks = append(ticks, plot.Tick{Value: clamp((x - lo) / (hi - lo)), Label: Minus(strconv.FormatFloat(x, 'f', decimals, 64))})
	}
	return ticks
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
			if digit == 1 && power%stride == 0 || decades < 2.2 && (digit == 2 || digit == 5) || decades < 1 && (digit == 3 || digit == 7) || decades < 0.75 {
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
