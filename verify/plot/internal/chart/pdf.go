package chart

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdf is a vg.Canvas for one page in one font. It stands in for vgpdf, which
// garbles text beyond ASCII, such as ε and −, and draws mitred peaks that overshoot.
type pdf struct {
	doc    *fpdf.Fpdf
	height float64
}

func newPDF(width, height vg.Length) *pdf {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	// With fixed dates and order, the same figure gives the same bytes.
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF)) // fpdf writes to them
	doc.SetLineJoinStyle("round")
	doc.AddPage()
	return &pdf{doc: doc, height: height.Points()}
}

// place undoes fpdf's turning the page upside down.
func (c *pdf) place(p vg.Point) (x, y float64) { return p.X.Points(), c.height - p.Y.Points() }

func (c *pdf) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }

func (c *pdf) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var dashes []float64
	for _, dash := range pattern {
		dashes = append(dashes, dash.Points())
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c *pdf) SetColor(colour color.Color) {
	r, g, b, _ := colour.RGBA()
	for _, set := range []func(r, g, b int){c.doc.SetDrawColor, c.doc.SetFillColor, c.doc.SetTextColor} {
		set(int(r>>8), int(g>>8), int(b>>8))
	}
}

func (c *pdf) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdf) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c *pdf) Scale(x, y float64)  { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }
func (c *pdf) Push()               { c.doc.TransformBegin() }
func (c *pdf) Pop()                { c.doc.TransformEnd() }
func (c *pdf) Stroke(path vg.Path) { c.paint(path, "D") }
func (c *pdf) Fill(path vg.Path)   { c.paint(path, "F") }

// paint draws a path of lines and arcs.
func (c *pdf) paint(path vg.Path, style string) {
	const degrees = 180 / math.Pi
	for _, part := range path {
		x, y := c.place(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			c.doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, part.Start*degrees, (part.Start+part.Angle)*degrees)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdf) FillString(face font.Face, at vg.Point, line string) {
	c.doc.SetFont("sans", "", face.Font.Size.Points())
	x, y := c.place(at)
	c.doc.Text(x, y, inFont(face, line))
}

// DrawImage writes an inline image, since fpdf stores its own in a different order each time.
func (c *pdf) DrawImage(area vg.Rectangle, img image.Image) {
	size := img.Bounds().Size()
	samples := make([]byte, 0, 3*size.X*size.Y)
	for i := range size.X * size.Y {
		r, g, b, _ := img.At(i%size.X, i/size.X).RGBA()
		samples = append(samples, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	c.doc.RawWriteStr(fmt.Sprintf("q %.2f 0 0 %.2f %.2f %.2f cm BI /W %d /H %d /CS /RGB /BPC 8 /F /AHx ID %x> EI Q",
		area.Size().X, area.Size().Y, area.Min.X, area.Min.Y, size.X, size.Y, samples))
}

func (c *pdf) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	if err := c.doc.Output(&file); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}
