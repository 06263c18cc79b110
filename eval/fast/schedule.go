package fast

import (
	"slices"

	"approx/eval"
	"approx/eval/internal/scratch"
)

// schedule is a program laid out for batches: steps that read and write registers.
type schedule struct {
	steps     []step
	offsets   []int32   // of registers in memory
	numbers   []float64 // the biases and weights of dense layers
	result    int32
	registers int
	chunk     int // points per register

	readers  []int32 // how many steps have still to read each node
	register []int32 // where each node's value is, or unplaced
	free     []int32
	layer    []eval.Ref
	summands []summand // beside the nodes, or empty
}

// step reads the registers at offsets[in:out] and writes those at offsets[out:end].
type step struct {
	node         *eval.Node
	in, out, end int
	numbers      int
	run          int32 // how many registers in a row a function overwrites
	thenRelu     bool
	inPlace      bool // a dense layer's weights are read from the program, not from numbers
	gathers      bool // it is part of a running sum, with its bias and weights in numbers
}

const (
	unplaced = -1
	// Rows of one dense layer are this close together, with their activations between them.
	maxRowGap = 8
	// Rows of one input are as quick one by one.
	minDenseInputs = 2
	// A wider layer is done in parts, so that a running sum can free their registers.
	maxRows = 128
)

// Registers up to this long lie end to end, so that one call can serve a whole layer.
const packedChunk = 64

// stride leaves a cache line between longer registers, so that they do not share cache sets.
func (s *schedule) stride() int {
	if s.chunk <= packedChunk {
		return s.chunk
	}
	return s.chunk + 8
}

func (s *schedule) plan(p *eval.Program) {
	s.steps, s.offsets, s.numbers, s.free = slices.Grow(s.steps[:0], len(p.Nodes)), s.offsets[:0], s.numbers[:0], s.free[:0]
	s.registers = p.Dim()
	s.readers, s.register = scratch.Zeroed(s.readers, len(p.Nodes)), scratch.Zeroed(s.register, len(p.Nodes))
	s.readers[p.Result()] = 1
	for r := p.Result(); r >= 0; r-- {
		s.register[r] = unplaced
		if s.readers[r] > 0 {
			for _, arg := range p.ValueArgs(&p.Nodes[r]) {
				s.readers[arg]++
			}
		}
	}
	s.findSums(p)
	for r := range p.Result() + 1 {
		n := &p.Nodes[r]
		switch {
		case n.Form == eval.FormVar:
			s.register[r] = n.Index
		case s.readers[r] > 0 && s.register[r] == unplaced:
			s.place(p, r)
		}
		s.feed(p, r)
	}
	s.chunk = chunkFor(s.registers)
	for i := range s.offsets {
		s.offsets[i] *= int32(s.stride())
	}
	s.result = s.register[p.Result()] * int32(s.stride())
}

// chunkFor keeps the registers in the nearest cache that leaves a kernel enough points to be efficient.
func chunkFor(registers int) int {
	switch {
	case registers <= 16:
		return BatchSize
	case registers <= 32:
		return 256
	case registers <= 1024:
		return packedChunk
	case registers <= 1<<14:
		return 32
	}
	return 8
}

func (s *schedule) place(p *eval.Program, r eval.Ref) {
	sum := s.sumOf(p, r)
	if sum != nil {
		s.finish(p, sum)
		return
	}
	n := &p.Nodes[r]
	args := p.ValueArgs(n)
	if n.Form == eval.FormFunction && s.readers[args[0]] == 1 && p.Nodes[args[0]].Form != eval.FormVar {
		s.placeOver(n, r, s.register[args[0]])
		return
	}
	next := step{node: n, in: len(s.offsets), numbers: len(s.numbers)}
	for _, arg := range args {
		s.offsets = append(s.offsets, s.register[arg])
	}
	next.out = len(s.offsets)
	layer := s.rowsFrom(p, r)
	for _, row := range layer {
		s.register[row] = s.take()
	}
	switch {
	case len(layer) > 1:
		next.inPlace = s.keepLayer(p, layer)
	case n.NeedsScratch():
		first, second := s.take(), s.take()
		s.free = append(s.free, first, second)
	}
	next.thenRelu = !slices.ContainsFunc(layer, func(row eval.Ref) bool { return !s.feedsRelu(p, row) })
	if next.thenRelu {
		for _, row := range layer {
			s.register[row+1] = s.register[row]
		}
	}
	for _, arg := range args {
		s.release(p, arg, len(layer))
	}
	next.end = len(s.offsets)
	s.steps = append(s.steps, next)
}

