package singular

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/expansion"
	"approx/eval/interval"
)

// Function is a node of a graph, as a function of an earlier one. It serves one goroutine.
type Function struct {
	graph          *eval.Graph
	variable, root eval.Ref
	needed         []bool
	known          []eval.Fact // see Knowing

	// Work counts what has been done, in units of about a nanosecond.
	Work int64
}

// Of returns root as a function of variable. If it depends on anything else, see [Function.Knowing].
func Of(g *eval.Graph, variable, root eval.Ref) *Function {
	return &Function{graph: g, variable: variable, root: root, needed: g.Ancestry(variable, root)}
}

// OfProgram returns a program of one variable as a function of it.
func OfProgram(p *eval.Program) *Function {
	variable := slices.IndexFunc(p.Nodes, func(n eval.Node) bool { return n.Form == eval.FormVar })
	if variable < 0 {
		return &Function{} // it has no singular point, so nothing is proved
	}
	return Of(&p.Graph, eval.Ref(variable), p.Result())
}

// longSum is the most terms of a sum that are all expanded.
const longSum = 16

// Knowing takes facts that hold on the stretch, and returns f. Any other variable then counts as a number
// in its range. So does each bounded term of a long sum, such as a network's unit, which is far cheaper.
func (f *Function) Knowing(facts []eval.Fact) *Function {
	f.known = facts
	clear(f.needed)
	for r := f.root; r >= 0 && len(f.needed) > 0; r-- {
		f.needed[r] = f.needed[r] || r == f.root
		if !f.needed[r] || f.isVariable(r) {
			continue
		}
		n := &f.graph.Nodes[r]
		isLong := n.Form == eval.FormAffine && n.Count > longSum
		for _, arg := range f.graph.ArgsOf(n) {
			f.needed[arg] = f.needed[arg] || !isLong || !facts[arg].Sure()
		}
	}
	return f
}

// part is the share of a stretch that is expanded about one point.
type part struct {
	Stretch
	*point
}

// parts cuts s halfway between its singular points. Any cuts would do, so long as the parts make up s.
func (f *Function) parts(s Stretch) []part {
	if !s.isProper() {
		return nil
	}
	points := f.points(s)
	var parts []part
	for i, p := range points {
		if i == len(points)-1 {
			return append(parts, part{s, p})
		}
		cut := p.nearby().Add(points[i+1].nearby()).Mul(expansion.Float(0.5))
		if !(s.Hi.At.Sub(cut).Span().Lo > 0) {
			return append(parts, part{s, p})
		}
		if cut.Sub(s.Lo.At).Span().Lo > 0 {
			parts = append(parts, part{Stretch{s.Lo, End{At: cut}}, p})
			s.Lo = End{At: cut, Open: true}
		}
	}
	return nil
}

// side is what a part has on one side of its point: the points at distances between from and to.
type side struct {
	*point
	direction float64
	from, to  interval.Interval
}

func (p part) sides() []side {
	lo, hi := p.to(p.Lo.At), p.to(p.Hi.At)
	zero := interval.Point(0)
	var sides []side
	if lo.Lo < 0 {
		sides = append(sides, side{p.point, -1, hi.Neg().Max(zero), lo.Neg().Max(zero)})
	}
	if hi.Hi > 0 {
		sides = append(sides, side{p.point, 1, lo.Max(zero), hi.Max(zero)})
	}
	return sides
}

// mayHoldPoint reports whether p's point may belong to it.
func (p part) mayHoldPoint() bool {
	lo, hi := p.to(p.Lo.At), p.to(p.Hi.At)
	return (lo.Lo < 0 || lo.Lo == 0 && !p.Lo.Open) && (hi.Hi > 0 || hi.Hi == 0 && !p.Hi.Open)
}

// An expansion keeps fewTerms, or manyTerms where those cancel.
const fewTerms, manyTerms = 4, 12

// tinyReach is a distance so small that the powers of a slope that suits it would overflow.
const tinyReach = 0x1p-200

// expanded is the function on a side, where the distance is unit·t.
type expanded struct {
	*expansion.Side
	value expansion.Expansion
	unit  float64
}

