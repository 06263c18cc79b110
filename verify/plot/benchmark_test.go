package plot

import (
	"testing"

	"approx/internal/fixture"
	"approx/internal/report"
	"approx/verify/batch"
	"approx/verify/result"
)

// BenchmarkDraw times drawing and encoding, without the run.
func BenchmarkDraw(b *testing.B) {
	for _, job := range []struct{ name, spec string }{
		{"16 nodes", "target: sin(6*x)\ndomain: [0, 1]\narchitecture: {kind: relu-hat, cells: 16}"},
		{"1e6 nodes", "target: sin(6*x)\ndomain: [0, 1]\narchitecture: {kind: relu-hat, cells: 1e6}"},
		{"map", "target: sin(3*x)*y\ndomain: {x: [0, 1], y: [0, 1]}\narchitecture: {kind: relu-simplex, cells: 6}"},
		{"map of 1e6 nodes", "target: sin(3*x)*y\ndomain: {x: [0, 1], y: [0, 1]}\nnorm: L1\narchitecture: {kind: relu-box, cells: 334}"},
		{"1e5 rows", "target: sin(6*x)\ndomain: [0, 1]\ndata: {points: 1e5, noise: 0.3}\narchitecture: linear"},
	} {
		b.Run(job.name, func(b *testing.B) {
			r := run(b, job.spec+"\ncheck: {prove: false, grid: 1000, samples: 0}")
			for _, format := range Formats() {
				b.Run(format, func(b *testing.B) {
					for b.Loop() {
						figure, err := Case(b.Context(), &r.Cases[0], View{})
						if err != nil {
							b.Fatal(err)
						}
						b.ReportMetric(float64(len(encode(b, figure, format))), "bytes")
					}
				})
			}
		})
	}
}

// BenchmarkMillionNodes times all that `verify plot` does: building, measuring, proving and drawing.
func BenchmarkMillionNodes(b *testing.B) {
	for b.Loop() {
		r := run(b, "target: sin(6*x)\ndomain: [0, 1]\narchitecture: {kind: relu-hat, cells: 1e6}")
		encode(b, fixture.Must(Case(b.Context(), &r.Cases[0], View{})), "png")
	}
}

// BenchmarkExamples checks the examples without a page and with one. The difference is the page's cost.
func BenchmarkExamples(b *testing.B) {
	sources := batch.Find([]string{"../../specs"})
	check := func(b *testing.B, gallery *Gallery, w report.Writer) {
		options := batch.Options{NoGolden: true}
		if gallery != nil {
			options.Check = gallery.Run
		}
		summary, err := batch.Run(b.Context(), sources, options, w.Add)
		if err != nil || summary.Status != result.Pass || w.Close(summary) != nil {
			b.Fatal(report.Total(summary), err)
		}
	}
	b.Run("alone", func(b *testing.B) {
		for b.Loop() {
			check(b, nil, report.Writers{})
		}
	})
	b.Run("html", func(b *testing.B) {
		for b.Loop() {
			check(b, new(Gallery), report.NewHTML(func(page []byte) error {
				b.ReportMetric(float64(len(page))/1e6, "MB")
				return nil
			}))
		}
	})
}
