package quantity

import (
	"cmp"
	"context"
	"fmt"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/floating"
	"approx/internal/norm"
	"approx/internal/region"
	"approx/internal/sample"
)

// Within returns the target as it counts in a region and under a weight. Either may be nil.
// The measure must already be restricted to the region.
func (t *Target) Within(r *region.Region, w *norm.Weight) *Target {
	if r == nil && w == nil {
		return t
	}
	within := NewTarget(t.Program, t.Domain, t.Measure, t.effort, t.jobs)
	within.Region = r
	within.Weight = w
	within.whole = t
	return within
}

// onWholeBox returns the target without its region and weight, as the theorems of the kinds see it.
func (t *Target) onWholeBox() *Target { return cmp.Or(t.whole, t) }

// regionStarts returns a point of the region to start a search from, if there is a region.
func (t *Target) regionStarts() [][]float64 {
	if t.Region == nil {
		return nil
	}
	return [][]float64{t.Region.Point}
}

// hull returns a box that holds every point that counts.
func (t *Target) hull() eval.Box {
	if t.Region == nil {
		return t.Domain
	}
	return t.Region.Hull
}

// Spread returns n scattered points that count, a column for each axis. A thin region may give fewer.
func (t *Target) Spread(n int) [][]float64 {
	columns := make([][]float64, len(t.Domain))
	for _, x := range t.Region.Spread(t.Domain, n) {
		for axis, v := range x {
			columns[axis] = append(columns[axis], v)
		}
	}
	return columns
}

// UnweightedSize is TypicalSize without the weight.
func (p *Problem) UnweightedSize() float64 {
	if p.Target.Program == nil || p.Target.Weight == nil {
		return p.TypicalSize()
	}
	points := p.Target.Spread(64)
	values := make([]float64, len(points[0]))
	fast.Of(p.Target.Program).Values(values, points...)
	return floating.LargestFinite(values)
}

// climb returns the largest |p| that it finds in the region from some starts, and where.
func (t *Target) climb(ctx context.Context, p *eval.Program, starts [][]float64) (value float64, at []float64, err error) {
	if t.Region == nil {
		return sample.Refine(ctx, p, t.Domain, starts)
	}
	value, at, err = sample.Refine(ctx, p.Where(t.Region.Condition()), t.Domain, append(t.Region.Spread(t.Domain, 64), starts...))
	if err == nil && !t.Region.Contains(at...) { // the error is 0 wherever it was tried, or rounding hid the edge
		return t.valueAtPoint(p), t.Region.Point, nil
	}
	return value, at, err
}

func (t *Target) valueAtPoint(p *eval.Program) float64 {
	value, _ := bound.Of(p).Enclose(t.Region.Point...)
	return value.Mig()
}

const errRegionMissed = region.Undecided("the samples missed the points that meet this condition; take more samples, or leave check.prove on")

// A WeightError is a row of data at which the weight has no finite value.
type WeightError struct{ At []float64 }

func (e *WeightError) Error() string {
	return fmt.Sprintf("the weight is undefined or infinite at %v", e.At)
}

// rowWeights encloses the weight at each row of data, for one column of outputs. It is nil without a weight.
func (p *Problem) rowWeights(outputs []float64) ([]interval.Interval, error) {
	w := p.Target.Weight
	if w == nil {
		return nil, nil
	}
	weights := make([]interval.Interval, len(outputs))
	for i, y := range outputs {
		weight, defined := interval.Point(1).Div(interval.Point(y)), eval.Defined
		if w.Formula != nil {
			weight, defined = bound.Of(w.Formula).Enclose(p.row(i)...)
		}
		if defined != eval.Defined || !weight.IsFinite() || w.Formula == nil && y == 0 {
			return nil, &WeightError{p.row(i)}
		}
		weights[i] = weight
	}
	return weights, nil
}
