// Command gen writes the kernels of package simd into the current directory.
//
// An elementwise kernel is described once, as an expression, from which come
// its AVX-512 code, its AVX2 code and its portable twin. A bulk kernel has one
// description for both instruction sets and a twin written in Go.
package main

import (
	"log"
	"slices"

	asm "github.com/mmcloughlin/avo/build"
)

// A kernel is one function in all its versions.
type kernel struct {
	name       string
	parameters string
	results    string
	assemble   func(machine)
	twin       string // the portable version's body, if it is generated
}

func (k kernel) signature() string { return "(" + k.parameters + ") " + k.results }

func main() {
	asm.ConstraintExpr("!purego")
	kernels := slices.Concat(
		arithmeticKernels(), exponentialKernels(), logarithmKernels(), trigonometricKernels(), gaussianKernels(),
		linearKernels(), statisticsKernels(), tableKernels(),
	)
	constants := newPool()
	for _, k := range kernels {
		for _, m := range machines(constants) {
			asm.TEXT(k.name+m.name, asm.NOSPLIT, "func"+k.signature())
			asm.Pragma("noescape")
			k.assemble(m)
		}
	}
	asm.Generate()
	if err := writeGo(kernels); err != nil {
		log.Fatal(err)
	}
}
