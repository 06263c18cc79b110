package construct

import (
	"errors"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/remez"
	"approx/internal/show"
)

// This file gives a fit the spec's `where` and `weight`. The measure is restricted already, so its draws and its
// quadrature rules lie in the region.

// coversWhereAndWeight reports whether the kind's theorem still holds. None knows of a weight. A bound at every
// point holds on a region too, but a bound on an integral does not survive the rescaling.
func (k *Kind) coversWhereAndWeight(r *Request) bool {
	return r.Weight == nil && (r.Region == nil || k.NormBound == nil)
}

// fitBox returns a small box that holds the region. A basis that is scaled to it loses the fewest digits.
func (r *Request) fitBox() eval.Box {
	if r.Region == nil {
		return r.Domain
	}
	if r.Dim() == 1 {
		stretches := r.Region.Stretches()
		side := stretches[0].Hull(stretches[len(stretches)-1])
		if side.Width() > r.Region.Hull[0].Width()/2 {
			return eval.Box{side} // its ends are round numbers where the condition's are
		}
	}
	return r.Region.Hull
}

// supTarget returns what a fit in the sup norm needs in one variable: the target, the region and the weight.
func (r *Request) supTarget() remez.Target {
	side := r.fitBox()[0]
	t := remez.Target{
		Axis:      chebyshev.NewAxis(side),
		Stretches: r.Region.Stretches(),
		Values:    func(x []float64) ([]float64, error) { return r.targetAt(x) },
	}
	for _, f := range r.fittedFunctions() {
		breaks, _ := fast.Of(f).Breaks(side.Lo, side.Hi, mostBreaks)
		t.Breaks = append(t.Breaks, breaks...)
	}
	t.Breaks = slices.Compact(slices.Sorted(slices.Values(t.Breaks)))
	if r.Weight != nil {
		t.Weights = func(x []float64) ([]float64, error) { return r.weightsAt(x) }
	}
	return t
}

// fittedFunctions returns the target and the weight, whose kinks a fit should heed, as 0 off the region.
func (r *Request) fittedFunctions() []*eval.Program {
	functions := []*eval.Program{r.Target.Where(r.Region.Condition())}
	if r.Weight != nil {
		functions = append(functions, r.Weight.Of(r.Target).Where(r.Region.Condition()))
	}
	return functions
}

// weightsAt returns the magnitude of the spec's weight at some points.
func (r *Request) weightsAt(columns ...[]float64) ([]float64, error) {
	weights, err := valuesAt(r.Weight.Of(r.Target), columns...)
	undefined, isUndefined := errors.AsType[*eval.UndefinedError](err)
	if isUndefined && r.Weight.Formula == nil && r.Region != nil {
		size := math.Abs(fast.Of(r.Target).At(undefined.At...))
		if size > 0 && size < 0x1p-1000 {
			return nil, r.Spec.Where.Errorf("the target comes so near 0, at %s, that %s cannot fit its relative error: "+
				"keep a gap from that point, as `where: x >= 1e-9` does from 0", show.Point(r.Variables, undefined.At), r.Kind)
		}
	}
	simd.Abs(weights, weights)
	return weights, err
}

// weighted returns samples whose squared errors count with the square of the spec's weight too.
func (r *Request) weighted(s samples) (samples, error) {
	if len(s.outputs) == 0 {
		return s, r.noMassError()
	}
	if r.Weight == nil {
		return s, nil
	}
	weights := make([]float64, len(s.outputs))
	if r.Weight.Formula == nil {
		for i, y := range s.outputs {
			weights[i] = 1 / y
		}
	} else {
		fast.Of(r.Weight.Formula).AccurateValues(weights, s.inputs...)
	}
	i := floating.IndexNotFinite(weights)
	if i >= 0 {
		return s, r.Spec.Weight.Errorf("the weight is undefined or infinite at %s, a point of the fit: leave it out with `where`, or use another weight", show.Point(r.Variables, pointOf(s.inputs, i)))
	}
	largest := max(floating.Largest(weights), interval.Up(0))
	for i, w := range weights {
		weights[i] = (w / largest) * (w / largest)
	}
	if s.weights != nil {
		simd.Mul(weights, weights, s.weights)
	}
	s.weights = weights
	return s, nil
}

func (r *Request) noMassError() error {
	return r.Spec.Where.Errorf("%s is fitted under the measure, and no mass was found at the points that meet this condition: widen it, or narrow the domain to where it holds", r.Kind)
}

// pointsWhere returns those of some points that lie in the region, or else one that does.
func (r *Request) pointsWhere(columns [][]float64) [][]float64 {
	if r.Region == nil {
		return columns
	}
	kept := make([][]float64, len(columns))
	add := func(x []float64) {
		for axis, v := range x {
			kept[axis] = append(kept[axis], v)
		}
	}
	for i := range columns[0] {
		x := pointOf(columns, i)
		if r.Region.Contains(x...) {
			add(x)
		}
	}
	if kept[0] == nil {
		add(r.Region.Point)
	}
	return kept
}
