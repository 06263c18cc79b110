package simd

import (
	"runtime"

	"golang.org/x/sys/cpu"

	"approx/internal/fused"
)

// A path is a version of the kernels. A processor that runs one runs those before it.
type path uint8

const (
	portable path = iota
	avx2
	avx512

	neon = portable + 1 // the one vector path of arm64, whose processors all have it
)

// active is the path that builds with assembly take.
var active = bestPath()

func bestPath() path {
	switch {
	case fused.Roundings > 1: // the twins would differ from the vector kernels
		return portable
	case runtime.GOARCH == "arm64":
		return neon
	case !cpu.X86.HasAVX || !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return portable
	case !cpu.X86.HasAVX512 || !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL:
		return avx2
	default:
		return avx512
	}
}
