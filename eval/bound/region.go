package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/polytope"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// region is a box cut by half-spaces, with the geometry that bounds a linear function on it.
type region struct {
	box  eval.Box
	cuts []*halfSpace

	// The box is centre + radius·u for u in [−1, 1]^d. Only frame sets these.
	centre, radius []wide.Number
	shape          polytope.Polytope // in u
	planes         []polytope.Plane
}

func (r *region) frame() {
	r.centre, r.radius = r.centre[:0], r.radius[:0]
	for _, side := range r.box {
		lo, hi := wide.Of(side.Lo).Mul(wide.Of(0.5)), wide.Of(side.Hi).Mul(wide.Of(0.5))
		r.centre, r.radius = append(r.centre, hi.Add(lo)), append(r.radius, hi.Sub(lo))
	}
}

// local rewrites l in terms of u. The slope's rounding is part of the value's error.
func (r *region) local(l *linear) (slope polytope.Vector, value wide.Number) {
	value = l.bias
	for axis := range r.box {
		value = value.Add(l.weights[axis].Mul(r.centre[axis]))
		scaled := l.weights[axis].Mul(r.radius[axis])
		slope[axis], value = scaled.Hi, value.Widen(math.Abs(scaled.Lo)+scaled.Err)
	}
	return slope, value
}

// clip computes the shape, and reports false if the region is empty.
func (r *region) clip() bool {
	r.frame()
	r.planes = r.planes[:0]
	for _, cut := range r.cuts {
		slope, value := r.local(&cut.linear)
		size, offset := math.Abs(slope[0])+math.Abs(slope[1])+math.Abs(slope[2]), value.Interval().Hi
		switch {
		case offset < -2*size:
			return false
		case !(offset <= 2*size) || size < 0x1p-1000 || size > 0x1p1000:
			r.planes = append(r.planes, polytope.Plane{Offset: 1})
		default:
			r.planes = append(r.planes, polytope.Plane{Normal: polytope.Vector{slope[0] / size, slope[1] / size, slope[2] / size}, Offset: offset / size})
		}
	}
	return r.shape.Clip(len(r.box), r.planes)
}

// enter makes r the given region, with its box shrunk to fit and without cuts that bound nothing.
// It reports false if the region is empty. It may change box, but not cuts.
func (r *region) enter(box eval.Box, cuts []*halfSpace) bool {
	r.box, r.cuts = box, cuts
	if len(cuts) == 0 {
		return true
	}
	if !r.clip() {
		return false
	}
	r.cuts = make([]*halfSpace, 0, len(cuts)+1)
	for i, cut := range cuts {
		if r.planes[i].Normal == (polytope.Vector{}) || !r.shape.Clears(r.planes[i]) {
			r.cuts = append(r.cuts, cut)
		}
	}
	before := slices.Clone(box)
	for axis := range box {
		var direction polytope.Vector
		direction[axis] = 1
		lo, hi := r.shape.Extent(direction)
		// Leave a little room, so that the cuts that stay are all that bound the region there.
		extent := interval.Interval{Lo: r.coordinate(axis, lo-0x1p-40).Interval().Lo, Hi: r.coordinate(axis, hi+0x1p-40).Interval().Hi}
		box[axis] = box[axis].Intersect(extent)
	}
	if len(r.cuts) == len(cuts) && slices.Equal(before, box) {
		return true
	}
	return len(r.cuts) == 0 || r.clip()
}

func (r *region) coordinate(axis int, u float64) wide.Number {
	return r.centre[axis].Add(r.radius[axis].Mul(wide.Of(u)))
}

// linearFact bounds the linear node ref of g, exactly on a box and as tightly as the cuts allow.
func (r *region) linearFact(g *eval.Graph, ref eval.Ref) eval.Fact {
	n := &g.Nodes[ref]
	lo, hi := n.Bias, n.Bias
	for k, arg := range g.ArgsOf(n) {
		w, side := g.Weight(n, k), r.box[g.Nodes[arg].Index]
		if w.Err > math.Abs(w.Hi)/2 { // even its sign is in doubt
			slack := wide.Product(w.Err, side.Mag())
			lo, hi, w = lo.Widen(slack), hi.Widen(slack), w.Nominal()
		}
		if w.Hi < 0 {
			side.Lo, side.Hi = side.Hi, side.Lo
		}
		lo, hi = lo.Add(w.Mul(wide.Of(side.Lo))), hi.Add(w.Mul(wide.Of(side.Hi)))
	}
	f := eval.Fact{Interval: interval.Entire}
	f.Raise(lo, false)
	f.Lower(hi, false)
	if n.Count == 1 && n.Bias.Is(0) { // underflow must not blur a sign
		w, side := g.Weight(n, 0).Interval(), r.box[g.Nodes[g.Args[n.First]].Index]
		if f.Narrow(w.Mul(side)); w.Mig() > 0 && side.Mig() > 0 {
			f.Exclude0()
		}
	}
	if len(r.cuts) == 0 || n.Count < 2 || !f.IsFinite() {
		return f
	}
	l := linearOf(g, ref)
	slope, value := r.local(&l)
	least, most := r.shape.Extent(slope)
	f.Raise(value.Add(wide.Of(least)), false)
	f.Lower(value.Add(wide.Of(most)), false)
	l, slack := l.nominal(r.box)
	for _, cut := range r.cuts {
		ratio, ok := l.multipleOf(&cut.linear)
		if !ok {
			continue
		}
		// l = ratio·cut + level, and the cut is non-negative.
		if level := l.bias.Sub(ratio.Mul(cut.bias)).Widen(slack); ratio.Hi > 0 {
			f.Raise(level, cut.strict)
		} else {
			f.Lower(level, cut.strict)
		}
	}
	return f
}

// deduce is graph.deduce, sharpened for linear nodes.
func (r *region) deduce(g *eval.Graph, ref eval.Ref, facts []eval.Fact) eval.Fact {
	if n := &g.Nodes[ref]; n.Form != eval.FormAffine || n.Count == 0 || !g.IsLinear(ref) {
		return g.Deduce(n, facts, r.box)
	}
	return r.linearFact(g, ref)
}
