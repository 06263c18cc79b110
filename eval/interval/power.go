package interval

// PowInt returns xⁿ, with 0⁰ = 1.
func (x Interval) PowInt(n int) Interval {
	switch {
	case n < 0:
		return x.Inv().PowInt(-n)
	case n == 0:
		return Point(1)
	case n%2 == 0:
		return x.PowInt(n / 2).Sqr()
	}
	lo, hi := Interval{x.Lo, x.Lo}, Interval{x.Hi, x.Hi}
	return Interval{lo.Mul(lo.PowInt(n - 1)).Lo, hi.Mul(hi.PowInt(n - 1)).Hi}
}
