package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These vector registers lie above those of the machine neon.
const (
	loadedVector = 30 // an operand that x86 would read from memory
	spareVector  = 31
)

// encodings has the instructions that Go's assembler lacks, with all registers 0. They work on two float64 lanes.
var encodings = map[string]uint32{
	"FADD": 0x4e60d400, "FSUB": 0x4ee0d400, "FMUL": 0x6e60dc00, "FDIV": 0x6e60fc00,
	"FCMEQ": 0x4e60e400, "FCMGE": 0x6e60e400, "FCMGT": 0x6ee0e400,
	"FSQRT": 0x6ee1f800, "FRINTM": 0x4e619800, "FNEG": 0x6ee0f800, "FCVTZS": 0x4ee1b800, "XTN": 0x0ea12800, "NOT": 0x6e205800,
}

// counterparts has the instructions that need only another name.
var counterparts = map[string]string{
	"VADDPD": "FADD", "VSUBPD": "FSUB", "VSUBSD": "FSUB", "VMULPD": "FMUL", "VDIVPD": "FDIV", "VSQRTPD": "FSQRT",
	"VFMADD231PD": "VFMLA", "VFMADD231SD": "VFMLA", "VFNMADD231PD": "VFMLS", "VPADDQ": "VADD", "VPTESTMQ": "VCMTST",
	"VANDPD": "VAND", "VORPD": "VORR", "VPOR": "VORR", "VXORPD": "VEOR", "VPXOR": "VEOR", "VMOVAPD": "VMOV",
}

var bitwise = map[string]bool{"VAND": true, "VORR": true, "VEOR": true, "VMOV": true, "VBSL": true, "VBIT": true, "VBIF": true}

// vector writes one instruction. Its registers come in Go's order, the destination last.
func (a *arm64) vector(opcode string, registers ...int) {
	arrangement := "D2"
	if bitwise[opcode] {
		arrangement = "B16"
	}
	word, isMissing := encodings[opcode]
	var names []string
	for i, r := range registers {
		names = append(names, fmt.Sprintf("V%d.%s", r, arrangement))
		word |= uint32(r) << []int{0, 5, 16}[len(registers)-1-i]
	}
	if isMissing {
		opcode = fmt.Sprintf("WORD $%#08x // %s", word, opcode)
	}
	a.line(opcode, names...)
}

func (a *arm64) vectorInstruction(opcode string, ops []operand.Op) {
	switch opcode {
	case "VMOVUPD":
		a.line("FMOVQ", a.float(ops[0], 16), a.float(ops[1], 16))
	case "VMOVSD", "MOVSD":
		a.line("FMOVD", a.float(ops[0], 8), a.float(ops[1], 8))
	case "VMOVDQU": // two 32-bit integers
		a.line("FMOVD", a.float(ops[0], 8), a.memory(ops[1].(operand.Mem)))
	case "VBROADCASTSD":
		a.broadcast(ops[0].(operand.Mem), numberOf(ops[1]))
	case "VPSLLQ":
		a.line("VSHL", ops[0].Asm(), bothLanes(numberOf(ops[1])), bothLanes(numberOf(ops[2])))
	case "VPSRLQ":
		a.line("VUSHR", ops[0].Asm(), bothLanes(numberOf(ops[1])), bothLanes(numberOf(ops[2])))
	case "VROUNDPD": // only ever downwards
		a.vector("FRINTM", numberOf(ops[1]), numberOf(ops[2]))
	case "VCMPPD":
		a.compare(ops[0].(operand.U8), numberOf(ops[2]), numberOf(ops[1]), numberOf(ops[3]))
	case "VZEROUPPER":
	default:
		a.arithmetic(opcode, a.inRegisters(opcode, ops))
	}
}

func bothLanes(r int) string { return fmt.Sprintf("V%d.D2", r) }

// float names a vector register, or that many bytes of memory.
func (a *arm64) float(op operand.Op, size int) string {
	switch {
	case operand.IsRegister(op):
		return fmt.Sprint("F", numberOf(op))
	case size == 8:
		return a.scalar(op)
	}
	return a.memory(op.(operand.Mem))
}

