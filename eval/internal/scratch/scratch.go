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

// Empty returns an empty slice with room for n values, in buffer's memory if they fit. Unlike slices.Grow,
// it writes nothing to new memory, so the system need not supply the part that stays unused.
func Empty[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, 0, n)
	}
	return buffer[:0]
}
