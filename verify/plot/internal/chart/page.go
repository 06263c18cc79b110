package chart

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Size returns the size of a page of rows, in points.
func Size(rows ...Row) (width, height vg.Length) {
	for _, r := range rows {
		width, height = max(width, r.width()), height+r.height()
	}
	return width, height
}

// Formats returns the formats that Encode writes.
func Formats() []string { return []string{"svg", "png", "pdf"} }

// Encode returns a file that shows the rows one under another.
func Encode(format string, rows ...Row) ([]byte, error) {
	width, height := Size(rows...)
	var canvas interface {
		vg.Canvas
		io.WriterTo
	}
	switch format {
	case "svg":
		canvas = vgsvg.New(width, height)
	case "png":
		canvas = newRaster(width, height)
	case "pdf":
		canvas = newPDF(width, height)
	default:
		return nil, fmt.Errorf("the format %q is none of %s", format, strings.Join(Formats(), ", "))
	}
	rest := draw.NewCanvas(canvas, width, height)
	rest.SetColor(White)
	rest.Fill(rest.Path())
	for _, r := range rows {
		var top draw.Canvas
		top, rest = cut(rest, r.height())
		r.draw(top)
	}
	var file bytes.Buffer
	if _, err := canvas.WriteTo(&file); err != nil || format != "svg" {
		return file.Bytes(), err
	}
	return []byte(mendSVG(file.String())), nil
}

// mendSVG corrects what vgsvg has no option for: mitred peaks overshoot their
// values, most systems lack the font but have one of the same widths, spaces
// beside a superscript count, and its images are PNG. Users' text cannot match,
// since its quotes and brackets are escaped.
func mendSVG(svg string) string {
	return strings.NewReplacer(
		`<svg `, `<svg stroke-linejoin="round" font-family="Liberation Sans,Arial,Helvetica,sans-serif" `,
		`<text `, `<text xml:space="preserve" `,
		`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`, `style="`,
		`xlink:href="data:image/jpg;`, `preserveAspectRatio="none" xlink:href="data:image/png;`,
	).Replace(svg)
}
