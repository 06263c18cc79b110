package proof

import (
	"errors"

	"approx/eval/interval"
)

// Cover is a set of cells that hold every point of a domain, or of one cell. It serves one goroutine at a time.
type Cover struct {
	question *question
	open     []*Cell
	whole    *Cell // that a subcover covers

	// A sup is at most the largest bound of any cell, and at least its best witness.
	closedUpper float64
	openUpper   float64
	stale       bool // openUpper may be too high
	witness     Witness

	// An integral is the sum over all cells, open or closed.
	total *tally
	// tightest is what all the sums so far have in common. The parts of a cell may be known less well than it was.
	tightest interval.Interval
	// diverges says that some cell's term was infinite, which no split can undo.
	diverges bool
}

// ErrForeign reports a step or a cell that is not of a cell that is open in the cover.
var ErrForeign = errors.New("the cell is not open in this cover")

func coverOf(root *Cell) *Cover {
	c := &Cover{question: root.question}
	if c.question.kind != supOfMagnitude {
		c.total, c.tightest = new(tally), c.question.anything()
	}
	c.insert(root)
	return c
}

// Apply puts a step's parts in the place of its cell. It leaves out only those that are proved empty.
func (c *Cover) Apply(s Step) error {
	if !c.holds(s.whole) {
		return ErrForeign
	}
	c.remove(s.whole)
	if c.total != nil {
		c.total.add(s.whole.value, -1)
	}
	for _, part := range s.parts {
		if part != nil && !part.empty {
			c.insert(part)
		}
	}
	return nil
}

// Close forgets a cell but keeps its bound, which can then never be improved.
func (c *Cover) Close(cell *Cell) error {
	if !c.holds(cell) {
		return ErrForeign
	}
	c.remove(cell)
	c.closedUpper = max(c.closedUpper, cell.value.Hi)
	return nil
}

// Enclosure returns what the cover proves.
func (c *Cover) Enclosure() Enclosure {
	if c.diverges {
		return infinity
	}
	if c.total != nil {
		c.tightest = c.total.enclosure().Intersect(c.tightest)
		return enclosing(c.tightest)
	}
	if c.stale {
		c.openUpper, c.stale = 0, false
		for _, cell := range c.open {
			c.openUpper = max(c.openUpper, cell.value.Hi)
		}
	}
	lower := c.witness.Magnitude.Lo
	return enclosing(interval.Interval{Lo: lower, Hi: max(lower, c.closedUpper, c.openUpper)})
}

// Subcover returns a cover of this cell alone, and the copy of the cell that it starts with.
func (cell *Cell) Subcover() (*Cover, *Cell) {
	root := cell.again()
	sub := coverOf(root)
	sub.whole = cell
	return sub, root
}

// Fold returns the step that gives a subcover's cell the bound that the subcover proves.
func (c *Cover) Fold() Step {
	if c.whole == nil {
		return Step{}
	}
	part, proved := c.whole.again(), c.Enclosure().Interval()
	if c.total == nil {
		proved.Lo = 0 // a witness may lie outside the cell
	}
	part.value = part.value.Intersect(proved)
	part.diverges = c.diverges
	return Step{c.whole, [MaxParts]*Cell{part}}
}

func (c *Cover) holds(cell *Cell) bool {
	return cell != nil && int(cell.slot) < len(c.open) && c.open[cell.slot] == cell
}

func (c *Cover) insert(cell *Cell) {
	cell.slot, cell.placed = int32(len(c.open)), true
	c.open = append(c.open, cell)
	c.diverges = c.diverges || cell.diverges
	c.openUpper = max(c.openUpper, cell.value.Hi)
	if c.total != nil {
		c.total.add(cell.value, 1)
	}
}

func (c *Cover) remove(cell *Cell) {
	last := len(c.open) - 1
	c.open[cell.slot] = c.open[last]
	c.open[cell.slot].slot = cell.slot
	c.open[last] = nil
	c.open = c.open[:last]
	c.stale = c.stale || cell.value.Hi >= c.openUpper
}
