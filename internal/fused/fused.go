// Package fused works out a·b + c quickly on every processor.
//
// Most processors do that in one instruction, which rounds once. WebAssembly has none, and there [math.FMA] takes
// about a hundred integer operations. It is still right, so code that runs rarely may call it. Hot code chooses:
//
//   - [Exact] gives the bits of math.FMA everywhere. It serves where a derivation needs a single rounding, as the
//     residual of a product, a quotient or a root does.
//   - [MulAdd] rounds the product too on WebAssembly. It serves for estimates, and for bounds that count both roundings.
//
// The build tag nofma gives WebAssembly's arithmetic on any processor, so that every test can be run with it.
package fused

import "math"

// emulate returns a·b + c rounded once, by Boldo and Melquiond, "Emulation of FMA and correctly rounded sums: proved
// algorithms using rounding to odd" (2008). The exact value is first written as three floats. The two small ones are
// added with rounding to odd, which keeps a trace of any bits that it drops, so the last sum breaks ties rightly.
//
// Their proof takes the exponent to be unbounded. Underflow: a·b has 106 bits, so if it is at least smallestProduct
// its last bit is at least 2⁻¹⁰⁷⁴. Then so is that of every product of halves, and sums never lose bits to underflow.
// Overflow: an infinity in any step reaches the result as an infinity or as NaN. Both cases are left to math.FMA.
func emulate(a, b, c float64) float64 {
	const smallestProduct = 0x1p-968
	product := float64(a * b)
	if !(math.Abs(product) >= smallestProduct) {
		if a == 0 || b == 0 {
			return product + c
		}
		return math.FMA(a, b, c)
	}
	// Dekker's product: each of these steps is exact, and product + result is a·b.
	aHigh, bHigh := upperHalf(a), upperHalf(b)
	aLow, bLow := a-aHigh, b-bHigh
	result := float64(aHigh*bHigh) - product + float64(aHigh*bLow) + float64(aLow*bHigh) + float64(aLow*bLow)
	sum := product + c
	if sum != 0 {
		result = sum + addToOdd(sumError(product, c, sum), result)
	}
	if result*0 != 0 {
		return math.FMA(a, b, c)
	}
	return result
}

// upperHalf rounds x to 26 bits, which leaves 26 and a sign for the rest. It is Veltkamp's splitting.
func upperHalf(x float64) float64 {
	scaled := float64(x * (0x1p27 + 1))
	return scaled - (scaled - x)
}

// sumError returns a + b − sum exactly, given the rounded sum.
func sumError(a, b, sum float64) float64 {
	part := sum - a
	return (a - (sum - part)) + (b - part)
}

// addToOdd returns a + b if that is a float, and otherwise whichever of its two neighbours has an odd last bit.
func addToOdd(a, b float64) float64 {
	sum := a + b
	side := float64(sumError(a, b, sum) * math.Copysign(1, sum))
	bits := math.Float64bits(sum)
	if side < 0 {
		bits--
	}
	if side != 0 {
		bits |= 1
	}
	return math.Float64frombits(bits)
}
