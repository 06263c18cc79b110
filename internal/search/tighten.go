// Package search encloses norms of a program by branch and bound. It chooses which cell to split, where, with
// what model, and which points to try. It proves nothing itself: each choice goes to package proof, so a fault
// here can make an enclosure wide, but not wrong.
//
// A [Quantity] holds an enclosure that is valid at all times, and [Tighten] spends work on it until a
// question is decided. The worst cells are split first until they fill a fixed amount of memory, and from then
// on each is searched depth first. Work is counted, not timed, so no digit depends on the load or the number of jobs.
package search

import (
	"context"
	"math"

	"approx/eval"
)

// Bounds encloses a quantity.
type Bounds struct {
	// Upper may be +Inf, and a mean's Lower −Inf. Lower is +Inf for an integral that is proved to diverge.
	Lower, Upper float64
	// Value is the best estimate, between them.
	Value float64
	// At is where a sup reaches Lower.
	At []float64
	// Statistical bounds fail with a probability under 1e-9. The others cannot fail.
	Statistical bool
	// Doubt is the region that adds most to the gap, if any does.
	Doubt eval.Box
	// OutOfBudget says that a call of Tighten stopped with work still to do on the quantity, so more effort would do more.
	// If the goal was not met and this is false, the search is stuck, and more effort cannot help.
	OutOfBudget bool
}

// Settings says how a quantity may be worked on.
type Settings struct {
	Jobs int
	// Where, unless nil, is the condition that the points of a sup or a constant must meet. An integral takes its measure's.
	Where *eval.Program
	// TargetSize is at most the size of the target whose error a sup measures. Only an error in derivatives needs it.
	TargetSize float64
	// Samples is the least number of draws for statistical bounds, and Seed seeds them.
	Samples int64
	Seed    uint64
	// Effort multiplies the budget for a Lipschitz constant. 0 means 1.
	Effort float64
	// Precision is the relative gap that is enough for one. 0 means about rounding.
	Precision float64
}

// Quantity is an enclosure that work can tighten. It serves one goroutine at a time.
type Quantity struct {
	search
	length      int // of the program
	outOfBudget bool
}

// Bounds returns the enclosure so far.
func (q *Quantity) Bounds() Bounds {
	b := q.bounds()
	b.OutOfBudget = q.outOfBudget
	return b
}

type search interface {
	bounds() Bounds
	// scale is the size of the terms that cancel in the quantity. A gap far below its rounding is of no interest.
	scale() float64
	// advance does about t.work and returns how much it did, which is 0 once no more would help.
	advance(ctx context.Context, t turn) (int64, error)
}

// turn is one go at a quantity.
type turn struct {
	work int64
	// The search may stop early at this relative gap.
	precision float64
	// Statistical bounds are welcome.
	mayDraw bool
	// No question needs the work.
	isPolish bool
	// enough is the goal's.
	enough float64
}

// Goal says when to stop.
type Goal struct {
	// Decided reports whether the bounds so far answer the question. Nil means that there is none.
	Decided func() bool
	// Enough is an upper bound of a sup that is likely to answer it, or 0. It only guides the search.
	Enough float64
	// Precision is the (upper − lower)/upper wanted. At 0, the bounds are tightened only while that is cheap.
	Precision float64
	// Effort multiplies the budget. 0 means 1.
	Effort float64
	// Polish says how far to go on once the question is decided, if no Precision is asked for.
	Polish Polish
	// Progress is told the share of the budget that is spent.
	Progress func(fraction float64)
}

// Polish is how tight bounds are made for their own sake.
type Polish uint8

const (
	Fine  Polish = iota // to seven digits, while that is cheap
	Rough               // to four, on a tenth of that work
	None
)

// Work is in units of about a nanosecond of one core.
const (
	fullBudget  = 6e9
	cheapBudget = 4e7
	// Building a long program has cost about this much for each unit of its length, so as much again is cheap.
	cheapPerLen = 200
	// Once a question is decided, an infinite bound is worth this much more than a cheap try.
	boundedBudget = 5e8
	firstTurn     = 2e4
	longestTurn   = 4e7

	finePrecision, roughPrecision = 1e-7, 1e-4
	// With no question to decide, the enclosure is the answer, and the whole budget may go on making it this tight.
	answerPrecision = 1e-2
	// That is not worth it for a gap this far below the scale, where the quantity is 0 but for rounding.
	negligibleShare = 0x1p-40
	// A gap this far below the scale is rounding.
	roundingShare = 0x1p-50
)

