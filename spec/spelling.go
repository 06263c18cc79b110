package spec

import (
	"slices"
	"strings"
	"sync"
)

// Suggest returns the advice for a word that is none of the choices.
func Suggest(word string, choices []string) string {
	all := "the choices are " + Alternatives(choices, "and")
	nearest := Nearest(word, choices)
	if nearest != "" {
		if len(choices) > 8 {
			return "did you mean " + nearest + "?"
		}
		return "did you mean " + nearest + "? (" + all + ")"
	}
	return all
}

// Nearest returns the candidate that word is probably a misspelling of or another name for, or "".
func Nearest(word string, candidates []string) string {
	typed := simplify(Clip(word))
	i := slices.IndexFunc(candidates, func(c string) bool { return equalWords(c, word) })
	if i >= 0 {
		return candidates[i]
	}
	i = slices.IndexFunc(candidates, func(c string) bool { return slices.Contains(strings.Fields(otherNames()[c]), string(typed)) })
	if i >= 0 {
		return candidates[i]
	}
	best, bestDistance := "", (len(typed)+1)/3+1
	if len(typed) <= 2 {
		bestDistance = 1 // any short name is one edit from another
	}
	for _, candidate := range candidates {
		other := simplify(Clip(candidate))
		distance := editDistance(typed, other)
		if len(typed) >= 3 && len(other) >= 3 && distance > 1 && sharePrefix(typed, other) {
			distance = min(distance, (len(typed)+1)/3)
		}
		// Of two that are as near, the longer wins: a letter is more often left out than mistyped.
		if distance < bestDistance || distance == bestDistance && best != "" && len(best) <= len(typed) && len(other) == len(typed)+distance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

func simplify(word string) []rune {
	return []rune(strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(word), "_", "-"), " ", "-"))
}

// otherNames lists what people call a key, a kind, a norm or a claim's quantity when they guess.
var otherNames = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"title": "name description", "params": "parameters constants let", "target": "function f f(x) g g(x) func",
		"domain": "interval range bounds", "dim": "d dimension dimensions", "norm": "metric", "measure": "mu μ distribution",
		"epsilon": "ε ϵ tol tolerance error accuracy", "architecture": "model network net approximant construction",
		"expect": "claim claims assert", "kind": "type name", "formula": "expression expr",
		"weights": "w", "bias": "b biases", "units": "neurons nodes width size", "activation": "act nonlinearity",
		"sd": "sigma std stdev", "mean": "mu", "at": "points", "alpha": "a α", "beta": "b β", "prove": "proof",
		"cells": "n size nodes pieces intervals segments", "degree": "size order", "levels": "m size depth", "terms": "n size",

		"normal": "gaussian gauss", "network": "mlp nn neural-network", "threshold": "step", "relu-hat": "hat spline piecewise-linear",
		"cos": "fourier", "identity": "linear none id",
		"sup": "l∞ ∞ uniform linf max-error", "L1": "1 l¹ mae", "L2": "2 l² mse rms rmse",
		"nodes": "neurons units", "hidden_layers": "depth layers",
	}
})

// sharePrefix reports whether one word is an abbreviation of the other.
func sharePrefix(a, b []rune) bool {
	n := min(len(a), len(b))
	return string(a[:n]) == string(b[:n])
}

// editDistance counts insertions, deletions, substitutions and swaps of neighbours.
func editDistance(a, b []rune) int {
	var rows [3][]int // the current one and the two before it
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
	}
	for i := 0; i <= len(a); i++ {
		rows[0], rows[1], rows[2] = rows[2], rows[0], rows[1]
		for j := 0; j <= len(b); j++ {
			if i == 0 || j == 0 {
				rows[0][j] = i + j
				continue
			}
			substitution := rows[1][j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			rows[0][j] = min(substitution, rows[1][j]+1, rows[0][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[0][j] = min(rows[0][j], rows[2][j-2]+1)
			}
		}
	}
	return rows[0][len(b)]
}
