package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/polytope"
	"approx/eval/internal/scratch"
	"approx/eval/internal/taylor"
	"approx/eval/interval"
)

// Analyser encloses programs on cells with Taylor models. The zero value is ready. It serves one
// goroutine and one cell at a time: Enter it, then Enclose, then ask for the Magnitude or the Integral.
type Analyser struct {
	eval.Modeller
	region      region
	specialiser specialiser
	program     *Program
	assumed     assumption
	spline      splineScan
	constraint  taylor.Model // of a function that the assumption keeps from being negative
	jump        curvedJump
	half        polytope.Polytope
	u           [2][]float64

	// The result of Enclose.
	model  taylor.Model
	span   interval.Interval
	summit summit
	// With several outputs the model and the span are those of one, and this encloses the largest magnitude of all.
	largest interval.Interval
	// Magnitude has found, in u, where the model is greatest, and where least.
	searched [2]bool
}

// Enclosure is what a Taylor model shows of a program on a cell.
type Enclosure struct {
	Range   interval.Interval
	Defined eval.Definedness
	// The model's error is Noise + Tail. Only the tail shrinks with the cell.
	Noise, Tail float64
	// Scale is the size of the terms whose sum the program is. Rounding is relative to it.
	Scale float64
	// TailAxis and CurveAxis say where a split would most shrink the tail and the polynomial's bend; −1 is unknown.
	TailAxis, CurveAxis int
	// Kinked says that the tail comes from a kink or a jump.
	Kinked bool
}

// MaxOrder returns the highest order of a model in dim variables.
func MaxOrder(dim int) int { return taylor.MaxOrder(dim) }

// TakeWork returns the work done since the last call, in units of about a nanosecond.
// It is counted, not timed, so it is the same in every run.
func (a *Analyser) TakeWork() int64 {
	work := a.Space.Work
	a.Space.Work = 0
	return work
}

// AddWork counts work that was done on the analyser's behalf.
func (a *Analyser) AddWork(work int64) { a.Space.Work += work }

// provedRadians keeps waves as they are on a small cell, so that a restart there regains the digits that a series loses.
const provedRadians = 32

// Enter shrinks c's box to fit it and specialises its program. It reports false if c is empty.
func (a *Analyser) Enter(c *Cell) bool {
	a.Space.Work += int64(400 + 300*len(c.cuts)*len(c.Box) + 300*len(c.ends.limits))
	a.program = nil
	if !a.region.enter(c.Box, c.ends, c.cuts) {
		return false
	}
	c.ends, c.cuts = a.region.ends, a.region.cuts
	p := c.Program
	switch {
	case p.box == nil && len(c.cuts) == 0 && c.ends.isClosed():
		c.Program = p.Specialise(c.Box)
		a.Space.Work += int64(60 * p.Len())
	case p.HasSwitch() || p.box == nil || p.Cost() > 4*ShortProgram:
		if p.box != nil {
			var work int64
			p, work = p.withWavesAsSeries(a.region.box, provedRadians)
			a.Space.Work += work
		}
		a.specialiser.abridging = p.box != nil && p.isWorthAbridging()
		c.Program = a.specialiser.run(p, &a.region)
		if a.specialiser.abridging && c.Program.Cost() < p.Cost() {
			a.Space.Work += int64(p.restrictWork())
		}
		if p.box != nil && !c.Program.isWorthACopyOf(p) {
			c.Program = p
		}
		a.Space.Work += int64(300 + (25+10*min(len(c.Box), 3))*p.Len() + 2*eval.TableWork*len(p.Tables))
	}
	a.program = c.Program
	return true
}

// isWorthACopyOf reports whether a cell should keep p, which was specialised from parent. A smooth network seldom gets
// shorter, and a heavy one must lose half its weights, so that the copies along a path add up to little.
func (p *Program) isWorthACopyOf(parent *Program) bool {
	if parent.isHeavy() {
		return p.Reads() <= parent.Reads()/2
	}
	return parent.HasSwitch() || p.Len() != parent.Len() || p.Cost() != parent.Cost()
}

// IsIn reports whether c is the cell that was entered last.
func (a *Analyser) IsIn(c *Cell) bool { return a.program == c.Program && &a.region.box[0] == &c.Box[0] }

// maxModelFloats bounds the memory of one pass. A long program gets a lower order.
const maxModelFloats = 1 << 22

// Enclose models the entered cell's program to the given order.
func (a *Analyser) Enclose(order int) Enclosure {
	p := a.program
	for a.Space.Reset(p.Dim(), order); order > 1 && a.Space.Size()*len(p.Nodes) > maxModelFloats; order-- {
		a.Space.Reset(p.Dim(), order-1)
	}
	if len(a.region.cuts) == 0 {
		a.region.frame()
	}
	result, model := a.pass(assumption{})
	if a.hasOutputs() {
		return a.encloseOutputs(result)
	}
	scale := a.scale(p.Result())
	span, top, narrowed := a.byPieces()
	if !narrowed {
		span, top, narrowed = a.bySpline()
	}
	a.summit = top
	if narrowed {
		result.Interval = result.Intersect(span)
	}
	onGrid, isGrid := a.byGrid()
	if isGrid {
		result.Interval, narrowed = result.Intersect(onGrid), true
	}
	if cases, ok := a.byCases(); ok {
		result.Interval, result.Definedness, narrowed = result.Intersect(cases.Interval), min(result.Definedness, cases.Definedness), true
	}
	if narrowed && !(model.Tail < result.Rad()) {
		model = taylor.Flat(result.Interval, model.Blame)
	}
	a.model, a.span = model, result.Interval
	return a.describe(result, scale)
}

