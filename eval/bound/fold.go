package bound

import (
	"cmp"
	"math"
	"slices"

	"approx/eval"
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
	arg    eval.Ref
}

// fold rewrites an affine node in terms of nodes that are not affine, as far as that keeps it short.
func (s *specialiser) fold(n *eval.Node) eval.Ref {
	source, scale := s.source, wide.Of(1)
	for {
		if !n.Bias.Is(0) {
			s.sum.bias = s.sum.bias.Add(scaled(n.Bias, scale))
		}
		s.sum.terms = slices.Grow(s.sum.terms, int(n.Count))
		for k, arg := range source.ArgsOf(n) {
			weight := scaled(source.Weight(n, k), scale)
			if s.users[arg] == absorbed {
				s.sum.stack = append(s.sum.stack, term{weight, arg})
			} else {
				s.include(weight, s.renamed[arg])
			}
		}
		last := len(s.sum.stack) - 1
		if last < 0 {
			return s.total()
		}
		n, scale, s.sum.stack = &source.Nodes[s.sum.stack[last].arg], s.sum.stack[last].weight, s.sum.stack[:last]
	}
}

func scaled(x, scale wide.Number) wide.Number {
	if scale.Is(1) {
		return x
	}
	return x.Mul(scale)
}

// affine returns l of the new node x.
func (s *specialiser) affine(l eval.Line, x eval.Ref) eval.Ref {
	if l.Slope.Is(1) && l.Intercept.Is(0) {
		return x
	}
	s.sum.bias = l.Intercept
	s.include(l.Slope, x)
	return s.total()
}

// An affine node with more terms than this is copied into its users only if it is linear.
const maxInlinedTerms = 3

// isCostlyToCopy is true of any sum in a heavy network, where each copy would cost a weight in every unit of a layer.
func (s *specialiser) isCostlyToCopy(n *eval.Node) bool {
	return n.Count > maxInlinedTerms || s.source.isHeavy()
}

// include adds weight·r to the sum.
func (s *specialiser) include(weight wide.Number, r eval.Ref) {
	n := &s.Nodes[r]
	if n.Form != eval.FormAffine || s.facts[r].Definedness == eval.Undefined || (s.isCostlyToCopy(n) && !s.IsLinear(r)) {
		s.merge(weight, r)
		return
	}
	if !n.Bias.Is(0) {
		s.sum.bias = s.sum.bias.Add(scaled(n.Bias, weight))
	}
	for k, arg := range s.ArgsOf(n) {
		s.merge(scaled(s.Weight(n, k), weight), arg)
	}
}

func (s *specialiser) merge(weight wide.Number, r eval.Ref) {
	slot := s.sum.slots[r]
	if slot > 0 {
		s.sum.terms[slot-1].weight = s.sum.terms[slot-1].weight.Add(weight)
		return
	}
	s.sum.terms = append(s.sum.terms, term{weight, r})
	s.sum.slots[r] = int32(len(s.sum.terms))
}

// total stores the sum and empties it.
func (s *specialiser) total() eval.Ref {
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
	if s.Sharing {
		slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(a.arg, b.arg) })
	}
	for _, t := range terms {
		s.Push(t.arg, t.weight)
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
		size := math.Abs(t.weight.Hi) * s.facts[t.arg].Mig()
		if size > largest {
			largest = size
		}
	}
	kept := s.sum.terms[:0]
	for _, t := range s.sum.terms {
		f := &s.facts[t.arg]
		switch {
		case !f.Sure():
			kept = append(kept, t)
		case t.weight.Is(0):
		case math.Abs(t.weight.Hi)*(f.Hi-f.Lo) <= negligible*largest && s.Nodes[t.arg].Form != eval.FormVar && s.source.restraint < keepDigits:
			s.sum.bias, s.lossy = s.sum.bias.Add(t.weight.Mul(wide.Enclosing(f.Interval))), true
		default:
			kept = append(kept, t)
		}
	}
	s.sum.terms = kept
}
