package plot_test

import (
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/verify"
	"approx/verify/plot"
)

func TestEachOutputAndSlopeHasARow(t *testing.T) {
	const text = "{target: [x^2, 3*x^2], domain: [0, 1], norm: W1inf, architecture: {kind: formula, formula: [x, x]}}"
	r := verify.Run(t.Context(), verify.Parse("a.yaml", []byte(text))[0], verify.Options{Keep: true})
	plots := fixture.Must(fixture.Must(plot.Case(t.Context(), &r.Cases[0], plot.View{Draft: true})).Plots())
	labels := []string{"output 1", "output 1, slope along x", "output 2", "output 2, slope along x"}
	if len(plots) != len(labels) {
		t.Fatalf("got %d rows, want %d", len(plots), len(labels))
	}
	for k, label := range labels {
		if !strings.HasSuffix(plots[k].Caption, label) {
			t.Errorf("row %d has the caption %q, want %q", k+1, plots[k].Caption, label)
		}
	}
}
