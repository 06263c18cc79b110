package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func tableKernels() []kernel {
	const pieces = "dst, x, starts, values, slopes []float64"
	return []kernel{
		{name: "scan", parameters: pieces, assemble: scan},
		{name: "search", parameters: pieces + ", buckets []int32, origin, scale, top float64, stride int", assemble: search},
	}
}

// scan tries every piece in turn on whole vectors, keeping the last that starts in time.
func scan(m machine) {
	width := m.registers / 7
	free := bank{machine: m}
	xs, piece, reached := free.take(width), free.take(3), free.one()
	kept := make([][]reg.Register, width) // start, value and slope
	for v := range kept {
		kept[v] = free.take(3)
	}
	columns := []reg.Register{pointer("starts"), pointer("values"), pointer("slopes")}
	dst, x, count := pointer("dst"), pointer("x"), length("starts")
	m.sweep(length("dst"), []int{width}, func(b block) {
		for v := range b.width {
			b.load(x, v, xs[v])
		}
		for c, column := range columns {
			asm.VBROADCASTSD(operand.Mem{Base: column}, kept[0][c])
			for _, other := range kept[1:b.width] {
				asm.VMOVAPD(kept[0][c], other[c])
			}
		}
		k := counter(1)
		repeat(k, count, 1, func() {
			for c, column := range columns {
				asm.VBROADCASTSD(element(column, k), piece[c])
			}
			for v := range b.width {
				asm.VCMPPD(isAtMost, xs[v], piece[0], m.condition(v, reached))
				for c := range columns {
					m.blend(m.condition(v, reached), piece[c], kept[v][c], kept[v][c])
				}
			}
		})
		for v, line := range kept[:b.width] {
			asm.VSUBPD(line[0], xs[v], xs[v])
			asm.VFMADD213PD(line[1], line[2], xs[v])
			b.store(xs[v], dst, v)
		}
	})
	finish()
}

// search finds each element's piece by itself, without a branch that depends
// on the data. Scalar loads are faster here than gathers.
func search(machine) {
	point, position, origin, scale, top, bottom := low(0), low(1), low(2), low(3), low(4), low(5)
	asm.VMOVSD(parameter("origin"), origin)
	asm.VMOVSD(parameter("scale"), scale)
	asm.VMOVSD(parameter("top"), top)
	zero(bottom)
	dst, x, buckets := pointer("dst"), pointer("x"), pointer("buckets")
	starts, values, slopes, last := pointer("starts"), pointer("values"), pointer("slopes"), length("starts")
	asm.DECQ(last)
	i := counter(0)
	repeat(i, length("dst"), 1, func() {
		bucket := asm.GP64()
		asm.VMOVSD(element(x, i), point)
		asm.VSUBSD(origin, point, position)
		asm.VMULSD(scale, position, position)
		asm.VMAXSD(bottom, position, position)
		asm.VMINSD(top, position, position)
		asm.VCVTTSD2SIQ(position, bucket)
		k, stride, halve := element32(buckets, bucket, 0), scalar("stride"), newLabel("halve")
		place(halve)
		probe := addressOf(operand.Mem{Base: k, Index: stride, Scale: 1})
		asm.CMPQ(probe, last)
		asm.CMOVQGT(last, probe)
		asm.VUCOMISD(element(starts, probe), point)
		asm.CMOVQCC(probe, k)
		asm.SHRQ(operand.U8(1), stride)
		asm.JNE(halve)
		asm.VSUBSD(element(starts, k), point, point)
		asm.VMOVSD(element(values, k), position)
		asm.VFMADD231SD(element(slopes, k), point, position)
		asm.VMOVSD(position, element(dst, i))
	})
	asm.RET()
}
