//go:build wasm || nofma

package fused

// Roundings is how often [MulAdd] rounds.
const Roundings = 2

// Exact returns a·b + c, rounded once.
func Exact(a, b, c float64) float64 { return emulate(a, b, c) }

// MulAdd returns a·b + c, rounded [Roundings] times.
func MulAdd(a, b, c float64) float64 { return float64(a*b) + c }
