package interval

import "approx/eval/internal/precise"

// An arc is an interval wound round the circle.
type arc struct {
	from, to precise.Angle
	point    bool // to is unset
	// Bit q is set if the arc enters quadrant q, at qπ/2 up to whole turns.
	enters uint
}

const wholeTurn = 0b1111

// entered returns arc.enters for an x that is shorter than a turn.
func entered(x Interval, from, to *precise.Angle) uint {
	first := from.Quadrant()
	count := (to.Quadrant() - first) & 3
	if count == 0 && x.Hi-x.Lo > 3 {
		return wholeTurn
	}
	run := (uint(1)<<count - 1) << (first + 1)
	return (run | run>>4) & wholeTurn
}

// setAngles reduces the ends of x into the arc's two angles.
func (a *arc) setAngles(x Interval) {
	short := x.Hi-x.Lo < 2*Pi.Lo
	if !short {
		a.enters = wholeTurn
		return
	}
	a.from.Set(x.Lo)
	a.point = x.IsPoint()
	if !a.point {
		a.to.Set(x.Hi)
		a.enters = entered(x, &a.from, &a.to)
	}
}

// wave encloses sin(x + quarters·π/2) over the arc.
func (a *arc) wave(quarters int) Interval {
	peak, trough := a.enters>>(1-quarters)&1 != 0, a.enters>>(3-quarters)&1 != 0
	if peak && trough {
		return Interval{-1, 1}
	}
	y := around(waveAt(&a.from, quarters))
	if !a.point {
		y = y.Hull(around(waveAt(&a.to, quarters)))
	}
	if peak || y.Hi > 1 {
		y.Hi = 1
	}
	if trough || y.Lo < -1 {
		y.Lo = -1
	}
	return y
}

func waveAt(angle *precise.Angle, quarters int) precise.Result {
	if quarters == 0 {
		return angle.Sin()
	}
	return angle.Cos()
}

func (a *arc) hasTanPole() bool { return a.enters&0b1010 != 0 }

// Sin returns the sine of x.
func Sin(x Interval) Interval {
	var a arc
	a.setAngles(x)
	return a.wave(0)
}

// Cos returns the cosine of x.
func Cos(x Interval) Interval {
	var a arc
	a.setAngles(x)
	return a.wave(1)
}

// SinCos returns Sin(x) and Cos(x), for little more than the cost of one.
func SinCos(x Interval) (sin, cos Interval) {
	var a arc
	a.setAngles(x)
	return a.wave(0), a.wave(1)
}

// Tan returns the tangent of x.
func Tan(x Interval) Interval {
	var a arc
	a.setAngles(x)
	switch {
	case a.hasTanPole():
		return Entire
	case a.point:
		return around(a.from.Tan())
	}
	return between(a.from.Tan(), a.to.Tan())
}

// HasTanPole reports whether x holds an odd multiple of π/2.
func HasTanPole(x Interval) bool {
	var a arc
	a.setAngles(x)
	return a.hasTanPole()
}
