package fast

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// mostNodes is the most interpolation nodes that a [Patch] has along one axis.
const mostNodes = 16

// Smooth is the terms of a sum that have no kink or jump, with bounds on their derivatives on a box.
// The bounds say on which smaller boxes a [Patch] equals the terms to rounding.
type Smooth struct {
	program     Program
	box         eval.Box
	derivatives []derivativeBounds // for each axis
	// least and most are the sizes that the largest term was seen to have.
	least, most float64
}

// derivativeBounds[k] bounds the k-th Taylor coefficient along an axis, in units of the box's radius.
type derivativeBounds [mostNodes + 1]float64

var unbounded = derivativeBounds(slices.Repeat([]float64{math.Inf(1)}, mostNodes+1))

// SmoothCost returns the part of Cost that [Program.Separate] would take out.
func (p Program) SmoothCost() (cost int) {
	_, smooth := p.terms()
	if len(smooth) == 0 {
		return 0
	}
	g := p.source.Program
	for r, needed := range g.Ancestry(eval.NoPivot, argsOf(smooth)...) {
		if needed {
			cost += g.CostOf(&g.Nodes[r])
		}
	}
	return cost + len(smooth)
}

// IsSmoothButForATable reports whether p has no switch, or only a table of a variable.
func (p Program) IsSmoothButForATable() bool {
	_, hasLoneTable := p.source.LoneTable()
	return hasLoneTable || !p.source.HasSwitch()
}

// Separate splits p into its smooth terms and the rest, which add up to p on box.
func (p Program) Separate(box eval.Box) (*Smooth, Program) {
	rough, smooth := p.terms()
	var bias wide.Number
	if out := &p.source.Nodes[p.source.Result()]; out.Form == eval.FormAffine {
		bias = out.Bias
	}
	b := eval.NewBuilder(p.Dim())
	renamed := b.InlineAll(p.source.Program, b.Vars())
	s := &Smooth{program: sumOf(b, renamed, bias, smooth), box: box}
	s.derivatives = slices.Repeat([]derivativeBounds{unbounded}, len(box))
	facts := s.program.source.Facts(box)
	if facts[len(facts)-1].Sure() {
		for axis := range box {
			s.derivatives[axis] = s.boundDerivatives(axis, facts)
		}
		s.measure()
	}
	if len(rough) == 1 && rough[0].weight.Is(1) {
		return s, Of(b.Program(renamed[rough[0].arg]))
	}
	return s, sumOf(b, renamed, wide.Number{}, rough)
}

// term is one part of a sum.
type term struct {
	arg    eval.Ref
	weight wide.Number
}

func argsOf(terms []term) (args []eval.Ref) {
	for _, t := range terms {
		args = append(args, t.arg)
	}
	return args
}

func sumOf(b *eval.Builder, renamed []eval.Ref, bias wide.Number, terms []term) Program {
	for _, t := range terms {
		b.Push(renamed[t.arg], t.weight)
	}
	return Of(b.Program(b.AddAffine(bias)))
}

// terms sorts the terms of p by whether they depend on a switch. A program that is no sum is its one term.
func (p Program) terms() (rough, smooth []term) {
	g := p.source.Program
	isRough := make([]bool, len(g.Nodes))
	for r := range g.Nodes {
		n := &g.Nodes[r]
		isRough[r] = n.Form.IsSwitch() || slices.ContainsFunc(g.ArgsOf(n), func(arg eval.Ref) bool { return isRough[arg] })
	}
	add := func(t term) {
		if isRough[t.arg] {
			rough = append(rough, t)
		} else {
			smooth = append(smooth, t)
		}
	}
	out := &g.Nodes[g.Result()]
	if out.Form != eval.FormAffine {
		add(term{g.Result(), wide.Of(1)})
		return rough, smooth
	}
	for k, arg := range g.ArgsOf(out) {
		add(term{arg, g.Weight(out, k)})
	}
	return rough, smooth
}

