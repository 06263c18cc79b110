package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	lineHeight  = 10
	swatchWidth = 15
	swatchGap   = 3
	entryGap    = 9
	legendInset = 14
)

// legend lies under its panel, where it hides nothing, in as many lines as it takes.
type legend []entry

type entry struct {
	Mark
	line int
	x    vg.Length
}

func (p *Panel) legend() (entries legend) {
	style, room := textStyle(smallSize), p.width()-2*margin-legendInset
	line, x := 0, vg.Length(0)
	for _, m := range p.Marks {
		if m.Label == "" {
			continue
		}
		m.Label = shorten(m.Label, style, room-m.swatch())
		width := m.swatch() + style.Width(m.Label)
		if x > 0 && x+width > room {
			line, x = line+1, 0
		}
		entries = append(entries, entry{m, line, x})
		x += width + entryGap
	}
	return entries
}

// swatch returns the room before a mark's label. One that draws nothing is a bare remark.
func (m Mark) swatch() vg.Length {
	if m.Width == 0 && m.Glyph.Radius == 0 {
		return 0
	}
	return swatchWidth + swatchGap
}

func (l legend) height() vg.Length {
	if len(l) == 0 {
		return 0
	}
	return vg.Length(l[len(l)-1].line+1)*lineHeight + 2
}

func (l legend) draw(c draw.Canvas) {
	for _, e := range l {
		swatch := c
		swatch.Min = vg.Point{X: c.Min.X + legendInset + e.x, Y: c.Max.Y - vg.Length(e.line+1)*lineHeight - 2}
		swatch.Max = swatch.Min.Add(vg.Point{X: swatchWidth, Y: lineHeight})
		if e.Band {
			e.drawUnits(swatch, []Point{{Y: 0.2}, {Y: 0.8}})
		} else if e.upright {
			e.drawUnits(swatch, []Point{{0.5, 0.15}, {0.5, 0.85}})
		} else {
			line := e.Mark
			line.Glyph = Glyph{}
			line.drawUnits(swatch, []Point{{0, 0.5}, {1, 0.5}})
			e.drawUnits(swatch, []Point{{0.5, 0.5}})
		}
		c.FillText(textStyle(smallSize), vg.Point{X: swatch.Min.X + e.swatch(), Y: swatch.Center().Y + 0.9}, e.Label)
	}
}
