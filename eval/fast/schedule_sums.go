package fast

import (
	"approx/eval"
	"approx/eval/internal/scratch"
)

// The output of a wide layer is summed a few units at a time, as they appear. Otherwise every unit
// would hold a register until the end, and the batch would have to shrink to fit them all.
const (
	minRunningTerms = 96
	termsAtOnce     = 12
)

// runningSum is an affine node that takes in those arguments early which nothing else reads.
type runningSum struct {
	node    eval.Ref
	total   int32 // its register, or unplaced
	offsets []int32
	weights []float64
}

// summand says where a node's value goes, if sum is not nil.
type summand struct {
	sum    *runningSum
	weight float64
}

// findSums follows the counting of readers.
func (s *schedule) findSums(p *eval.Program) {
	s.summands = s.summands[:0]
	for r := range p.Result() + 1 {
		n := &p.Nodes[r]
		if n.Form != eval.FormAffine || n.Count < minRunningTerms || s.readers[r] == 0 {
			continue
		}
		var sum *runningSum
		for k, arg := range p.ArgsOf(n) {
			if s.readers[arg] != 1 || p.Nodes[arg].Form == eval.FormVar {
				continue
			}
			if len(s.summands) == 0 {
				s.summands = scratch.Zeroed(s.summands, len(p.Nodes))
			}
			if sum == nil {
				sum = &runningSum{node: r, total: unplaced}
			}
			s.summands[arg] = summand{sum, p.WeightsOf(n)[k]}
		}
	}
}

// sumOf returns the running sum that has taken in some of r's arguments, or nil.
func (s *schedule) sumOf(p *eval.Program, r eval.Ref) *runningSum {
	if len(s.summands) > 0 {
		for _, arg := range p.ValueArgs(&p.Nodes[r]) {
			sum := s.summands[arg].sum
			if sum != nil {
				return sum
			}
		}
	}
	return nil
}

// feed hands r, once it is placed, to the sum that waits for it.
func (s *schedule) feed(p *eval.Program, r eval.Ref) {
	if len(s.summands) == 0 || s.summands[r].sum == nil {
		return
	}
	sum := s.summands[r].sum
	sum.offsets, sum.weights = append(sum.offsets, s.register[r]), append(sum.weights, s.summands[r].weight)
	if len(sum.offsets) == termsAtOnce {
		spent := s.gather(p, sum)
		s.free = append(s.free, spent...)
	}
}

// gather adds the waiting terms to the total, and returns their registers.
func (s *schedule) gather(p *eval.Program, sum *runningSum) (spent []int32) {
	n := &p.Nodes[sum.node]
	next := step{node: n, in: len(s.offsets), numbers: len(s.numbers), gathers: true}
	s.offsets, spent = append(s.offsets, sum.offsets...), sum.offsets
	if sum.total == unplaced {
		s.numbers = append(append(s.numbers, n.Bias.Hi), sum.weights...)
		next.out = len(s.offsets)
		sum.total = s.take()
	} else {
		s.numbers = append(append(append(s.numbers, 0), sum.weights...), 1)
		s.offsets = append(s.offsets, sum.total, sum.total)
		next.out = len(s.offsets) - 1
	}
	next.end = next.out + 1
	s.steps, sum.offsets, sum.weights = append(s.steps, next), sum.offsets[:0], sum.weights[:0]
	return spent
}

// finish places the sum's node, with the arguments that it could not take in early.
func (s *schedule) finish(p *eval.Program, sum *runningSum) {
	n := &p.Nodes[sum.node]
	early := len(sum.offsets)
	for k, arg := range p.ArgsOf(n) {
		if s.summands[arg].sum == nil {
			sum.offsets, sum.weights = append(sum.offsets, s.register[arg]), append(sum.weights, p.WeightsOf(n)[k])
		}
	}
	spent := s.gather(p, sum)
	s.free = append(s.free, spent[:early]...)
	s.register[sum.node] = sum.total
	for _, arg := range p.ArgsOf(n) {
		if s.summands[arg].sum == nil {
			s.release(p, arg, 1)
		}
	}
}
