package chart

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Sizes of text, in points.
const (
	titleSize = 9
	labelSize = 8
	smallSize = 7
)

// raise, a control character, starts and ends a superscript. Text from users
// must be free of control characters.
const raise = "\x01"

// A superscript's size and its height above the baseline, in ems.
const raisedSize, raisedBy = 0.72, 0.42

func powerOfTen(power int) string { return "10" + raise + Minus(strconv.Itoa(power)) + raise }

// Minus returns a number's text with a typographer's minus signs.
func Minus(number string) string { return strings.ReplaceAll(number, "-", "−") }

var exponent = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\d.]+e−?\d+`) })

// Typeset returns text about numbers with their minus signs and powers of ten as a book prints them.
func Typeset(text string) string {
	return exponent().ReplaceAllStringFunc(Minus(text), func(number string) string {
		digits, power, _ := strings.Cut(number, "e")
		return strings.TrimPrefix(digits+"×", "1×") + "10" + raise + power + raise
	})
}

// inFont puts a box in place of each character that the font lacks, which would else vanish.
func inFont(face font.Face, line string) string {
	return strings.Map(func(r rune) rune {
		if glyph, err := face.Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			return '□'
		}
		return r
	}, line)
}

// lettering is gonum's plain text, on one line, with superscripts.
type lettering struct{ text.Plain }

func restyle(style *text.Style, size vg.Length) {
	style.Color = Ink
	style.Font = font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	style.Handler = lettering{text.Plain{Fonts: font.DefaultCache}}
}

// textStyle returns the style of text that starts at a point and is centred on its height.
func textStyle(size vg.Length) text.Style {
	style := text.Style{YAlign: text.YCenter}
	restyle(&style, size)
	return style
}

// runs calls each for the plain and the raised runs of line, and returns their width.
func (l lettering) runs(line string, plain font.Font, each func(run string, face font.Face, offset vg.Point)) (width vg.Length) {
	for i, run := range strings.Split(line, raise) {
		size, lift := plain.Size, vg.Length(0)
		if i%2 == 1 {
			size, lift = raisedSize*size, raisedBy*size
		}
		face := l.Fonts.Lookup(plain, size)
		if each != nil && run != "" {
			each(run, face, vg.Point{X: width, Y: lift})
		}
		width += face.Width(run)
	}
	return width
}

// Box implements text.Handler.
func (l lettering) Box(line string, plain font.Font) (width, height, depth vg.Length) {
	extents := l.Extents(plain)
	return l.runs(line, plain, nil), extents.Ascent, extents.Descent
}

// Draw implements text.Handler. It places text as text.Plain does, which gonum's axes rely on.
func (l lettering) Draw(c vg.Canvas, line string, style text.Style, at vg.Point) {
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	width, height, depth := l.Box(line, style.Font)
	at.X += width * vg.Length(style.XAlign)
	at.Y += (height+depth)*vg.Length(style.YAlign) - height + style.Font.Size
	c.SetColor(style.Color)
	l.runs(line, style.Font, func(run string, face font.Face, offset vg.Point) { c.FillString(face, at.Add(offset), run) })
}

// shorten cuts line so that it fits in width.
func shorten(line string, style text.Style, width vg.Length) string {
	const longest = 300 // more than fits on a page
	runes := []rune(line)
	for n := min(len(runes), longest); n > 0 && style.Width(line) > width; n-- {
		line = string(runes[:n-1]) + "…"
	}
	return line
}
