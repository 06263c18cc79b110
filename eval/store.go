package eval

import (
	"approx/eval/internal/scratch"
	"approx/eval/internal/wide"
)

// Store is a graph under construction.
type Store struct {
	Graph
	Sharing bool // equal nodes are stored once
	twins   twins
	pending int // where the next node's args start

	// See Mark.
	Live                []Ref
	liveNodes, liveArgs int
}

func (s *Store) Reset(dim int, sharing bool) {
	clear(s.Tables)
	s.tails.truncate(0)
	s.Graph = Graph{dim, s.Nodes[:0], s.Args[:0], s.Weights[:0], s.tails, s.Tables[:0], s.Chebyshevs[:0]}
	s.Sharing, s.pending = sharing, 0
	s.twins.reset()
}

// SpareNodes is room for what folding adds, without which a huge store would be moved for the last few.
const SpareNodes = 8

// Reserve makes room in an empty store.
func (s *Store) Reserve(nodes, args int) {
	nodes += SpareNodes
	args += 2 + args/32 // folding may lengthen some sums
	s.Nodes = scratch.Empty(s.Nodes, nodes)
	if s.Sharing {
		s.twins.firstReader = scratch.Empty(s.twins.firstReader, nodes)
		s.twins.expected = nodes
	}
	s.Args, s.Weights = scratch.Empty(s.Args, args), scratch.Empty(s.Weights, args)
}

// Push gives the next node an argument.
func (s *Store) Push(arg Ref, weight wide.Number) {
	if !weight.IsFloat() {
		s.tails.add(len(s.Args), tail{weight.Lo, weight.Err})
	}
	s.Args, s.Weights = append(s.Args, arg), append(s.Weights, weight.Hi)
}

// AddNode stores n with the arguments pushed so far, then args.
func (s *Store) AddNode(n Node, args ...Ref) Ref {
	for _, arg := range args {
		s.Push(arg, wide.Number{})
	}
	n.First, n.Count = int32(s.pending), int32(len(s.Args)-s.pending)
	// A bias with an error stands for an unknown function, and two of those need not be equal.
	if s.Sharing && n.Bias.Err == 0 {
		if twin, ok := s.twins.find(&s.Graph, &n); ok {
			s.Args, s.Weights = s.Args[:s.pending], s.Weights[:s.pending]
			s.tails.truncate(s.pending)
			return twin
		}
	}
	s.Nodes, s.pending = append(s.Nodes, n), len(s.Args)
	return Ref(len(s.Nodes) - 1)
}

func (s *Store) AddAffine(value wide.Number) Ref {
	if value.Hi == 0 {
		value.Hi = 0 // one zero, not two
	}
	return s.AddNode(Node{Bias: value})
}

// Adopt returns n of source with its table or series moved into g.
func (g *Graph) Adopt(source *Graph, n Node) Node {
	switch n.Form {
	case FormTable:
		g.Tables = append(g.Tables, source.Tables[n.Index])
		n.Index = int32(len(g.Tables) - 1)
	case FormChebyshev:
		g.Chebyshevs = append(g.Chebyshevs, source.Chebyshevs[n.Index])
		n.Index = int32(len(g.Chebyshevs) - 1)
	}
	return n
}

const dead, needed = -1, 0

// Mark finds what out needs. Live then gives each node's index among those that it needs, or −1.
func (s *Store) Mark(out Ref) {
	s.Live = scratch.Zeroed(s.Live, int(out)+1)
	for i := range out {
		s.Live[i] = dead
	}
	for i := out; i >= 0; i-- {
		if s.Live[i] == needed {
			for _, arg := range s.ArgsOf(&s.Nodes[i]) {
				s.Live[arg] = needed
			}
		}
	}
	s.liveNodes, s.liveArgs = 0, 0
	for i, mark := range s.Live {
		if mark == needed {
			s.Live[i] = Ref(s.liveNodes)
			s.liveNodes++
			s.liveArgs += int(s.Nodes[i].Count)
		}
	}
}

// Extract returns a copy of the program of out alone.
func (s *Store) Extract(out Ref) *Program {
	s.Mark(out)
	return s.copyMarked()
}

// LongProgram is the length from which a program's arrays are too large to keep as scratch.
const LongProgram = 1 << 16

// TakeMarked follows Mark, and returns the marked program. A long one that nearly fills the store's arrays
// takes them with it, so the store must be Reset before it is used again.
func (s *Store) TakeMarked() *Program {
	const argsPerNode = 3 // take about as much memory
	used, room := argsPerNode*s.liveNodes+s.liveArgs, argsPerNode*cap(s.Nodes)+cap(s.Args)
	if s.liveNodes+s.liveArgs < LongProgram || used < room-room/4 {
		return s.copyMarked()
	}
	p := s.writeMarked(Graph{dim: s.dim, Nodes: s.Nodes[:0], Args: s.Args[:0], Weights: s.Weights[:0]})
	s.Nodes, s.Args, s.Weights = nil, nil, nil
	return p
}

func (s *Store) copyMarked() *Program {
	return s.writeMarked(Graph{dim: s.dim, Nodes: make([]Node, 0, s.liveNodes), Args: make([]Ref, 0, s.liveArgs), Weights: make([]float64, 0, s.liveArgs)})
}

// writeMarked appends the marked nodes to an empty graph. It writes nothing ahead of what it reads, so the
// graph may have the store's own arrays.
func (s *Store) writeMarked(empty Graph) *Program {
	p := &Program{Graph: empty}
	for i := range s.Live {
		if s.Live[i] == dead {
			continue
		}
		n := p.Adopt(&s.Graph, s.Nodes[i])
		n.First = int32(len(p.Args))
		old := &s.Nodes[i]
		for _, arg := range s.ArgsOf(old) {
			p.Args = append(p.Args, s.Live[arg])
		}
		p.Weights = append(p.Weights, s.WeightsOf(old)...)
		if s.tails.mayBeAmong(old) {
			s.copyTails(p, old, int(n.First))
		}
		p.Nodes = append(p.Nodes, n)
	}
	p.survey()
	return p
}

// copyTails gives p's weights from first on the tails of n's.
func (s *Store) copyTails(p *Program, n *Node, first int) {
	for k := range int(n.Count) {
		t := s.tails.at(uint(int(n.First) + k))
		if t == (tail{}) {
			continue
		}
		if p.tails.isEmpty() {
			p.tails.values = make([]tail, 0, min(len(s.tails.values), cap(p.Args)-first))
		}
		p.tails.add(first+k, t)
	}
}

func (s *Store) AddTable(t *Table, x Ref) Ref {
	s.Tables = append(s.Tables, t)
	return s.AddNode(Node{Form: FormTable, Index: int32(len(s.Tables) - 1)}, x)
}
