package eval

import (
	"slices"

	"approx/eval/internal/wide"
)

// store is a graph under construction.
type store struct {
	graph
	sharing bool // equal nodes are stored once
	twins   twins
	pending int   // where the next node's args start
	live    []Ref // scratch of extract
}

func (s *store) reset(dim int, sharing bool) {
	clear(s.tables)
	s.graph = graph{dim, s.nodes[:0], s.args[:0], s.weights[:0], s.tails[:0], s.tables[:0], s.series[:0]}
	s.sharing, s.pending = sharing, 0
	s.twins.reset()
}

// spareNodes is room for what folding adds, without which a huge store would be moved for the last few.
const spareNodes = 8

func (s *store) reserve(nodes, args int) {
	s.nodes = slices.Grow(s.nodes, nodes+spareNodes)
	if s.sharing {
		s.twins.firstReader = slices.Grow(s.twins.firstReader, nodes+spareNodes)
	}
	s.args, s.weights = slices.Grow(s.args, args+2), slices.Grow(s.weights, args+2)
}

// push gives the next node an argument.
func (s *store) push(arg Ref, weight wide.Number) {
	if len(s.tails) > 0 || !weight.IsFloat() {
		for len(s.tails) < len(s.args) {
			s.tails = append(s.tails, tail{})
		}
		s.tails = append(s.tails, tail{weight.Lo, weight.Err})
	}
	s.args, s.weights = append(s.args, arg), append(s.weights, weight.Hi)
}

// add stores n with the arguments pushed so far, then args.
func (s *store) add(n node, args ...Ref) Ref {
	for _, arg := range args {
		s.push(arg, wide.Number{})
	}
	n.first, n.count = int32(s.pending), int32(len(s.args)-s.pending)
	// A bias with an error stands for an unknown function, and two of those need not be equal.
	if s.sharing && n.bias.Err == 0 {
		if twin, ok := s.twins.find(&s.graph, &n); ok {
			s.args, s.weights = s.args[:s.pending], s.weights[:s.pending]
			s.tails = s.tails[:min(s.pending, len(s.tails))]
			return twin
		}
	}
	s.nodes, s.pending = append(s.nodes, n), len(s.args)
	return Ref(len(s.nodes) - 1)
}

func (s *store) constant(value wide.Number) Ref {
	if value.Hi == 0 {
		value.Hi = 0 // one zero, not two
	}
	return s.add(node{bias: value})
}

// adopt returns n of source with its table or series moved into g.
func (g *graph) adopt(source *graph, n node) node {
	switch n.form {
	case formTable:
		g.tables = append(g.tables, source.tables[n.index])
		n.index = int32(len(g.tables) - 1)
	case formChebyshev:
		g.series = append(g.series, source.series[n.index])
		n.index = int32(len(g.series) - 1)
	}
	return n
}

const dead, needed = -1, 0

// mark sets s.live to say which nodes out needs, and counts them and their arguments.
func (s *store) mark(out Ref) (nodes, args int) {
	s.live = resized(s.live, int(out)+1)
	for i := range out {
		s.live[i] = dead
	}
	for i := out; i >= 0; i-- {
		if n := &s.nodes[i]; s.live[i] == needed {
			nodes, args = nodes+1, args+int(n.count)
			for _, arg := range s.argsOf(n) {
				s.live[arg] = needed
			}
		}
	}
	return nodes, args
}

// extract returns a copy of the program of out alone. Afterwards s.live gives each node's index in it, or −1.
func (s *store) extract(out Ref) *Program {
	nodes, args := s.mark(out)
	return s.copyMarked(out, nodes, args)
}

// copyMarked follows mark, and takes its counts.
func (s *store) copyMarked(out Ref, nodes, args int) *Program {
	p := &Program{graph: graph{dim: s.dim, nodes: make([]node, 0, nodes), args: make([]Ref, 0, args), weights: make([]float64, 0, args)}}
	for i := range out + 1 {
		if s.live[i] == dead {
			continue
		}
		n := p.adopt(&s.graph, s.nodes[i])
		from, to := n.first, n.first+n.count
		n.first = int32(len(p.args))
		for _, arg := range s.args[from:to] {
			p.args = append(p.args, s.live[arg])
		}
		p.weights = append(p.weights, s.weights[from:to]...)
		if len(s.tails) > 0 && slices.ContainsFunc(s.tails[from:to], func(t tail) bool { return t != tail{} }) {
			if p.tails == nil {
				p.tails = make([]tail, args)
			}
			copy(p.tails[n.first:], s.tails[from:to])
		}
		s.live[i] = Ref(len(p.nodes))
		p.nodes = append(p.nodes, n)
	}
	p.survey()
	return p
}

// resized returns n zero values, in buffer's memory if they fit.
func resized[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	clear(buffer[:n])
	return buffer[:n]
}
