package bound

import (
	"math"
	"slices"
	"sync"

	"approx/eval"
	"approx/eval/internal/scratch"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

var specialisers = sync.Pool{New: func() any { return new(specialiser) }}

// Specialise returns a program that equals p on box, and is usually far shorter: the switches that
// the box settles are gone, affine steps are folded together, and sums of one-variable ReLUs and steps
// are tables. What it rounds or drops is carried as an error bound, which enclosures include.
// The result serves for box and boxes inside it only.
func (p *Program) Specialise(box eval.Box) *Program {
	if known := p.remembered.Load(); known != nil && slices.Equal(known.box, box) {
		return known
	}
	special := p.specialise(box, false)
	if p.box == nil {
		p.remembered.CompareAndSwap(nil, special)
	}
	return special
}

func (p *Program) specialise(box eval.Box, abridging bool) *Program {
	s := specialisers.Get().(*specialiser)
	s.abridging = abridging
	s.own.enter(box.Clone(), ends{}, nil)
	special := s.run(p, &s.own)
	if p.Len() < eval.LongProgram {
		specialisers.Put(s)
	}
	return special
}

// restraint is how much of a program's shape a specialiser leaves as it is.
type restraint uint8

const (
	keepNothing   restraint = iota
	keepSteps               // it makes no tables, so that every step stays a node
	keepQuotients           // nor does it turn x/3 into a product, which is not exact at 3
	keepDigits              // nor does it round a function to a constant, or drop a small term
)

// specialiseWith is Specialise under a restraint.
func (p *Program) specialiseWith(r restraint, box eval.Box) *Program {
	s := specialisers.Get().(*specialiser)
	s.abridging = false
	s.own.enter(box, ends{}, nil)
	special := s.run(&Program{Program: p.Program, box: p.box, lossy: p.lossy, restraint: r}, &s.own)
	specialisers.Put(s)
	return special
}

// KeepingQuotients returns p such that the programs made from it divide where it does. They are slower, and
// have fewer kinks to cut along, but know that x/3 is below 1 where x is below 3.
func (p *Program) KeepingQuotients() *Program {
	return &Program{Program: p.Program, box: p.box, lossy: p.lossy, restraint: keepQuotients}
}

// Unrounded returns a program that equals origin on the entered cell to about 32 digits. The cell's own has only 16.
func (a *Analyser) Unrounded(origin *Program) *eval.Program {
	a.specialiser.abridging = false
	a.Space.Work += int64(100 * origin.Len())
	return a.specialiser.run(&Program{Program: origin.Program, box: origin.box, restraint: keepDigits}, &a.region).Program
}

// specialiser rewrites a program node by node, in order, knowing the range of each new node.
type specialiser struct {
	eval.Store
	own       region
	region    *region
	source    *Program
	facts     []eval.Fact // of the new nodes
	renamed   []eval.Ref  // the new node of each old one
	users     []usage
	lossy     bool
	abridging bool
	sum       sum
	tabled    map[eval.Ref]eval.Ref // sums that have become tables
	refs      []eval.Ref
	tallies   []tally
}

// usage says who reads an old node.
type usage uint8

const (
	unused   usage = iota
	absorbed       // an affine node read once, by another: it is expanded there
	shared
)

// hugeProgram is the number of nodes from which the scratch of one pass is not kept for the next, which needs less.
const hugeProgram = 1 << 18

func (s *specialiser) run(p *Program, r *region) *Program {
	// Equal subexpressions appear when an original is first folded; after that they are rare.
	s.Reset(p.Dim(), p.box == nil)
	s.Reserve(p.Room())
	s.source, s.region, s.lossy, s.tabled = p, r, p.lossy, nil
	room := len(p.Nodes) + eval.SpareNodes
	s.facts, s.sum.slots = scratch.Empty(s.facts, room), scratch.Empty(s.sum.slots, room)
	s.renamed, s.users = scratch.Zeroed(s.renamed, len(p.Nodes)), scratch.Zeroed(s.users, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		for _, arg := range p.ArgsOf(n) {
			if s.users[arg] == unused && n.Form == eval.FormAffine && p.Nodes[arg].Form == eval.FormAffine && p.Nodes[arg].Count > 0 {
				s.users[arg] = absorbed
			} else {
				s.users[arg] = shared
			}
		}
	}
	for i := range p.Nodes {
		if s.users[i] != absorbed {
			s.renamed[i] = s.rewrite(&p.Nodes[i])
		}
	}
	s.Mark(s.renamed[p.Result()])
	special := &Program{box: r.box, kinks: s.findKinks(), lossy: s.lossy, restraint: p.restraint}
	special.Program = s.TakeMarked()
	s.source = nil
	if len(p.Nodes) >= hugeProgram {
		*s = specialiser{own: s.own, abridging: s.abridging}
	}
	return special
}

// emit stores a node and deduces its fact.
func (s *specialiser) emit(n eval.Node, args ...eval.Ref) eval.Ref {
	return s.learn(s.AddNode(n, args...))
}

func (s *specialiser) learn(r eval.Ref) eval.Ref {
	if int(r) == len(s.facts) {
		s.facts, s.sum.slots = append(s.facts, s.region.deduce(&s.Graph, r, s.facts)), append(s.sum.slots, 0)
		s.Nodes[r].PoleFree = s.facts[r].Definedness == eval.Defined
	}
	return r
}

func (s *specialiser) number(value wide.Number) eval.Ref { return s.learn(s.AddAffine(value)) }

// known returns r's value if it is a defined constant.
func (s *specialiser) known(r eval.Ref) (wide.Number, bool) {
	return s.Nodes[r].Bias, s.Nodes[r].IsConstant() && s.facts[r].Sure()
}

func (s *specialiser) rewrite(n *eval.Node) eval.Ref {
	switch n.Form {
	case eval.FormAffine:
		if n.Count == 0 {
			return s.number(n.Bias)
		}
		return s.fold(n)
	case eval.FormVar:
		side := s.region.box[n.Index]
		if side.IsPoint() {
			return s.number(wide.Of(side.Lo))
		}
		return s.emit(*n)
	}
	s.refs = s.refs[:0]
	for _, arg := range s.source.ArgsOf(n) {
		s.refs = append(s.refs, s.renamed[arg])
	}
	if r, ok := s.shortcut(n, s.refs); ok {
		return r
	}
	r := s.emit(s.Adopt(&s.source.Graph, *n), s.refs...)
	f := &s.facts[r]
	if s.source.restraint == keepDigits && !f.IsPoint() {
		return r
	}
	if n.IsLogOrRoot() && !f.IsPoint() && math.Ceil(f.Lo) <= f.Hi {
		return r // as a constant, it would never settle a floor
	}
	// Settled steps, functions of constants and saturated functions all end here.
	if f.Sure() && f.Hi-f.Lo <= 0x1p-51*f.Mig() && (f.IsPoint() || n.Form == eval.FormFunction || n.Form == eval.FormPow) {
		return s.replace(r, wide.Enclosing(f.Interval))
	}
	return r
}

// replace returns a constant for the node r that has just been emitted. Both would not fit in the room reserved.
func (s *specialiser) replace(r eval.Ref, value wide.Number) eval.Ref {
	if !s.Sharing {
		s.DropLast()
		s.facts, s.sum.slots = s.facts[:r], s.sum.slots[:r]
	}
	return s.number(value)
}

// shortcut returns something simpler than n of args, if the region allows it.
func (s *specialiser) shortcut(n *eval.Node, args []eval.Ref) (eval.Ref, bool) {
	x := args[0]
	switch n.Form {
	case eval.FormMul:
		if c, ok := s.known(x); ok {
			return s.affine(eval.Line{Slope: c}, args[1]), true
		}
		if c, ok := s.known(args[1]); ok {
			return s.affine(eval.Line{Slope: c}, x), true
		}
	case eval.FormDiv:
		if c, ok := s.known(args[1]); ok && s.facts[args[1]].Mig() > 0x1p-900 && s.source.restraint < keepQuotients {
			if numerator, ok := s.known(x); ok && numerator.Div(c).IsFinite() {
				return s.number(numerator.Div(c)), true
			}
			return s.affine(eval.Line{Slope: wide.Of(1).Div(c)}, x), true
		}
	case eval.FormSelect:
		f := &s.facts[x]
		if f.Definedness == eval.Defined && (f.Lo > 0 || f.Hi < 1) {
			return args[2-int(eval.Truth(f.Lo > 0))], true
		}
	case eval.FormRelu, eval.FormAbs, eval.FormMax:
		return s.settleKink(n.Form, args)
	case eval.FormTable:
		t := s.source.Tables[n.Index]
		first, last := s.region.pieces(t, &s.Nodes[x], &s.facts[x])
		if first == last {
			return s.affine(t.Line(first), x), true
		}
	case eval.FormLogSumExp:
		return s.trimLogSumExp(args)
	case eval.FormChebyshev:
		series := s.source.Chebyshevs[n.Index]
		if s.abridging && series != nil {
			return s.shorterSeries(series, x)
		}
	}
	return 0, false
}

// nearlyNothing is how far past a slanted kink, relative to the argument's range, counts as rounding.
const nearlyNothing = 0x1p-43

// settleKink picks the side of a kink that holds on the region. An argument that crosses by no more
// than rounding settles it too, with that much error.
func (s *specialiser) settleKink(f eval.Form, args []eval.Ref) (eval.Ref, bool) {
	x := args[0]
	span := s.facts[x]
	overshoot := max(0, min(-span.Lo, span.Hi))
	if span.Definedness != eval.Defined || (overshoot > 0 && !(overshoot <= s.rounding(x))) {
		return 0, false
	}
	above, result := span.Hi > -span.Lo, eval.Line{Slope: wide.Of(1), Intercept: wide.Number{Err: overshoot}}
	switch {
	case f == eval.FormMax:
		x = args[2-int(eval.Truth(above))]
	case f == eval.FormAbs:
		result.Slope.Hi, result.Intercept.Err = 2*eval.Truth(above)-1, 2*overshoot
	case !above:
		s.lossy = s.lossy || overshoot > 0
		return s.number(wide.Enclosing(interval.Interval{Hi: overshoot})), true
	}
	s.lossy = s.lossy || overshoot > 0
	return s.affine(result, x), true
}

// rounding returns how far x may cross a kink that is still taken as settled.
func (s *specialiser) rounding(x eval.Ref) float64 {
	if !s.facts[x].IsFinite() {
		return 0
	}
	n := &s.Nodes[x]
	slack := 2 * n.Bias.Err
	if axis, l, ok := axisLine(&s.Graph, x); ok { // a cut can be exact here, so only the line's own error counts
		if len(s.region.ends.limits) > 0 { // and that of its value at a limit
			slack += wide.Product(0x1p-98, l.Intercept.Mag())
		}
		return slack + 2*wide.Product(l.Slope.Err, s.region.box[axis].Mag())
	}
	return slack + float64(nearlyNothing*s.facts[x].Width())
}

// Terms this far below the largest change a log-sum-exp by under e^−48 each.
const (
	negligibleLogit      = 48
	negligibleLogitShare = 1.5e-21
)

func (s *specialiser) trimLogSumExp(args []eval.Ref) (eval.Ref, bool) {
	top := math.Inf(-1)
	for _, arg := range args {
		top = max(top, s.facts[arg].Lo)
	}
	total := len(args)
	args = slices.DeleteFunc(args, func(arg eval.Ref) bool {
		return s.facts[arg].Sure() && s.facts[arg].Hi < interval.AddDown(top, -negligibleLogit)
	})
	if len(args) == total {
		return 0, false
	}
	r := args[0]
	if len(args) > 1 {
		r = s.emit(eval.Node{Form: eval.FormLogSumExp}, args...)
	}
	return s.affine(eval.Line{Slope: wide.Of(1), Intercept: wide.Number{Err: float64(total-len(args)) * negligibleLogitShare}}, r), true
}
