// Package scratch reuses the memory of slices from one pass over a program to the next.
package scratch

// Zeroed returns n zero values, in buffer's memory if they fit.
func Zeroed[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	clear(buffer[:n])
	return buffer[:n]
}
