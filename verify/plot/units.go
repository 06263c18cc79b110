package plot

import (
	"cmp"
	"context"
	"fmt"
	"image/color"

	"slices"

	"gonum.org/v1/gonum/floats"

	"approx/eval/fast"
	"approx/internal/model"
	"approx/verify/plot/internal/chart"
)

const (
	// mostUnitWeights is the size of the largest network whose units are drawn.
	mostUnitWeights = 20_000
	// mostUnitCurves is how many units are drawn as curves, and mostUnitMaps as heat maps.
	mostUnitCurves, mostUnitMaps = 64, 6
	// mostNamedUnits is how many curves get a colour and a name each.
	mostNamedUnits = 12
	// mostLayerPanels is how many hidden layers get a panel: the last ones.
	mostLayerPanels = 3
)

// A share is what one unit or variable adds to the output's sum, at each place drawn.
type share struct {
	label  string
	values []float64
}

// units returns rows that show the parts of a network along one axis or over two, or else why there are none.
// A draft, for a student's page, has only the first row.
func (s *scene) units(ctx context.Context, axes []int) (rows []chart.Row, whyNone string) {
	layered, ok := s.Subject.Model.(model.Layered)
	if !ok {
		return nil, "it is not a network of plain layers"
	}
	weights := layered.Size().Parameters
	if weights == nil || *weights > mostUnitWeights {
		return nil, fmt.Sprintf("it has more than %d weights", mostUnitWeights)
	}
	n := layered.Network()
	switch {
	case *n.Size().Nodes == 0:
		return nil, "no layer has an activation"
	case int(n.First(n.Depth())) > mostUnitWeights:
		return nil, fmt.Sprintf("it has more than %d units", mostUnitWeights)
	case n.Inputs() != s.source.Dim() || n.Width(n.Depth()) > 1:
		return nil, "it has several outputs, or reads a fixed variable"
	case len(axes) == 1:
		return inRows(s.unitCurves(ctx, n, axes[0]), 2, "what each unit adds", ""), ""
	}
	most := mostUnitMaps
	if s.draft {
		most /= 2
	}
	regions := s.regionMap(ctx, n, axes)
	if regions == nil {
		maps, note := s.unitMaps(ctx, n, axes, most)
		return inRows(maps, 3, "what each unit adds", note), ""
	}
	maps, note := s.unitMaps(ctx, n, axes, most-1)
	return inRows(slices.Insert(maps, 0, regions), 3, "the linear regions, parted by white lines, and what each unit adds", note), ""
}

func inRows(panels []*chart.Panel, length int, title, note string) (rows []chart.Row) {
	for row := range slices.Chunk(panels, length) {
		rows = append(rows, chart.Row{Title: title, Note: note, Panels: row})
		title, note = "", ""
	}
	return rows
}

// unitValues returns each unit's value at some places along the axes. It is nil if ctx ends.
func (s *scene) unitValues(ctx context.Context, n *model.Network, axes []int, places ...[]float64) [][]float64 {
	count := len(places[0])
	var values [][]float64
	for variable := range n.Inputs() {
		values = append(values, slices.Repeat([]float64{s.through[variable]}, count))
	}
	for k, axis := range axes {
		values[axis] = places[k]
	}
	for layer := 1; layer <= n.Depth(); layer++ {
		activation := fast.Of(n.Activation(layer).Program())
		for range n.Width(layer) {
			if ctx.Err() != nil {
				return nil
			}
			u := model.Unit(len(values))
			sum := slices.Repeat([]float64{n.Bias(u)}, count)
			for t := range n.Terms(u) {
				floats.AddScaled(sum, t.Weight, values[t.Unit])
			}
			values = append(values, make([]float64, count))
			activation.Values(values[u], sum)
		}
	}
	s.blankOffRegion(values[n.Inputs():], values[:n.Inputs()])
	return values
}

// shares returns the terms of the output's sum. Of more than most, it keeps those that vary most.
func (s *scene) shares(n *model.Network, values [][]float64, most int) (kept []share, total int) {
	last := n.Depth()
	for t := range n.Terms(n.First(last)) {
		weighted := floats.ScaleTo(make([]float64, len(values[t.Unit])), t.Weight, values[t.Unit])
		kept = append(kept, share{number(t.Weight) + " × " + s.unitName(n, t.Unit), weighted})
	}
	total = len(kept)
	if total > most {
		height := func(part share) float64 { return chart.Span(part.values...).Hi - chart.Span(part.values...).Lo }
		slices.SortStableFunc(kept, func(a, b share) int { return cmp.Compare(height(b), height(a)) })
	}
	return kept[:min(total, most)], total
}