// Tighten works on the quantities until the goal is met or its budget is spent. It fails with an
// *eval.UndefinedError at a point where a program is undefined, or with the context's error.
func Tighten(ctx context.Context, goal Goal, quantities ...*Quantity) error {
	effort := goal.Effort
	if effort == 0 {
		effort = 1
	}
	r := run{Goal: goal, quantities: quantities, budget: effort * fullBudget, idle: map[*Quantity]bool{}}
	if goal.Decided != nil {
		undecided := func(Bounds, float64) bool { return !goal.Decided() }
		err := r.pursue(ctx, turn{mayDraw: true, enough: goal.Enough}, undecided)
		if err != nil {
			return err
		}
	}
	switch {
	case goal.Polish == None:
		return nil
	case goal.Precision > 0:
		return r.pursue(ctx, turn{precision: goal.Precision, mayDraw: true}, widerThan(goal.Precision, 0))
	}
	return r.polish(ctx, min(effort, 1))
}

// polish tightens the bounds for their own sake, on that share of the usual work.
func (r *run) polish(ctx context.Context, share float64) error {
	// Claims that a proof has decided should not end up with weaker evidence.
	t, cheap := turn{precision: finePrecision, isPolish: true, mayDraw: r.Decided == nil}, cheapBudget
	if r.Polish == Rough {
		t.precision, cheap = roughPrecision, cheap/10
	}
	for _, q := range r.quantities {
		cheap += float64(cheapPerLen * q.length)
	}
	err := r.work(ctx, min(r.budget, r.spent+max(r.spent/4, cheap*share)), t, widerThan(t.precision, roundingShare))
	switch {
	case err != nil || r.Polish == Rough:
		return err
	case r.Decided == nil:
		t.precision = answerPrecision
		return r.pursue(ctx, t, widerThan(answerPrecision, negligibleShare))
	}
	unbounded := func(b Bounds, _ float64) bool { return math.IsInf(b.Upper-b.Lower, 1) }
	return r.work(ctx, min(r.budget, r.spent+boundedBudget*share), t, unbounded)
}

// wish says whether a quantity with these bounds and this scale needs more work.
type wish func(b Bounds, scale float64) bool

// widerThan wants work until the gap is within a precision of the bounds, or within a share of the scale.
func widerThan(precision, share float64) wish {
	return func(b Bounds, scale float64) bool {
		return !(relativeGap(b) <= precision || b.Upper-b.Lower <= share*scale)
	}
}

// pursue spends the rest of the budget on a wish, and records which quantities that was not enough for.
func (r *run) pursue(ctx context.Context, t turn, wants wish) error {
	clear(r.idle)
	err := r.work(ctx, r.budget, t, wants)
	for _, q := range r.quantities {
		q.outOfBudget = q.outOfBudget || r.spent >= r.budget && !r.idle[q] && wants(q.bounds(), q.scale())
	}
	return err
}

type run struct {
	Goal
	quantities    []*Quantity
	budget, spent float64
	idle          map[*Quantity]bool // its last turn found nothing to do
}

// work gives turns to the quantities that want them, until limit is spent in all. Turns grow with
// the work done, and the loosest quantity gets the longest.
func (r *run) work(ctx context.Context, limit float64, t turn, wants wish) error {
	for progressed := true; progressed; {
		progressed = false
		loosest := 0.0
		for _, q := range r.quantities {
			loosest = max(loosest, relativeGap(q.bounds()))
		}
		for _, q := range r.quantities {
			b := q.bounds()
			if r.spent >= limit || !wants(b, q.scale()) {
				continue
			}
			t.work = int64(min(max(r.spent/4, firstTurn), longestTurn, limit-r.spent+1))
			if relativeGap(b) < loosest/4 {
				t.work = t.work/4 + 1
			}
			done, err := q.advance(ctx, t)
			if err != nil {
				return err
			}
			r.spent += float64(done)
			r.idle[q] = done == 0
			q.outOfBudget = q.outOfBudget && done > 0
			progressed = progressed || done > 0
		}
		if r.Progress != nil {
			r.Progress(min(r.spent/r.budget, 1))
		}
	}
	return nil
}

func relativeGap(b Bounds) float64 {
	gap := b.Upper - b.Lower
	switch {
	case b.Upper == b.Lower:
		return 0
	case math.IsInf(gap, 1):
		return gap
	default:
		return gap / max(b.Upper, -b.Lower)
	}
}
