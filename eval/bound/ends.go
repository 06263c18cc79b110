package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// ends says how a cell falls short of its closed box along the axes. An end may be left out, as in
// (0, 1], or lie between two floats, as in 3x ≥ 1.
type ends struct {
	// A bit for each axis: the cell does not hold that end of the box.
	openLo, openHi uint64
	limits         []limit
}

// limit is an end that no float marks.
type limit struct {
	eval.HalfLine
	axis int
	root wide.Number
}

func (e *ends) isClosed() bool { return e.openLo|e.openHi == 0 && len(e.limits) == 0 }

func (e *ends) isOpen(axis int) (lo, hi bool) {
	return e.openLo>>axis&1 != 0, e.openHi>>axis&1 != 0
}

func (e *ends) isLimited(axis int) bool {
	return slices.ContainsFunc(e.limits, func(l limit) bool { return l.axis == axis })
}

// narrow shrinks a side of box to span. An end that moves is closed.
func (e *ends) narrow(box eval.Box, axis int, span interval.Interval) {
	span = box[axis].Intersect(span)
	if span.Lo != box[axis].Lo {
		e.openLo &^= 1 << axis
	}
	if span.Hi != box[axis].Hi {
		e.openHi &^= 1 << axis
	}
	box[axis] = span
}

// dropIdleLimits forgets the limits that all of box keeps to.
func (e *ends) dropIdleLimits(box eval.Box) {
	idle := func(l limit) bool {
		root := l.root.Interval()
		if l.Slope.Hi > 0 {
			return root.Hi < box[l.axis].Lo
		}
		return root.Lo > box[l.axis].Hi
	}
	if slices.ContainsFunc(e.limits, idle) {
		e.limits = slices.DeleteFunc(slices.Clone(e.limits), idle)
	}
}

// side encloses the two ends of the cell along an axis.
func (e *ends) side(box eval.Box, axis int) (lo, hi wide.Number) {
	lo, hi = wide.Of(box[axis].Lo), wide.Of(box[axis].Hi)
	for i := range e.limits {
		l := &e.limits[i]
		switch {
		case l.axis != axis:
		case l.Slope.Hi > 0:
			lo = greater(lo, l.root)
		default:
			hi = greater(hi.Neg(), l.root.Neg()).Neg()
		}
	}
	return lo, hi
}

// greater encloses max(a, b), which is a + max(b − a, 0).
func greater(a, b wide.Number) wide.Number {
	lead := b.Sub(a).Interval()
	switch {
	case lead.Hi <= 0:
		return a
	case lead.Lo >= 0:
		return b
	default:
		return a.Widen(lead.Hi)
	}
}

// innerSide returns the first and last float of the cell along an axis. They cross if it holds none.
func (e *ends) innerSide(box eval.Box, axis int) (first, last float64) {
	lo, hi := e.side(box, axis)
	first, last = lo.Interval().Hi, hi.Interval().Lo
	openLo, openHi := e.isOpen(axis)
	if openLo && first == box[axis].Lo {
		first = interval.Up(first)
	}
	if openHi && last == box[axis].Hi {
		last = interval.Down(last)
	}
	return first, last
}

// ceiling bounds a line of one variable from above. The fact's lower end says nothing.
func (e *ends) ceiling(box eval.Box, axis int, l eval.Line) eval.Fact {
	exact, slack := nominalLine(l, box[axis])
	end, open := box[axis].Hi, e.openHi
	if exact.Slope.Hi < 0 {
		end, open = box[axis].Lo, e.openLo
	}
	f := eval.Fact{Interval: interval.Entire}
	f.Lower(exact.At(end).Widen(slack), open>>axis&1 != 0 && exact.Slope.Hi != 0)
	for i := range e.limits {
		// The line rises towards a limit whose own line falls, and the other way round.
		limit := &e.limits[i]
		if limit.axis == axis && exact.Slope.Hi != 0 && (limit.Slope.Hi < 0) == (exact.Slope.Hi > 0) {
			f.Lower(exact.AtRootOf(limit.Line).Widen(slack), limit.Strict)
		}
	}
	return f
}

// lineFact bounds a line of one variable.
func (e *ends) lineFact(box eval.Box, axis int, l eval.Line) eval.Fact {
	above, below := e.ceiling(box, axis, l), e.ceiling(box, axis, l.Neg())
	span := interval.Interval{Lo: math.Min(0-below.Hi, above.Hi), Hi: above.Hi}
	return eval.Fact{Interval: span, AboveLo: below.BelowHi, BelowHi: above.BelowHi}
}

// misses reports whether the cell is proved to hold no point of h.
func (e *ends) misses(box eval.Box, axis int, h eval.HalfLine) bool {
	f := e.ceiling(box, axis, h.Line)
	return f.Negative() || h.Strict && f.Hi <= 0
}

// isDividedBy reports whether a cut along h would be a new one, with points on both sides for all that is known.
func (e *ends) isDividedBy(box eval.Box, axis int, h eval.HalfLine) bool {
	return !e.misses(box, axis, h) && !e.misses(box, axis, h.Complement())
}

// nominalLine returns l without its errors, and how far from l that can be on side.
func nominalLine(l eval.Line, side interval.Interval) (eval.Line, float64) {
	slack := float64((l.Intercept.Err + wide.Product(l.Slope.Err, side.Mag())) * wide.Grow)
	return eval.Line{Slope: l.Slope.Nominal(), Intercept: l.Intercept.Nominal()}, slack
}

// without returns the ends along the other axes.
func (e *ends) without(axis int) ends {
	limits := slices.DeleteFunc(slices.Clone(e.limits), func(l limit) bool { return l.axis == axis })
	return ends{e.openLo &^ (1 << axis), e.openHi &^ (1 << axis), limits}
}