// boundDerivatives runs the program on power series along one axis, whose coefficients are intervals that cover the box.
func (s *Smooth) boundDerivatives(axis int, facts []eval.Fact) (bounds derivativeBounds) {
	g := s.program.source.Program
	all := slices.Collect(slices.Chunk(make(jet.Series, len(g.Nodes)*len(bounds)), len(bounds)))
	for r, series := range all {
		n := &g.Nodes[r]
		ok := true
		switch n.Form {
		case eval.FormVar:
			if int(n.Index) == axis {
				series[1] = interval.Point(s.box[axis].Rad())
			}
		case eval.FormChebyshev:
			ok = chebyshevSeries(series, g.Chebyshevs[n.Index], all[g.Arg(n, 0)])
		default:
			ok = g.Jet(n, series, all)
		}
		series[0] = facts[r].Interval // which knows that a square is not negative
		if !ok || !series[0].IsFinite() {
			return unbounded
		}
	}
	for k, c := range all[g.Result()] {
		bounds[k] = c.Mag()
	}
	return bounds
}

// chebyshevSeries sets dst to a series that covers Σ c_n·T_n(t). By Markov's inequality a derivative of T_n is largest
// on [−1, 1] at 1, where its Taylor coefficient k+1 is coefficient k times (n² − k²)/((2k + 1)(k + 1)).
func chebyshevSeries(dst jet.Series, coefficients []float64, t jet.Series) bool {
	// Rounding may put t just outside, which the factor of 2 below allows for.
	if coefficients == nil || !(eval.ChebyshevBound(t[0], len(coefficients)) <= 2) {
		return false
	}
	outer := make(jet.Series, len(dst))
	for n, c := range coefficients {
		size := 2 * math.Abs(c)
		for k := range outer[:min(len(outer), n+1)] {
			outer[k].Hi += size
			outer[k].Lo -= size
			size = float64(size * float64(n*n-k*k) / float64((2*k+1)*(k+1)))
		}
	}
	jet.Compose(dst, outer, t)
	return true
}

// measure finds how large the terms are at a few points that align with nothing.
func (s *Smooth) measure() {
	const points = 8
	s.least = math.Inf(1)
	x := make([]float64, len(s.box))
	var values []float64
	for i := range points {
		for axis, side := range s.box {
			_, share := math.Modf(float64(i+1) * math.Sqrt(float64(2+axis+axis/2)))
			x[axis] = side.Lo + float64(share*side.Width())
		}
		values = s.program.floats(values[:0], x)
		size := s.program.largestTerm(values)
		s.least, s.most = min(s.least, size), max(s.most, size)
	}
}

// Cost estimates the vector operations that the terms take at one point.
func (s *Smooth) Cost() int { return s.program.Cost() }

// Nodes returns how many nodes a [Patch] needs along an axis, where its box has that side. It reports false if the
// side is too long for any number.
//
// Interpolation at n of Chebyshev's extreme points, on a side of radius h, errs by at most 4·(h/2)ⁿ times the largest
// n-th Taylor coefficient. That must be below the rounding of the terms. Nor may a term of the polynomial be far larger
// than they are, or Horner's rule would lose digits.
func (s *Smooth) Nodes(axis int, side interval.Interval) (n int, ok bool) {
	const rounding, growth = 0x1p-53, 4
	if side.IsPoint() {
		return 1, s.derivatives[axis][0] <= math.MaxFloat64
	}
	h := side.Rad() / s.box[axis].Rad()
	power, errorShare := 1.0, 4.0
	for n = 1; n <= mostNodes; n++ {
		power *= h
		errorShare /= 2
		size := s.derivatives[axis][n] * power
		if size*errorShare <= rounding*s.least {
			return n, true
		}
		if !(size <= growth*s.most) {
			break
		}
	}
	return mostNodes, false
}
