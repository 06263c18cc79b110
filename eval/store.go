package eval

import (
	"slices"

	"approx/eval/internal/scratch"
	"approx/eval/internal/wide"
)

// Store is a graph under construction.
type Store struct {
	Graph
	Sharing bool // equal nodes are stored once
	twins   twins
	pending int  // how many arguments the next node has so far
	lastRow Node // the latest with many arguments

	// See Mark.
	Live []Ref
	live Room
}

func (s *Store) Reset(dim int, sharing bool) {
	clear(s.Tables)
	s.tails.truncate(0)
	s.Graph = Graph{dim, 0, s.Nodes[:0], s.Args[:0], s.weights[:0], s.tails, s.Tables[:0], s.Chebyshevs[:0]}
	s.Sharing, s.pending, s.lastRow = sharing, 0, Node{}
	s.twins.reset()
}

// SpareNodes is room for what folding adds, without which a huge store would be moved for the last few.
const SpareNodes = 8

// Reserve makes room in an empty store.
func (s *Store) Reserve(r Room) {
	r = r.plus(Room{SpareNodes, 2 + r.Args/32, 2 + r.Weights/32}) // folding may lengthen some sums
	s.Nodes = scratch.Empty(s.Nodes, r.Nodes)
	s.Args = scratch.Empty(s.Args, r.Args)
	s.weights = scratch.Empty(s.weights, r.Weights)
	if s.Sharing {
		s.twins.firstReader = scratch.Empty(s.twins.firstReader, r.Nodes)
		s.twins.expected = r.Nodes
	}
}

// Push gives the next node an argument. Only an affine node keeps the weight.
func (s *Store) Push(arg Ref, weight wide.Number) {
	if !weight.IsFloat() {
		s.tails.add(len(s.weights), tail{weight.Lo, weight.Err})
	}
	s.Args, s.weights = append(s.Args, arg), append(s.weights, weight.Hi)
	s.pending++
}

// AddNode stores n with the arguments pushed so far, then args.
func (s *Store) AddNode(n Node, args ...Ref) Ref {
	for _, arg := range args {
		s.Push(arg, wide.Number{})
	}
	firstArg, firstWeight := len(s.Args)-s.pending, len(s.weights)-s.pending
	n.First, n.Count = int32(firstArg), int32(s.pending)
	s.pending = 0
	if n.Form == FormAffine {
		n.Index = int32(firstWeight)
	} else {
		s.dropWeights(firstWeight)
	}
	// A bias with an error stands for an unknown function, and two of those need not be equal.
	if s.Sharing && n.Bias.Err == 0 {
		if twin, ok := s.twins.find(&s.Graph, &n); ok {
			s.Args = s.Args[:firstArg]
			s.dropWeights(firstWeight)
			return twin
		}
	}
	if n.Count >= ShortestSharedRow {
		if slices.Equal(s.ArgsOf(&n), s.ArgsOf(&s.lastRow)) {
			s.Args, n.First = s.Args[:firstArg], s.lastRow.First
		}
		s.lastRow = n
	}
	s.Nodes = append(s.Nodes, n)
	s.reads += int(n.Count)
	return Ref(len(s.Nodes) - 1)
}

// ShortestSharedRow is the fewest arguments that a node shares with the last one that has as many, if they are the same.
const ShortestSharedRow = 16

// DropLast takes back the latest node, in a store that does not share nodes. It must not be affine.
func (s *Store) DropLast() {
	last := len(s.Nodes) - 1
	s.reads -= int(s.Nodes[last].Count)
	s.Nodes = s.Nodes[:last]
}

func (s *Store) dropWeights(from int) {
	s.weights = s.weights[:from]
	s.tails.truncate(from)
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
	s.live = Room{}
	row := int32(-1)
	for i, mark := range s.Live {
		if mark == dead {
			continue
		}
		n := &s.Nodes[i]
		s.Live[i] = Ref(s.live.Nodes)
		s.live.Nodes++
		if !n.sharesArgs(&row) {
			s.live.Args += int(n.Count)
		}
		if n.Form == FormAffine {
			s.live.Weights += int(n.Count)
		}
	}
}

// sharesArgs is asked of nodes in order. It reports whether n's arguments are those of the last long row, which start at row.
func (n *Node) sharesArgs(row *int32) bool {
	if n.Count < ShortestSharedRow {
		return false
	}
	shares := n.First == *row
	*row = n.First
	return shares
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
	room := Room{Nodes: cap(s.Nodes), Weights: cap(s.weights)}.moved()
	if s.live.Nodes+s.live.Weights < LongProgram || s.live.moved() < room-room/4 {
		return s.copyMarked()
	}
	p := s.writeMarked(s.Nodes[:0], s.weights[:0])
	s.Nodes, s.weights = nil, nil
	return p
}

func (s *Store) copyMarked() *Program {
	return s.writeMarked(make([]Node, 0, s.live.Nodes), make([]float64, 0, s.live.Weights))
}

// writeMarked makes the marked program in two empty arrays. It writes nothing ahead of what it reads, so they may be the store's own.
func (s *Store) writeMarked(nodes []Node, weights []float64) *Program {
	p := &Program{Graph: Graph{dim: s.dim, Nodes: nodes, Args: make([]Ref, 0, s.live.Args), weights: weights}}
	oldRow, newRow := int32(-1), int32(0)
	for i, index := range s.Live {
		if index == dead {
			continue
		}
		old := &s.Nodes[i]
		n := p.Adopt(&s.Graph, *old)
		n.First = newRow
		if !old.sharesArgs(&oldRow) {
			n.First = int32(len(p.Args))
			for _, arg := range s.ArgsOf(old) {
				p.Args = append(p.Args, s.Live[arg])
			}
		}
		if n.Count >= ShortestSharedRow {
			newRow = n.First
		}
		if n.Form == FormAffine {
			n.Index = int32(len(p.weights))
			s.copyWeights(p, old)
		}
		p.Nodes = append(p.Nodes, n)
		p.reads += int(n.Count)
	}
	p.survey()
	return p
}

// copyWeights appends an affine node's weights to p's, with their tails.
func (s *Store) copyWeights(p *Program, n *Node) {
	first := len(p.weights)
	p.weights = append(p.weights, s.WeightsOf(n)...)
	if !s.tails.mayBeAmong(n) {
		return
	}
	for k := range int(n.Count) {
		t := s.tails.at(uint(int(n.Index) + k))
		if t == (tail{}) {
			continue
		}
		if p.tails.isEmpty() {
			p.tails.values = make([]tail, 0, min(len(s.tails.values), s.live.Weights-first))
		}
		p.tails.add(first+k, t)
	}
}

func (s *Store) AddTable(t *Table, x Ref) Ref {
	s.Tables = append(s.Tables, t)
	return s.AddNode(Node{Form: FormTable, Index: int32(len(s.Tables) - 1)}, x)
}
