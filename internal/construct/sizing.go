package construct

import (
	"context"
	"math"
	"sort"

	"approx/internal/floating"
	"approx/internal/model"
	"approx/internal/norm"
	"approx/spec"
)

// smallest, as the value of a size option, asks for a search.
const smallest = "smallest"

// sizeOption declares the option that holds a kind's size.
func sizeOption(name, help string) spec.Option {
	return spec.Option{Name: name, Help: help + "; if left out, epsilon sets it", Type: spec.Count, Choices: []string{smallest}}
}

// Choose returns the kind that serves a request, and the request as that kind sees it.
// If the kind cannot serve it, the error says why.
func Choose(r *Request) (*Kind, *Request, error) {
	k, ok := Lookup(r.Kind)
	if !ok {
		return nil, nil, r.Options.Errorf("", "there is no kind %q", r.Kind)
	}
	if r.Outputs() > 1 && !k.SeveralOutputs {
		return nil, nil, r.Options.Errorf("", "%s builds one output, and the target has %d: use formula, network or trained, or write a spec for each output", k.Name, r.Outputs())
	}
	if k.Pick != nil {
		picked, c := *r, *r.Case
		picked.Case, c.Kind = &c, k.Pick(r)
		k, _ = Lookup(c.Kind)
		var err error
		c.Options, err = c.Options.As(k.Kind)
		if err != nil {
			return nil, nil, err
		}
		r = &picked
	}
	if k.Check != nil {
		err := k.Check(r)
		if err != nil {
			return nil, nil, err
		}
	}
	return k, r, nil
}

// Plan says how large a model to build.
type Plan struct {
	Size   int  // 0 for a kind without one
	Search bool // the size is the least from Size up at which error <= epsilon; the caller searches
	Stated bool // the spec fixes the size; epsilon had no part in it
}

// Plan finds the size: the one stated, else the least at which the theorem's bound reaches
// epsilon, else by search.
func (k *Kind) Plan(r *Request) (Plan, error) {
	if k.Implied != nil {
		size, ok := k.Implied(r)
		if ok {
			return Plan{Size: size, Stated: true}, nil
		}
	}
	search := r.Options.Has(k.Size) && r.Options.Choice(k.Size) == smallest
	switch {
	case k.Size == "":
		return Plan{Stated: true}, nil
	case r.Options.Has(k.Size) && !search:
		size, err := r.Options.Count(k.Size, k.Least)
		return Plan{Size: size, Stated: true}, err
	case r.Epsilon == nil && search:
		return Plan{}, r.Options.Errorf(k.Size, "%s: smallest is the least size that reaches epsilon: add an epsilon", k.Size)
	case r.Epsilon == nil:
		return Plan{}, r.Options.Errorf("", "%s needs a size: give it %s, or give the spec an epsilon to derive it from", k.Name, k.Size)
	case !search:
		size, ok := k.SizeFromBound(r, *r.Epsilon)
		if ok {
			return Plan{Size: size}, nil
		}
	}
	return Plan{Size: k.Least, Search: true}, nil
}

const (
	// boundSlack keeps rounding from costing a node: 0.07/7 exceeds 0.01 in float64.
	// It is half of what a claim allows.
	boundSlack = 5e-10
	// hugeSize is past every limit, and still exact as a float.
	hugeSize = 1 << 52
)

// SizeFromBound returns the least size at which the theorem promises an error within epsilon,
// if there is one. It may be past the limits, which Construct then reports.
func (k *Kind) SizeFromBound(r *Request, epsilon float64) (int, bool) {
	if k.SizeFor != nil && k.coversWhereAndWeight(r) {
		return k.SizeFor(r, epsilon)
	}
	return leastSize(k.Least, epsilon, func(size int) float64 { return k.ErrorBound(r, size) })
}

// leastSize returns the first size at which a bound that never rises is within epsilon.
func leastSize(least int, epsilon float64, bound func(size int) float64) (int, bool) {
	enough := func(size int) bool { return bound(size) <= epsilon*(1+boundSlack) }
	if enough(least) {
		return least, true
	}
	if epsilon == 0 {
		return 0, false
	}
	low, high := least, max(2*least, 1)
	for ; !enough(high); low, high = high, 2*high {
		if high >= hugeSize {
			return high, floating.Finite(bound(high))
		}
	}
	return low + sort.Search(high-low, func(i int) bool { return enough(low + i) }), true
}

// ErrorBound is the theorem's bound on the error in the request's norm, or +Inf if it has none.
func (k *Kind) ErrorBound(r *Request, size int) float64 {
	bound := math.Inf(1)
	switch {
	case r.Target == nil || r.Norm.Slopes || !k.coversWhereAndWeight(r):
	case k.NormBound != nil:
		bound = k.NormBound(r, size)
	case k.SupBound != nil:
		bound = k.SupBound(r, size) * r.normOfOne()
	}
	if math.IsNaN(bound) {
		return math.Inf(1)
	}
	return bound
}

// normOfOne is the norm of the constant 1, which turns a sup bound into one in the request's norm.
func (r *Request) normOfOne() float64 {
	return norm.Pick(r.Norm, 1, r.Measure.Mass(), math.Sqrt(r.Measure.Mass()))
}

// Built is a model, and how well it repeats.
type Built struct {
	Model model.Model
	// Tolerance is as for Kind, but allows for a system that was nearly singular.
	Tolerance float64
	// Notes say where the model falls short of what its kind promises.
	Notes []string
}

// Construct builds the model of this size. The error is spec.Diagnostics, ctx's, or an
// *eval.UndefinedError for a point where the target has no value.
func (k *Kind) Construct(ctx context.Context, r *Request, size int) (Built, error) {
	own := *r
	err := k.Afford(&own, size)
	if err != nil {
		return Built{}, err
	}
	err = own.reserve(ctx, own.accepted.cost)
	if err != nil {
		return Built{}, err
	}
	m, err := k.Build(ctx, &own, size)
	if err != nil {
		return Built{}, err
	}
	n, ok := m.(*model.Network)
	if ok && !n.Finite() {
		return Built{}, r.beyondFloats()
	}
	return Built{m, max(k.Tolerance, own.tolerance), own.notes}, nil
}

func (r *Request) beyondFloats() error {
	return r.Options.Errorf("", "%s would need weights beyond the range of float64: rescale the target or the domain", r.Kind)
}
