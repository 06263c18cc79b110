package search

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/proof"
)

// piece is a cell, with what its last model showed and what to do with it next.
type piece struct {
	*proof.Cell
	priority float64 // the upper bound of a sup, or the gap of an integral
	serial   int64   // breaks ties

	// A sup's witness. It is likely to reach likely.
	likely     float64
	at, inside []float64

	dive     *dive   // under way, or nil
	lastGoal float64 // of the dive before

	scale          float64
	tail           float64 // of its model, if that chose its axis
	order          int8    // of its children's models
	axis           int8    // along which to split it, or −1
	examined       bool    // it has been bounded
	followCut      bool    // its kinks matter more than its curves
	unbounded      bool    // its enclosure is infinite, or it may hold an undefined point
	undefined      bool    // it has volume, and is undefined throughout
	overflows      bool    // it is stuck because float64 cannot bound any of it
	stuck          bool    // only noise is left, which splitting does not reduce
	noisy          bool    // that noise is more than rounding
	keepsQuotients bool    // it or an ancestor was restarted so
	restarted      bool    // its program was made from the original one
}

func firstPiece(root *proof.Cell) *piece {
	p := &piece{Cell: root, priority: math.Inf(1), order: firstOrder(root.Dim())}
	if p.hasLongSeries() {
		p.order = int8(bound.MaxOrder(root.Dim()))
	}
	return p
}

// hasLongSeries reports whether p's models are costly and swing everywhere. They start at the highest order,
// which saves most of the cells, and give it up early.
func (p *piece) hasLongSeries() bool {
	const manyTerms = 256
	return p.Program().SeriesTerms() > manyTerms
}

// child returns the piece of a part of p.
func (p *piece) child(part *proof.Cell) *piece {
	return &piece{Cell: part, order: p.order, followCut: p.followCut, keepsQuotients: p.keepsQuotients, examined: true}
}

// refineWith chooses the next step for the task's piece, or finds that there is none.
func (t *task) refineWith(a *bound.Analyser, domain eval.Box, maySplit divisible, examine func(*bound.Analyser, *piece) bool) {
	p := t.parent
	axis, narrow := p.BandAxis()
	if narrow && p.examined {
		step := p.Sides(a, axis)
		if !step.IsZero() {
			t.follow(a, step, examine)
			return
		}
	}
	switch {
	case !p.examined || !p.restarted && p.stuck && (p.noisy && p.IsLossy() || p.IsPoint()):
		t.follow(a, p.Restart(), func(a *bound.Analyser, child *piece) bool {
			child.restarted = true
			return examine(a, child)
		})
	case p.unbounded && !p.keepsQuotients && p.isSliver(domain):
		p.keepsQuotients = true
		t.follow(a, p.RestartKeepingQuotients(), examine)
	case p.stuck:
		t.final = true
	default:
		step := p.split(domain, maySplit)
		t.final = step.IsZero()
		t.follow(a, step, examine)
		p.review([2]*piece(t.children[:2]), domain)
	}
}

// Up to this many kinks are cut first, whatever the model blames.
const fewKinks = 16

func firstOrder(dim int) int8 {
	if dim <= 3 {
		return [...]int8{1, 7, 4, 3}[dim]
	}
	return 2
}

// orderFor lowers the order where kinks will set the error anyway.
func (p *piece) orderFor() int {
	if p.Kinks() > 0 && p.followCut {
		return min(int(p.order), 2)
	}
	return int(p.order)
}

// plan decides how to split p, given its enclosure and the gap between its bounds on the error.
func (p *piece) plan(e bound.Enclosure, gap float64) {
	p.unbounded = e.Defined != eval.Defined || !e.Range.IsFinite()
	p.scale, p.noisy = e.Scale, e.Noise > 0x1p-46*e.Scale
	p.followCut = p.Kinks() > 0 && (e.Kinked || p.Kinks() <= fewKinks || p.unbounded)
	tailMatters := !(e.Tail < gap/8)
	p.axis, p.tail = int8(e.CurveAxis), 0
	if (tailMatters || p.unbounded) && e.TailAxis >= 0 {
		p.axis, p.tail = int8(e.TailAxis), e.Tail
	}
	switch {
	case p.followCut || e.Kinked || p.unbounded:
	case e.Tail < 0x1p-22*gap || e.Tail < e.Noise/16 || e.Tail < 0x1p-8*gap && p.hasLongSeries():
		p.order = max(p.order-1, min(firstOrder(p.Dim()), 3))
	case tailMatters && e.Tail > 0x1p-48*e.Scale && e.Tail < e.Range.Rad():
		p.order = min(p.order+1, int8(bound.MaxOrder(p.Dim())))
	}
}

// sliver is how much narrower than its widest side a piece may get by splits that gain nothing.
const sliver = 0x1p-7

