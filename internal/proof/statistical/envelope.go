package statistical

import (
	"cmp"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/ball"
	"approx/eval/interval"
)

// envelope draws from a factor by rejection.
//
// Its cells tile the domain, and each holds a whole number of the 2⁵² tickets that a uniform number picks from.
// A cell's height is its tickets over its volume, times a constant that keeps every height above the density.
// A point is uniform in its cell, and is kept with probability density/height. So the chance of drawing and keeping
// it is exactly proportional to the density, however the cells were chosen.
type envelope struct {
	Factor
	domain eval.Box
	cells  []cell
	// guide holds the first cell that a ticket can belong to, for each of equal ranges of tickets.
	guide [1024]int32
}

type cell struct {
	box    eval.Box
	volume interval.Interval // as a share of the domain's
	values interval.Interval // of the density
	mass   float64           // at least the density's integral, in those shares

	end    float64 // the share of all tickets that this cell and those before it hold
	height interval.Interval
	floor  float64 // a point whose chance is below this is under the density, wherever it lies
}

func (e *envelope) newCell(box eval.Box) cell {
	c := cell{box: box, volume: interval.Point(1)}
	for axis, side := range box {
		c.volume = c.volume.Mul(length(side).Div(length(e.domain[axis])))
	}
	c.values, _ = e.Density.Range(box)
	c.values = c.values.Max(interval.Point(0))
	c.mass = c.values.Mul(c.volume).Hi
	if !c.values.IsFinite() && e.Mass != nil {
		c.mass = e.Mass(box[0].Lo, box[0].Hi).Div(length(e.domain[0])).Hi
	}
	return c
}

func length(side interval.Interval) interval.Interval { return interval.Point(side.Hi).Shift(-side.Lo) }

// waste is about the mass of the draws that c rejects. An unsure draw costs far more, as it widens the bounds.
func (c *cell) waste() float64 {
	if !c.values.IsFinite() {
		return float64(0x1p20 * c.mass)
	}
	return c.mass - float64(c.values.Lo*c.volume.Lo)
}

// halves cuts c across the axis along which it is widest, beside the domain.
func (e *envelope) halves(c cell) []cell {
	axis := 0
	for k, side := range c.box {
		if side.Width()/e.domain[k].Width() > c.box[axis].Width()/e.domain[axis].Width() {
			axis = k
		}
	}
	middle := c.box[axis].Mid()
	if middle == c.box[axis].Lo || middle == c.box[axis].Hi {
		return []cell{c}
	}
	lower, upper := c.box.Clone(), c.box.Clone()
	lower[axis].Hi = middle
	upper[axis].Lo = middle
	return []cell{e.newCell(lower), e.newCell(upper)}
}

// refine halves the most wasteful cells, round after round, until few draws are rejected.
func (e *envelope) refine() {
	const mostRounds, work, tolerableWaste = 200, 1 << 19, 1.0 / 16
	mostCells := min(max(work/e.Density.Cost(), 16), 4096)
	for round := 0; round < mostRounds && len(e.cells) < mostCells; round++ {
		var waste, mass float64
		for _, c := range e.cells {
			waste += c.waste()
			mass += c.mass
		}
		if waste < tolerableWaste*mass {
			return
		}
		var finer []cell
		for _, c := range e.cells {
			if c.waste() >= tolerableWaste*mass/float64(len(e.cells)) {
				finer = append(finer, e.halves(c)...)
			} else {
				finer = append(finer, c)
			}
		}
		if len(finer) == len(e.cells) {
			return
		}
		e.cells = finer
	}
}

