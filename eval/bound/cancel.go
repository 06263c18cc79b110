package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/taylor"
	"approx/eval/interval"
	"approx/eval/jet"
)

// The highest order of a common zero that is cancelled.
const maxZeroOrder = 8

// maxFactorDepth is how deep a product is searched for its factors.
const maxFactorDepth = 4

// cancelFactor is cancel, for a numerator of which perhaps only a factor shares the zero, as in y·sin(x)/x.
func (a *Analyser) cancelFactor(numerator, denominator eval.Ref, depth int) (taylor.Model, bool) {
	p := a.program
	if m, ok := a.cancel(numerator, denominator); ok || p.Dim() == 1 || depth == 0 {
		return m, ok
	}
	n := &p.Nodes[numerator]
	if n.Form == eval.FormMul && a.Facts[numerator].Definedness == eval.Defined {
		factors := p.ArgsOf(n)
		for k, factor := range factors {
			if m, ok := a.cancelFactor(factor, denominator, depth-1); ok {
				return a.Space.Mul(&m, &a.Models[factors[1-k]]), true
			}
		}
	}
	return taylor.Model{}, false
}

// cancel models a quotient of one quantity beside a value where both its parts vanish, such as
// sin(r)/r beside r = 0, by dividing that zero out of both series.
func (a *Analyser) cancel(numerator, denominator eval.Ref) (taylor.Model, bool) {
	p := a.program
	args := []eval.Ref{numerator, denominator}
	for _, arg := range args {
		f := &a.Facts[arg]
		if f.Mig() > max(2*f.Width(), 0x1p-12) || f.Definedness != eval.Defined || p.Nodes[arg].IsConstant() {
			return taylor.Model{}, false
		}
	}
	pivot := p.pivotOf(args)
	a.Space.Work += int64(20 * p.Len())
	if pivot == eval.NoPivot {
		return taylor.Model{}, false
	}
	side, zeros := a.Facts[pivot].Interval, p.likelyZeros(pivot, args)
	for _, zero := range slices.Compact(append(zeros, interval.Down(side.Lo), interval.Up(side.Hi))) {
		// At the zero itself the quotient is undefined, however its neighbours behave.
		if a.Facts[pivot].MayEqual(zero) || side.Shift(-zero).Mig() > max(2*side.Width(), 0x1p-6) {
			continue
		}
		e, ok := a.dividedSeries(pivot, args, zero, side)
		if !ok {
			continue
		}
		degree, remainder := e.Degree()
		if math.IsInf(remainder, 1) {
			continue
		}
		e.At = e.At[:degree+1]
		e.MoveTo(a.Models[pivot].Centre.Hi)
		return a.Space.Compose(&e, &a.Models[pivot], remainder), true
	}
	return taylor.Model{}, false
}

// pivotOf returns the only variable that roots depend on, or else the latest node through which
// alone they depend on several, or else noPivot.
func (p *Program) pivotOf(roots []eval.Ref) eval.Ref {
	needed := p.Ancestry(eval.NoPivot, roots...)
	var variables []eval.Ref
	for r := range eval.Ref(len(needed)) {
		if needed[r] && p.Nodes[r].Form == eval.FormVar {
			variables = append(variables, r)
		}
	}
	if len(variables) == 1 {
		return variables[0]
	}
	// Going backwards, the pivot is reached when no later node reads anything before it.
	earliest := slices.Min(roots)
	for r := eval.Ref(len(needed) - 1); len(variables) > 1 && r > slices.Max(variables); r-- {
		if !needed[r] {
			continue
		}
		if r == earliest {
			return r
		}
		for _, arg := range p.ArgsOf(&p.Nodes[r]) {
			if !p.Nodes[arg].IsConstant() {
				earliest = min(earliest, arg)
			}
		}
	}
	return p.foldedPivot(variables, roots)
}

// maxFoldedPivots is how many sums are tried as a pivot.
const maxFoldedPivots = 4

// foldedPivot returns one of the denominator's first sums through whose multiples alone both parts
// of a quotient depend on the variables, or else noPivot.
func (p *Program) foldedPivot(variables, roots []eval.Ref) eval.Ref {
	needed := p.Ancestry(eval.NoPivot, roots[1])
	for r, tried := eval.Ref(0), 0; int(r) < len(needed) && tried < maxFoldedPivots; r++ {
		n := &p.Nodes[r]
		if !needed[r] || n.Form != eval.FormAffine || n.Count < 2 {
			continue
		}
		tried++
		reached := p.Ancestry(r, roots...)
		if !slices.ContainsFunc(variables, func(v eval.Ref) bool { return reached[v] }) {
			return r
		}
	}
	return eval.NoPivot
}

// likelyZeros returns 0 and the values of pivot at which a linear part of roots vanishes.
func (p *Program) likelyZeros(pivot eval.Ref, roots []eval.Ref) []float64 {
	zeros := []float64{0}
	for r, needed := range p.Ancestry(pivot, roots...) {
		n := &p.Nodes[r]
		if needed && n.Form == eval.FormAffine && n.Count == 1 && p.Args[n.First] == pivot && len(zeros) < 4 {
			zeros = append(zeros, -n.Bias.Hi/p.WeightsOf(n)[0])
		}
	}
	return zeros
}

// dividedSeries expands a quotient about a common zero of order k. Coefficient j of f(x)/(x − zero)^k
// is a mean of f's coefficient j + k between zero and x, so shifting the series keeps them enclosures.
func (a *Analyser) dividedSeries(pivot eval.Ref, args []eval.Ref, zero float64, side interval.Interval) (e taylor.Expansion, ok bool) {
	p, nothing := a.program, interval.Point(0)
	values := p.Jets(pivot, interval.Point(zero), 1, a.Facts, args...)
	if values[args[0]][0] != nothing || values[args[1]][0] != nothing {
		return e, false
	}
	terms := a.Space.Order() + 2
	at := p.Jets(pivot, interval.Point(zero), terms+maxZeroOrder, a.Facts, args...)
	order := slices.IndexFunc(at[args[1]], func(c interval.Interval) bool { return c != nothing })
	if order < 0 || order > maxZeroOrder || slices.ContainsFunc(at[args[0]][:order], func(c interval.Interval) bool { return c != nothing }) {
		return e, false
	}
	span := side.Hull(interval.Point(zero))
	over := p.Jets(pivot, span, terms+order, a.Facts, args...)
	a.Space.Work += int64(1000 * len(over))
	e = taylor.Expansion{About: zero, Reach: span.Shift(-zero).Mag(), At: make(jet.Series, terms), Over: make(jet.Series, terms)}
	jet.Div(e.At, at[args[0]][order:][:terms], at[args[1]][order:][:terms])
	jet.Div(e.Over, over[args[0]][order:], over[args[1]][order:])
	return e, !over[args[1]][order].Contains(0)
}
