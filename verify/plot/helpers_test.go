package plot_test

import (
	"testing"

	"approx/verify"
	"approx/verify/plot"
	"approx/verify/result"
)

func run(t testing.TB, spec string) *result.Result {
	t.Helper()
	r := verify.Run(t.Context(), verify.Parse("a.yaml", []byte(spec))[0], verify.Options{Keep: true})
	if r.Status == result.Invalid {
		t.Fatalf("%s\n%+v", spec, r.Diagnostics)
	}
	return &r
}

func encode(t testing.TB, figure plot.Figure, format string) []byte {
	t.Helper()
	file, err := figure.Encode(format)
	if err != nil {
		t.Fatal(err)
	}
	return file
}
