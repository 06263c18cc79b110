package plot

import (
	"context"
	"math"
	"slices"

	"approx/internal/model"
	"approx/verify/plot/internal/chart"
)

// The linear regions are found by cutting the picture, unit by unit, along the line on which the unit
// switches. On each polygon every unit so far is affine, so that line is straight there.

// mostRegionWork limits the polygons times the network's weights.
const mostRegionWork = 4_000_000

// A plane is the affine function c + a·x + b·y of the picture's two axes.
type plane struct{ c, a, b float64 }

func (f plane) at(p chart.Point) float64 { return f.c + float64(f.a*p.X) + float64(f.b*p.Y) }

func (f plane) plus(weight float64, g plane) plane {
	return plane{f.c + float64(weight*g.c), f.a + float64(weight*g.a), f.b + float64(weight*g.b)}
}

// A polygon is a convex part of the picture, with what each unit so far is on it.
type polygon struct {
	corners []chart.Point
	units   []plane
}

// argument returns what the next unit's activation is applied to.
func argument(n *model.Network, units []plane) plane {
	u := model.Unit(len(units))
	sum := plane{c: n.Bias(u)}
	for t := range n.Terms(u) {
		sum = sum.plus(t.Weight, units[t.Unit])
	}
	return sum
}

// activate applies an activation on a polygon where its argument has one sign.
func activate(a model.Activation, z plane, isOn bool) plane {
	switch {
	case a.IsIdentity():
		return z
	case !isOn:
		return plane{}
	case a.Name == model.Step.Name:
		return plane{c: 1}
	}
	return z
}

// clip returns the corners of the part of a polygon on which f is positive, or nil if that is no more than a sliver.
func clip(corners []chart.Point, f plane) (kept []chart.Point) {
	highest, size := 0.0, 0.0
	for i, p := range corners {
		q := corners[(i+1)%len(corners)]
		here, there := f.at(p), f.at(q)
		highest = max(highest, here)
		size = max(size, math.Abs(here))
		if here >= 0 {
			kept = append(kept, p)
		}
		if here > 0 && there < 0 || here < 0 && there > 0 {
			t := here / (here - there)
			kept = append(kept, chart.Point{X: p.X + float64(t*(q.X-p.X)), Y: p.Y + float64(t*(q.Y-p.Y))})
		}
	}
	if highest <= 1e-9*size {
		return nil
	}
	return kept
}

// cutIntoPolygons returns the polygons on which the whole network is affine, or nil if there are too many.
func cutIntoPolygons(ctx context.Context, n *model.Network, whole polygon) []polygon {
	most := min(mostRegionWork/(*n.Size().Parameters+int(n.First(n.Depth()))), 5000)
	polygons := []polygon{whole}
	for layer := 1; layer <= n.Depth(); layer++ {
		a := n.Activation(layer)
		for range n.Width(layer) {
			for i, p := range polygons { // those that are added have the unit already
				z := argument(n, p.units)
				above, below := clip(p.corners, z), clip(p.corners, plane{}.plus(-1, z))
				if above != nil && below != nil && !a.IsIdentity() {
					polygons = append(polygons, polygon{below, append(slices.Clone(p.units), plane{})})
					p.corners = above
				}
				polygons[i] = polygon{p.corners, append(p.units, activate(a, z, above != nil || below == nil))}
			}
			if len(polygons) > most || ctx.Err() != nil {
				return nil
			}
		}
	}
	return polygons
}

// planeAt returns the network's output around a point.
func planeAt(n *model.Network, inputs []plane, p chart.Point) plane {
	units := slices.Clone(inputs)
	for layer := 1; layer <= n.Depth(); layer++ {
		for range n.Width(layer) {
			z := argument(n, units)
			units = append(units, activate(n.Activation(layer), z, z.at(p) >= 0))
		}
	}
	return units[len(units)-1]
}

// borders returns, as one broken line, the polygons' edges across which the output bends or jumps.
// A unit may switch without that, as when the next layer ignores it. The picture is the unit square.
func borders(n *model.Network, inputs []plane, polygons []polygon) (line []chart.Point) {
	const across = 1e-7
	for _, region := range polygons {
		own := region.units[len(region.units)-1]
		for i, p := range region.corners {
			q := region.corners[(i+1)%len(region.corners)]
			length := math.Hypot(q.X-p.X, q.Y-p.Y)
			// The corners run anticlockwise, so the outside lies to the right.
			beyond := chart.Point{X: (p.X+q.X)/2 + across*(q.Y-p.Y)/length, Y: (p.Y+q.Y)/2 - across*(q.X-p.X)/length}
			isInside := 0 < beyond.X && beyond.X < 1 && 0 < beyond.Y && beyond.Y < 1
			if !isInside {
				continue
			}
			change := planeAt(n, inputs, beyond).plus(-1, own)
			if change.size() > 1e-9*own.size() {
				line = append(line, p, q, chart.Point{X: math.NaN()})
			}
		}
	}
	return line
}

func (f plane) size() float64 { return math.Abs(f.c) + math.Abs(f.a) + math.Abs(f.b) }

// regionMap returns a heat map of a network of ReLUs or steps, with the borders of its linear regions.
// It is nil for any other network, and for one with too many regions to draw.
func (s *scene) regionMap(ctx context.Context, n *model.Network, axes []int) *chart.Panel {
	for _, a := range n.Activations() {
		if a.Formula != nil || a.Name != model.ReLU.Name && a.Name != model.Step.Name {
			return nil
		}
	}
	x, y := s.axis(axes[0]), s.axis(axes[1])
	inputs := make([]plane, n.Inputs())
	for variable := range inputs {
		inputs[variable].c = s.through[variable]
	}
	inputs[axes[0]] = plane{c: x.Lo, a: x.Hi - x.Lo}
	inputs[axes[1]] = plane{c: y.Lo, b: y.Hi - y.Lo}
	square := []chart.Point{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}, {X: 0, Y: 1}}
	polygons := cutIntoPolygons(ctx, n, polygon{square, slices.Clone(inputs)})
	if polygons == nil {
		return nil
	}
	line := borders(n, inputs, polygons)
	for i, p := range line {
		line[i] = chart.Point{X: x.Value(p.X), Y: y.Value(p.Y)}
	}
	panel, err := s.approximantMap(ctx, axes)
	if err != nil {
		return nil
	}
	panel.Description = "The linear regions over " + x.Label + " and " + y.Label
	panel.Marks = []chart.Mark{{Points: line, Colour: chart.White, Width: 0.7}}
	return panel
}
