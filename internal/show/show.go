// Package show writes numbers and points for people to read.
package show

import (
	"math"
	"strconv"
	"strings"
)

const (
	// Digits is how many significant digits are usually shown.
	Digits = 4
	// allDigits tells any two float64 values apart.
	allDigits = 17
)

// Number returns x to the usual number of digits.
func Number(x float64) string { return Rounded(x, Digits) }

// Exact returns the shortest text that reads back as x.
func Exact(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e6 {
		return strconv.Itoa(int(x))
	}
	size := math.Abs(x)
	if size >= 1e-3 && size < 1e6 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	text := strconv.FormatFloat(x, 'e', -1, 64)
	return exponents.Replace(text)
}

var exponents = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-", "+Inf", "inf", "-Inf", "-inf")

// Rounded returns x rounded to the nearest number with that many significant digits.
func Rounded(x float64, digits int) string { return Exact(nearest(x, digits)) }

func nearest(x float64, digits int) float64 {
	y, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	if err != nil { // rounding went past the largest float
		return x
	}
	return y
}

// above returns the least number with that many digits that is not below x.
func above(x float64, digits int) float64 {
	y := nearest(x, digits)
	if y >= x || math.IsNaN(x) {
		return y
	}
	unit := math.Pow10(int(math.Floor(math.Log10(math.Abs(x)))) - digits + 1)
	return max(x, nearest(y+unit, digits))
}

// Up returns an upper bound, rounded so that it still is one.
func Up(x float64) string { return Exact(above(x, Digits)) }

// Interval returns [lo, hi] rounded outward, to that many digits.
func Interval(lo, hi float64, digits int) string {
	return "[" + Exact(-above(-lo, digits)) + ", " + Exact(above(hi, digits)) + "]"
}

// Apart returns how many digits it takes to tell a from b: at least Digits.
func Apart(a, b float64) int {
	digits := Digits
	for a != b && digits < allDigits && nearest(a, digits) == nearest(b, digits) {
		digits++
	}
	return digits
}

// Point returns "x = 0.5" or "(x, y) = (0.5, 1)", with every digit: at a jump
// or a spike the last one matters.
func Point(names []string, at []float64) string {
	values := make([]string, len(at))
	for i, x := range at {
		values[i] = Exact(x)
	}
	if len(names) > 1 && strings.HasSuffix(names[0], "[1]") { // the entries of one vector
		names = []string{strings.TrimSuffix(names[0], "[1]")}
	}
	return tuple(names) + " = " + tuple(values)
}

func tuple(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
