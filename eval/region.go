package eval

import (
	"math"
	"slices"

	"approx/eval/internal/polytope"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// region is a box cut by half-spaces, with the geometry that bounds a linear function on it.
type region struct {
	box  Box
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
func (r *region) enter(box Box, cuts []*halfSpace) bool {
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
func (r *region) linearFact(g *graph, ref Ref) fact {
	n := &g.nodes[ref]
	lo, hi := n.bias, n.bias
	for k, arg := range g.argsOf(n) {
		w, side := g.weight(n, k), r.box[g.nodes[arg].index]
		if w.Err > math.Abs(w.Hi)/2 { // even its sign is in doubt
			slack := wide.Product(w.Err, side.Mag())
			lo, hi, w = lo.Widen(slack), hi.Widen(slack), w.Nominal()
		}
		if w.Hi < 0 {
			side.Lo, side.Hi = side.Hi, side.Lo
		}
		lo, hi = lo.Add(w.Mul(wide.Of(side.Lo))), hi.Add(w.Mul(wide.Of(side.Hi)))
	}
	f := fact{Interval: interval.Entire}
	f.raise(lo, false)
	f.lower(hi, false)
	if n.count == 1 && n.bias.Is(0) { // underflow must not blur a sign
		w, side := g.weight(n, 0).Interval(), r.box[g.nodes[g.args[n.first]].index]
		if f.narrow(w.Mul(side)); w.Mig() > 0 && side.Mig() > 0 {
			f.exclude0()
		}
	}
	if len(r.cuts) == 0 || n.count < 2 || !f.IsFinite() {
		return f
	}
	l := g.linearOf(ref)
	slope, value := r.local(&l)
	least, most := r.shape.Extent(slope)
	f.raise(value.Add(wide.Of(least)), false)
	f.lower(value.Add(wide.Of(most)), false)
	l, slack := l.nominal(r.box)
	for _, cut := range r.cuts {
		ratio, ok := l.multipleOf(&cut.linear)
		if !ok {
			continue
		}
		// l = ratio·cut + level, and the cut is non-negative.
		if level := l.bias.Sub(ratio.Mul(cut.bias)).Widen(slack); ratio.Hi > 0 {
			f.raise(level, cut.strict)
		} else {
			f.lower(level, cut.strict)
		}
	}
	return f
}

// raise records that the value is at least bound, or above it if strict.
func (f *fact) raise(bound wide.Number, strict bool) {
	lo := bound.Interval().Lo
	strict = strict || (bound.Err == 0 && bound.Lo != 0)
	if lo > f.Lo || (lo == f.Lo && strict) {
		f.Lo, f.aboveLo = min(lo, f.Hi), strict
	}
}

// lower records that the value is at most bound, or below it if strict.
func (f *fact) lower(bound wide.Number, strict bool) {
	hi := bound.Interval().Hi
	strict = strict || (!bound.IsFloat() && bound.Below(hi))
	if hi < f.Hi || (hi == f.Hi && strict) {
		f.Hi, f.belowHi = max(hi, f.Lo), strict
	}
}

// deduce is graph.deduce, sharpened for linear nodes.
func (r *region) deduce(g *graph, ref Ref, facts []fact) fact {
	if n := &g.nodes[ref]; n.form != formAffine || n.count == 0 || !g.isLinear(ref) {
		return g.deduce(n, facts, r.box)
	}
	return r.linearFact(g, ref)
}
