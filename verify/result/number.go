package result

import (
	"bytes"
	"encoding/json"

	"approx/internal/floating"
)

// Number is a finite float64, or nothing. JSON has no NaN or infinity, so
// those count as nothing, and a field that holds nothing is left out.
type Number struct {
	value float64
	known bool
}

// Of returns x as a Number: nothing, unless x is finite.
func Of(x float64) Number {
	if !floating.Finite(x) {
		return Number{}
	}
	return Number{x, true}
}

// Get returns the value, and whether there is one.
func (n Number) Get() (float64, bool) { return n.value, n.known }

// Or returns the value, or fallback if there is none.
func (n Number) Or(fallback float64) float64 {
	if !n.known {
		return fallback
	}
	return n.value
}

// IsZero reports whether n holds nothing. Of(0) holds something.
func (n Number) IsZero() bool { return !n.known }

// Equal reports whether n and m hold the same value, or both nothing.
func (n Number) Equal(m Number) bool { return n == m }

// MarshalJSON writes the value, or null.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.known {
		return []byte("null"), nil
	}
	return json.Marshal(n.value)
}

// UnmarshalJSON reads a number, or null.
func (n *Number) UnmarshalJSON(data []byte) error {
	if bytes.Equal(data, []byte("null")) {
		*n = Number{}
		return nil
	}
	n.known = true
	return json.Unmarshal(data, &n.value)
}
