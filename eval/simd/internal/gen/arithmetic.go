package main

import "math"

const (
	// Adding rounder to a number below 2^51 rounds it to an integer, which the sum's last bits then hold.
	rounder      = 0x1.8p52
	exponentBias = 1023
)

var (
	nought   = number(0)
	half     = number(0.5)
	one      = number(1)
	two      = number(2)
	infinity = number(math.Inf(1))
	nan      = number(math.NaN())
	signBit  = bits(1 << 63)
)

func arithmeticKernels() []kernel {
	test := input("cond")
	selection := pick(isNaN(test), test, pick(equal(test, nought), input("b"), input("a")))
	return []kernel{
		ofTwo("add", add),
		ofTwo("sub", sub),
		ofTwo("mul", mul),
		ofTwo("div", div),
		ofTwo("max", func(a, b value) value { return pick(isNaN(a), a, greater(a, b)) }),
		ofOne("abs", abs),
		ofOne("relu", relu),
		ofOne("step", func(a value) value { return pick(atMost(nought, a), one, relu(a)) }),
		ofOne("floor", floor),
		ofOne("sqrt", sqrt),
		formula{inputs: []string{"cond", "a", "b"}, result: selection}.kernel("select"),
	}
}

func relu(a value) value   { return greater(nought, a) }
func negate(a value) value { return xor(a, signBit) }

// timesSign is a, negated where source is negative.
func timesSign(a, source value) value { return xor(a, and(source, signBit)) }

// clamp confines a to [-limit, limit] and keeps NaN.
func clamp(a value, limit float64) value { return lesser(number(limit), greater(number(-limit), a)) }

// horner evaluates a polynomial, given its lowest coefficient first.
func horner(x value, coefficients []value) value {
	if len(coefficients) == 1 {
		return coefficients[0]
	}
	return fma(horner(x, coefficients[1:]), x, coefficients[0])
}

// A pair is the unevaluated sum of a float and a far smaller one.
type pair struct{ hi, lo value }

func pairOf(a exact) pair {
	split := parts(a, 2)
	return pair{split[0], split[1]}
}

// exactSum needs |a| >= |b| or a = 0.
func exactSum(a, b value) pair {
	s := add(a, b)
	return pair{s, add(sub(a, s), b)}
}

func exactProduct(a, b value) pair {
	p := mul(a, b)
	return pair{p, productError(a, b, p)}
}

func (p pair) times(a value) pair {
	product := exactProduct(p.hi, a)
	return pair{product.hi, fma(p.lo, a, product.lo)}
}

func (p pair) timesPair(q pair) pair {
	product := p.times(q.hi)
	return pair{product.hi, fma(p.hi, q.lo, product.lo)}
}
