package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An emitter writes the instructions for one operation. dst may be one of args.
type emitter func(m machine, dst reg.Register, args []reg.Register)

// A node is one step of an elementwise kernel: an input, a constant or an
// operation. Every operation has one exactly defined result on every machine.
type node struct {
	input       string  // an input's parameter name
	constant    float64 // a constant's value
	args        []*node
	golang      string // the operation in Go, as a format of its arguments
	emit        emitter
	isCondition bool
	isFused     bool  // a multiply-add, whose last argument is the addend
	fallback    *node // the same value, for machines without AVX-512
}

type value = *node

func (n *node) isConstant() bool { return n.input == "" && n.emit == nil }

// spelled has the portable twin write n in another way.
func (n *node) spelled(golang string) value {
	n.golang = golang
	return n
}

func number(v float64) value { return &node{constant: v} }
func bits(b uint64) value    { return number(math.Float64frombits(b)) }

func operation(golang string, emit emitter, args ...value) value {
	return &node{golang: golang, emit: emit, args: args}
}

func binary(golang string, op instruction, a, b value) value {
	return operation(golang, func(_ machine, dst reg.Register, r []reg.Register) { op(r[1], r[0], dst) }, a, b)
}

func add(a, b value) value { return binary("%s + %s", asm.VADDPD, a, b) }
func sub(a, b value) value { return binary("%s - %s", asm.VSUBPD, a, b) }
func mul(a, b value) value { return binary("float64(%s * %s)", asm.VMULPD, a, b) }
func div(a, b value) value { return binary("float64(%s / %s)", asm.VDIVPD, a, b) }

// lesser and greater give b if either argument is NaN.
func lesser(a, b value) value  { return binary("lesser(%s, %s)", asm.VMINPD, a, b) }
func greater(a, b value) value { return binary("greater(%s, %s)", asm.VMAXPD, a, b) }

func and(a, b value) value     { return binary("and(%s, %s)", asm.VANDPD, a, b) }
func xor(a, b value) value     { return binary("xor(%s, %s)", asm.VXORPD, a, b) }
func addBits(a, b value) value { return binary("addBits(%s, %s)", asm.VPADDQ, a, b) }

func shiftLeft(a value, by uint8) value {
	return shift(fmt.Sprintf("shiftLeft(%%s, %d)", by), asm.VPSLLQ, a, by)
}

// exponentField moves the sign and exponent of a to the lowest bits.
func exponentField(a value) value { return shift("exponentField(%s)", asm.VPSRLQ, a, 52) }

func shift(golang string, op instruction, a value, by uint8) value {
	return operation(golang, func(_ machine, dst reg.Register, r []reg.Register) { op(operand.U8(by), r[0], dst) }, a)
}

func sqrt(a value) value {
	return operation("math.Sqrt(%s)", func(_ machine, dst reg.Register, r []reg.Register) { asm.VSQRTPD(r[0], dst) }, a)
}

func abs(a value) value {
	return and(a, bits(1<<63-1)).spelled("math.Abs(%[1]s)")
}

func floor(a value) value {
	const mode = operand.U8(0x09) // downwards, and raising no flag
	return operation("math.Floor(%s)", func(m machine, dst reg.Register, r []reg.Register) {
		if m.hasMasks {
			asm.VRNDSCALEPD(mode, r[0], dst)
		} else {
			asm.VROUNDPD(mode, r[0], dst)
		}
	}, a)
}

// fma is a*b + c and fnma is c - a*b. Each is rounded once, or twice on a machine that cannot fuse them.
func fma(a, b, c value) value {
	return fused("fused.MulAdd(%s, %s, %s)", asm.VFMADD213PD, asm.VFMADD231PD, a, b, c)
}

func fnma(a, b, c value) value {
	return fused("fused.MulAdd(-%s, %s, %s)", asm.VFNMADD213PD, asm.VFNMADD231PD, a, b, c)
}

// residual is c - a*b, rounded once on every machine.
func residual(a, b, c value) value { return fnma(a, b, c).spelled("fused.Exact(-%s, %s, %s)") }

// productError is a*b - rounded, rounded once on every machine.
func productError(a, b, rounded value) value {
	return fused("fused.Exact(%s, %s, -%s)", asm.VFMSUB213PD, asm.VFMSUB231PD, a, b, rounded)
}

// lessMultiple is x - k*period, for a whole k. It keeps its digits on every machine, however much cancels.
func lessMultiple(k, period, x value) value {
	return fnma(k, period, x).spelled("lessMultiple(%s, %s, %s)")
}

// fused chooses the form of a fused instruction that overwrites the right operand.
func fused(golang string, overFactor, overAddend instruction, a, b, c value) value {
	emit := func(_ machine, dst reg.Register, r []reg.Register) {
		switch dst {
		case r[0]:
			overFactor(r[2], r[1], dst)
		case r[1]:
			overFactor(r[2], r[0], dst)
		case r[2]:
			overAddend(r[1], r[0], dst)
		default:
			asm.VMOVAPD(r[2], dst)
			overAddend(r[1], r[0], dst)
		}
	}
	n := operation(golang, emit, a, b, c)
	n.isFused = true
	return n
}

func less(a, b value) value   { return compare("%s < %s", isLess, a, b) }
func atMost(a, b value) value { return compare("%s <= %s", isAtMost, a, b) }
func equal(a, b value) value  { return compare("%s == %s", isEqual, a, b) }
func isNaN(a value) value     { return compare("math.IsNaN(%[1]s)", isUnordered, a, a) }

func compare(golang string, predicate operand.U8, a, b value) value {
	return condition(golang, func(_ machine, dst reg.Register, r []reg.Register) {
		asm.VCMPPD(predicate, r[1], r[0], dst)
	}, a, b)
}

// isOdd tests the last bit of a.
func isOdd(a value) value {
	return condition("math.Float64bits(%[1]s)&1 != 0", func(m machine, dst reg.Register, r []reg.Register) {
		switch {
		case m.hasMasks:
			asm.VPTESTMQ(r[1], r[0], dst)
		case m.isARM: // avo knows no form of this whose result is a vector
			asm.Instruction(&ir.Instruction{Opcode: "VPTESTMQ", Operands: []operand.Op{r[1], r[0], dst}})
		default:
			asm.VPSLLQ(operand.U8(63), r[0], dst) // only a condition's sign is read
		}
	}, a, bits(1))
}

func condition(golang string, emit emitter, args ...value) value {
	n := operation(golang, emit, args...)
	n.isCondition = true
	return n
}

// pick is yes where test holds and no elsewhere. The test is computed last,
// since registers for conditions are few.
func pick(test, yes, no value) value {
	return operation("pick(%[3]s, %[1]s, %[2]s)", func(m machine, dst reg.Register, r []reg.Register) {
		m.blend(r[2], r[0], r[1], dst)
	}, yes, no, test)
}

// scale is a * 2^k rounded once, for a within a factor of 2^100 of 1 and an integer |k| < 1800.
func scale(a, k value) value {
	n := binary("", asm.VSCALEFPD, a, k)
	offset := number(rounder + exponentBias)
	half := fma(k, number(0.5), offset)
	rest := add(sub(k, sub(half, offset)), offset)
	n.fallback = mul(mul(a, shiftLeft(half, 52)), shiftLeft(rest, 52))
	return n
}
