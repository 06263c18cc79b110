package verify

import (
	"slices"
	"testing"
)

func TestVariants(t *testing.T) {
	for architectures, want := range map[string][]string{
		"relu-hat, threshold": {"", ""},
		"{kind: relu-hat, cells: 4}, linear, {kind: relu-hat, cells: 4, Form: hats}":   {"", "", "form: hats"},
		"{kind: formula, formula: x, expect: error > 0}, {kind: formula, formula: -x}": {"x", "-x"},
		"{kind: relu-hat, knots: [0, 1]}, {kind: relu-hat, knots: [0, 0.5, 1]}":        {"#1", "#2"},
	} {
		s := Parse("a.yaml", []byte("target: x\ndomain: [0, 1]\narchitecture: ["+architectures+"]"))[0]
		if got := variantsOf(s.Architectures); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", architectures, got, want)
		}
	}
}
