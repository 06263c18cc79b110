package chart

import (
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const headingHeight = 13

// Row is panels side by side. Any of the texts above them may be empty.
type Row struct {
	Title  string
	Remark string // figures, beside the title if they fit, else under it
	Note   string // under both
	Panels []*Panel
}

// phrase is a text of a row's heading.
type phrase struct {
	text  string
	style text.Style
	line  int
}

func (r Row) width() (width vg.Length) {
	for _, p := range r.Panels {
		width += p.width()
	}
	return width
}

func (r Row) height() (height vg.Length) {
	for _, p := range r.Panels {
		height = max(height, p.height())
	}
	_, above := r.heading()
	return above + height
}

func (r Row) heading() (phrases []phrase, height vg.Length) {
	title, minor, room := textStyle(titleSize), textStyle(labelSize), r.width()-2*margin
	minor.Color = Grey
	lines := 0
	for i, p := range []phrase{{text: r.Title, style: title}, {text: Typeset(r.Remark), style: minor}, {text: r.Note, style: minor}} {
		if p.text == "" {
			continue
		}
		p.text = shorten(p.text, p.style, room)
		if i == 1 && lines == 1 && title.Width(phrases[0].text)+entryGap+minor.Width(p.text) <= room {
			p.style.XAlign = draw.XRight
		} else {
			p.line, lines = lines, lines+1
		}
		phrases, height = append(phrases, p), vg.Length(lines)*headingHeight+3
	}
	return phrases, height
}

func (r Row) draw(c draw.Canvas) {
	phrases, height := r.heading()
	for _, p := range phrases {
		at := vg.Point{X: c.Min.X + margin, Y: c.Max.Y - vg.Length(p.line+1)*headingHeight + 4}
		if p.style.XAlign == draw.XRight {
			at.X += r.width() - 2*margin
		}
		c.FillText(p.style, at, p.text)
	}
	c.Max.Y -= height
	for _, p := range r.Panels {
		c.Max.X = c.Min.X + p.width()
		p.draw(c)
		c.Min.X = c.Max.X
	}
}
