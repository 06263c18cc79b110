package main

import (
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A formula describes an elementwise kernel.
type formula struct {
	inputs []string
	result value
	// Where stop holds the kernel gives up, at that element or a block before
	// it, and returns how many it has done. It may be nil.
	stop value
}

func input(name string) value { return &node{input: name} }

func ofOne(name string, f func(a value) value) kernel {
	return formula{inputs: []string{"a"}, result: f(input("a"))}.kernel(name)
}

func ofTwo(name string, f func(a, b value) value) kernel {
	return formula{inputs: []string{"a", "b"}, result: f(input("a"), input("b"))}.kernel(name)
}

func (f formula) kernel(name string) kernel {
	k := kernel{name: name, assemble: f.assemble, twin: f.golang()}
	k.parameters = "dst, " + strings.Join(f.inputs, ", ") + " []float64"
	if f.stop != nil {
		k.results = "int"
	}
	return k
}

const (
	constantRegisters = 2 // no operation takes more constants
	maskRegisters     = 6
	widest            = 4 // vectors in step, which hide each other's latency
)

// An assembly is a formula on its way to one machine.
type assembly struct {
	formula
	steps    []step
	pointers map[string]reg.Register
	done     reg.Register
	exit     operand.LabelRef
}

func (f formula) assemble(m machine) {
	steps, width := f.plan(m)
	a := assembly{formula: f, steps: steps, pointers: map[string]reg.Register{}, exit: "exit"}
	for _, name := range f.inputs {
		a.pointers[name] = pointer(name)
	}
	dst, n := pointer("dst"), length("dst")
	m.sweep(n, []int{width}, func(b block) {
		a.done = b.index
		for _, s := range a.steps {
			a.emit(b, s)
		}
		for v := range b.width {
			b.store(b.register(a.steps[len(a.steps)-1], v), dst, v)
		}
	})
	if f.stop != nil {
		asm.MOVQ(n, a.done)
		place(a.exit)
		asm.Store(a.done, asm.ReturnIndex(0))
	}
	finish()
}

// register returns where the block's vector v keeps the result of s.
func (b block) register(s step, v int) reg.Register {
	i := s.slot*b.width + v
	if s.isCondition {
		return b.condition(i, b.vector(constantRegisters+i))
	}
	return b.vector(constantRegisters + i)
}

// emit carries out one step on all the block's vectors, which share its constants.
func (a assembly) emit(b block, s step) {
	args, loaded := make([]reg.Register, len(s.args)), 0
	for i, arg := range s.args {
		if arg.isConstant() {
			args[i] = b.splat(arg.constant, b.vector(loaded))
			loaded++
		}
	}
	for v := range b.width {
		for i, from := range s.from {
			if from >= 0 {
				args[i] = b.register(a.steps[from], v)
			}
		}
		if s.input != "" {
			b.load(a.pointers[s.input], v, b.register(s, v))
		} else {
			s.emit(b.machine, b.register(s, v), args)
		}
	}
	if s.node == a.stop {
		a.exitIfAny(b, s)
	}
}

func (a assembly) exitIfAny(b block, s step) {
	merged := b.register(s, 0)
	merge, test := asm.KORB, asm.KORTESTB
	if !b.hasMasks {
		merge, test = func(x, y, dst operand.Op) { asm.VORPD(x, y, dst) }, asm.VTESTPD
	}
	for v := 1; v < b.width; v++ {
		merge(b.register(s, v), merged, merged)
	}
	test(merged, merged)
	asm.JNE(a.exit)
}
