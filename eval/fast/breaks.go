package fast

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// Breaks returns, for a program of one variable, the first float after each kink and jump in
// [lo, hi], in order. One that depends on x nonlinearly is found to a few floats, or to 2⁻⁶⁴ of
// Breaks width. It stops, incomplete, at limit breaks or the work that those would take.
func (p Program) Breaks(lo, hi float64, limit int) (breaks []float64, complete bool) {
	if !p.source.HasSwitch() {
		return nil, true
	}
	search := breakSearch{Descent: bound.NewDescent(p.source, limit), limit: limit}
	complete = search.descend(p.source, interval.Interval{Lo: lo, Hi: hi}, 0)
	slices.Sort(search.found)
	return slices.Compact(search.found), complete
}

type breakSearch struct {
	bound.Descent
	found []float64
	limit int
}

func (b *breakSearch) descend(parent *bound.Program, side interval.Interval, halvings int) bool {
	return len(b.found) <= b.limit && b.Within(parent, side, func(p *bound.Program) bool { return b.visit(p, side, halvings) })
}

func (b *breakSearch) visit(p *bound.Program, side interval.Interval, halvings int) bool {
	if !p.HasSwitch() {
		return true
	}
	if t, ok := p.LoneTable(); ok {
		first, last := t.Pieces(&eval.Fact{Interval: side})
		b.found = append(b.found, t.Breaks[first:min(last, first+b.limit+1)]...)
		return len(b.found) <= b.limit
	}
	if _, at, ok := p.Cut(); ok {
		b.found = append(b.found, at)
		return b.descend(p, interval.Interval{Lo: side.Lo, Hi: interval.Down(at)}, halvings) &&
			b.descend(p, interval.Interval{Lo: at, Hi: side.Hi}, halvings)
	}
	if halvings == 64 || side.Gaps() <= 4 {
		b.found = append(b.found, From(p).steepestStep(side))
		return true
	}
	// The halves overlap, so that a break between them is in one.
	mid := side.Mid()
	return b.descend(p, interval.Interval{Lo: side.Lo, Hi: interval.Up(mid)}, halvings+1) &&
		b.descend(p, interval.Interval{Lo: mid, Hi: side.Hi}, halvings+1)
}

// steepestStep narrows side to the neighbouring floats between which p changes most, and returns the upper.
func (p Program) steepestStep(side interval.Interval) float64 {
	below, above := p.At(side.Lo), p.At(side.Hi)
	for side.Gaps() > 1 {
		mid := side.MiddleFloat()
		if v := p.At(mid); math.Abs(v-below) > math.Abs(above-v) {
			side.Hi, above = mid, v
		} else {
			side.Lo, below = mid, v
		}
	}
	return side.Hi
}
