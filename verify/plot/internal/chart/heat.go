package chart

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const barHeight = 31

// Heat is a square of values shown as colours, with a bar that gives their scale.
type Heat struct {
	Side   int
	Values []float64 // Side rows, from the bottom up; one that is not finite is grey
	Scale  Axis
	Signed bool    // the scale is centred on 0, which is white
	Limit  float64 // if positive, ±Limit are marked on the bar as ±ε
}

// NewHeat returns a Heat with no values yet.
func NewHeat(side int) *Heat {
	h := &Heat{Side: side, Values: make([]float64, side*side)}
	for i := range h.Values {
		h.Values[i] = math.NaN()
	}
	return h
}

// Stamp puts value in the cells within radius of a place in the unit square,
// except where one further from 0 is already there.
func (h *Heat) Stamp(x, y float64, radius int, value float64) {
	column, row := min(int(x*float64(h.Side)), h.Side-1), min(int(y*float64(h.Side)), h.Side-1)
	for i := max(row-radius, 0); i <= min(row+radius, h.Side-1); i++ {
		for j := max(column-radius, 0); j <= min(column+radius, h.Side-1); j++ {
			cell, within := &h.Values[i*h.Side+j], (i-row)*(i-row)+(j-column)*(j-column) <= radius*(radius+1)
			if within && (math.IsNaN(*cell) || math.Abs(value) > math.Abs(*cell)) {
				*cell = value
			}
		}
	}
}

// shades is odd, so that a signed scale has one for 0.
const shades = 127

// palette returns the shades, and then grey. They run through stops of viridis,
// whose lightness rises steadily, or of ColorBrewer's blue to red.
func (h *Heat) palette() (palette color.Palette) {
	stops := []int{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}
	if h.Signed {
		stops = []int{0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xfafafa, 0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b}
	}
	for i := range shades {
		place := float64(i*(len(stops)-1)) / (shades - 1)
		k := min(int(place), len(stops)-2)
		blend := func(shift int) uint8 {
			from, to := float64(stops[k]>>shift&0xff), float64(stops[k+1]>>shift&0xff)
			return uint8(math.Round(from + (place-float64(k))*(to-from)))
		}
		palette = append(palette, color.RGBA{blend(16), blend(8), blend(0), 0xff})
	}
	return append(palette, color.RGBA{0xd4, 0xd4, 0xd4, 0xff})
}

func (h *Heat) image() image.Image {
	img := image.NewPaletted(image.Rect(0, 0, h.Side, h.Side), h.palette())
	for i, value := range h.Values {
		shade := uint8(shades)
		if finite(value) {
			shade = uint8(math.Round(clamp(h.Scale.Unit(value)) * (shades - 1)))
		}
		img.SetColorIndex(i%h.Side, h.Side-1-i/h.Side, shade)
	}
	return img
}

// drawBar draws the scale in c, from left to right.
func (h *Heat) drawBar(c draw.Canvas, left, right vg.Length) {
	// The two rows keep a renderer that smooths images from fading the bar's edges.
	ramp := image.NewPaletted(image.Rect(0, 0, shades, 2), h.palette())
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i % shades)
	}
	bar := newPlot(h.Scale, h.Scale)
	bar.HideY()
	bar.Y.Label.Text = ""
	bar.Add(picture(ramp), painter(func(area draw.Canvas) {
		for i, label := range []string{"−ε", "+ε"} {
			if unit := h.Scale.Unit(float64(2*i-1) * h.Limit); h.Limit > 0 && unit == clamp(unit) {
				area.StrokeLine2(draw.LineStyle{Color: Ink, Width: 1}, area.X(unit), area.Min.Y, area.X(unit), area.Max.Y+1)
				name := textStyle(smallSize)
				name.XAlign = draw.XCenter
				area.FillText(name, vg.Point{X: area.X(unit), Y: area.Max.Y + 5.5}, label)
			}
		}
	}))
	c.Min.X, c.Max.X, c.Max.Y = left, right, c.Max.Y-3
	bar.Draw(c)
}