// inRegisters loads the operand that lies in memory, if one does.
func (a *arm64) inRegisters(opcode string, ops []operand.Op) (registers []int) {
	for _, op := range ops {
		if operand.IsMem(op) {
			load := "VMOVUPD"
			if strings.HasSuffix(opcode, "SD") {
				load = "VMOVSD"
			}
			a.vectorInstruction(load, []operand.Op{op, low(loadedVector)})
			op = low(loadedVector)
		}
		registers = append(registers, numberOf(op))
	}
	return registers
}

func (a *arm64) arithmetic(opcode string, r []int) {
	switch opcode {
	case "VMAXPD": // FMAX and FMIN treat NaN and zeros otherwise
		a.chooseIfGreater(r[1], r[0], r[1], r[0], r[2])
	case "VMINPD":
		a.chooseIfGreater(r[0], r[1], r[1], r[0], r[2])
	case "VBLENDVPD":
		a.blend(r[0], r[1], r[2], r[3])
	case "VFMSUB231PD":
		a.vector("FNEG", r[2], r[2])
		a.vector("VFMLA", r...)
	case "VFMADD213PD":
		a.vector("VMOV", r[0], spareVector)
		a.vector("VFMLA", r[1], r[2], spareVector)
		a.vector("VMOV", spareVector, r[2])
	case "VCVTTPD2DQY":
		a.vector("FCVTZS", r[0], r[1])
		a.vector("XTN", r[1], r[1])
	case "VUNPCKHPD": // only ever of a register with itself
		a.line("VDUP", fmt.Sprintf("V%d.D[1]", r[0]), bothLanes(r[2]))
	case "VUCOMISD":
		a.line("FCMPD", fmt.Sprint("F", r[0]), fmt.Sprint("F", r[1]))
	case "VTESTPD": // only ever of a condition with itself
		a.vector("XTN", r[0], spareVector)
		a.line("FMOVD", fmt.Sprint("F", spareVector), spareInteger)
		a.line("TST", spareInteger, spareInteger)
	default:
		counterpart, isKnown := counterparts[opcode]
		if !isKnown {
			panic("no arm64 instructions for " + opcode)
		}
		a.vector(counterpart, r...)
	}
}

func (a *arm64) broadcast(m operand.Mem, dst int) {
	address := spareInteger
	switch {
	case m.Base == reg.FramePointer:
		a.line("FMOVD", m.Asm(), fmt.Sprint("F", dst))
		a.line("VDUP", fmt.Sprintf("V%d.D[0]", dst), bothLanes(dst))
		return
	case m.Disp == 0:
		address = a.base(m)
	default:
		a.loadAddress(m, address)
	}
	a.line("VLD1R", "("+address+")", "["+bothLanes(dst)+"]")
}

// compare sets every bit of a lane of dst to whether the predicate holds of x and y.
func (a *arm64) compare(predicate operand.U8, x, y, dst int) {
	switch predicate {
	case isEqual:
		a.vector("FCMEQ", x, y, dst)
	case isLess:
		a.vector("FCMGT", x, y, dst)
	case isAtMost:
		a.vector("FCMGE", x, y, dst)
	case isUnordered: // only ever of a register with itself
		a.vector("FCMEQ", x, y, dst)
		a.vector("NOT", dst, dst)
	}
}

// chooseIfGreater sets dst to yes where x > y, and to no elsewhere.
func (a *arm64) chooseIfGreater(x, y, yes, no, dst int) {
	condition := dst
	if dst == yes || dst == no {
		condition = spareVector
	}
	a.compare(isLess, y, x, condition)
	a.blend(condition, yes, no, dst)
}

// blend picks the instruction that overwrites the right operand.
func (a *arm64) blend(condition, yes, no, dst int) {
	switch dst {
	case no:
		a.vector("VBIT", condition, yes, dst)
	case yes:
		a.vector("VBIF", condition, no, dst)
	case condition:
		a.vector("VBSL", no, yes, dst)
	default:
		a.vector("VMOV", condition, dst)
		a.vector("VBSL", no, yes, dst)
	}
}
