package plot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"math"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/verify"
	"approx/verify/result"
)

func TestTheSameFigureGivesTheSameBytes(t *testing.T) {
	figure, again := draw(t, product, View{Axes: []int{0, 1}}), draw(t, product, View{Axes: []int{0, 1}})
	for format, start := range map[string]string{"svg": "<?xml", "png": "\x89PNG", "pdf": "%PDF"} {
		first, second := encode(t, figure, format), encode(t, again, format)
		if !bytes.HasPrefix(first, []byte(start)) || !bytes.Equal(first, second) {
			t.Errorf("%s: the files start with %.8q and have %d and %d bytes", format, first, len(first), len(second))
		}
	}
}

func TestPNGHas300DotsToTheInch(t *testing.T) {
	file := encode(t, draw(t, chords, View{}), "png")
	img := fixture.Must(png.Decode(bytes.NewReader(file))) // which checks each chunk's sum
	if width := img.Bounds().Dx(); width != 492*300/72 || !bytes.Contains(file, []byte("pHYs\x00\x00\x2e\x23")) {
		t.Errorf("it is %d pixels wide, or does not state 11811 to the metre", width)
	}
}

func TestTitlesStayText(t *testing.T) {
	figure := draw(t, chords, View{})
	for title, want := range map[string]string{
		`</text><script>&amp; "ε" $x^2$ \ (`: `</text><script>&amp; "ε" $x^2$ \ (: relu-hat, 4 nodes`,
		"日本語 😀 1e-3":                         "日本語 😀 1e-3: relu-hat",
		"a\x01b\x00\uffff\xff":               "a\ufffdb\ufffd\ufffd\ufffd: relu-hat",
		strings.Repeat("long ", 1e5):         "…",
	} {
		if text := svgText(t, encode(t, figure.Titled(title), "svg")); !strings.Contains(text, want) {
			t.Errorf("the text lacks %q: %.300q", want, text)
		}
		encode(t, figure.Titled(title), "pdf")
	}
	if text := svgText(t, encode(t, figure.Untitled(), "svg")); strings.Contains(text, "relu-hat") || strings.Contains(text, "proved") {
		t.Errorf("the heading is still there: %q", text)
	}
}

func TestGalleryFillsUpAndLetsGoOfModels(t *testing.T) {
	var g Gallery
	check := func(spec string, images int) {
		t.Helper()
		r := run(t, spec)
		g.Illustrate(t.Context(), r)
		if len(r.Plots) != 1 || len(r.Plots[0].Images) != images || r.Plots[0].Caption == "" || r.Cases[0].Subject != nil {
			t.Errorf("want %d images and no model, but got %.200v", images, r.Plots)
		}
	}
	check(chords, 2)
	g.passing.Store(shelf)
	check(chords, 0)
	check("expect: nodes < 2\n"+chords, 2) // failures have room of their own
}

func TestAnAnswerHasNoVerdict(t *testing.T) {
	r := run(t, "expect: nodes < 2\n"+chords)
	Answer(t.Context(), r)
	if r.Plots[0].Caption != "relu-hat, 4 nodes" {
		t.Error(r.Plots[0].Caption)
	}
}

func TestNothingToDraw(t *testing.T) {
	if _, err := Case(t.Context(), new(result.Case), View{}); !errors.Is(err, ErrNothingBuilt) {
		t.Error(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Case(ctx, &run(t, chords).Cases[0], View{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// FuzzFigure draws errors of every scale on domains of every width and place.
func FuzzFigure(f *testing.F) {
	shapes := []string{
		"target: %[3]v*sin(x)\ndomain: [%[1]v, %[2]v]\narchitecture: {kind: formula, formula: %[4]v}",
		"target: %[3]v*step(x)\ndomain: [%[1]v, %[2]v]\nepsilon: 1e-3\narchitecture: {kind: formula, formula: %[4]v/x}",
		"target: %[3]v*x*y\ndomain: {x: [%[1]v, %[2]v], y: [0, 1]}\nepsilon: abs(%[4]v)\narchitecture: {kind: formula, formula: %[4]v*sqrt(x)}",
		"data: [[%[1]v, %[3]v], [%[2]v, %[4]v]]\narchitecture: {kind: formula, formula: x}",
		"data: [[%[1]v, 0, %[3]v], [%[2]v, 0, %[4]v]]\narchitecture: {kind: formula, formula: 1}",
		"data: [[%[1]v, 0, 1, %[3]v], [%[2]v, 0, 2, %[4]v]]\nnorm: L2\narchitecture: {kind: formula, formula: 1}",
		"target: 0\ndomain: [0, 1]\nsweep: {c: [%[1]v, %[2]v, %[3]v]}\nepsilon: abs(%[4]v)\narchitecture: {kind: formula, formula: c}",
		"target: %[3]v*x^2\ndomain: [%[1]v, %[2]v]\nsweep: {n: [0, 1, 2, 5]}\nnorm: L1\nmeasure: {kind: beta, alpha: 2, beta: 3}\narchitecture: {kind: chebyshev, degree: n}",
	}
	for shape := range uint8(len(shapes)) {
		f.Add(shape, -1.0, 1.0, 1e308, -1e308, 1.0)
		f.Add(shape, 1e9, 1e9+1e-6, 1e-300, 5e-324, 1e12)
		f.Add(shape, -1e300, 1e300, 0.0, 0.0, 3.0)
	}
	f.Fuzz(func(t *testing.T, shape uint8, a, b, c, d, zoom float64) {
		spec := fmt.Sprintf(shapes[int(shape)%len(shapes)], a, b, c, d) + "\ncheck: {prove: false, grid: 100, samples: 0}"
		r := verify.Run(t.Context(), verify.Parse("a.yaml", []byte(spec))[0], verify.Options{Keep: true})
		if r.Status == result.Invalid || math.IsNaN(zoom) {
			return
		}
		figure, err := Cases(t.Context(), &r, 1, View{Zoom: zoom})
		if err != nil {
			t.Fatalf("%v\n%s", err, spec)
		}
		svgText(t, encode(t, Sweep(&r).Above(figure), "svg"))
	})
}
