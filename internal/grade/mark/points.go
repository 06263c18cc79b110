package mark

import (
	"math"
	"strconv"
)

// Points is a mark in hundredths. Rounding happens once, when an assignment is
// read; every total after that is an exact sum, so all formats agree.
type Points int64

// Round returns x to the nearest hundredth.
func Round(x float64) Points { return Points(math.Round(x * 100)) }

// Float returns the mark in whole points.
func (p Points) Float() float64 { return float64(p) / 100 }

// String returns the mark with no trailing zeros.
func (p Points) String() string { return strconv.FormatFloat(p.Float(), 'f', -1, 64) }

// MarshalJSON writes the mark as a number of whole points.
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }
