package eval

import (
	"cmp"
	"math"
	"slices"

	"approx/eval/internal/wide"
)

// sum gathers an affine combination of new nodes, merging the terms of each.
type sum struct {
	terms []term
	bias  wide.Number
	slots []int32 // for each new node, 1 + its place in terms, or 0
	stack []term  // old affine nodes still to expand
	ramps []ramp
}

type term struct {
	weight wide.Number
	arg    Ref
}

// fold rewrites an affine node in terms of nodes that are not affine, as far as that keeps it short.
func (s *specialiser) fold(n *node) Ref {
	source, scale := s.source, wide.Of(1)
	for {
		if !n.bias.Is(0) {
			s.sum.bias = s.sum.bias.Add(scaled(n.bias, scale))
		}
		s.sum.terms = slices.Grow(s.sum.terms, int(n.count))
		for k, arg := range source.argsOf(n) {
			if weight := scaled(source.weight(n, k), scale); s.users[arg] == absorbed {
				s.sum.stack = append(s.sum.stack, term{weight, arg})
			} else {
				s.include(weight, s.renamed[arg])
			}
		}
		last := len(s.sum.stack) - 1
		if last < 0 {
			return s.total()
		}
		n, scale, s.sum.stack = &source.nodes[s.sum.stack[last].arg], s.sum.stack[last].weight, s.sum.stack[:last]
	}
}

func scaled(x, scale wide.Number) wide.Number {
	if scale.Is(1) {
		return x
	}
	return x.Mul(scale)
}

// affine returns l of the new node x.
func (s *specialiser) affine(l line, x Ref) Ref {
	if l.slope.Is(1) && l.intercept.Is(0) {
		return x
	}
	s.sum.bias = l.intercept
	s.include(l.slope, x)
	return s.total()
}

// An affine node with more terms than this is copied into its users only if it is linear.
const maxInlinedTerms = 3

// include adds weight·r to the sum.
func (s *specialiser) include(weight wide.Number, r Ref) {
	n := &s.nodes[r]
	if n.form != formAffine || s.facts[r].defined == Undefined || (n.count > maxInlinedTerms && !s.isLinear(r)) {
		s.merge(weight, r)
		return
	}
	if !n.bias.Is(0) {
		s.sum.bias = s.sum.bias.Add(scaled(n.bias, weight))
	}
	for k, arg := range s.argsOf(n) {
		s.merge(scaled(s.weight(n, k), weight), arg)
	}
}

func (s *specialiser) merge(weight wide.Number, r Ref) {
	if slot := s.sum.slots[r]; slot > 0 {
		s.sum.terms[slot-1].weight = s.sum.terms[slot-1].weight.Add(weight)
		return
	}
	s.sum.terms = append(s.sum.terms, term{weight, r})
	s.sum.slots[r] = int32(len(s.sum.terms))
}

// total stores the sum and empties it.
func (s *specialiser) total() Ref {
	for _, t := range s.sum.terms {
		s.sum.slots[t.arg] = 0
	}
	s.dropNegligible()
	s.collapse()
	terms, bias := s.sum.terms, s.sum.bias
	s.sum.terms, s.sum.bias = terms[:0], wide.Number{}
	if len(terms) == 1 && terms[0].weight.Is(1) && bias.Is(0) {
		return terms[0].arg
	}
	if s.sharing {
		slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(a.arg, b.arg) })
	}
	for _, t := range terms {
		s.push(t.arg, t.weight)
	}
	if !bias.IsFinite() { // folding overflowed, which is not the same as undefined
		bias = wide.Number{Hi: math.NaN(), Err: math.Inf(1)}
	}
	return s.number(bias)
}

// negligible is how little a term may vary, relative to the largest, to be taken as a constant.
const negligible = 0x1p-64

func (s *specialiser) dropNegligible() {
	largest := math.Abs(s.sum.bias.Hi)
	for i := range s.sum.terms {
		t := &s.sum.terms[i]
		if size := math.Abs(t.weight.Hi) * s.facts[t.arg].Mig(); size > largest {
			largest = size
		}
	}
	kept := s.sum.terms[:0]
	for _, t := range s.sum.terms {
		f := &s.facts[t.arg]
		switch {
		case !f.sure():
			kept = append(kept, t)
		case t.weight.Is(0):
		case math.Abs(t.weight.Hi)*(f.Hi-f.Lo) <= negligible*largest && s.nodes[t.arg].form != formVar:
			s.sum.bias, s.lossy = s.sum.bias.Add(t.weight.Mul(wide.Enclosing(f.Interval))), true
		default:
			kept = append(kept, t)
		}
	}
	s.sum.terms = kept
}
