package proof

import (
	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// Cell is a set of real points with a proved bound. For a sup the bound holds the program's magnitude at
// each of its points. For a mean it holds the cell's term of the sum.
type Cell struct {
	question *question
	region   bound.Cell
	// The program that region's was made from: the question's, or one side of a band.
	origin *bound.Program
	bare   *bound.Program // origin without the density and the condition
	value  interval.Interval
	// A bit for each axis along which Sides has found whether the cell lies in a band.
	sided uint64
	slot  int32 // its place among a cover's open cells

	inBand bool // it is one side of a band
	// diverges says that the cell's term is proved infinite.
	diverges bool
	empty    bool
	placed   bool // it has been in a cover, and so can no longer change
}

// Bound returns what is proved of the cell.
func (c *Cell) Bound() interval.Interval { return c.value }

// IsEmpty reports whether the cell is proved to hold no point.
func (c *Cell) IsEmpty() bool { return c.empty }

// Dim returns the number of variables.
func (c *Cell) Dim() int { return len(c.region.Box) }

// Side returns the floats that bracket the cell along an axis.
func (c *Cell) Side(axis int) interval.Interval { return c.region.Box[axis] }

// Box returns a box that holds the cell.
func (c *Cell) Box() eval.Box { return c.region.Box.Clone() }

// Program returns the short program that is right on the cell.
func (c *Cell) Program() *bound.Program { return c.region.Program }

// Kinks counts the kinks and jumps that Cut could follow.
func (c *Cell) Kinks() int { return c.region.Kinks() }

// CanSplit reports whether Split can divide the cell along an axis.
func (c *Cell) CanSplit(axis int) bool { return c.region.CanSplit(axis) }

// IsPoint reports whether the cell is one point.
func (c *Cell) IsPoint() bool { return c.region.IsPoint() }

// IsLossy reports whether Restart may keep terms that the cell's program has dropped.
func (c *Cell) IsLossy() bool { return c.region.IsLossy() }

// IsTabular reports whether the cell has one variable, and its only switch is a table.
func (c *Cell) IsTabular() bool { return c.region.IsTabular() }

// Bytes estimates the memory that the cell holds, and that its program does, which other cells may share.
func (c *Cell) Bytes() (own, program int) { return c.region.Bytes() }
