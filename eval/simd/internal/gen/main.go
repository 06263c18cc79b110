// Command gen writes the kernels of package simd into the current directory.
//
// An elementwise kernel is described once, as an expression, from which come
// its AVX-512, AVX2 and NEON code and its portable twin. A bulk kernel has one
// description for all three instruction sets and a twin written in Go.
//
// The descriptions use the names of x86 instructions, because avo, which assigns
// the integer registers, knows no others. For NEON they are laid out with two
// lanes and more registers, and neon.go then writes each instruction for arm64.
package main

import (
	"errors"
	"log"
	"os"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

// asm gathers the instructions of the file being written.
var asm *build.Context

// A kernel is one function in all its versions.
type kernel struct {
	name       string
	parameters string
	results    string
	assemble   func(machine)
	twin       string // the portable version's body, if it is generated
}

func (k kernel) signature() string { return "(" + k.parameters + ") " + k.results }

// An architecture is a value of GOARCH that has kernels in assembly.
type architecture struct {
	name     string
	machines []machine // the fastest first
	print    func(*ir.File) ([]byte, error)
}

var header = printer.Config{Name: "internal/gen", Pkg: "simd"}

var architectures = []architecture{
	{"amd64", []machine{avx512, avx2}, printer.NewGoAsm(header).Print},
	{"arm64", []machine{neon}, printARM64},
}

func main() {
	var kernels []kernel
	for _, a := range architectures {
		asm = build.NewContext()
		kernels = slices.Concat(
			arithmeticKernels(), exponentialKernels(), logarithmKernels(), trigonometricKernels(), gaussianKernels(),
			linearKernels(), statisticsKernels(), tableKernels(),
		)
		err := a.write(kernels)
		if err != nil {
			log.Fatal(err)
		}
	}
	err := writePortable(kernels)
	if err != nil {
		log.Fatal(err)
	}
}

// write writes the assembly, its declarations, and the functions that choose among the versions.
func (a architecture) write(kernels []kernel) error {
	asm.ConstraintExpr("!purego")
	constants := newPool()
	for _, k := range kernels {
		for _, m := range a.machines {
			m.constants = constants
			asm.Function(k.name + m.name)
			asm.Attributes(attr.NOSPLIT)
			asm.SignatureExpr("func" + k.signature())
			asm.Pragma("noescape")
			k.assemble(m)
		}
	}
	file, err := asm.Result()
	if err != nil {
		return err
	}
	err = pass.Compile.Execute(file)
	if err != nil {
		return err
	}
	return errors.Join(
		writePrinted("gen_kernels_"+a.name+".s", a.print, file),
		writePrinted("gen_kernels_"+a.name+".go", printer.NewStubs(header).Print, file),
		writeDispatch(a.name, "!purego", a.machines, kernels),
	)
}

func writePrinted(name string, text func(*ir.File) ([]byte, error), file *ir.File) error {
	printed, err := text(file)
	if err != nil {
		return err
	}
	return os.WriteFile(name, printed, 0o644)
}
