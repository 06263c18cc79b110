package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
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
	if pivot == eval.NoPivot {
		pivot = a.singularQuantity(r)
	}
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

// singularQuantity returns what the first unbounded node behind r is a function of, as x is for y·sqrt(x)·log(x).
func (a *Analyser) singularQuantity(r eval.Ref) eval.Ref {
	p := a.program
	for {
		args := p.ArgsOf(&p.Nodes[r])
		k := slices.IndexFunc(args, func(arg eval.Ref) bool { return !a.Facts[arg].Sure() })
		switch {
		case len(args) == 0:
			return eval.NoPivot
		case k >= 0:
			r = args[k]
		case p.Nodes[r].Form == eval.FormDiv:
			return p.pivotOf([]eval.Ref{args[1], args[1]})
		default:
			return p.pivotOf([]eval.Ref{args[0], args[0]})
		}
	}
}

// stretchOf returns the values that a node takes on the cell.
func (a *Analyser) stretchOf(r eval.Ref) singular.Stretch {
	n := &a.program.Nodes[r]
	if n.Form != eval.FormVar {
		return singular.Between(a.Facts[r])
	}
	return a.region.stretch(int(n.Index)).Within(a.Facts[r])
}

// stretch returns the region's exact extent along an axis, before any slanted cuts.
func (r *region) stretch(axis int) singular.Stretch {
	side := eval.Fact{Interval: r.box[axis]}
	side.AboveLo, side.BelowHi = r.ends.isOpen(axis)
	stretch := singular.Between(side)
	for _, l := range r.ends.limits {
		if l.axis == axis {
			stretch = stretch.On(l.HalfLine)
		}
	}
	return stretch
}

// rangeFromZero encloses a program of one variable at a tiny x by its range between 0 and x. At the float
// after 0, exp(−1/x)/x³ is beyond any exponent, and 1/sin(x) − 1/x beyond any number of digits.
func (p *Program) rangeFromZero(x []float64) (interval.Interval, eval.Definedness) {
	const tiny = 0x1p-50
	if p.Dim() != 1 || math.Abs(x[0]) > tiny || p.Len() > longProgram {
		return interval.Entire, eval.Doubtful
	}
	between := eval.Fact{Interval: interval.Point(x[0]).Hull(interval.Point(0))}
	between.Exclude0()
	span, ok := singular.OfProgram(p.Program).Range(singular.Between(between))
	if !ok {
		return span, eval.Doubtful
	}
	return span, eval.Defined
}

// longProgram is the length from which a program is not expanded node by node.
const longProgram = 1 << 10

// SingularIntegral encloses the integral, over the entered cell of one variable, of its program or of that program's
// magnitude. It reports false if it finds no singular point, or the program may be undefined on more than single
// points. origin is the program from which the cell's was made.
func (a *Analyser) SingularIntegral(origin *Program, magnitude bool) (singular.Integral, bool) {
	integrate := func(f *singular.Function) (singular.Integral, bool) {
		integral, ok := f.Integrate(a.region.stretch(0), magnitude)
		a.Space.Work += f.Work
		return integral, ok
	}
	local := singular.OfProgram(a.program.Program)
	if a.program.Len() > longProgram/8 {
		a.Enclose(2)
		a.pass(assumption{}) // the facts that Enclose leaves may be those of one side of a jump
		local = local.Knowing(a.Facts)
	}
	integral, ok := integrate(local)
	if ok && integral.IsFinite() || origin.Len() > longProgram {
		return integral, ok
	}
	// Specialising may have rounded a constant that places a singular point, or hidden that only rounding makes it one.
	return integrate(singular.OfProgram(origin.Program))
}

// DropFaces opens both ends of each side that has width, and reports whether any was closed.
func (c *Cell) DropFaces() bool {
	before := c.ends
	for axis, side := range c.Box {
		if !side.IsPoint() {
			c.ends.openLo |= 1 << axis
			c.ends.openHi |= 1 << axis
		}
	}
	return c.ends.openLo != before.openLo || c.ends.openHi != before.openHi
}
