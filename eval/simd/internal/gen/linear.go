package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// denseRows is how many rows of a layer share each loaded input. Package simd has the same constant.
const denseRows = 4

func linearKernels() []kernel {
	return []kernel{
		{name: "fill", parameters: "dst []float64, v float64", assemble: fill},
		{name: "ramp", parameters: "dst []float64, first, step, origin float64", assemble: ramp},
		{name: "affine", assemble: affine,
			parameters: "dst []float64, bias float64, weights []float64, offsets []int32, base []float64, least float64"},
		{name: "dense", assemble: dense,
			parameters: "base []float64, n int, out []int32, bias, weights []float64, in []int32, least float64"},
		{name: "clenshaw", parameters: "dst, t, coefficients []float64", assemble: clenshaw},
		{name: "horner", parameters: "dst, x, coefficients []float64, centre, scale float64", assemble: addPolynomial},
	}
}

func fill(m machine) {
	dst, value := pointer("dst"), broadcast("v", m.vector(0))
	m.sweep(length("dst"), []int{4}, func(b block) {
		for v := range b.width {
			b.store(value, dst, v)
		}
	})
	finish()
}

func ramp(m machine) {
	free := bank{machine: m}
	const width = 4
	step, origin := broadcast("step", free.one()), broadcast("origin", free.one())
	// Each vector of a block has its own count, so that none waits for another.
	counts, stride, x := free.take(width), free.one(), free.one()
	asm.VADDPD(m.constants.laneNumbers(), broadcast("first", counts[0]), counts[0])
	m.splat(float64(m.lanes), stride)
	for v := 1; v < width; v++ {
		asm.VADDPD(stride, counts[v-1], counts[v])
	}
	dst := pointer("dst")
	m.sweep(length("dst"), []int{width}, func(b block) {
		m.splat(float64(b.width*m.lanes), stride)
		for v, count := range counts[:b.width] {
			asm.VMOVAPD(origin, x)
			asm.VFMADD231PD(count, step, x)
			asm.VADDPD(stride, count, count)
			b.store(x, dst, v)
		}
	})
	finish()
}

// storeAtLeast stores the sums, raised to least where they are below it.
func (b block) storeAtLeast(least reg.Register, sums []reg.Register, dst reg.Register) {
	for v, sum := range sums[:b.width] {
		asm.VMAXPD(sum, least, sum)
		b.store(sum, dst, v)
	}
}

func affine(m machine) {
	free := bank{machine: m}
	bias, least := broadcast("bias", free.one()), broadcast("least", free.one())
	weight, scratch, sums := free.one(), free.one(), free.take(8)
	dst, base := pointer("dst"), pointer("base")
	weights, offsets, terms := pointer("weights"), pointer("offsets"), length("weights")
	m.sweep(length("dst"), []int{8, 4, 2}, func(b block) {
		for _, sum := range sums[:b.width] {
			asm.VMOVAPD(bias, sum)
		}
		k := counter(0)
		repeat(k, terms, 1, func() {
			row := addressOf(element(base, element32(offsets, k, 0)))
			asm.VBROADCASTSD(element(weights, k), weight)
			for v, sum := range sums[:b.width] {
				asm.VFMADD231PD(b.source(row, v, scratch), weight, sum)
			}
		})
		b.storeAtLeast(least, sums, dst)
	})
	finish()
}

// dense runs all the rows over one block of points before the next, so that
// the block's inputs stay in the first-level cache.
func dense(m machine) {
	width := m.registers / 7
	free := bank{machine: m}
	t := tile{weight: free.one(), inputs: free.take(width), base: pointer("base"), in: pointer("in"), terms: length("in")}
	for r := range t.sums {
		t.sums[r] = free.take(width)
	}
	m.sweep(scalar("n"), []int{width, width / 2}, func(b block) {
		row, weights := counter(0), pointer("weights")
		repeat(row, length("out"), denseRows, func() {
			t.start(b, row)
			t.accumulate(b, weights)
			t.store(b, row)
		})
	})
	finish()
}

// A tile holds the sums of denseRows rows over one block.
type tile struct {
	sums            [denseRows][]reg.Register
	inputs          []reg.Register
	weight          reg.Register
	base, in, terms reg.Register
}

func (t tile) start(b block, row reg.Register) {
	bias := pointer("bias")
	for r, sums := range t.sums {
		for _, sum := range sums[:b.width] {
			asm.VBROADCASTSD(element(bias, row).Offset(8*r), sum)
		}
	}
}

