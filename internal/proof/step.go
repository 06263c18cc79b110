package proof

import "approx/eval/bound"

// MaxParts is the most parts that a step has.
const MaxParts = 3

// Step replaces a cell by parts that account for all its points. The zero Step replaces nothing.
type Step struct {
	whole *Cell
	parts [MaxParts]*Cell
}

// Parts returns the new cells, to be bounded before the step is applied. Those that it lacks are nil.
func (s Step) Parts() [MaxParts]*Cell { return s.parts }

// IsZero reports whether the cell refused the step.
func (s Step) IsZero() bool { return s.whole == nil }

// Split divides the cell along an axis, at a point inside if at is one.
func (c *Cell) Split(axis int, at float64) Step {
	if axis < 0 || axis >= c.Dim() || !c.CanSplit(axis) {
		return Step{}
	}
	below, above := c.region.Split(axis, at)
	return Step{c, [MaxParts]*Cell{c.part(below), c.part(above)}}
}

// Cut divides the cell along one of its flat kinks or jumps, if it has been bounded and has one.
func (c *Cell) Cut() Step {
	below, above, ok := c.region.Cut()
	if !ok {
		return Step{}
	}
	return Step{c, [MaxParts]*Cell{c.part(below), c.part(above)}}
}

// Restart keeps the cell whole, but goes back to the program from which its own was made.
func (c *Cell) Restart() Step {
	part := c.again()
	part.region.Program = c.origin
	return Step{c, [MaxParts]*Cell{part}}
}

// RestartKeepingQuotients is Restart, but from then on divisions by constants stay exact.
func (c *Cell) RestartKeepingQuotients() Step {
	step := c.Restart()
	step.parts[0].region.Program = c.origin.KeepingQuotients()
	return step
}

// BandAxis returns an axis along which the cell may lie in a band, between two jumps that differ only by rounding.
// It leaves out those that Sides has settled.
func (c *Cell) BandAxis() (int, bool) {
	if c.question.bands == nil {
		return 0, false
	}
	for axis := range c.Dim() {
		if c.sided>>axis&1 == 0 && c.question.bands.IsNarrow(&c.region, axis) {
			return axis, true
		}
	}
	return 0, false
}

// Sides applies the one leniency of a proof: a point in a band takes the side of the jump that gives it the
// smaller error. If the cell lies in a band along the axis, the step's parts are the same points with the program of
// each side. The smaller error is at most the largest of theirs, and at most their sum, so both a sup and a mean count
// it. If the cell lies in none, its one part says so.
func (c *Cell) Sides(a *bound.Analyser, axis int) Step {
	bands := c.question.bands
	if bands == nil || axis < 0 || axis >= c.Dim() || c.sided>>axis&1 != 0 || !bands.IsNarrow(&c.region, axis) {
		return Step{}
	}
	a.AddWork(bands.Work())
	before, after, on := bands.Sides(c.bare, &c.region, axis)
	step := Step{whole: c}
	switch {
	case before == nil:
		step.parts[0] = c.again()
		step.parts[0].sided |= 1 << axis
		return step
	case c.question.kind != supOfMagnitude: // the threshold has no mass
		on = nil
	case on != nil && c.CanSplit(axis) && c.Program().MayJump(): // smaller cells may part the two thresholds
		return Step{}
	}
	for k, side := range [...]*bound.Program{before, after, on} {
		if side != nil {
			origin := c.question.timesDensity(c.question.restricted(side))
			part := c.part(c.region.With(origin))
			part.origin, part.bare = origin, side
			part.inBand = true
			part.sided |= 1 << axis
			step.parts[k] = part
		}
	}
	return step
}

// part returns a cell of some of c's points. A bound of a sup holds there too, but a mean's does not.
func (c *Cell) part(region bound.Cell) *Cell {
	part := &Cell{question: c.question, region: region, origin: c.origin, bare: c.bare, value: c.value, sided: c.sided, inBand: c.inBand}
	if c.question.kind != supOfMagnitude {
		part.value = c.question.anything()
	}
	return part
}

// again returns a cell of the same points and bound that is in no cover.
func (c *Cell) again() *Cell {
	part := c.part(c.region.With(c.region.Program))
	part.value, part.diverges = c.value, c.diverges
	return part
}
