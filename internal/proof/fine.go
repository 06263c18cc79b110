package proof

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/fine"
	"approx/eval/interval"
)

// FineModel is what BoundByFineModel saw on its way, for a search to go by.
type FineModel struct {
	// The model's error is Noise + Tail. Only the tail shrinks with the cell.
	Noise, Tail float64
	// For a sup, the magnitude is likely to reach Likely at At.
	At, Likely float64
	Work       int64
}

// BoundByFineModel bounds a cell of one variable with about 30 digits. For a sup it stops at a bound that is at most enough.
// The cell must already have a finite bound, which shows that the program has a value all over it.
// It reports false if the method does not apply, as across a kink.
func (e Entered) BoundByFineModel(enough float64) (FineModel, bool) {
	c, a := e.cell, e.analyser
	if c == nil || c.placed || !a.IsIn(&c.region) || c.Dim() != 1 || !c.value.IsFinite() {
		return FineModel{}, false
	}
	if c.question.kind == supOfMagnitude {
		return c.maximiseFinely(a.Unrounded(c.origin), enough)
	}
	return c.integrateFinely(a.Unrounded(c.origin))
}

func (c *Cell) maximiseFinely(p *eval.Program, enough float64) (FineModel, bool) {
	holdsLo, holdsHi := c.region.HoldsEnds(0)
	side := eval.Fact{Interval: c.Side(0), AboveLo: !holdsLo, BelowHi: !holdsHi}
	seen, upper := FineModel{At: side.Mid()}, 0.0
	for _, output := range p.Separately() {
		m, ok := fine.Of(output, side)
		peak := m.Peak(enough)
		seen.Work += m.Work
		if !ok {
			return seen, false
		}
		upper = max(upper, peak.Upper)
		seen.Noise = max(seen.Noise, m.Noise)
		seen.Tail = max(seen.Tail, m.Tail)
		if peak.Likely > seen.Likely {
			seen.At, seen.Likely = peak.At, peak.Likely
		}
	}
	c.narrow(interval.Interval{Hi: upper})
	return seen, true
}

// integrateFinely integrates over the cell's box, whose ends have no mass. A cell that ends between two floats lacks a
// sliver of that box, which holds at most its length times the largest magnitude.
func (c *Cell) integrateFinely(p *eval.Program) (FineModel, bool) {
	side := c.Side(0)
	if side.IsPoint() {
		return FineModel{}, false
	}
	m, ok := fine.Of(p, eval.Fact{Interval: side, AboveLo: true, BelowHi: true})
	if ok {
		length := interval.Point(side.Hi).Shift(-side.Lo)
		sliver := length.Sub(c.region.Length(0)).Mag()
		integral := m.Mean(c.question.kind == meanOfMagnitude).Mul(length).Widen(interval.MulUp(sliver, m.Range().Mag()))
		c.narrow(integral.Div(c.question.length(0)))
	}
	return FineModel{Noise: m.Noise, Tail: m.Tail, Work: m.Work}, ok
}

// OfferFinely is Offer with about 30 digits, in one variable. It also returns the work of those.
//
// They are not used beside two jumps, where the point may have a smaller error than its program says. Nor are they while
// the sup may be infinite, for the point may then lie beside a pole that only a rounded constant makes.
func (c *Cover) OfferFinely(x []float64) (_ Witness, work int64, _ error) {
	q := c.question
	witness, err := c.Offer(x)
	if witness.At == nil || len(x) != 1 || c.whole != nil || math.IsInf(c.Enclosure().Interval().Hi, 1) {
		return witness, 0, err
	}
	if q.bands != nil && q.bands.MayHold(q.bare, x) {
		return witness, 0, nil
	}
	around := interval.Point(x[0])
	if q.onlyLimits { // a point on a kink counts with every side
		around = interval.Interval{Lo: interval.Down(x[0]), Hi: interval.Up(x[0])}
	}
	largest := interval.Point(0)
	for _, output := range q.bare.Separately() {
		m, _ := fine.Of(output, eval.Fact{Interval: around})
		largest = largest.Max(m.Range().Abs())
		work += m.Work
	}
	witness.Magnitude = witness.Magnitude.Intersect(largest)
	if witness.Magnitude.Lo >= c.witness.Magnitude.Lo {
		c.witness = Witness{slices.Clone(x), witness.Magnitude}
	}
	return witness, work, nil
}
