package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// The error of a shallow network in one variable is a table less a smooth function. One model of
// that function serves for all the table's pieces, and a pass over them costs a hundredth of what
// a cell for each would.

// summit is where a pass over a table's pieces found the largest magnitude.
type summit struct {
	at, height float64
	found      bool
}

// IsTabular reports whether the cell has one variable and its only switches are a table or those of a spline. A model of
// high order then pays, although the cell has kinks.
func (c *Cell) IsTabular() bool {
	if len(c.Box) != 1 {
		return false
	}
	_, ok := c.Program.LoneTable()
	return ok || c.Program.isSpline()
}

// byPieces follows a pass. It encloses a program that is a multiple of a table plus other terms.
func (a *Analyser) byPieces() (span interval.Interval, top summit, ok bool) {
	p := a.program
	out := &p.Nodes[p.Result()]
	if p.Dim() != 1 || out.Form != eval.FormAffine || a.Space.Order() <= 2 || !a.Facts[p.Result()].Sure() {
		return span, top, false
	}
	var s pieceScan
	others := a.Space.NewSum(out.Bias)
	for k, arg := range p.ArgsOf(out) {
		n := &p.Nodes[arg]
		if s.table == nil && n.Form == eval.FormTable && p.Nodes[p.Args[n.First]].Form == eval.FormVar {
			s.table, s.weight = p.Tables[n.Index], p.Weight(out, k)
		} else {
			others.Add(p.Weight(out, k), &a.Models[arg])
		}
	}
	smooth := others.Total()
	s.centre, s.radius = a.region.centre[0], a.region.radius[0].Hi
	if s.table == nil || !(smooth.Tail < a.Facts[p.Result()].Rad()/4) || !smooth.IsFinite() || s.radius < 0x1p-900 {
		return span, top, false
	}
	s.level, s.curve = smooth.Centre, smooth.Curve()
	span, top, pieces := s.run(a.region.box[0])
	if s.table.Starts != nil || len(a.region.ends.limits) > 0 {
		// A piece truly ends up to one float from where it was read. Over that step the line moves by its
		// slope, and the curve, whose slope in u is at most its degree times its spread, by that over the radius.
		side := a.region.box[0]
		step := side.Mag() - interval.Down(side.Mag())
		curveSlope := interval.DivUp(wide.Product(float64(a.Space.Order()), smooth.Spread()), s.radius)
		span = span.Widen(wide.Product(step, wide.Product(s.steepest, s.weight.Mag())+curveSlope))
	}
	a.Space.Work += int64(100 + 30*pieces)
	top.height -= smooth.Tail
	return span.Widen(smooth.Tail), top, true
}

// pieceScan bounds level + curve + weight·table on a box of that centre and radius.
type pieceScan struct {
	table         *eval.Table
	weight, level wide.Number
	curve         taylor.Curve
	centre        wide.Number
	radius        float64
	rounding      float64 // the most that a table's value has been off
	steepest      float64 // of the pieces
}

// run bounds each piece by its two ends and the most that the curve can sag between them.
//
// A function whose second derivative is at most B strays from a chord of width w by at most B·w²/8. Each end's place is
// off by up to 2⁻⁵⁰, which the 2⁻⁴⁸ added to w covers, together with the rounding of their difference.
func (s *pieceScan) run(side interval.Interval) (span interval.Interval, top summit, pieces int) {
	first, last := s.table.Pieces(&eval.Fact{Interval: side})
	up, down := max(-s.curve.Bend.Lo, 0)/8, max(s.curve.Bend.Hi, 0)/8
	lo, hi, highest := math.Inf(1), math.Inf(-1), -1.0
	var best interval.Interval
	u := s.local(side.Lo)
	rise := s.curve.At(u)
	for k := first; k <= last; k++ {
		piece := s.table.Stretch(side, k, first, last)
		v := s.local(piece.Hi)
		nextRise, width := s.curve.At(v), v-u+0x1p-48
		left, right := s.value(k, piece.Lo, rise), s.value(k, piece.Hi, nextRise)
		square := float64(width * width * wide.Grow)
		below, above := min(left, right)-float64(square*down), max(left, right)+float64(square*up)
		lo, hi = min(lo, below), max(hi, above)
		if max(-below, above) > highest {
			highest, best = max(-below, above), piece
		}
		u, rise = v, nextRise
		s.steepest = max(s.steepest, math.Abs(s.table.Line(k).Slope.Hi)+s.table.Line(k).Slope.Err)
	}
	// An end and a sag are each rounded once, and so is their sum. The sag is at most twice the largest bound,
	// so that is under 4·2⁻⁵³ of it.
	slack := s.rounding + s.curve.Rounding + wide.Product(max(-lo, hi), 0x1p-49)
	span = (interval.Interval{Lo: lo, Hi: hi}).Widen(slack * wide.Grow)
	if !span.IsFinite() {
		return interval.Entire, top, last - first + 1
	}
	for _, x := range [...]float64{best.Mid(), best.Lo, max(interval.Down(best.Hi), best.Lo), best.Hi} {
		height := math.Abs(s.value(s.table.Piece(x), x, s.curve.At(s.local(x)))) - slack
		if !top.found || height > top.height {
			top = summit{x, height, true}
		}
	}
	return span, top, last - first + 1
}

// local returns x's place in [−1, 1], to within 2⁻⁵⁰. A float just past a limit gets the limit's place.
func (s *pieceScan) local(x float64) float64 {
	return min(max((x-s.centre.Hi-s.centre.Lo)/s.radius, -1), 1)
}

func (s *pieceScan) value(piece int, x, rise float64) float64 {
	v := scaled(s.table.Line(piece).At(x), s.weight).Add(s.level)
	s.rounding = max(s.rounding, math.Abs(v.Lo)+v.Err)
	return v.Hi + rise
}
