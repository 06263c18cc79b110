package main

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Registers keep their numbers. These ones are beyond the reach of a description.
const (
	constantsBase = "R19"
	indexedBase   = "R20" // a base plus a scaled index, which vector loads cannot add up themselves
	spareInteger  = "R21"
)

// An arm64 writes a file of x86 instructions in Go's assembly language for arm64.
type arm64 struct {
	text    bytes.Buffer
	frame   int    // the bytes of the function's local variables
	indexed string // the sum that indexedBase holds, if any
}

func printARM64(file *ir.File) ([]byte, error) {
	var a arm64
	fmt.Fprintf(&a.text, "// %s\n\n//go:build !purego\n\n#include \"textflag.h\"\n\n", header.GeneratedWarning())
	for _, section := range file.Sections {
		switch s := section.(type) {
		case *ir.Global:
			for _, d := range s.Data {
				fmt.Fprintf(&a.text, "DATA %s+%d(SB)/8, %s\n", s.Symbol, d.Offset, d.Value.Asm())
			}
			fmt.Fprintf(&a.text, "GLOBL %s(SB), %s, $%d\n", s.Symbol, s.Attributes.Asm(), s.Size)
		case *ir.Function:
			a.function(s)
		}
	}
	return a.text.Bytes(), nil
}

func (a *arm64) function(f *ir.Function) {
	a.frame = f.FrameBytes()
	a.indexed = ""
	fmt.Fprintf(&a.text, "\nTEXT ·%s(SB), NOSPLIT, $%d-%d\n", f.Name, a.frame, f.ArgumentBytes())
	a.line("MOVD", "$constants<>(SB)", constantsBase)
	for _, node := range f.Nodes {
		switch n := node.(type) {
		case ir.Label:
			fmt.Fprintf(&a.text, "%s:\n", n)
			a.indexed = ""
		case *ir.Instruction:
			if strings.HasPrefix(n.Opcode, "V") || n.Opcode == "MOVSD" {
				a.vectorInstruction(n.Opcode, n.Operands)
			} else {
				a.integerInstruction(n.Opcode, n.Operands)
				a.indexed = ""
			}
		}
	}
}

func (a *arm64) line(opcode string, operands ...string) {
	fmt.Fprintf(&a.text, "\t%s\n", strings.TrimSpace(opcode+" "+strings.Join(operands, ", ")))
}

var (
	// Of these only SUBS and TST set the flags, and no description reads those of the others.
	integerOpcodes = map[string]string{"ADDQ": "ADD", "SUBQ": "SUBS", "SHRQ": "LSR", "TESTQ": "TST"}
	moveOpcodes    = map[string]string{"MOVQ": "MOVD", "MOVL": "MOVW", "MOVLQSX": "MOVW"}
	// CMOVQCC only follows a comparison of floats, where both it and GE are false for NaN.
	conditions = map[string]string{"JEQ": "EQ", "JNE": "NE", "JL": "LT", "JGE": "GE", "JGT": "GT", "CMOVQGT": "GT", "CMOVQCC": "GE"}
)

func (a *arm64) integerInstruction(opcode string, ops []operand.Op) {
	switch opcode {
	case "ADDQ", "SUBQ", "SHRQ", "TESTQ":
		a.line(integerOpcodes[opcode], integer(ops[0]), integer(ops[1]))
	case "MOVQ", "MOVL", "MOVLQSX":
		a.line(moveOpcodes[opcode], a.scalar(ops[0]), a.scalar(ops[1]))
	case "JEQ", "JNE", "JL", "JGE", "JGT":
		a.line("B"+conditions[opcode], ops[0].Asm())
	case "CMOVQGT", "CMOVQCC":
		a.line("CSEL", conditions[opcode], integer(ops[0]), integer(ops[1]), integer(ops[1]))
	case "CMPQ":
		a.line("CMP", integer(ops[1]), integer(ops[0]))
	case "DECQ":
		a.line("SUBS", "$1", integer(ops[0]))
	case "LEAQ":
		a.loadAddress(ops[0].(operand.Mem), integer(ops[1]))
	case "RET":
		a.line("RET")
	default:
		panic("no arm64 instructions for " + opcode)
	}
}

func numberOf(r operand.Op) int { return int(r.(reg.Physical).PhysicalIndex()) }

// integer names an integer register or constant.
func integer(op operand.Op) string {
	if operand.IsRegister(op) {
		return fmt.Sprint("R", numberOf(op))
	}
	return op.Asm()
}

func scaledIndex(m operand.Mem) string {
	return fmt.Sprintf("%s<<%d", integer(m.Index), math.Ilogb(float64(m.Scale)))
}

func (a *arm64) loadAddress(m operand.Mem, dst string) {
	switch {
	case m.Base == reg.StackPointer:
		a.line("MOVD", fmt.Sprintf("$locals%+d(SP)", m.Disp-a.frame), dst)
	case m.Index != nil && m.Disp == 0:
		a.line("ADD", scaledIndex(m), integer(m.Base), dst)
	default:
		a.line("ADD", fmt.Sprint("$", m.Disp), a.base(m), dst)
	}
}

// base returns a register that holds the address m, but for its displacement.
func (a *arm64) base(m operand.Mem) string {
	if m.Base == reg.StaticBase {
		return constantsBase
	}
	if m.Index == nil {
		return integer(m.Base)
	}
	sum := scaledIndex(m) + ", " + integer(m.Base)
	if a.indexed != sum {
		a.line("ADD", sum, indexedBase)
		a.indexed = sum
	}
	return indexedBase
}

func (a *arm64) memory(m operand.Mem) string {
	if m.Base == reg.FramePointer {
		return m.Asm()
	}
	return fmt.Sprintf("%d(%s)", m.Disp, a.base(m))
}

// scalar names an operand of one number. Such a load or store can scale an index by that number's size.
func (a *arm64) scalar(op operand.Op) string {
	m, isMemory := op.(operand.Mem)
	switch {
	case !isMemory:
		return integer(op)
	case m.Index != nil && m.Disp == 0:
		return fmt.Sprintf("(%s)(%s)", integer(m.Base), scaledIndex(m))
	}
	return a.memory(m)
}
