package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// group is how many independent generators or partial sums there are on every
// machine. These kernels take whole groups. Package simd has the same constant.
const group = 8

func statisticsKernels() []kernel {
	return []kernel{
		{name: "uniform", parameters: "dst []float64, state *[4][8]uint64, lo, width float64", assemble: uniform},
		{name: "moments", parameters: "x []float64, sums *[4][8]float64", assemble: moments},
		{name: "sweep", parameters: "coefficients, counts []float64, first, step float64, sums *[4][8]float64", assemble: sweep},
		{name: "extent", parameters: "x []float64", results: "(lo, hi float64)", assemble: extent},
	}
}

// A state is a [4][group] array held in registers, or its first rows: some for each vector of a group.
type state [][]reg.Register

func newState(free *bank, rows int) state {
	s := make(state, group/free.lanes)
	for v := range s {
		s[v] = free.take(rows)
	}
	return s
}

// each visits every register with its address in the array.
func (s state) each(array reg.Register, visit func(reg.Register, operand.Mem)) {
	for v, words := range s {
		for w, r := range words {
			visit(r, operand.Mem{Base: array, Disp: 8 * (w*group + v*group/len(s))})
		}
	}
}

func (s state) load(array reg.Register) {
	s.each(array, func(r reg.Register, at operand.Mem) { asm.VMOVUPD(at, r) })
}

func (s state) store(array reg.Register) {
	s.each(array, func(r reg.Register, at operand.Mem) { asm.VMOVUPD(r, at) })
}

func uniform(m machine) {
	free := bank{machine: m}
	generators, array := newState(&free, 4), scalar("state")
	lo, width, unit := broadcast("lo", free.one()), broadcast("width", free.one()), m.splat(1, free.one())
	x, scratch := free.one(), free.one()
	generators.load(array)
	dst, b := pointer("dst"), block{machine: m, index: counter(0)}
	repeat(b.index, length("dst"), group, func() {
		for v, s := range generators {
			m.xoshiro(s, x, scratch)
			asm.VPSRLQ(operand.U8(12), x, x)
			asm.VORPD(unit, x, x)
			asm.VSUBPD(unit, x, x)
			asm.VFMADD213PD(lo, width, x)
			b.store(x, dst, v)
		}
	})
	generators.store(array)
	finish()
}

// xoshiro takes one step of Blackman and Vigna's xoshiro256++.
func (m machine) xoshiro(s []reg.Register, output, scratch reg.Register) {
	asm.VPADDQ(s[0], s[3], output)
	m.rotate(23, output, scratch)
	asm.VPADDQ(s[0], output, output)
	asm.VPSLLQ(operand.U8(17), s[1], scratch)
	asm.VXORPD(s[1], s[3], s[3])
	m.flip(s[0], s[2], s[1])
	m.flip(s[0], scratch, s[2])
	asm.VXORPD(s[3], s[0], s[0])
	m.rotate(45, s[3], scratch)
}

// moments adds with separate multiplications, as a fused one would lengthen each sum's chain.
func moments(m machine) {
	free := bank{machine: m}
	sums, power := newState(&free, 4), free.one()
	magnitude := m.splat(math.Float64frombits(1<<63-1), free.one())
	for _, s := range sums {
		zero(s...)
	}
	x, b := pointer("x"), block{machine: m, index: counter(0)}
	repeat(b.index, length("x"), group, func() {
		for v, s := range sums {
			asm.VANDPD(b.at(x, v), magnitude, power)
			addPowers(power, s)
		}
	})
	sums.store(scalar("sums"))
	finish()
}

// addPowers takes a magnitude into the largest so far, and into the sums of its powers 1, 2 and so on.
func addPowers(power reg.Register, sums []reg.Register) {
	asm.VMAXPD(sums[0], power, sums[0])
	asm.VADDPD(power, sums[1], sums[1])
	for _, sum := range sums[2:] {
		asm.VMULPD(power, power, power)
		asm.VADDPD(power, sum, sum)
	}
}

// sweep finds the first three moments of a polynomial's values at first + counts[i]*step, and stores none of them.
func sweep(m machine) {
	free := bank{machine: m}
	sums, spare := newState(&free, 3), free.one()
	width := min(8, (m.registers-free.used)/2)
	points, values := free.take(width), free.take(width)
	for _, s := range sums {
		zero(s...)
	}
	coefficients, n := pointer("coefficients"), length("counts")
	counts, b := pointer("counts"), block{machine: m, index: counter(0)}
	for _, b.width = range []int{width, len(sums)} {
		size := b.width * m.lanes
		repeat(b.index, addressOf(operand.Mem{Base: n, Disp: 1 - size}), size, func() {
			broadcast("step", spare)
			for v, point := range points[:b.width] {
				asm.VFMADD231PD(b.at(counts, v), spare, broadcast("first", point))
			}
			hornerSteps(coefficients, points[:b.width], values[:b.width], spare)
			m.splat(math.Float64frombits(1<<63-1), spare)
			for v, value := range values[:b.width] {
				asm.VANDPD(spare, value, value)
				addPowers(value, sums[v%len(sums)])
			}
		})
	}
	sums.store(scalar("sums"))
	finish()
}

// extent needs a group or more: its last vector overlaps the one before.
func extent(m machine) {
	const width = 4
	free := bank{machine: m}
	least, most, v := free.take(width), free.take(width), free.one()
	for i := range width {
		m.splat(math.Inf(1), least[i])
		m.splat(math.Inf(-1), most[i])
	}
	include := func(at operand.Mem, i int) {
		asm.VMOVUPD(at, v)
		asm.VMINPD(least[i], v, least[i])
		asm.VMAXPD(most[i], v, most[i])
	}
	x, n, b := pointer("x"), length("x"), block{machine: m, index: counter(0)}
	for _, vectors := range []int{width, 1} {
		step := vectors * m.lanes
		repeat(b.index, addressOf(operand.Mem{Base: n, Disp: 1 - step}), step, func() {
			for i := range vectors {
				include(b.at(x, i), i)
			}
		})
	}
	include(element(x, n).Offset(-8*m.lanes), 1)
	lo, hi := m.fold(asm.VMINPD, least), m.fold(asm.VMAXPD, most)
	asm.VZEROUPPER() // before the stores, which are SSE instructions
	asm.Store(lo, asm.Return("lo"))
	asm.Store(hi, asm.Return("hi"))
	asm.RET()
}

// fold combines all lanes of two or more of the first sixteen registers into one scalar.
func (m machine) fold(combine instruction, registers []reg.Register) reg.Register {
	for _, r := range registers[1:] {
		combine(r, registers[0], registers[0])
	}
	all, upper := registers[0].(reg.Vec), registers[1].(reg.Vec)
	if m.lanes == 8 {
		asm.VEXTRACTF64X4(operand.U8(1), all.AsZ(), upper.AsY())
		combine(upper.AsY(), all.AsY(), all.AsY())
	}
	if m.lanes >= 4 {
		asm.VEXTRACTF128(operand.U8(1), all.AsY(), upper.AsX())
		combine(upper.AsX(), all.AsX(), all.AsX())
	}
	asm.VUNPCKHPD(all.AsX(), all.AsX(), upper.AsX())
	combine(upper.AsX(), all.AsX(), all.AsX())
	return all.AsX()
}
