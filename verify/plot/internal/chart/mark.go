package chart

import (
	"image/color"
	"math"

	"approx/internal/floating"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The hues are Okabe and Ito's, which stay apart under every common colour blindness.
var (
	Blue      = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	Vermilion = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	Green     = color.RGBA{0x00, 0x9e, 0x73, 0xff}
	Purple    = color.RGBA{0xcc, 0x79, 0xa7, 0xff}
	Orange    = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	Sky       = color.RGBA{0x56, 0xb4, 0xe9, 0xff}

	Ink   = color.RGBA{0x22, 0x22, 0x22, 0xff}
	Grey  = color.RGBA{0x66, 0x66, 0x66, 0xff}
	White = color.RGBA{0xff, 0xff, 0xff, 0xff}
	Blank = color.RGBA{0xc8, 0xc8, 0xc8, 0xff} // stands where there is no value
	faint = color.RGBA{0xe2, 0xe2, 0xe2, 0xff}
	tint  = color.RGBA{0xe3, 0xf2, 0xed, 0xff}
)

// Pale returns a colour mixed with white.
func Pale(c color.RGBA) color.RGBA {
	mix := func(part uint8) uint8 { return part + (0xff-part)/2 }
	return color.RGBA{mix(c.R), mix(c.G), mix(c.B), c.A}
}

// Point is a place in the values of a panel's axes.
type Point struct{ X, Y float64 }

// Mark is a set of points, joined by a line or marked by glyphs or both.
type Mark struct {
	Label  string  // its entry in the legend, if it has one
	Points []Point // one that is not finite breaks the line
	Colour color.RGBA
	Width  vg.Length // of the line; 0 draws none
	Dashes []vg.Length
	Glyph  Glyph
	Band   bool // the points' heights are the edges of a band across the panel

	upright bool // the legend shows it as a tick
}

// Glyph is a regular polygon or, with no corners, a circle.
type Glyph struct {
	Radius  vg.Length // 0 draws none
	Corners int
	Turn    float64 // of the first corner from the top, in whole turns
	Hollow  bool
}

// Dashed returns a pattern for Mark.Dashes.
func Dashed() []vg.Length { return []vg.Length{3.5, 2} }

// Dotted returns a finer one.
func Dotted() []vg.Length { return []vg.Length{0.9, 1.5} }

// Rug returns a mark of short ticks at these places, along the foot of a panel with those axes.
func Rug(label string, places []float64, x, y Axis) Mark {
	m := Mark{Label: label, Colour: Purple, Width: 0.6, upright: true}
	for _, at := range places {
		if x.Lo <= at && at <= x.Hi {
			m.Points = append(m.Points, Point{at, y.Lo}, Point{at, y.Value(0.035)}, Point{X: math.NaN()})
		}
	}
	return m
}

func (m Mark) draw(c draw.Canvas, x, y Axis) {
	units := make([]Point, len(m.Points))
	for i, p := range m.Points {
		units[i] = Point{x.Unit(p.X), y.Unit(p.Y)}
	}
	m.drawUnits(c, units)
}

func (m Mark) drawUnits(c draw.Canvas, units []Point) {
	line := draw.LineStyle{Color: m.Colour, Width: m.Width, Dashes: m.Dashes}
	if m.Band && len(units) == 2 {
		lo, hi := c.Y(clamp(units[0].Y)), c.Y(clamp(units[1].Y))
		c.SetColor(tint)
		c.Fill(vg.Rectangle{Min: vg.Point{X: c.Min.X + 0.25, Y: lo}, Max: vg.Point{X: c.Max.X, Y: hi}}.Path())
		for _, edge := range units {
			if edge.Y == clamp(edge.Y) {
				c.StrokeLine2(line, c.Min.X, c.Y(edge.Y), c.Max.X, c.Y(edge.Y))
			}
		}
		return
	}
	if m.Width > 0 {
		c.StrokeLines(line, c.ClipLinesY(pieces(c, units)...)...)
	}
	if m.Glyph.Radius > 0 {
		m.drawGlyphs(c, thin(units))
	}
}

// pieces places a line on c, broken at the points that have no place.
func pieces(c draw.Canvas, units []Point) [][]vg.Point {
	const far = 1e3 // keeps the arithmetic of clipping exact enough
	lines := [][]vg.Point{nil}
	for _, p := range units {
		last := &lines[len(lines)-1]
		if floating.Finite(p.X) && floating.Finite(p.Y) {
			*last = append(*last, vg.Point{X: c.X(p.X), Y: c.Y(min(max(p.Y, -far), far))})
		} else if *last != nil {
			lines = append(lines, nil)
		}
	}
	return lines
}

// fewPoints is how many glyphs of a mark are all drawn.
const fewPoints = 2000

// thin drops the points outside the panel and, of very many, those that others would hide.
func thin(units []Point) (kept []Point) {
	const cells = 90
	taken := map[[2]int]bool{}
	for _, p := range units {
		cell := [2]int{int(p.X * cells), int(p.Y * cells)}
		if p.X == clamp(p.X) && p.Y == clamp(p.Y) && (len(units) <= fewPoints || !taken[cell]) {
			kept, taken[cell] = append(kept, p), true
		}
	}
	return kept
}

// drawGlyphs draws all of them as one path, which keeps files small.
func (m Mark) drawGlyphs(c draw.Canvas, units []Point) {
	var path vg.Path
	for _, p := range units {
		m.Glyph.trace(&path, vg.Point{X: c.X(p.X), Y: c.Y(p.Y)})
	}
	switch {
	case path == nil:
	case m.Glyph.Hollow: // a white rim shows it on any ground
		c.SetLineStyle(draw.LineStyle{Color: White, Width: 1.7})
		c.Stroke(path)
		c.SetLineStyle(draw.LineStyle{Color: m.Colour, Width: 0.8})
		c.Stroke(path)
	default:
		c.SetColor(m.Colour)
		c.Fill(path)
	}
}

func (g Glyph) trace(path *vg.Path, centre vg.Point) {
	if g.Corners == 0 {
		path.Move(centre.Add(vg.Point{X: g.Radius}))
		path.Arc(centre, g.Radius, 0, 2*math.Pi)
	}
	for k := range g.Corners {
		sin, cos := math.Sincos(2 * math.Pi * (g.Turn + float64(k)/float64(g.Corners)))
		corner := centre.Add(vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}.Scale(1.25 * g.Radius))
		if k == 0 {
			path.Move(corner)
		} else {
			path.Line(corner)
		}
	}
	path.Close()
}
