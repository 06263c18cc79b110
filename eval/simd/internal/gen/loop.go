package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var labels int

func newLabel(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(name, labels))
}

func place(label operand.LabelRef) { asm.Label(string(label)) }

// repeat emits: for ; i < limit; i += step { body() }.
func repeat(i, limit reg.Register, step int, body func()) {
	top, end := newLabel("loop"), newLabel("end")
	asm.CMPQ(i, limit)
	asm.JGE(end)
	place(top)
	body()
	asm.ADDQ(operand.U32(step), i)
	asm.CMPQ(i, limit)
	asm.JL(top)
	place(end)
}

// A block is the vectors that one turn of a loop works on.
type block struct {
	machine
	index   reg.Register // of its first element
	width   int          // in vectors
	partial bool         // a single vector, which may reach past the end
}

// sweep runs body over n elements: in blocks of each width in turn while they
// fit, and then a masked vector at a time. NEON has no masks, so it takes whole
// vectors until one element is left at most.
func (m machine) sweep(n reg.Register, widths []int, body func(block)) {
	i := counter(0)
	widths = slices.DeleteFunc(widths, func(width int) bool { return width <= 1 })
	if m.isARM {
		widths = append(widths, 1)
	}
	for _, width := range widths {
		step := width * m.lanes
		limit := addressOf(operand.Mem{Base: n, Disp: 1 - step})
		repeat(i, limit, step, func() { body(block{machine: m, index: i, width: width}) })
	}
	repeat(i, n, m.lanes, func() {
		if !m.isARM {
			m.maskTail(i, n)
		}
		body(block{machine: m, index: i, width: 1, partial: true})
	})
}

func (m machine) tail() reg.Register { return m.condition(6, m.vector(m.registers)) }

// maskTail selects the lanes that lie before n in the vector at i.
func (m machine) maskTail(i, n reg.Register) {
	left, spare := copyOf(n), m.vector(m.registers)
	asm.SUBQ(i, left)
	asm.VMOVQ(left, low(m.registers))
	asm.VPBROADCASTQ(low(m.registers), spare)
	asm.VPCMPGTQ(m.constants.address(0, 1, 2, 3, 4, 5, 6, 7), spare, m.tail())
}

// at returns the address of the block's vector v in the slice at base.
func (b block) at(base reg.Register, v int) operand.Mem {
	return element(base, b.index).Offset(8 * b.lanes * v)
}

func (b block) load(base reg.Register, v int, dst reg.Register) {
	switch {
	case !b.partial:
		asm.VMOVUPD(b.at(base, v), dst)
	case b.isARM:
		asm.VBROADCASTSD(b.at(base, v), dst)
	case b.hasMasks:
		asm.VMOVUPD_Z(b.at(base, v), b.tail(), dst)
	default:
		asm.VMASKMOVPD(b.at(base, v), b.tail(), dst)
	}
}

// source returns vector v as an operand, through scratch if it needs a mask.
func (b block) source(base reg.Register, v int, scratch reg.Register) operand.Op {
	if !b.partial {
		return b.at(base, v)
	}
	b.load(base, v, scratch)
	return scratch
}

func (b block) store(source, base reg.Register, v int) {
	switch {
	case !b.partial:
		asm.VMOVUPD(source, b.at(base, v))
	case b.isARM:
		asm.VMOVSD(source.(reg.Vec).AsX(), b.at(base, v))
	case b.hasMasks:
		asm.VMOVUPD(source, b.tail(), b.at(base, v))
	default:
		asm.VMASKMOVPD(source, b.tail(), b.at(base, v))
	}
}