func newEnvelope(f Factor, domain eval.Box) (*envelope, bool) {
	e := &envelope{Factor: f, domain: domain}
	e.cells = []cell{e.newCell(domain)}
	e.refine()
	e.cells = slices.DeleteFunc(e.cells, func(c cell) bool { return c.mass == 0 })
	total := 0.0
	for _, c := range e.cells {
		total = interval.AddUp(total, c.mass)
	}
	// Rounding up gives each of at most 2¹³ cells under two more tickets, and this leaves 2³² to spare.
	total = interval.MulUp(total, 1+0x1p-20)
	if total == 0 || math.IsInf(total, 1) {
		return nil, false
	}
	end := 0.0
	for i := range e.cells {
		c := &e.cells[i]
		share := float64(math.Ceil(interval.DivUp(c.mass, total)/grain) * grain)
		end += share
		c.end = end
		c.height = interval.Point(share).Scale(total).Div(c.volume)
		c.floor = interval.AddDown(interval.DivDown(c.values.Lo, c.height.Hi), -grain)
	}
	for k := range e.guide {
		first, _ := slices.BinarySearchFunc(e.cells, float64(k)/float64(len(e.guide)), func(c cell, ticket float64) int { return cmp.Compare(c.end, ticket) })
		e.guide[k] = int32(first)
	}
	return e, true
}

// holder returns the cell that holds a ticket, or nil for a spare one.
func (e *envelope) holder(ticket float64) *cell {
	for i := int(e.guide[int(ticket*float64(len(e.guide)))]); i < len(e.cells); i++ {
		if ticket < e.cells[i].end {
			return &e.cells[i]
		}
	}
	return nil
}

// rejection is the memory that trying a block of draws needs.
type rejection struct {
	fates            []fate
	tickets, chances []float64
	// The draws whose fate depends on the density at their point.
	closeRows    []int
	closeCentres [][]float64
	densities    []interval.Interval
}

// try turns the uniform numbers on the factor's axes into points, and worsens the fates of those not surely kept.
func (e *envelope) try(w *workspace, radii []float64) {
	columns := w.columns[e.FirstAxis:][:len(e.domain)]
	w.tickets = resized(w.tickets, len(w.fates))
	w.chances = resized(w.chances, len(w.fates))
	w.random.Uniform(w.tickets, 0, 1)
	w.random.Uniform(w.chances, 0, 1)
	w.closeRows = w.closeRows[:0]
	for i, ticket := range w.tickets {
		c := e.holder(ticket)
		switch {
		case c == nil:
			w.fates[i] = rejected
		case !c.values.IsFinite():
			// The real draw is kept with the cell's true mass over c.mass, and lies anywhere in the cell.
			w.fates[i] = max(w.fates[i], unsure)
		default:
			for axis, side := range c.box {
				columns[axis][i] = place(side, columns[axis][i])
			}
			if !(w.chances[i] < c.floor) {
				w.closeRows = append(w.closeRows, i)
			}
		}
	}
	e.settle(w, columns, radii)
}

// settle compares the close draws with the density.
func (e *envelope) settle(w *workspace, columns [][]float64, radii []float64) {
	w.closeCentres = resized(w.closeCentres, len(columns))
	for axis, column := range columns {
		w.closeCentres[axis] = resized(w.closeCentres[axis], len(w.closeRows))
		for k, row := range w.closeRows {
			w.closeCentres[axis][k] = column[row]
		}
	}
	w.densities = resized(w.densities, len(w.closeRows))
	points := ball.Points{Domain: e.domain, Centres: w.closeCentres, Radii: radii}
	w.evaluator.Enclose(w.densities, e.Density, points, 0)
	for k, row := range w.closeRows {
		height := e.holder(w.tickets[row]).height
		f := fateOf(w.chances[row], height, w.densities[k])
		if f == unsure { // a draw beside a pole may have widened its whole batch
			density, _ := e.Density.Range(points.Hull([]int32{int32(k)}))
			f = fateOf(w.chances[row], height, density)
		}
		w.fates[row] = max(w.fates[row], f)
	}
}

// fateOf says whether chance·height is below the density.
func fateOf(chance float64, height, density interval.Interval) fate {
	level := interval.Interval{Lo: chance, Hi: chance + grain}.Mul(height)
	switch {
	case level.Hi <= density.Lo:
		return kept
	case level.Lo >= density.Hi:
		return rejected
	}
	return unsure
}
