// Package proof is the kernel: the only code that can say that a sup or an integral is proved.
//
// A [Cover] is a set of cells that together hold every real point of a domain, each with a proved
// bound. It starts as one cell with no bound at all. A caller improves it in three moves:
//
//  1. It asks a cell for a [Step]: to be halved, cut along a kink, or tried again. The step's parts are new
//     cells that hold all the points of the old one.
//  2. It asks each part for a bound, by any of the methods whose names start with Bound. A method can only
//     narrow what is known.
//  3. It applies the step, and the parts take the old cell's place.
//
// It may also offer a point, whose value is then a lower bound of a sup, and close a cell that it
// has no more use for. A closed cell's bound stays in the cover for good. No call removes a cell
// unless the cell is proved empty, so the [Enclosure] is true whatever the caller does. A poor
// choice of moves makes it wide, never wrong. Package search makes those choices.
//
// Moves 1 and 2 leave the cover as it is, so goroutines may make them at once, on different cells. A
// [Cell.Subcover] is a private cover of one cell, which folds into a single step when it is finished.
// A search that goes depth first in subcovers needs memory only for the cells on its way down.
//
// To add a way of bounding, add a Bound method to [Cell] that ends in [Cell.narrow].
package proof
