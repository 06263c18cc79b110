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
	ends ends
	cuts []*halfSpace
	// The shape holds the region, but may be larger by more than rounding, so its volume is only an upper bound.
	rough bool

	// The box, up to its limits, is centre + radius·u for u in [−1, 1]^d. Only frame sets these.
	centre, radius []wide.Number
	shape          polytope.Polytope // in u
	planes         []polytope.Plane
}

func (r *region) frame() {
	r.centre, r.radius = r.centre[:0], r.radius[:0]
	for axis := range r.box {
		lo, hi := r.ends.side(r.box, axis)
		lo, hi = lo.Mul(wide.Of(0.5)), hi.Mul(wide.Of(0.5))
		radius := hi.Sub(lo)
		if radius.Hi < 0 { // two limits are in doubtful order
			radius = wide.Number{Err: radius.Mag()}
		}
		r.centre, r.radius = append(r.centre, hi.Add(lo)), append(r.radius, radius)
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
	r.rough = false
	for _, cut := range r.cuts {
		slope, value := r.local(&cut.linear)
		size, offset := math.Abs(slope[0])+math.Abs(slope[1])+math.Abs(slope[2]), value.Interval().Hi
		switch {
		case offset < -2*size:
			return false
		case !(offset <= 2*size) || size < 0x1p-1000 || size > 0x1p1000:
			r.planes = append(r.planes, polytope.Plane{Offset: 1})
			r.rough = r.rough || !(value.Interval().Lo >= 1.5*size)
		default:
			r.rough = r.rough || value.Err > 0x1p-50*size
			r.planes = append(r.planes, polytope.Plane{Normal: polytope.Vector{slope[0] / size, slope[1] / size, slope[2] / size}, Offset: offset / size})
		}
	}
	return r.shape.Clip(len(r.box), r.planes)
}

// enter makes r the given region, with its box shrunk to fit and without cuts that bound nothing.
// It reports false if the region is empty. It may change box, but not cuts.
func (r *region) enter(box eval.Box, e ends, cuts []*halfSpace) bool {
	r.box, r.ends, r.cuts = box, e, cuts
	r.rough = false
	if r.hasCrossedEnds() {
		return false
	}
	r.ends.dropIdleLimits(box)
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
		r.ends.narrow(box, axis, extent)
	}
	if len(r.cuts) == len(cuts) && slices.Equal(before, box) {
		return true
	}
	r.rough = false
	return len(r.cuts) == 0 || r.clip()
}

// hasCrossedEnds reports whether the ends along some axis leave no point between them.
func (r *region) hasCrossedEnds() bool {
	if r.ends.isClosed() {
		return false
	}
	for axis, side := range r.box {
		openLo, openHi := r.ends.isOpen(axis)
		if side.IsPoint() && (openLo || openHi) {
			return true
		}
	}
	return slices.ContainsFunc(r.ends.limits, func(l limit) bool { return r.ends.misses(r.box, l.axis, l.HalfLine) })
}

func (r *region) coordinate(axis int, u float64) wide.Number {
	return r.centre[axis].Add(r.radius[axis].Mul(wide.Of(u)))
}

// linearFact bounds the linear node ref of g, exactly on a box and as tightly as the cuts allow.
func (r *region) linearFact(g *eval.Graph, ref eval.Ref) eval.Fact {
	n := &g.Nodes[ref]
	lo, hi := n.Bias, n.Bias
	var aboveLo, belowHi bool
	for k, arg := range g.ArgsOf(n) {
		axis := int(g.Nodes[arg].Index)
		w, side := g.Weight(n, k), r.box[axis]
		openLo, openHi := r.ends.isOpen(axis)
		if w.Err > math.Abs(w.Hi)/2 { // even its sign is in doubt
			slack := wide.Product(w.Err, side.Mag())
			lo, hi, w = lo.Widen(slack), hi.Widen(slack), w.Nominal()
		}
		if w.Hi < 0 {
			side.Lo, side.Hi = side.Hi, side.Lo
			openLo, openHi = openHi, openLo
		}
		if w.Hi != 0 {
			aboveLo, belowHi = aboveLo || openLo, belowHi || openHi
		}
		lo, hi = lo.Add(w.Mul(wide.Of(side.Lo))), hi.Add(w.Mul(wide.Of(side.Hi)))
	}
	f := eval.Fact{Interval: interval.Entire}
	f.Raise(lo, aboveLo)
	f.Lower(hi, belowHi)
	if n.Count == 1 && len(r.ends.limits) > 0 {
		axis := int(g.Nodes[g.Arg(n, 0)].Index)
		if r.ends.isLimited(axis) {
			f = r.ends.lineFact(r.box, axis, eval.Line{Slope: g.Weight(n, 0), Intercept: n.Bias})
		}
	}
	if n.Count == 1 && n.Bias.Is(0) { // underflow must not blur a sign
		w, x := g.Weight(n, 0).Interval(), r.variableFact(int(g.Nodes[g.Arg(n, 0)].Index))
		f.Narrow(w.Mul(x.Interval))
		if w.Mig() > 0 && x.NonZero() {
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
		level := l.bias.Sub(ratio.Mul(cut.bias)).Widen(slack)
		if ratio.Hi > 0 {
			f.Raise(level, cut.strict)
		} else {
			f.Lower(level, cut.strict)
		}
	}
	return f
}

func (r *region) variableFact(axis int) eval.Fact {
	if len(r.ends.limits) > 0 && r.ends.isLimited(axis) {
		return r.ends.lineFact(r.box, axis, eval.Line{Slope: wide.Of(1)})
	}
	f := eval.Fact{Interval: r.box[axis]}
	f.AboveLo, f.BelowHi = r.ends.isOpen(axis)
	return f
}

// deduce is [eval.Graph.Deduce], sharpened for variables and linear nodes.
func (r *region) deduce(g *eval.Graph, ref eval.Ref, facts []eval.Fact) eval.Fact {
	n := &g.Nodes[ref]
	switch {
	case n.Form == eval.FormVar:
		return r.variableFact(int(n.Index))
	case n.Form != eval.FormAffine || n.Count == 0 || !g.IsLinear(ref):
		return g.Deduce(n, facts, r.box)
	}
	return r.linearFact(g, ref)
}

// facts deduces the fact of every node.
func (r *region) facts(g *eval.Graph) []eval.Fact {
	facts := make([]eval.Fact, len(g.Nodes))
	for i := range facts {
		facts[i] = r.deduce(g, eval.Ref(i), facts)
	}
	return facts
}

// pieces returns the first and last piece of t that the node arg meets. Of a variable it knows more than the fact x.
func (r *region) pieces(t *eval.Table, arg *eval.Node, x *eval.Fact) (first, last int) {
	first, last = t.Pieces(x)
	if t.Starts == nil || arg.Form != eval.FormVar || r.ends.isClosed() {
		return first, last
	}
	axis := int(arg.Index)
	if first < last && t.StartsEarly(first) && r.ends.misses(r.box, axis, t.Starts[first].Complement()) {
		first++
	}
	if first < last && t.StartsEarly(last-1) && r.ends.misses(r.box, axis, t.Starts[last-1]) {
		last--
	}
	return first, last
}
