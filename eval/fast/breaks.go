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
// the width. It stops, incomplete, at limit breaks or the work that those would take.
func (p Program) Breaks(lo, hi float64, limit int) (breaks []float64, complete bool) {
	if !p.source.HasSwitch() {
		return nil, true
	}
	const leastWork, workPerBreak, mostWork = 1 << 22, 256, 1 << 27
	search := breakSearch{limit: limit, work: min(leastWork+workPerBreak*limit, mostWork) + p.source.Len()}
	complete = search.descend(p.source, interval.Interval{Lo: lo, Hi: hi}, 0)
	slices.Sort(search.found)
	return slices.Compact(search.found), complete
}

// RoughBreaks is Breaks on the whole box of a specialised program, where places may be off by rounding. It is far
// quicker on a deep ReLU network. It reports false for other programs, and if it would take more than the given work.
func (p Program) RoughBreaks(work float64) ([]float64, bool) {
	t, ok := followPieces(p.source, work)
	if !ok {
		return nil, false
	}
	for r, unit := range t.units {
		if !unit.linear && t.Nodes[r].Form.IsSwitch() {
			return nil, false
		}
	}
	return t.starts[1:], true
}

// IsCrowded guesses whether a program of one variable has far more than limit kinks and jumps on
// side, from two short stretches of it. That is much quicker than finding limit of them.
func (p Program) IsCrowded(side interval.Interval, limit int) bool {
	const stretches, far = 128, 2
	if p.source.Box() == nil {
		p = p.Specialise(eval.Box{side})
	}
	for _, k := range []float64{37, 90} {
		lo := side.Lo + float64(k*side.Width()/stretches)
		_, complete := p.Breaks(lo, min(lo+side.Width()/stretches, side.Hi), far*limit/stretches)
		if complete {
			return false
		}
	}
	return true
}

// breakSearch follows the kinks of a program, of which a deep network has exponentially many.
type breakSearch struct {
	found []float64
	limit int

	// Both are in units of Program.Len.
	work int // what is left
	held int // by the programs on the way down
}

// descend visits parent specialised to side, and reports false if that is past a limit.
func (b *breakSearch) descend(parent *bound.Program, side interval.Interval, halvings int) bool {
	const overhead, mostHeld = 32, 1 << 21
	if len(b.found) > b.limit || b.work < 0 || b.held > mostHeld {
		return false
	}
	p := parent.Specialise(eval.Box{side})
	b.work -= overhead + parent.Len()
	b.held += p.Len()
	ok := b.visit(p, side, halvings)
	b.held -= p.Len()
	return ok
}

func (b *breakSearch) visit(p *bound.Program, side interval.Interval, halvings int) bool {
	if !p.HasSwitch() {
		return true
	}
	t, ok := p.LoneTable()
	if ok {
		first, last := t.Pieces(&eval.Fact{Interval: side})
		b.found = append(b.found, t.Breaks[first:min(last, first+b.limit+1)]...)
		return len(b.found) <= b.limit
	}
	_, at, ok := p.Cut()
	if ok {
		b.found = append(b.found, at)
		return b.descend(p, interval.Interval{Lo: side.Lo, Hi: interval.Down(at)}, halvings) &&
			b.descend(p, interval.Interval{Lo: at, Hi: side.Hi}, halvings)
	}
	if halvings == 64 || side.Gaps() <= 4 {
		b.found = append(b.found, From(p).steepestStep(side))
		b.work -= 8 * p.Len() // up to 64 values, each far cheaper than specialising
		return true
	}
	// The halves overlap, so that a break between them is in one.
	mid := side.Mid()
	return b.descend(p, interval.Interval{Lo: side.Lo, Hi: interval.Up(mid)}, halvings+1) &&
		b.descend(p, interval.Interval{Lo: mid, Hi: side.Hi}, halvings+1)
}

// steepestStep narrows side to the neighbouring floats between which p changes most, and returns the upper.
func (p Program) steepestStep(side interval.Interval) float64 {
	below, above := p.Plain(side.Lo), p.Plain(side.Hi)
	for side.Gaps() > 1 {
		mid := side.MiddleFloat()
		v := p.Plain(mid)
		if math.Abs(v-below) > math.Abs(above-v) {
			side.Hi, above = mid, v
		} else {
			side.Lo, below = mid, v
		}
	}
	return side.Hi
}
