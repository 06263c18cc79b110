package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const printDPI = 300

// raster is vgimg's canvas, made fit for dense curves and for print.
type raster struct {
	vgimg.PngCanvas
	dashed bool
}

func newRaster(width, height vg.Length) *raster {
	return &raster{PngCanvas: vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(printDPI))}}
}

func (c *raster) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.dashed = len(pattern) > 0
	c.PngCanvas.SetLineDash(pattern, offset)
}

// Stroke draws a long line in short pieces, since the rasteriser's time grows with the square
// of a path's crossings. Each piece repeats a segment of the last, so that no join is lost.
func (c *raster) Stroke(path vg.Path) {
	const piece = 16
	if !c.dashed && len(path) > piece && !slices.ContainsFunc(path[1:], func(part vg.PathComp) bool { return part.Type != vg.LineComp }) {
		for path = slices.Clone(path); len(path) > piece; path[0].Type = vg.MoveComp {
			c.PngCanvas.Stroke(path[:piece])
			path = path[piece-2:]
		}
	}
	c.PngCanvas.Stroke(path)
}

func (c *raster) FillString(face font.Face, at vg.Point, line string) {
	c.PngCanvas.FillString(face, at, inFont(face, line))
}

// WriteTo adds the resolution, from which a word processor or LaTeX knows the figure's size.
func (c *raster) WriteTo(w io.Writer) (int64, error) {
	const headerEnd, metresPerInch = 33, 0.0254
	var file bytes.Buffer
	if _, err := c.PngCanvas.WriteTo(&file); err != nil {
		return 0, err
	}
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(printDPI/metresPerInch)))
	chunk := slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{1})
	length, sum := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4)), binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk))
	return bytes.NewReader(slices.Insert(file.Bytes(), headerEnd, slices.Concat(length, chunk, sum)...)).WriteTo(w)
}
