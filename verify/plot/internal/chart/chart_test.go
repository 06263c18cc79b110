package chart

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"approx/internal/fixture"
)

func TestTicks(t *testing.T) {
	for want, axis := range map[string]Axis{
		"x: −1.0 −0.5 0.0 0.5 1.0":         Linear("x", Span(-1, 1)),
		"x  (×10^−9^): 0 1 2 3 4":          Linear("x", Span(0, 4e-9)),
		"x + 1e9: −2 −1 0 1 2":             Linear("x", Span(-1e9-2, -1e9+2)),
		"x: −0.01 0.00 0.01":               Linear("x", Span(-0.016, 0.016)),
		"x: 1 2":                           {Range: Span(0.9, 2.1), Label: "x", Whole: true},
		"x: 5 10 20 50":                    Log("x", Span(4, 64)),
		"x: 10^−7^ 10^−6^ 10^−5^ 10^−4^":   Log("x", Span(5e-8, 2e-4)),
		"x: 0.6 0.7 0.8 0.9 1":             Log("x", Span(1)),
		"x: 10^−100^ 10^−50^ 10^0^ 10^50^": Log("x", Span(1e-140, 1e90)),
	} {
		label, ticks := axis.ticks(135)
		words := []string{label + ":"}
		for _, tick := range ticks {
			if tick.Label != "" {
				words = append(words, tick.Label)
			}
		}
		if got := strings.ReplaceAll(strings.Join(words, " "), raise, "^"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryAxisCanBeRead(t *testing.T) {
	for seed := range 3000 {
		ends := rapid.SliceOfN(rapid.Float64(), 2, 2).Example(seed)
		a, b := ends[0], ends[1]
		axes := []Axis{Linear("x", Span(a, b)), Linear("x", Span(a, math.Nextafter(a, b))).Padded()}
		if min(math.Abs(a), math.Abs(b)) > 1e-300 {
			axes = append(axes, Log("x", Span(math.Abs(a), math.Abs(b))).Padded())
		}
		for _, axis := range axes {
			labels := map[string]bool{}
			_, ticks := axis.ticks(upright)
			for _, tick := range ticks {
				if tick.Value != clamp(tick.Value) || tick.Label != "" && labels[tick.Label] {
					t.Fatalf("%+v has the ticks %v", axis, ticks)
				}
				labels[tick.Label] = true
			}
			delete(labels, "")
			if len(labels) < 2 || len(labels) > 12 {
				t.Fatalf("%+v has the ticks %v", axis, ticks)
			}
		}
	}
}

func TestTypeset(t *testing.T) {
	const want = "error in [−1.5×10^−7^, 10^9^] vs 2.1×10^3^"
	if got := strings.ReplaceAll(Typeset("error in [-1.5e-7, 1e9] vs 2.1e3"), raise, "^"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEnvelopeKeepsSpikesAndGaps(t *testing.T) {
	const n = 100_000
	xs, ys := make([]float64, n), make([]float64, n)
	for i := range xs {
		xs[i] = float64(i)
		if 60_000 <= i && i < 60_003 {
			ys[i] = math.NaN()
		}
	}
	ys[12_345], ys[12_346] = 1, -1
	points := Envelope(xs, ys, Linear("", Span(0, n)), Linear("", Span(-1, 1)))
	hasGap := slices.ContainsFunc(points, func(p Point) bool { return math.IsNaN(p.Y) })
	if len(points) > 20 || !hasGap || !slices.Contains(points, Point{12_345, 1}) || !slices.Contains(points, Point{12_346, -1}) {
		t.Errorf("got %v", points)
	}
}

// centre returns the mean place of a colour's pixels, as shares of the picture from its bottom left, and their number.
func centre(t *testing.T, p *Panel, colour color.RGBA) (at Point, count float64) {
	t.Helper()
	img := fixture.Must(png.Decode(bytes.NewReader(fixture.Must(Encode("png", Row{Panels: []*Panel{p}})))))
	size := img.Bounds().Size()
	for i := range size.X * size.Y {
		if x, y := i%size.X, i/size.X; color.RGBAModel.Convert(img.At(x, y)) == colour {
			at, count = Point{at.X + float64(x)/float64(size.X), at.Y + 1 - float64(y)/float64(size.Y)}, count+1
		}
	}
	return Point{at.X / count, at.Y / count}, count
}

func TestAHeatMapStartsAtTheBottomLeft(t *testing.T) {
	unit, heat := Linear("", Span(0, 1)), &Heat{Side: 8, Values: make([]float64, 64)}
	heat.Scale, heat.Values[56] = unit, math.NaN() // the first cell of the last row
	if at, _ := centre(t, &Panel{X: unit, Y: unit, Heat: heat}, Blank); !(at.X < 0.35 && at.Y > 0.85) {
		t.Errorf("the top left cell is drawn at %v", at)
	}
}

func TestALongLineIsDrawnWholeInPNG(t *testing.T) {
	unit := Linear("", Span(0, 1))
	pixels := func(segments int) float64 {
		line := Mark{Colour: Blue, Width: 3}
		for i := range segments + 1 {
			line.Points = append(line.Points, Point{float64(i) / float64(segments), float64(i) / float64(segments)})
		}
		_, count := centre(t, &Panel{X: unit, Y: unit, Marks: []Mark{line}}, Blue)
		return count
	}
	fixture.Near(t, "the ink of a line in 100 segments", pixels(100), pixels(1), 0.02)
}

func TestLettersThatTheFontLacksBecomeBoxes(t *testing.T) {
	style := textStyle(labelSize)
	if got := inFont(style.Handler.Cache().Lookup(style.Font, labelSize), "ε≤é日😀"); got != "ε≤é□□" {
		t.Error(got)
	}
}
