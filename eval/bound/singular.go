package bound

import (
	"slices"

	"approx/eval"
	"approx/eval/singular"
)

// maxExpansions is how many nodes one pass may expand.
const maxExpansions = 8

// mayHideALimit reports whether r looks like 0·∞, 0/0, ∞ − ∞ or 0⁰ to interval arithmetic, which then
// stays loose however small the cell is.
func (a *Analyser) mayHideALimit(r eval.Ref) bool {
	n, f := &a.program.Nodes[r], &a.Facts[r]
	args := a.program.ArgsOf(n)
	if n.Form == eval.FormPow && !a.Facts[args[1]].IsPoint() {
		return true
	}
	if f.Sure() {
		return false
	}
	switch n.Form {
	case eval.FormMul:
		return a.Facts[args[0]].Contains(0) || a.Facts[args[1]].Contains(0)
	case eval.FormDiv:
		return f.Definedness == eval.Doubtful || a.Facts[args[0]].Contains(0) || !a.Facts[args[0]].Sure()
	case eval.FormAffine:
		isUnsure := func(arg eval.Ref) bool { return !a.Facts[arg].Sure() }
		first := slices.IndexFunc(args, isUnsure)
		return first >= 0 && slices.ContainsFunc(args[first+1:], isUnsure)
	}
	return n.Form == eval.FormSelect
}

// narrowByExpansion bounds a node of one quantity beside a point that a guard has taken out, as for x·log(x) on (0, h].
func (a *Analyser) narrowByExpansion(r eval.Ref) {
	p, f := a.program, &a.Facts[r]
	a.Space.Work += int64(20 * p.Len())
	pivot := p.pivotOf(p.ArgsOf(&p.Nodes[r]))
	if pivot == eval.NoPivot || !a.Facts[pivot].Sure() || a.Facts[pivot].IsPoint() {
		return
	}
	stretch := a.stretchOf(pivot)
	form := p.Nodes[r].Form
	mayBeGuarded := stretch.Lo.Open || stretch.Hi.Open || form == eval.FormSelect && p.Dim() == 1
	if !mayBeGuarded && form != eval.FormPow {
		return
	}
	function := singular.Of(&p.Graph, pivot, r).Knowing(a.Facts)
	span, ok := function.Range(stretch)
	a.Space.Work += function.Work
	if ok {
		f.Definedness = eval.Defined
		f.Narrow(span)
	}
}

// stretchOf returns the values that a node takes on the cell.
func (a *Analyser) stretchOf(r eval.Ref) singular.Stretch {
	return singular.Between(a.Facts[r])
}
