// Package simd holds the vector kernels behind batch evaluation.
//
// Each kernel has versions for AVX-512, AVX2 and NEON, and a portable twin. All
// give the same bits, apart from the sign and payload of a NaN. The fastest that
// the processor has is chosen at start-up. GODEBUG=cpu.avx512f=off rules out the
// first, and cpu.avx2=off or cpu.fma=off the first two. The build tag purego leaves
// only the twins. On an amd64 without FMA the twins emulate it and are far slower.
//
// WebAssembly is the exception to equal bits: there a multiply-add is rounded
// twice, as package fused explains, and a function may be one unit in the last
// place further off than stated below.
//
// A kernel writes len(dst) elements and reads as many from each input. dst may
// be the same slice as an input, but must not overlap one otherwise. Slices
// that start on a 64-byte boundary are the fastest. No kernel allocates.
//
// # Accuracy
//
// A NaN argument gives NaN, and so does an argument outside a function's
// domain. The sign of a zero result may differ from that of package math.
// Arithmetic and [Sqrt] are correctly rounded. The other functions stay within
// these distances of package elementary, in units in the last place:
//
//	1  Exp Log Log1p Log10 Pow Cbrt Sin Cos Acos Cosh Erf
//	2  Expm1 Log2 Asin Atan Sinh Sech Sigmoid Softplus
//	3  Tanh
//	4  Tan
//	6  Gelu
//
// The figures are measured and not proved, so no bound may rest on them. They
// are the worst of ten million arguments a function, drawn from all floats
// and from subnormals, the edges of overflow and multiples of π/2:
//
//	go test -v -run Accuracy -draws 1000000
//
// [Pow] and [Cbrt] are exact where the result is a float, and [Log2] and
// [Log10] at powers of their base. Angles above 2^42, or 2^26 on WebAssembly,
// take a slow scalar path.
//
// # Changing a kernel
//
// Files named gen_* come from internal/gen, which also fits the polynomials.
// Edit the description there and run go generate.
package simd

//go:generate go run ./internal/gen
