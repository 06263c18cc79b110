//go:build !wasm && !nofma

package fused

import "math"

// Roundings is how often [MulAdd] rounds.
const Roundings = 1

// Exact returns a·b + c, rounded once.
func Exact(a, b, c float64) float64 { return math.FMA(a, b, c) }

// MulAdd returns a·b + c, rounded [Roundings] times.
func MulAdd(a, b, c float64) float64 { return math.FMA(a, b, c) }