// review turns p's children to their widest axis if they are slivers and both as loose as p. A model
// that is only a range can blame the wrong axis for ever.
func (p *piece) review(children [2]*piece, domain eval.Box) {
	for _, child := range children {
		if child == nil || child.unbounded || child.axis != p.axis || p.axis < 0 || p.tail == 0 || child.tail < 0.9*p.tail {
			return
		}
	}
	for _, child := range children {
		share := func(axis int) float64 { return child.Side(axis).Width() / domain[axis].Width() }
		widest := widestAxis(child.Cell, domain, canSplit)
		if widest >= 0 && share(int(child.axis)) < sliver*share(widest) {
			child.axis = int8(widest)
		}
	}
}

// isSliver reports whether p has no float inside along some axis.
func (p *piece) isSliver(domain eval.Box) bool {
	for axis, whole := range domain {
		if !whole.IsPoint() && !hasFloatInside(p.Cell, axis) {
			return true
		}
	}
	return false
}

// divisible says whether a cell is to be split along an axis.
type divisible func(c *proof.Cell, axis int) bool

func canSplit(c *proof.Cell, axis int) bool { return c.CanSplit(axis) }

func hasFloatInside(c *proof.Cell, axis int) bool {
	side := c.Side(axis)
	return interval.Up(side.Lo) < side.Hi
}

// split returns the step that divides p. It is zero if there is no cut and no side to split.
func (p *piece) split(domain eval.Box, maySplit divisible) proof.Step {
	if p.followCut {
		step := p.Cut()
		if !step.IsZero() {
			return step
		}
	}
	if p.unbounded { // parting an end from the rest may isolate a singular point
		maySplit = canSplit
	}
	axis := int(p.axis)
	if axis < 0 || !maySplit(p.Cell, axis) {
		axis = widestAxis(p.Cell, domain, maySplit)
	}
	if axis < 0 {
		return p.Cut()
	}
	return p.Split(axis, splitPoint(p.Side(axis), domain[axis], p.unbounded))
}

func widestAxis(c *proof.Cell, domain eval.Box, maySplit divisible) int {
	widest, most := -1, -1.0
	for axis, whole := range domain {
		share := c.Side(axis).Width() / whole.Width()
		if maySplit(c, axis) && share > most {
			widest, most = axis, share
		}
	}
	return widest
}

// splitPoint is the middle, except in the hunt for a singular point at 0, where halving would take a thousand steps.
func splitPoint(side, whole interval.Interval, hunting bool) float64 {
	switch {
	case !hunting || !side.Contains(0):
		return side.Mid()
	case side.Lo < 0 && side.Hi > 0:
		return 0
	case side.Width() < 0x1p-10*whole.Width():
		return (side.Lo + side.Hi) * 0x1p-24
	}
	return side.Mid()
}

// overflowsThroughout reports whether not even the piece's corners and centre can be bounded, although the
// program is not proved to be infinite or undefined there. Splitting it would only make more such pieces.
func (p *piece) overflowsThroughout() bool {
	return !slices.ContainsFunc(p.Box().Diagonal(), func(x []float64) bool {
		value, definedness := p.Program().Enclose(x...)
		return definedness == eval.Undefined || definedness == eval.Defined && (value.IsFinite() || value.Mig() >= math.MaxFloat64)
	})
}

// probe looks for a pole in an unbounded piece. It returns the corner or the centre at which the
// program is largest, and its magnitude there, which is +Inf if that is not a number.
func (p *piece) probe() (at []float64, size float64) {
	size = -1
	for _, x := range p.Box().Diagonal() {
		v := math.Abs(fast.From(p.Program()).Plain(x...))
		if !(v <= math.MaxFloat64) {
			return x, math.Inf(1)
		}
		if v > size {
			at, size = x, v
		}
	}
	return at, size
}

// witnesses yields the witness, then points further inside, then round points near them, since
// those are the floats that a cell as thin as a line may hold.
func (p *piece) witnesses(yield func([]float64) bool) { pointsNear(p.at, p.inside, p.Box(), yield) }

func pointsNear(at, inside []float64, box eval.Box, yield func([]float64) bool) {
	for _, try := range []struct{ inward, grain float64 }{{0, 0}, {0x1p-44, 0}, {0x1p-26, 0}, {0.5, 0}, {0, 0x1p-20}, {1, 0x1p-20}, {1, 0x1p-4}} {
		x := make([]float64, len(at))
		for axis, side := range box {
			v := math.FMA(try.inward, inside[axis]-at[axis], at[axis])
			_, exponent := math.Frexp(side.Width())
			if math.Ldexp(try.grain, exponent) > 0 {
				v -= math.Remainder(v, math.Ldexp(try.grain, exponent))
			}
			x[axis] = min(max(v, side.Lo), side.Hi)
		}
		if !yield(x) {
			return
		}
	}
}
