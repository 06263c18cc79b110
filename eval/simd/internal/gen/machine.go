package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An instruction emits itself. Operands come in Go's order, the destination last.
type instruction func(...operand.Op)

// Predicates of VCMPPD. All but the last are false for NaN.
const (
	isEqual     operand.U8 = 0x00
	isLess      operand.U8 = 0x11
	isAtMost    operand.U8 = 0x12
	isUnordered operand.U8 = 0x03
)

// A machine is an instruction set.
//
// Vector registers are assigned here and not by avo, which would hand AVX2
// code the upper sixteen. On x86 the last one, and K7, hold the mask of a loop's tail.
type machine struct {
	name      string
	lanes     int
	registers int // how many are free for kernels
	size      reg.Spec
	hasMasks  bool // whether conditions have registers of their own
	isARM     bool
	constants *pool
}

var (
	avx512 = machine{name: "AVX512", lanes: 8, registers: 31, size: reg.S512, hasMasks: true}
	avx2   = machine{name: "AVX2", lanes: 4, registers: 15, size: reg.S256}
	// Its size only makes avo accept the instructions of AVX2.
	neon = machine{name: "NEON", lanes: 2, registers: 30, size: reg.S256, isARM: true}
)

func (m machine) vector(i int) reg.Register { return reg.Vector.Lookup(reg.Index(i), m.size) }

// low returns the first 128 bits of vector register i.
func low(i int) reg.Register { return reg.Vector.Lookup(reg.Index(i), reg.S128) }

// condition returns the register for a comparison's result: mask register
// number mask where there are such, and otherwise vector.
func (m machine) condition(mask int, vector reg.Register) reg.Register {
	if m.hasMasks {
		return reg.Opmask.Lookup(reg.Index(1+mask), reg.S64)
	}
	return vector
}

// A bank hands out a machine's vector registers in turn.
type bank struct {
	machine
	used int
}

func (b *bank) one() reg.Register {
	if b.used == b.registers {
		panic("out of vector registers on " + b.name)
	}
	b.used++
	return b.vector(b.used - 1)
}

func (b *bank) take(n int) []reg.Register {
	taken := make([]reg.Register, n)
	for i := range taken {
		taken[i] = b.one()
	}
	return taken
}

// splat sets every lane of dst to v.
func (m machine) splat(v float64, dst reg.Register) reg.Register {
	word := math.Float64bits(v)
	if m.isARM { // its broadcast takes no displacement
		asm.VMOVUPD(m.constants.address(word, word), dst)
	} else {
		asm.VBROADCASTSD(m.constants.address(word), dst)
	}
	return dst
}

// blend sets dst to yes where condition holds and to no elsewhere.
func (m machine) blend(condition, yes, no, dst operand.Op) {
	if m.hasMasks {
		asm.VBLENDMPD(yes, no, condition, dst)
	} else {
		asm.VBLENDVPD(condition, yes, no, dst)
	}
}

// rotate turns the bits of each lane of v to the left.
func (m machine) rotate(by uint8, v, scratch reg.Register) {
	if m.hasMasks {
		asm.VPROLQ(operand.U8(by), v, v)
		return
	}
	asm.VPSRLQ(operand.U8(64-by), v, scratch)
	asm.VPSLLQ(operand.U8(by), v, v)
	asm.VPOR(scratch, v, v)
}

// flip sets dst to dst xor a xor b.
func (m machine) flip(a, b, dst reg.Register) {
	if m.hasMasks {
		asm.VPTERNLOGQ(operand.U8(0x96), a, b, dst)
		return
	}
	asm.VPXOR(a, dst, dst)
	asm.VPXOR(b, dst, dst)
}

// truncate converts v to 32-bit integers, and returns its lower half, which holds them.
func (m machine) truncate(v reg.Register) reg.Register {
	if m.lanes == 8 {
		asm.VCVTTPD2DQ(v, v.(reg.Vec).AsY())
		return v.(reg.Vec).AsY()
	}
	asm.VCVTTPD2DQY(v, v.(reg.Vec).AsX())
	return v.(reg.Vec).AsX()
}

func zero(registers ...reg.Register) {
	for _, r := range registers {
		asm.VXORPD(r, r, r)
	}
}

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

// pointer, length and scalar load the parameter of that name.
func pointer(name string) reg.Register { return asm.Load(asm.Param(name).Base(), asm.GP64()) }
func length(name string) reg.Register  { return asm.Load(asm.Param(name).Len(), asm.GP64()) }
func scalar(name string) reg.Register  { return asm.Load(asm.Param(name), asm.GP64()) }

// parameter returns the address of a scalar parameter.
func parameter(name string) operand.Mem {
	resolved, err := asm.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// broadcast sets every lane of dst to the parameter of that name.
func broadcast(name string, dst reg.Register) reg.Register {
	asm.VBROADCASTSD(parameter(name), dst)
	return dst
}

func element(base, index reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: 8}
}

// element32 loads an element of a slice of int32.
func element32(base, index reg.Register, ahead int) reg.Register {
	r := asm.GP64()
	asm.MOVLQSX(operand.Mem{Base: base, Index: index, Scale: 4, Disp: 4 * ahead}, r)
	return r
}

func addressOf(m operand.Mem) reg.Register {
	r := asm.GP64()
	asm.LEAQ(m, r)
	return r
}

func counter(from uint32) reg.Register {
	r := asm.GP64()
	asm.MOVQ(operand.U32(from), r)
	return r
}

func copyOf(source reg.Register) reg.Register {
	r := asm.GP64()
	asm.MOVQ(source, r)
	return r
}

// A pool is the read-only data that all kernels share.
type pool struct {
	base    operand.Mem
	size    int
	offsets map[string]int
}

func newPool() *pool {
	asm.StaticGlobal("constants")
	asm.DataAttributes(attr.RODATA | attr.NOPTR)
	return &pool{base: operand.NewDataAddr(operand.NewStaticSymbol("constants"), 0), offsets: map[string]int{}}
}

// address returns where these words lie, adding them if they are new.
func (p *pool) address(words ...uint64) operand.Mem {
	key := fmt.Sprint(words)
	if _, known := p.offsets[key]; !known {
		p.offsets[key] = p.size
		for _, word := range words {
			asm.AddDatum(p.size, operand.U64(word))
			p.size += 8
		}
	}
	return p.base.Offset(p.offsets[key])
}

// laneNumbers returns the address of the floats 0, 1, ... 7.
func (p *pool) laneNumbers() operand.Mem {
	var words [8]uint64
	for i := range words {
		words[i] = math.Float64bits(float64(i))
	}
	return p.address(words[:]...)
}