func (e expanded) isBounded() bool { return e.Range(e.value).IsFinite() }

// expandOn returns the first expansion on s that serves, or else the last one that it tried.
// The unit is 1 where it can be, since any other adds a constant to each logarithm.
func (f *Function) expandOn(s side, serves func(expanded) bool) expanded {
	try := func(unit float64, terms int) expanded {
		on := expansion.NewSide(interval.DivUp(s.to.Hi, unit), terms)
		return expanded{on, f.expand(f.root, s.point, s.direction*unit, on).nodes[f.root], unit}
	}
	_, exponent := math.Frexp(s.to.Hi / expansion.MaxReach)
	fitted := math.Ldexp(1, exponent)
	if !(s.to.Hi < math.MaxFloat64/8) {
		return expanded{}
	}
	e := try(max(fitted, 1), fewTerms)
	if s.to.Hi < tinyReach && (!e.value.Known() || !serves(e)) {
		e = try(fitted, fewTerms)
	}
	if e.Cancelled && (!e.value.Known() || !serves(e)) {
		e = try(e.unit, manyTerms)
	}
	return e
}

// Range encloses f on s, and reports whether it proved f to be defined there. The range may be unbounded.
func (f *Function) Range(s Stretch) (interval.Interval, bool) {
	var spans []interval.Interval
	for _, p := range f.parts(s) {
		var pieces []expanded
		if p.mayHoldPoint() {
			on := expansion.NewSide(expansion.MaxReach, fewTerms)
			pieces = append(pieces, expanded{Side: on, value: f.expand(f.root, p.point, 0, on).nodes[f.root]})
		}
		for _, side := range p.sides() {
			if len(pieces) == 0 || pieces[len(pieces)-1].value.Known() {
				pieces = append(pieces, f.expandOn(side, expanded.isBounded))
			}
		}
		for _, e := range pieces {
			if !e.value.Known() {
				return interval.Entire, false
			}
			spans = append(spans, e.Range(e.value).Interval)
		}
	}
	if len(spans) == 0 {
		return interval.Entire, false
	}
	hull := spans[0]
	for _, span := range spans {
		hull = hull.Hull(span)
	}
	return hull, true
}

// Limits encloses f on either side of the one singular point of s, and so its two limits there. It reports false
// unless there is such a point inside s, and f is proved to be defined at all the others.
func (f *Function) Limits(s Stretch) (before, after interval.Interval, ok bool) {
	parts := f.parts(s)
	if len(parts) != 1 {
		return before, after, false
	}
	var spans []interval.Interval
	for _, side := range parts[0].sides() {
		e := f.expandOn(side, expanded.isBounded)
		if e.value.Known() && side.to.Lo > 0 {
			spans = append(spans, e.Range(e.value).Interval)
		}
	}
	if len(spans) != 2 {
		return before, after, false
	}
	return spans[0], spans[1], true
}

// Integral is what is proved of an integral.
type Integral struct {
	interval.Interval
	// Diverges says that the integral of the function's magnitude is infinite.
	Diverges bool
}

// Integrate encloses the integral over s of f, or of its magnitude. It reports whether it proved f to be
// defined there, but for single points.
func (f *Function) Integrate(s Stretch, magnitude bool) (Integral, bool) {
	parts := f.parts(s)
	var total Integral
	for _, p := range parts {
		for _, side := range p.sides() {
			integral := func(e expanded) interval.Interval {
				unit := interval.Point(e.unit)
				return e.Integral(e.value, side.from.Div(unit), side.to.Div(unit), magnitude).Mul(unit)
			}
			diverges := func(e expanded) bool { return side.from.Hi == 0 && side.to.Lo > 0 && e.value.Diverges() }
			e := f.expandOn(side, func(e expanded) bool { return diverges(e) || integral(e).IsFinite() })
			if !e.value.Known() {
				return Integral{}, false
			}
			total.Interval = total.Add(integral(e))
			total.Diverges = total.Diverges || diverges(e)
		}
	}
	return total, len(parts) > 0
}
