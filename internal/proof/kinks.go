package proof

import (
	"slices"

	"approx/eval/interval"
)

// A derivative has no value on a kink, only a limit from each side. The kernel allows for that in three places.
// A point on a kink is enclosed for every side at once, so it raises the lower bound only to the least of them.
// A cell without volume adds nothing to a sup. And kinks that differ only by rounding are one kink, as jumps are.

// steepestBand, times the target's size, is the most that an error may reach between two such kinks.
// It leaves room for the slopes of a few units that bend at one knot. A band is at most 2⁻⁴⁸ of
// its variable's size wide, so the function rises across it by under 2⁻⁴² of the two sizes' product.
const steepestBand = 64

// AllowKinkBands gives the leniency to kinks as well as jumps. size is a proved lower bound on the target's size.
// It is called before any step.
func (c *Cover) AllowKinkBands(size float64) {
	if c.question.bands != nil {
		c.question.bands.AllowKinks(steepestBand * size)
	}
}

// addsNothing reports whether the cell's values, where it has them, are all limits of those in other cells.
func (c *Cell) addsNothing() bool {
	return c.question.onlyLimits && slices.ContainsFunc(c.region.Box, interval.Interval.IsPoint)
}