// accumulate adds every term, and leaves weights at the next tile's first row.
func (t tile) accumulate(b block, weights reg.Register) {
	third := addressOf(element(addressOf(element(weights, t.terms)), t.terms))
	rows := [denseRows]operand.Mem{{Base: weights}, element(weights, t.terms), {Base: third}, element(third, t.terms)}
	k := counter(0)
	repeat(k, t.terms, 1, func() {
		source := addressOf(element(t.base, element32(t.in, k, 0)))
		for v, x := range t.inputs[:b.width] {
			b.load(source, v, x)
		}
		for r, sums := range t.sums {
			asm.VBROADCASTSD(rows[r], t.weight)
			for v, x := range t.inputs[:b.width] {
				asm.VFMADD231PD(x, t.weight, sums[v])
			}
		}
		asm.ADDQ(operand.U8(8), weights)
		asm.ADDQ(operand.U8(8), third)
	})
	asm.LEAQ(element(third, t.terms), weights)
}

func (t tile) store(b block, row reg.Register) {
	out, least := pointer("out"), broadcast("least", t.weight)
	for r, sums := range t.sums {
		b.storeAtLeast(least, sums, addressOf(element(t.base, element32(out, row, r))))
	}
}

// clenshaw takes two steps a turn, so that the two running sums swap roles without moving.
func clenshaw(m machine) {
	width := m.registers / 7 * 2
	free := bank{machine: m}
	c, factors, newer, older := free.one(), free.take(width), free.take(width), free.take(width)
	dst, t, coefficients := pointer("dst"), pointer("t"), pointer("coefficients")
	advance := func(b block, coefficient operand.Mem, newer, older []reg.Register) {
		asm.VBROADCASTSD(coefficient, c)
		for v := range b.width {
			asm.VSUBPD(older[v], c, older[v])
			asm.VFMADD231PD(factors[v], newer[v], older[v])
		}
	}
	m.sweep(length("dst"), []int{width, width / 2, width / 4}, func(b block) {
		k, top, even, last := length("coefficients"), newLabel("loop"), newLabel("even"), newLabel("last")
		for v, factor := range factors[:b.width] {
			b.load(t, v, factor)
			asm.VADDPD(factor, factor, factor)
			zero(newer[v], older[v])
		}
		asm.DECQ(k)
		asm.TESTQ(operand.U32(1), k)
		asm.JEQ(even)
		for _, sum := range newer[:b.width] {
			asm.VBROADCASTSD(element(coefficients, k), sum)
		}
		asm.DECQ(k)
		place(even)
		asm.TESTQ(k, k)
		asm.JEQ(last)
		place(top)
		advance(b, element(coefficients, k), newer, older)
		advance(b, element(coefficients, k).Offset(-8), older, newer)
		asm.SUBQ(operand.U8(2), k)
		asm.JNE(top)
		place(last)
		for v, factor := range factors[:b.width] {
			b.load(t, v, factor)
		}
		advance(b, operand.Mem{Base: coefficients}, newer, older)
		for v, sum := range older[:b.width] {
			b.store(sum, dst, v)
		}
	})
	finish()
}

func addPolynomial(m machine) {
	width := min(8, (m.registers-3)/2)
	free := bank{machine: m}
	centre, scale, spare := broadcast("centre", free.one()), broadcast("scale", free.one()), free.one()
	points, values := free.take(width), free.take(width)
	dst, x, coefficients := pointer("dst"), pointer("x"), pointer("coefficients")
	m.sweep(length("dst"), []int{width, 2}, func(b block) {
		for v, point := range points[:b.width] {
			b.load(x, v, point)
			asm.VSUBPD(centre, point, point)
			asm.VMULPD(scale, point, point)
		}
		hornerSteps(coefficients, points[:b.width], values[:b.width], spare)
		for v, value := range values[:b.width] {
			b.load(dst, v, spare)
			asm.VADDPD(spare, value, value)
			b.store(value, dst, v)
		}
	})
	finish()
}

// hornerSteps sets values to the polynomial at the points. It needs a coefficient.
func hornerSteps(coefficients reg.Register, points, values []reg.Register, spare reg.Register) {
	k, top, end := length("coefficients"), newLabel("loop"), newLabel("end")
	for _, value := range values {
		asm.VBROADCASTSD(element(coefficients, k).Offset(-8), value)
	}
	asm.DECQ(k)
	asm.JEQ(end)
	place(top)
	asm.VBROADCASTSD(element(coefficients, k).Offset(-8), spare)
	for v, value := range values {
		asm.VFMADD213PD(spare, points[v], value)
	}
	asm.DECQ(k)
	asm.JNE(top)
	place(end)
}
