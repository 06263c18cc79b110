package main

import (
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

// searchLength is the most elements that search takes. Package simd has the same constant.
const searchLength = 128

// A searcher keeps each element's bucket, and then its piece, on the stack.
type searcher struct {
	x, n, starts, last, pieces reg.Register
}

// search takes one step for all elements before the next, so that their loads
// overlap, and no branch depends on the data.
func search(m machine) {
	s := searcher{x: pointer("x"), n: length("dst"), starts: pointer("starts"), last: length("starts")}
	s.pieces = addressOf(asm.AllocLocal(4 * searchLength))
	asm.DECQ(s.last)
	s.findBuckets(m)

	buckets, stride := pointer("buckets"), scalar("stride")
	uneven, halve := newLabel("uneven"), newLabel("halve")
	asm.CMPQ(stride, operand.U32(1))
	asm.JGT(uneven)
	s.evaluate(stride, func(bucket reg.Register) reg.Register { return element32(buckets, bucket, 0) })

	place(uneven)
	s.each(func(i, bucket reg.Register) { s.keep(i, element32(buckets, bucket, 0)) })
	place(halve)
	s.each(func(i, k reg.Register) {
		s.probe(i, k, stride)
		s.keep(i, k)
	})
	asm.SHRQ(operand.U8(1), stride)
	asm.CMPQ(stride, operand.U32(1))
	asm.JGT(halve)
	s.evaluate(stride, func(k reg.Register) reg.Register { return k })
}

// evaluate takes the search's last step, writes the values and returns.
func (s searcher) evaluate(stride reg.Register, piece func(kept reg.Register) reg.Register) {
	dst, values, slopes := pointer("dst"), pointer("values"), pointer("slopes")
	s.each(func(i, kept reg.Register) {
		k := piece(kept)
		x, y := s.probe(i, k, stride), low(1)
		asm.VSUBSD(element(s.starts, k), x, x)
		asm.VMOVSD(element(values, k), y)
		asm.VFMADD231SD(element(slopes, k), x, y)
		asm.VMOVSD(y, element(dst, i))
	})
	finish()
}

func (s searcher) findBuckets(m machine) {
	free := bank{machine: m}
	origin, scale, top := broadcast("origin", free.one()), broadcast("scale", free.one()), broadcast("top", free.one())
	bottom, x := m.splat(0, free.one()), free.one()
	m.sweep(s.n, []int{4}, func(b block) {
		for v := range b.width {
			b.load(s.x, v, x)
			asm.VSUBPD(origin, x, x)
			asm.VMULPD(scale, x, x)
			asm.VMAXPD(bottom, x, x)
			asm.VMINPD(top, x, x)
			asm.VMOVDQU(m.truncate(x), s.slot(b.index).Offset(4*m.lanes*v))
		}
	})
}

func (s searcher) slot(i reg.Register) operand.Mem {
	return operand.Mem{Base: s.pieces, Index: i, Scale: 4}
}

func (s searcher) keep(i, k reg.Register) { asm.MOVL(k.(reg.GP).As32(), s.slot(i)) }

// each loops over the elements and what is kept for them.
func (s searcher) each(body func(i, kept reg.Register)) {
	i := counter(0)
	repeat(i, s.n, 1, func() { body(i, element32(s.pieces, i, 0)) })
}

// probe moves k ahead by stride if that piece starts at or before element i, which it returns.
func (s searcher) probe(i, k, stride reg.Register) reg.Register {
	x, ahead := low(0), addressOf(operand.Mem{Base: k, Index: stride, Scale: 1})
	asm.CMPQ(ahead, s.last)
	asm.CMOVQGT(s.last, ahead)
	asm.VMOVSD(element(s.x, i), x)
	asm.VUCOMISD(element(s.starts, ahead), x)
	asm.CMOVQCC(ahead, k)
	return x
}
