package main

import (
	"os"
	"testing"

	"approx/eval/fast"
	"approx/internal/fixture"
	"approx/internal/limits"
	"approx/verify/onnx"
)

func TestTrainingGivesTheModelOfTheExample(t *testing.T) {
	allowed := limits.ForSpec()
	file := fixture.Must(os.ReadFile("../../physics-informed.onnx"))
	kept, err := onnx.Read(t.Context(), file, onnx.Settings{Variables: 1, Weights: allowed.Weights, Bytes: allowed.DataBytes})
	fixture.NoError(t, err)
	trained := train().network()
	for _, x := range []float64{0, 0.3, 1} {
		if got, want := fast.Of(trained.Lower()).At(x), fast.Of(kept.Lower()).At(x); got != want {
			t.Errorf("at %v training gives %v, and the file %v; run go generate ./specs", x, got, want)
		}
	}
}
