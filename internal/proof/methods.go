package proof

import (
	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// The methods of bounding a cell. Each takes a part of a step that is not yet applied, and does nothing to any other cell.

// narrow records a proved bound of the cell's term.
func (c *Cell) narrow(proved interval.Interval) {
	if c.question.kind == supOfMagnitude || c.mayBeLenient() {
		proved.Lo = 0
	}
	c.value = c.value.Intersect(proved)
}

// mayBeLenient reports whether the cell's points may have a smaller error than its program says. A cell wider than a band
// holds such points only if it holds a jump too, and then its bounds allow for both sides.
func (c *Cell) mayBeLenient() bool {
	_, unsettled := c.BandAxis()
	return c.inBand || unsettled
}

// Enter fits the cell's box to its cuts and shortens its program. It reports false if that proves the cell empty.
func (c *Cell) Enter(a *bound.Analyser) (Entered, bool) {
	if c.placed || c.empty {
		return Entered{}, false
	}
	c.empty = !a.Enter(&c.region)
	if c.empty {
		return Entered{}, false
	}
	return Entered{c, a}, true
}

// Entered is a cell that an analyser has just entered.
type Entered struct {
	cell     *Cell
	analyser *bound.Analyser
}

// Model is what BoundByModel saw on its way, for a search to go by.
type Model struct {
	bound.Enclosure
	// Mean encloses the mean on the cell's box, and Share that box's share of the domain. A sup has neither.
	Mean, Share interval.Interval
}

// BoundByModel bounds the cell by a Taylor model of that order. For a sup it stops at a first, rough bound if that is
// at most enough. Afterwards the analyser can say where the model peaks.
func (e Entered) BoundByModel(order int, enough float64) Model {
	c, a := e.cell, e.analyser
	if c == nil || c.placed || !a.IsIn(&c.region) {
		return Model{}
	}
	m := Model{Enclosure: a.Enclose(order)}
	defined := m.Defined == eval.Defined
	if c.question.kind == supOfMagnitude {
		upper := m.Range.Mag()
		if !defined || upper > enough {
			upper = a.Magnitude()
		}
		if c.addsNothing() {
			upper = 0
		}
		if defined {
			c.narrow(interval.Interval{Hi: upper})
		}
		return m
	}
	m.Mean, m.Share = c.question.anything(), c.share()
	if defined {
		m.Mean = a.Integral(c.question.kind == meanOfMagnitude)
	}
	c.narrow(m.Mean.Mul(m.Share))
	return m
}

// share encloses the share of the domain's volume that the cell has before any slanted cuts.
func (c *Cell) share() interval.Interval {
	share := interval.Point(1)
	for axis := range c.Dim() {
		share = share.Mul(c.region.Length(axis).Div(c.question.length(axis)))
	}
	return share.Max(interval.Point(0))
}

func (q *question) length(axis int) interval.Interval {
	return interval.Point(q.domain[axis].Hi).Shift(-q.domain[axis].Lo)
}

// BoundAtPoint bounds a sup's cell of one point by the value there, which has more digits than a model.
func (c *Cell) BoundAtPoint() {
	if c.placed || c.question.kind != supOfMagnitude || !c.IsPoint() {
		return
	}
	value, defined := c.origin.Enclose(c.region.Box.Centre()...)
	if defined == eval.Defined {
		c.narrow(value.Abs())
	}
}

// Weighing is what BoundByMass saw on its way.
type Weighing struct {
	// Range encloses the integrand, without the density.
	Range interval.Interval
	// Looseness is the largest relative width of the mass of a side that has a float inside, and Axis is that side's, or −1.
	Looseness float64
	Axis      int
}

// BoundByMass bounds a mean's cell by the integrand's range times the cell's mass. That is finite at an end where the
// density is not. It reports false if the question has no masses or the range is not finite.
func (c *Cell) BoundByMass(a *bound.Analyser) (Weighing, bool) {
	q, w := c.question, Weighing{Axis: -1}
	if c.placed || q.masses == nil || c.inBand {
		return w, false
	}
	mass := interval.Point(1)
	for axis, side := range c.region.Box {
		own := c.massAlong(axis).Div(q.length(axis))
		mass = mass.Mul(own)
		looseness := own.Width() / own.Hi
		if looseness > w.Looseness && interval.Up(side.Lo) < side.Hi {
			w.Looseness, w.Axis = looseness, axis
		}
	}
	mass = mass.Max(interval.Point(0))
	if c.region.IsSlanted() {
		mass.Lo = 0
	}
	bare := c.region.With(q.integrand.Specialise(q.domain))
	if !a.Enter(&bare) {
		return w, false
	}
	e := a.Enclose(2)
	if e.Defined != eval.Defined || !e.Range.IsFinite() {
		return w, false
	}
	w.Range = e.Range
	if q.kind == meanOfMagnitude {
		w.Range = e.Range.Abs()
	}
	c.narrow(w.Range.Mul(mass))
	return w, true
}

// massAlong encloses the mass of a side: at most that of the floats around it, and at least that of those inside.
func (c *Cell) massAlong(axis int) interval.Interval {
	side, massOf := c.Side(axis), c.question.masses[axis]
	mass := massOf(side.Lo, side.Hi)
	switch inside, ok := c.region.Inside(axis); {
	case !ok:
		mass.Lo = 0
	case inside != side:
		mass.Lo = min(massOf(inside.Lo, inside.Hi).Lo, mass.Hi)
	}
	return mass
}