// describe returns what the result of a pass and the analyser's model show.
func (a *Analyser) describe(result eval.Fact, scale float64) Enclosure {
	m := &a.model
	return Enclosure{
		Range: result.Interval, Defined: result.Definedness, Noise: m.Centre.Err, Tail: m.Tail, Scale: scale,
		TailAxis: int(m.Blame.Axis) - 1, CurveAxis: int(a.Space.Curviest(m)) - 1, Kinked: m.Blame.Kink,
	}
}

func (a *Analyser) scale(r eval.Ref) float64 {
	p := a.program
	out := &p.Nodes[r]
	if out.Form != eval.FormAffine {
		return a.Facts[r].Mig()
	}
	scale := math.Abs(out.Bias.Hi)
	for k, arg := range p.ArgsOf(out) {
		// The middle of a loose model says nothing of the term's size.
		m := &a.Models[arg]
		size := math.Abs(p.Weight(out, k).Hi) * (math.Abs(m.Centre.Hi) - m.Tail - m.Centre.Err)
		if size > scale {
			scale = size
		}
	}
	return scale
}

// shape returns the cell in the model's coordinates, or nil if it is the whole cube.
func (a *Analyser) shape() *polytope.Polytope {
	if len(a.region.cuts) == 0 {
		return nil
	}
	return &a.region.shape
}

// hull is shape, but spells out the cube in two or three variables.
func (a *Analyser) hull() *polytope.Polytope {
	dim := a.program.Dim()
	if dim < 2 || dim > polytope.MaxDim {
		return nil
	}
	if len(a.region.cuts) == 0 && (a.region.shape.Dim != dim || len(a.region.shape.Planes()) > 0) {
		a.region.shape.Clip(dim, nil)
	}
	return &a.region.shape
}

// Magnitude follows Enclose. It bounds the magnitude of the program on the cell, more sharply than the range does.
func (a *Analyser) Magnitude() float64 {
	upper := a.modelMagnitude()
	if a.hasOutputs() {
		return a.largest.Hi
	}
	return upper
}

// modelMagnitude bounds the magnitude of the analyser's model, and finds where it peaks.
func (a *Analyser) modelMagnitude() (upper float64) {
	reach := [2]float64{a.span.Hi, -a.span.Lo}
	first := int(eval.Truth(reach[1] > reach[0]))
	for _, side := range [2]int{first, 1 - first} {
		a.u[side] = scratch.Zeroed(a.u[side], a.program.Dim())
		a.searched[side] = side == first || reach[side] > upper
		if !a.searched[side] {
			continue
		}
		sharp := a.Space.Maximum(&a.model, float64(1-2*side), a.hull(), a.u[side])
		if sharp < reach[side] {
			reach[side] = sharp
		}
		upper = max(upper, reach[side])
	}
	return upper
}

// Peak guesses where on a cell a program's magnitude is largest. It guides a search, and proves nothing.
type Peak struct {
	// Likely is about the least that the magnitude can be at the point that Witness gives.
	Likely float64
	// OnTable says that the witness is from one of many pieces, and tells nothing of the others.
	OnTable bool
	side    int
}

// Peak follows Magnitude.
func (a *Analyser) Peak() (peak Peak) {
	m, best := &a.model, math.Inf(-1)
	for side, searched := range a.searched {
		if !searched {
			continue
		}
		likely := float64(float64(1-2*side)*a.Space.Value(m, a.u[side])) - m.Tail - m.Centre.Err
		if likely > best {
			best, peak.side = likely, side
		}
	}
	peak.Likely = max(a.span.Mig(), best)
	if a.summit.found && a.summit.height > best {
		peak.Likely, peak.OnTable = max(peak.Likely, a.summit.height), true
	}
	return peak
}

// Witness returns the point of the cell where the peak is likely to be, and one well inside the cell.
func (a *Analyser) Witness(peak Peak) (at, inside []float64) {
	r, dim := &a.region, a.program.Dim()
	points := make([]float64, 2*dim)
	at, inside = points[:dim:dim], points[dim:]
	var middle polytope.Vector
	shape := a.shape()
	if shape != nil {
		middle = shape.Middle()
	}
	for axis, side := range r.box {
		first, last := r.ends.innerSide(r.box, axis)
		if first <= last {
			side = interval.Interval{Lo: first, Hi: last}
		}
		within := func(u float64) float64 { return min(max(r.coordinate(axis, u).Hi, side.Lo), side.Hi) }
		at[axis], inside[axis] = within(a.u[peak.side][axis]), side.Mid()
		if len(r.cuts) > 0 {
			inside[axis] = within(middle[axis])
		}
	}
	if peak.OnTable {
		at[0] = a.summit.at
	}
	return at, inside
}