// unitName returns a variable's name, or a unit's number in its layer, after the layer's if there are several.
func (s *scene) unitName(n *model.Network, u model.Unit) string {
	layer := n.Depth()
	for n.First(layer) > u {
		layer--
	}
	switch {
	case layer == 0:
		return s.source.Variables[u]
	case n.Depth() == 2:
		return fmt.Sprintf("unit %d", u-n.First(layer)+1)
	}
	return fmt.Sprintf("unit %d.%d", layer, u-n.First(layer)+1)
}

// unitCurves returns a panel of what each unit adds to the output, and then one of each hidden layer's values.
func (s *scene) unitCurves(ctx context.Context, n *model.Network, axis int) []*chart.Panel {
	x := s.axis(axis)
	xs := curvePlaces(s.window[axis], s.through[axis], chart.Columns, s.slice(s.Subject.Approximant, []int{axis}))
	values := s.unitValues(ctx, n, []int{axis}, xs)
	if values == nil {
		return nil
	}
	shares, total := s.shares(n, values, mostUnitCurves)
	output := values[len(values)-1]
	sums := curvePanel(x, "added to the output", xs, shares, output)
	sums.Description = "What each unit adds to the output, along " + x.Label
	label := "output"
	bias := n.Bias(n.First(n.Depth()))
	if bias != 0 {
		label += " (with bias " + number(bias) + ")"
	}
	if !n.Activation(n.Depth()).IsIdentity() {
		label = "output (after its activation)"
	}
	sum := chart.Mark{Label: label, Points: chart.Envelope(xs, output, x, sums.Y), Colour: chart.Blank, Width: 3}
	sums.Marks = slices.Insert(sums.Marks, 0, sum)
	if total > len(shares) {
		sums.Marks = append(sums.Marks, chart.Mark{Label: fmt.Sprintf("the %d of %d that vary most", len(shares), total)})
	}
	panels := []*chart.Panel{sums}
	for layer := max(1, n.Depth()-mostLayerPanels); layer < n.Depth() && !s.draft; layer++ {
		var units []share
		for k := range min(n.Width(layer), mostUnitCurves) {
			u := n.First(layer) + model.Unit(k)
			units = append(units, share{s.unitName(n, u), values[u]})
		}
		panel := curvePanel(x, fmt.Sprint("units of layer ", layer), xs, units, nil)
		panel.Description = fmt.Sprintf("The units of layer %d along %s", layer, x.Label)
		if n.Width(layer) > len(units) {
			panel.Marks = append(panel.Marks, chart.Mark{Label: fmt.Sprintf("the first %d of %d", len(units), n.Width(layer))})
		}
		panels = append(panels, panel)
	}
	return panels
}

// curvePanel draws a curve for each share, on an axis that also holds some other values.
func curvePanel(x chart.Axis, label string, xs []float64, shares []share, others []float64) *chart.Panel {
	span := chart.Span(others...)
	for _, part := range shares {
		span = span.With(part.values...)
	}
	p := &chart.Panel{X: x, Y: chart.Linear(label, span).Padded()}
	hues := []color.RGBA{chart.Blue, chart.Vermilion, chart.Green, chart.Purple, chart.Orange, chart.Sky}
	for i, part := range shares {
		m := chart.Mark{Points: chart.Envelope(xs, part.values, x, p.Y), Colour: hues[i%len(hues)], Width: 0.5}
		if len(shares) <= mostNamedUnits {
			m.Label = part.label
			m.Width = 0.9
			if i >= len(hues) {
				m.Dashes = chart.Dashed()
			}
		}
		p.Marks = append(p.Marks, m)
	}
	return p
}

// unitMaps returns a heat map of what each unit adds, all on one scale, and a note if some are left out.
func (s *scene) unitMaps(ctx context.Context, n *model.Network, axes []int, most int) (panels []*chart.Panel, note string) {
	side := 40
	if n.First(n.Depth()) > 1000 {
		side = 12 // every unit's values are held at once
	}
	values := s.unitValues(ctx, n, axes, s.lattice(axes, side*perCell)...)
	if values == nil {
		return nil, ""
	}
	lattice := sample{excluded: s.excludedAt(values[:n.Inputs()])}
	shares, total := s.shares(n, values, most)
	if total > len(shares) {
		note = fmt.Sprintf("the %d of %d that vary most", len(shares), total)
	}
	reach := 0.0
	for _, part := range shares {
		reach = max(reach, chart.Span(part.values...).Magnitude())
	}
	for _, part := range shares {
		heat := lattice.cells(side, part.values, mean)
		heat.Scale = chart.Linear(part.label, chart.Span(-reach, reach))
		heat.Signed = true
		panels = append(panels, &chart.Panel{X: s.axis(axes[0]), Y: s.axis(axes[1]), Heat: heat, Description: "Heat map of " + part.label})
	}
	return panels, note
}