// keepLayer adds a dense layer's biases to numbers, and then its weights unless they lie end to end in p.
func (s *schedule) keepLayer(p *eval.Program, rows []eval.Ref) (inPlace bool) {
	for _, row := range rows {
		s.numbers = append(s.numbers, p.Nodes[row].Bias.Hi)
	}
	first, last := &p.Nodes[rows[0]], &p.Nodes[rows[len(rows)-1]]
	if last.Index-first.Index == int32(len(rows)-1)*first.Count {
		return true
	}
	s.numbers = slices.Grow(s.numbers, len(rows)*int(first.Count))
	for _, row := range rows {
		s.numbers = append(s.numbers, p.WeightsOf(&p.Nodes[row])...)
	}
	return false
}

// layerOf returns the biases and weights of a step that is a dense layer.
func (s *schedule) layerOf(p *eval.Program, dense *step) (biases, weights []float64) {
	rows, columns := dense.end-dense.out, dense.out-dense.in
	biases, weights = s.numbers[dense.numbers:][:rows], s.numbers[dense.numbers+rows:]
	if dense.inPlace {
		weights = p.AllWeights()[dense.node.Index:]
	}
	return biases, weights[:rows*columns]
}

// placeOver has a function overwrite its argument. It joins the step before if that does the same
// to the register before, as a layer's activations do.
func (s *schedule) placeOver(n *eval.Node, r eval.Ref, register int32) {
	s.register[r] = register
	if len(s.steps) > 0 && n.PoleFree {
		last := &s.steps[len(s.steps)-1]
		isSameFunction := last.run > 0 && last.node.Op == n.Op && last.node.Index == n.Index
		if isSameFunction && last.node.PoleFree && s.offsets[last.in]+last.run == register {
			last.run++
			return
		}
	}
	s.offsets = append(s.offsets, register, register)
	end := len(s.offsets)
	s.steps = append(s.steps, step{node: n, in: end - 2, out: end - 1, end: end, run: 1})
}

// feedsRelu reports whether r is affine, and read only by a ReLU that comes next.
func (s *schedule) feedsRelu(p *eval.Program, r eval.Ref) bool {
	n := &p.Nodes[r]
	if n.Form != eval.FormAffine || n.Count == 0 || s.readers[r] != 1 || r == p.Result() {
		return false
	}
	user := &p.Nodes[r+1]
	return user.Form == eval.FormRelu && p.Args[user.First] == r && s.readers[r+1] > 0
}

// release frees arg's register if these readers were its last.
func (s *schedule) release(p *eval.Program, arg eval.Ref, readers int) {
	s.readers[arg] -= int32(readers)
	if s.readers[arg] == 0 && p.Nodes[arg].Form != eval.FormVar {
		s.free = append(s.free, s.register[arg])
	}
}

// take gives the step being placed a register to write.
func (s *schedule) take() int32 {
	register := int32(s.registers)
	last := len(s.free) - 1
	if last >= 0 {
		register, s.free = s.free[last], s.free[:last]
	} else {
		s.registers++
	}
	s.offsets = append(s.offsets, register)
	return register
}

// rowsFrom returns r and the affine nodes soon after it that have the same arguments.
func (s *schedule) rowsFrom(p *eval.Program, r eval.Ref) []eval.Ref {
	s.layer = append(s.layer[:0], r)
	n := &p.Nodes[r]
	if n.Form != eval.FormAffine || n.Count < minDenseInputs {
		return s.layer
	}
	for next := r + 1; next <= p.Result() && len(s.layer) < maxRows && next <= s.layer[len(s.layer)-1]+maxRowGap; next++ {
		row := &p.Nodes[next]
		if row.Form == eval.FormAffine && s.readers[next] > 0 && s.register[next] == unplaced && slices.Equal(p.ArgsOf(row), p.ArgsOf(n)) {
			s.layer = append(s.layer, next)
		}
	}
	return s.layer
}
