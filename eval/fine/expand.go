package fine

import (
	"slices"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// expansion holds the series of a program's nodes in t, where x = about + unit·t.
type expansion struct {
	*eval.Program
	root  eval.Ref
	facts []eval.Fact // on the stretch, which settle the switches
	about float64
	unit  float64
	// hull holds the stretch and about.
	hull interval.Interval
	// mayCancel says that about is not in the stretch, so that a quotient need have no value there.
	mayCancel bool
	terms     int

	at    []series     // at about
	over  []jet.Series // throughout hull
	valid []int        // how many terms of each are right: a cancelled zero or an overflow takes some
	work  int64
}

// nodeWork is about the work of a node, for each term of its series, and functionWork that of a function's value.
const nodeWork, functionWork = 600, 150_000

// run expands the nodes that the root reads, and reports whether each has a series at about.
func (e *expansion) run() bool {
	e.at = make([]series, len(e.Nodes))
	e.over = make([]jet.Series, len(e.Nodes))
	e.valid = make([]int, len(e.Nodes))
	for r, needed := range e.needed() {
		if !needed {
			continue
		}
		e.over[r] = make(jet.Series, e.terms)
		e.valid[r] = e.terms
		for _, arg := range e.argsThatCount(eval.Ref(r)) {
			e.valid[r] = min(e.valid[r], e.valid[arg])
		}
		e.work += int64(nodeWork * e.terms)
		e.at[r] = e.expand(eval.Ref(r))
		unknown := slices.IndexFunc(e.at[r], func(c wide.Number) bool { return !c.IsFinite() })
		if e.at[r] == nil || unknown == 0 {
			return false
		}
		if unknown > 0 { // the later terms have overflowed, which they may not on a narrower stretch
			e.valid[r] = min(e.valid[r], unknown)
			clear(e.at[r][unknown:])
		}
	}
	return true
}

func (e *expansion) needed() []bool {
	needed := make([]bool, len(e.Nodes))
	needed[e.root] = true
	for r := e.root; r >= 0; r-- {
		if needed[r] {
			for _, arg := range e.argsThatCount(r) {
				needed[arg] = true
			}
		}
	}
	return needed
}

// argsThatCount leaves out what a settled switch ignores.
func (e *expansion) argsThatCount(r eval.Ref) []eval.Ref {
	n := &e.Nodes[r]
	arg, _, passes := e.PassesThrough(n, e.facts)
	switch {
	case passes:
		return []eval.Ref{arg}
	case e.isLevel(r):
		return nil
	}
	return e.ArgsOf(n)
}

// isLevel reports whether r is a switch that has one value on the stretch.
func (e *expansion) isLevel(r eval.Ref) bool {
	return e.Nodes[r].Form.IsSwitch() && e.facts[r].IsPoint() && e.facts[r].Sure()
}

// expand fills in the series of r over the hull, and returns that at about, or nil if it has none.
func (e *expansion) expand(r eval.Ref) series {
	n, over := &e.Nodes[r], e.over[r]
	arg, sign, passes := e.PassesThrough(n, e.facts)
	switch {
	case passes:
		for k, c := range e.over[arg] {
			over[k] = c.Scale(sign)
		}
		return e.at[arg].affine(wide.Of(sign), wide.Of(0))
	case e.isLevel(r):
		over[0] = e.facts[r].Interval
		return line(wide.Of(over[0].Lo), wide.Of(0), e.terms)
	case n.Form == eval.FormVar:
		over[0] = e.hull
		over[1] = interval.Point(e.unit)
		return line(wide.Of(e.about), wide.Of(e.unit), e.terms)
	case n.Form == eval.FormDiv:
		return e.quotient(r)
	case n.Form == eval.FormChebyshev:
		return e.chebyshev(r)
	}
	if !e.Jet(n, over, e.over) {
		for k := range over {
			over[k] = interval.Entire
		}
	}
	return e.atAbout(n)
}

func (e *expansion) atAbout(n *eval.Node) series {
	arg := func(k int) series { return e.at[e.Arg(n, k)] }
	call := func(op eval.Op, order int, inner series) series {
		e.work += functionWork
		return apply(op, order, inner)
	}
	sum := line(n.Bias, wide.Of(0), e.terms)
	switch n.Form {
	case eval.FormAffine:
		for k := range int(n.Count) {
			sum.addTimes(e.Weight(n, k), arg(k))
		}
		e.work += int64(50 * e.terms * int(n.Count))
		return sum
	case eval.FormMul:
		return arg(0).times(arg(1))
	case eval.FormFunction:
		return call(n.Op, int(n.Index), arg(0))
	case eval.FormPow:
		return call(eval.Exp, 0, call(eval.Log, 0, arg(0)).times(arg(1)))
	case eval.FormLogSumExp:
		level := wide.Of(arg(0)[0].Hi) // any level is right, and the highest keeps the sum in range
		for k := range int(n.Count) {
			level = wide.Of(max(level.Hi, arg(k)[0].Hi))
		}
		clear(sum)
		for k := range int(n.Count) {
			sum.addTimes(wide.Of(1), call(eval.Exp, 0, arg(k).affine(wide.Of(1), level.Neg())))
		}
		return call(eval.Log, 0, sum).affine(wide.Of(1), level)
	}
	return nil
}

// quotient first divides out any zero that both parts have at about, as sin(x) and x have at 0.
//
// If f has a zero of order k there, coefficient j of f/tᵏ at a point is a divided difference of f, of order j + k, on about
// and that point. It is thus coefficient j + k of f somewhere between them, and so shifting keeps the series over the hull true.
func (e *expansion) quotient(r eval.Ref) series {
	a, b := e.Arg(&e.Nodes[r], 0), e.Arg(&e.Nodes[r], 1)
	order := 0
	for e.mayCancel && e.valid[r] > 2 && e.at[a][order].Is(0) && e.at[b][order].Is(0) {
		order++
		e.valid[r]--
	}
	jet.Div(e.over[r][:e.terms-order], e.over[a][order:], e.over[b][order:])
	if e.over[b][order].Contains(0) { // even 0 over it may be undefined
		e.over[r][0] = interval.Entire
	}
	return append(e.at[a][order:].over(e.at[b][order:]), make(series, order)...)
}

// chebyshev is Clenshaw's recurrence, for constant coefficients.
func (e *expansion) chebyshev(r eval.Ref) series {
	n := &e.Nodes[r]
	t := e.Arg(n, 0)
	at, atAfter := make(series, e.terms), make(series, e.terms)
	over, overAfter := make(jet.Series, e.terms), make(jet.Series, e.terms)
	if n.Count > 1 {
		return nil
	}
	for k, c := range slices.Backward(e.Chebyshevs[n.Index]) {
		times := float64(min(k+1, 2))
		atNext := e.at[t].times(at).affine(wide.Of(times), wide.Of(c))
		atNext.addTimes(wide.Of(-1), atAfter)
		at, atAfter = atNext, at

		overNext := make(jet.Series, e.terms)
		jet.Mul(overNext, e.over[t], over)
		for j := range overNext {
			overNext[j] = overNext[j].Scale(times).Sub(overAfter[j])
		}
		overNext[0] = overNext[0].Shift(c)
		over, overAfter = overNext, over
		e.work += int64(nodeWork * e.terms)
	}
	copy(e.over[r], over)
	return at
}
