package eval

import (
	"math"
	"slices"
	"sync"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

var specialisers = sync.Pool{New: func() any { return new(specialiser) }}

// Specialise returns a program that equals p on box, and is usually far shorter: the switches that
// box settles are gone, affine steps are folded together, and sums of one-variable ReLUs and steps
// are tables. What it rounds or drops is carried as an error bound, which enclosures include.
// The result serves for box and boxes inside it only.
func (p *Program) Specialise(box Box) *Program {
	if known := p.remembered.Load(); known != nil && slices.Equal(known.box, box) {
		return known
	}
	special := p.specialise(box, false)
	if p.box == nil {
		p.remembered.CompareAndSwap(nil, special)
	}
	return special
}

func (p *Program) specialise(box Box, abridging bool) *Program {
	s := specialisers.Get().(*specialiser)
	s.abridging = abridging
	s.own.enter(box.Clone(), nil)
	special := s.run(p, &s.own)
	if p.Len() < 1<<16 { // larger scratch is better freed
		specialisers.Put(s)
	}
	return special
}

// specialiser rewrites a program node by node, in order, knowing the range of each new node.
type specialiser struct {
	store
	own       region
	region    *region
	source    *Program
	facts     []fact // of the new nodes
	renamed   []Ref  // the new node of each old one
	users     []usage
	lossy     bool
	abridging bool
	sum       sum
	tabled    map[Ref]Ref // sums that have become tables
	refs      []Ref
	tallies   []tally
}

// usage says who reads an old node.
type usage uint8

const (
	unused   usage = iota
	absorbed       // an affine node read once, by another: it is expanded there
	shared
)

// mostListed keeps the table of twins in the cache. The builder has already found nearly all of them.
const mostListed = 1<<16 - 1

func (s *specialiser) run(p *Program, r *region) *Program {
	// Equal subexpressions appear when an original is first folded; after that they are rare.
	s.reset(p.dim, p.box == nil)
	s.reserve(len(p.nodes), len(p.args))
	s.twins.most = mostListed
	s.source, s.region, s.lossy, s.tabled = p, r, p.lossy, nil
	s.facts, s.sum.slots = slices.Grow(s.facts[:0], len(p.nodes)+spareNodes), slices.Grow(s.sum.slots[:0], len(p.nodes)+spareNodes)
	s.renamed, s.users = resized(s.renamed, len(p.nodes)), resized(s.users, len(p.nodes))
	for i := range p.nodes {
		n := &p.nodes[i]
		for _, arg := range p.argsOf(n) {
			if s.users[arg] == unused && n.form == formAffine && p.nodes[arg].form == formAffine && p.nodes[arg].count > 0 {
				s.users[arg] = absorbed
			} else {
				s.users[arg] = shared
			}
		}
	}
	for i := range p.nodes {
		if s.users[i] != absorbed {
			s.renamed[i] = s.rewrite(&p.nodes[i])
		}
	}
	special := s.extract(s.renamed[p.result()])
	special.box, special.lossy, special.kinks = r.box, s.lossy, s.findKinks()
	s.source = nil
	return special
}

// emit stores a node and deduces its fact.
func (s *specialiser) emit(n node, args ...Ref) Ref { return s.learn(s.add(n, args...)) }

func (s *specialiser) learn(r Ref) Ref {
	if int(r) == len(s.facts) {
		s.facts, s.sum.slots = append(s.facts, s.region.deduce(&s.graph, r, s.facts)), append(s.sum.slots, 0)
		s.nodes[r].poleFree = s.facts[r].defined == Defined
	}
	return r
}

func (s *specialiser) number(value wide.Number) Ref { return s.learn(s.constant(value)) }

// known returns r's value if it is a defined constant.
func (s *specialiser) known(r Ref) (wide.Number, bool) {
	return s.nodes[r].bias, s.nodes[r].isConstant() && s.facts[r].sure()
}

func (s *specialiser) rewrite(n *node) Ref {
	switch n.form {
	case formAffine:
		if n.count == 0 {
			return s.number(n.bias)
		}
		return s.fold(n)
	case formVar:
		if side := s.region.box[n.index]; side.IsPoint() {
			return s.number(wide.Of(side.Lo))
		}
		return s.emit(*n)
	}
	s.refs = s.refs[:0]
	for _, arg := range s.source.argsOf(n) {
		s.refs = append(s.refs, s.renamed[arg])
	}
	if r, ok := s.shortcut(n, s.refs); ok {
		return r
	}
	r := s.emit(s.adopt(&s.source.graph, *n), s.refs...)
	// Settled steps, functions of constants and saturated functions all end here.
	if f := &s.facts[r]; f.sure() && f.Hi-f.Lo <= 0x1p-51*f.Mig() && (f.IsPoint() || n.form == formFunction || n.form == formPow) {
		return s.number(wide.Enclosing(f.Interval))
	}
	return r
}

// shortcut returns something simpler than n of args, if the region allows it.
func (s *specialiser) shortcut(n *node, args []Ref) (Ref, bool) {
	x := args[0]
	switch n.form {
	case formMul:
		if c, ok := s.known(x); ok {
			return s.affine(line{slope: c}, args[1]), true
		}
		if c, ok := s.known(args[1]); ok {
			return s.affine(line{slope: c}, x), true
		}
	case formDiv:
		if c, ok := s.known(args[1]); ok && s.facts[args[1]].Mig() > 0x1p-900 {
			if numerator, ok := s.known(x); ok && numerator.Div(c).IsFinite() {
				return s.number(numerator.Div(c)), true
			}
			return s.affine(line{slope: wide.Of(1).Div(c)}, x), true
		}
	case formSelect:
		if f := &s.facts[x]; f.defined == Defined && (f.Lo > 0 || f.Hi < 1) {
			return args[2-int(truth(f.Lo > 0))], true
		}
	case formRelu, formAbs, formMax:
		return s.settleKink(n.form, args)
	case formTable:
		t := s.source.tables[n.index]
		if first, last := t.pieces(&s.facts[x]); first == last {
			return s.affine(t.lines[first], x), true
		}
	case formLogSumExp:
		return s.trimLogSumExp(args)
	case formChebyshev:
		if series := s.source.series[n.index]; s.abridging && series != nil {
			return s.shorterSeries(series, x)
		}
	}
	return 0, false
}

// nearlyNothing is how far past a slanted kink, relative to the argument's range, counts as rounding.
const nearlyNothing = 0x1p-43

// settleKink picks the side of a kink that holds on the region. An argument that crosses by no more
// than rounding settles it too, with that much error.
func (s *specialiser) settleKink(f form, args []Ref) (Ref, bool) {
	x := args[0]
	span := s.facts[x]
	overshoot := max(0, min(-span.Lo, span.Hi))
	if span.defined != Defined || (overshoot > 0 && !(overshoot <= s.rounding(x))) {
		return 0, false
	}
	above, result := span.Hi > -span.Lo, line{slope: wide.Of(1), intercept: wide.Number{Err: overshoot}}
	switch {
	case f == formMax:
		x = args[2-int(truth(above))]
	case f == formAbs:
		result.slope.Hi, result.intercept.Err = 2*truth(above)-1, 2*overshoot
	case !above:
		s.lossy = s.lossy || overshoot > 0
		return s.number(result.intercept), true
	}
	s.lossy = s.lossy || overshoot > 0
	return s.affine(result, x), true
}

// rounding returns how far x may cross a kink that is still taken as settled.
func (s *specialiser) rounding(x Ref) float64 {
	if !s.facts[x].IsFinite() {
		return 0
	}
	n := &s.nodes[x]
	slack := 2 * n.bias.Err
	if axis, l, ok := s.axisLine(x); ok { // a cut can be exact here, so only the line's own error counts
		return slack + 2*wide.Product(l.slope.Err, s.region.box[axis].Mag())
	}
	return slack + float64(nearlyNothing*s.facts[x].Width())
}

// Terms this far below the largest change a log-sum-exp by under e^−48 each.
const (
	negligibleLogit      = 48
	negligibleLogitShare = 1.5e-21
)

func (s *specialiser) trimLogSumExp(args []Ref) (Ref, bool) {
	top := math.Inf(-1)
	for _, arg := range args {
		top = max(top, s.facts[arg].Lo)
	}
	total := len(args)
	args = slices.DeleteFunc(args, func(arg Ref) bool {
		return s.facts[arg].sure() && s.facts[arg].Hi < interval.AddDown(top, -negligibleLogit)
	})
	if len(args) == total {
		return 0, false
	}
	r := args[0]
	if len(args) > 1 {
		r = s.emit(node{form: formLogSumExp}, args...)
	}
	return s.affine(line{wide.Of(1), wide.Number{Err: float64(total-len(args)) * negligibleLogitShare}}, r), true
}
