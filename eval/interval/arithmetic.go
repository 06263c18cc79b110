package interval

import "math"

// Add returns x + y.
func (x Interval) Add(y Interval) Interval {
	return Interval{below(sum(x.Lo, y.Lo)), above(sum(x.Hi, y.Hi))}
}

// Sub returns x − y.
func (x Interval) Sub(y Interval) Interval { return x.Add(Interval{-y.Hi, -y.Lo}) }

// Shift returns x + c.
func (x Interval) Shift(c float64) Interval { return x.Add(Point(c)) }

// Neg returns −x.
func (x Interval) Neg() Interval { return Interval{-x.Hi, -x.Lo} }

// Abs returns |x|.
func (x Interval) Abs() Interval { return Interval{x.Mig(), x.Mag()} }

// Min returns the range of the lesser of x and y.
func (x Interval) Min(y Interval) Interval { return Interval{min(x.Lo, y.Lo), min(x.Hi, y.Hi)} }

// Max returns the range of the greater of x and y.
func (x Interval) Max(y Interval) Interval { return Interval{max(x.Lo, y.Lo), max(x.Hi, y.Hi)} }

// Scale returns c·x.
func (x Interval) Scale(c float64) Interval {
	switch {
	case c*0 != 0:
		return x.Mul(Entire)
	case c < 0:
		return products(x.Hi, c, x.Lo, c)
	}
	return products(x.Lo, c, x.Hi, c)
}

// Mul returns x·y. Zero times an unbounded interval is zero.
func (x Interval) Mul(y Interval) Interval {
	if x.Lo < 0 && x.Hi > 0 {
		if y.Lo < 0 && y.Hi > 0 {
			return products(x.Lo, y.Hi, x.Lo, y.Lo).Hull(products(x.Hi, y.Lo, x.Hi, y.Hi))
		}
		x, y = y, x
	}
	if x.Lo < 0 {
		x, y = x.Neg(), y.Neg()
	}
	forLo, forHi := x.Lo, x.Hi // x ≥ 0 from here on
	if y.Lo < 0 {
		forLo = x.Hi
	}
	if y.Hi < 0 {
		forHi = x.Lo
	}
	return products(forLo, y.Lo, forHi, y.Hi)
}

// Sqr returns x², which is tighter than x.Mul(x) where x holds zero.
func (x Interval) Sqr() Interval {
	x = x.Abs()
	return products(x.Lo, x.Lo, x.Hi, x.Hi)
}

// Div returns x/y over the nonzero part of y: a half line if one end of y is
// zero and x keeps its sign.
func (x Interval) Div(y Interval) Interval {
	if y.Lo < 0 {
		x, y = x.Neg(), y.Neg()
	}
	switch {
	case y.Hi == 0:
		return Entire
	case x == Interval{}:
		return x
	case y.Lo < 0:
		return Entire
	}
	least := math.Abs(y.Lo) // −0 would turn the pole's sign
	switch {
	case x.Lo >= 0:
		return Interval{DivDown(x.Lo, y.Hi), DivUp(x.Hi, least)}
	case x.Hi <= 0:
		return Interval{DivDown(x.Lo, least), DivUp(x.Hi, y.Hi)}
	}
	return Interval{DivDown(x.Lo, least), DivUp(x.Hi, least)}
}

// Inv returns 1/x.
func (x Interval) Inv() Interval { return Interval{1, 1}.Div(x) }

// Sqrt returns the square root of x.
func Sqrt(x Interval) Interval {
	if x.Hi < 0 {
		return Entire
	}
	return Interval{below(root(max(x.Lo, 0))), above(root(x.Hi))}
}
