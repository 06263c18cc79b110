package eval

import "approx/eval/internal/wide"

// HalfLine is the reals at which a line is 0 or more, or above 0 if Strict. The line's numbers are exact, so
// it can end at a number that no float equals, such as 1/3.
type HalfLine struct {
	Line
	Strict bool
}

// Complement returns all the other reals.
func (h HalfLine) Complement() HalfLine { return HalfLine{h.Neg(), !h.Strict} }

// Rising returns h or its complement, whichever holds the large numbers.
func (h HalfLine) Rising() HalfLine {
	if h.Slope.Hi < 0 {
		return h.Complement()
	}
	return h
}

// Neg returns −l.
func (l *Line) Neg() Line { return Line{l.Slope.Neg(), l.Intercept.Neg()} }

// Root encloses the place where l is 0.
func (l *Line) Root() wide.Number {
	if l.Slope.Is(1) {
		return l.Intercept.Neg()
	}
	return l.Intercept.Neg().Div(l.Slope)
}

// AtRootOf encloses l's value where other is 0. Both lines must be exact. Dividing last keeps the value
// exact where the two roots are the same.
func (l *Line) AtRootOf(other Line) wide.Number {
	switch l.Slope {
	case other.Slope:
		return l.Intercept.Sub(other.Intercept)
	case other.Slope.Neg():
		return l.Intercept.Add(other.Intercept)
	}
	return l.Intercept.Mul(other.Slope).Sub(l.Slope.Mul(other.Intercept)).Div(other.Slope)
}
