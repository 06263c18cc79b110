// Package region studies the points of a box that meet a condition, as a spec's `where` describes them.
//
// The condition is a program whose only values are 0 and 1. The sampler and the prover need nothing else: they
// measure the error where it is 1, and 0 elsewhere. But the error on an empty region is 0 too, and would pass any
// claim. So [Find] first proves that some point qualifies, and [Region.NeedMass] that an integral has something to
// weigh. Where neither that nor its opposite is proved, the answer is an [Undecided] error.
//
// A region also knows a smaller box that holds it, and in one variable its intervals, on which fits are made.
package region

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/search"
)

// A Region is the real points of a box at which a condition holds. A nil Region is the whole box.
type Region struct {
	condition *eval.Program
	// Hull is a box that is proved to hold the region.
	Hull eval.Box
	// Point is proved to be in the region. It is nil if none was found, although there may be one.
	Point []float64

	masses sync.Map // *measure.Measure to the error of NeedMass
}

// ErrEmpty reports a condition that is proved to hold nowhere.
var ErrEmpty = errors.New("no point of the domain meets this condition, so there is nothing to measure; widen it, or the domain")

// Undecided is a question about a region that was neither proved nor refuted.
type Undecided string

func (u Undecided) Error() string { return string(u) }

// searchEffort is the share of the prover's budget for finding a point, or some mass.
const searchEffort = 0.1

// Find returns the region of a condition. It fails with ErrEmpty, with an *eval.UndefinedError at a point where the
// condition has no value, or with the context's error.
func Find(ctx context.Context, condition *eval.Program, domain eval.Box) (*Region, error) {
	r := &Region{condition: condition, Hull: hullOf(condition, domain)}
	b := eval.NewBuilder(len(domain))
	one := search.Sup(b.Program(b.Const(1)), r.Hull, r.likelyPoints(), search.Settings{Where: condition, Jobs: 1})
	isKnown := func() bool { return one.Bounds().At != nil || one.Bounds().Upper < 1 }
	err := search.Tighten(ctx, search.Goal{Decided: isKnown, Effort: searchEffort, Polish: search.None}, one)
	switch {
	case err != nil:
		return nil, err
	case one.Bounds().Upper < 1:
		return nil, ErrEmpty
	}
	r.Point = one.Bounds().At
	return r, nil
}

// Condition returns the program that is 1 on the region and 0 off it, or nil for the whole box.
func (r *Region) Condition() *eval.Program {
	if r == nil {
		return nil
	}
	return r.condition
}

// NeedPoint returns an error unless some point is proved to be in the region.
func (r *Region) NeedPoint() error {
	if r == nil || r.Point != nil {
		return nil
	}
	return Undecided("no point was found that meets this condition, although there may be one between the floats or in a very small region; " +
		"widen the condition, or narrow the domain to where it holds")
}

// Test reports whether x meets the condition, and whether that answer is proved.
func (r *Region) Test(x ...float64) (meets, proved bool) {
	if r == nil {
		return true, true
	}
	truth, defined := bound.Of(r.condition).Enclose(x...)
	proved = defined == eval.Defined && truth.IsPoint()
	return proved && truth.Lo == 1, proved
}

// Contains reports whether x is proved to meet the condition.
func (r *Region) Contains(x ...float64) bool {
	meets, _ := r.Test(x...)
	return meets
}

// Spread returns up to n scattered points of a box that lie in the region: n of them, unless it is a small part of the box.
func (r *Region) Spread(box eval.Box, n int) (points [][]float64) {
	const tries = 1 << 12
	if r != nil {
		box = r.Hull
	}
	for k := 1; len(points) < n && k <= n+tries; k++ {
		x := box.Scattered(k)
		if r == nil || fast.Of(r.condition).Plain(x...) == 1 && r.Contains(x...) {
			points = append(points, x)
		}
	}
	if points == nil && r.Point != nil {
		return [][]float64{r.Point}
	}
	return points
}

// likelyPoints returns points to try first: a scattered one, then the ends of the hull's axes, where a thin region may touch.
func (r *Region) likelyPoints() [][]float64 {
	const mostAxes = 8
	points := append(r.Spread(r.Hull, 1), r.Hull.Centre())
	for axis, side := range r.Hull[:min(len(r.Hull), mostAxes)] {
		for _, end := range []float64{side.Lo, side.Hi} {
			x := r.Hull.Centre()
			x[axis] = end
			points = append(points, x)
		}
	}
	return points
}

// Stretches returns, in one variable, the first and last float of each of the region's intervals, in order.
// They are found in float64 arithmetic, and serve for fitting, not for proofs. The whole box has none.
func (r *Region) Stretches() (stretches []interval.Interval) {
	if r == nil {
		return nil
	}
	const mostEdges = 1 << 12
	side := r.Hull[0]
	edges, _ := fast.Of(r.condition).Breaks(side.Lo, side.Hi, mostEdges)
	starts := slices.Concat([]float64{side.Lo}, edges, []float64{interval.Up(side.Hi)})
	follows := false // the piece before was in the region
	for k := range len(starts) - 1 {
		if starts[k] >= starts[k+1] {
			continue
		}
		piece := interval.Interval{Lo: starts[k], Hi: interval.Down(starts[k+1])}
		inside := piece.Mid()
		isIn := r.Contains(inside)
		switch {
		case isIn && follows:
			stretches[len(stretches)-1].Hi = r.furthest(inside, piece.Hi)
		case isIn:
			stretches = append(stretches, interval.Interval{Lo: r.furthest(inside, piece.Lo), Hi: r.furthest(inside, piece.Hi)})
		}
		follows = isIn
	}
	if stretches == nil {
		return []interval.Interval{interval.Point(r.Point[0])}
	}
	return stretches
}

// furthest returns end if it is in the region, and else a float on the way there from inside after which the region ends.
func (r *Region) furthest(inside, end float64) float64 {
	if r.Contains(end) {
		return end
	}
	for {
		middle := interval.Interval{Lo: math.Min(inside, end), Hi: math.Max(inside, end)}.MiddleFloat()
		switch {
		case middle == inside || middle == end:
			return inside
		case r.Contains(middle):
			inside = middle
		default:
			end = middle
		}
	}
}
