package eval

import (
	"math"
	"slices"

	"approx/eval/internal/scratch"
)

// twins finds the stored node that equals a new one.
//
// Most nodes are the first to read their latest argument, and are listed under it, which is
// memory that is at hand. Only the others go into a hash table.
type twins struct {
	firstReader []Ref // beside the nodes; 0 is none, as node 0 reads nothing
	slots       []slot
	hashed      int
	// most is how many nodes the table takes. Later ones are looked up in it, but not listed.
	most int
	// expected is how many nodes the graph has room for. A table that gets large goes straight to that size.
	expected int
}

type slot struct {
	hash uint32
	next Ref // the node's index + 1; 0 is empty
}

func (t *twins) reset() {
	*t = twins{firstReader: t.firstReader[:0], slots: t.slots[:0], most: math.MaxInt}
}

// find returns n's equal among g's nodes. If there is none, it lists n as the next node.
func (t *twins) find(g *Graph, n *Node) (Ref, bool) {
	own := Ref(len(g.Nodes))
	if n.Count > 0 {
		for len(t.firstReader) < len(g.Nodes) {
			t.firstReader = append(t.firstReader, 0)
		}
		first := &t.firstReader[slices.Max(g.ArgsOf(n))]
		switch {
		case *first == 0:
			*first = own
			return 0, false
		case g.equal(n, &g.Nodes[*first]):
			return *first, true
		}
	}
	if 2*t.hashed >= len(t.slots) {
		t.grow()
	}
	hash, mask := uint32(g.hash(n)>>32), uint32(len(t.slots)-1)
	for i := hash; ; i++ {
		s := &t.slots[i&mask]
		switch {
		case s.next == 0:
			if t.hashed < t.most {
				*s, t.hashed = slot{hash, own + 1}, t.hashed+1
			}
			return 0, false
		case s.hash == hash && g.equal(n, &g.Nodes[s.next-1]):
			return s.next - 1, true
		}
	}
}

const manySlots = 1 << 15

func (t *twins) grow() {
	if len(t.slots) == 0 {
		t.slots = scratch.Zeroed(t.slots, 64)
		return
	}
	old := t.slots
	size := 2 * len(old)
	for len(old) >= manySlots && size < t.expected {
		size *= 2
	}
	t.slots = make([]slot, size)
	mask := uint32(len(t.slots) - 1)
	for _, s := range old {
		if s.next == 0 {
			continue
		}
		i := s.hash
		for t.slots[i&mask].next != 0 {
			i++
		}
		t.slots[i&mask] = s
	}
}

func (g *Graph) hash(n *Node) uint64 {
	mix := func(h, word uint64) uint64 {
		h = (h ^ word ^ word>>32) * 0x9e3779b97f4a7c15
		return h ^ h>>29
	}
	h := mix(uint64(n.Form)<<56|uint64(n.Op)<<40|uint64(n.Variant()), math.Float64bits(n.Bias.Hi))
	for _, arg := range g.ArgsOf(n) {
		h = mix(h, uint64(arg))
	}
	if n.Form == FormAffine {
		for _, weight := range g.WeightsOf(n) {
			h = mix(h, math.Float64bits(weight))
		}
	}
	return h
}

func (g *Graph) equal(a, b *Node) bool {
	sameBias := math.Float64bits(a.Bias.Hi) == math.Float64bits(b.Bias.Hi) && a.Bias.Lo == b.Bias.Lo && a.Bias.Err == b.Bias.Err
	if a.Form != b.Form || a.Op != b.Op || a.Variant() != b.Variant() || !sameBias || !slices.Equal(g.ArgsOf(a), g.ArgsOf(b)) {
		return false
	}
	for k := range int(a.Count) {
		w := g.Weight(a, k)
		if w != g.Weight(b, k) || w.Err != 0 {
			return false
		}
	}
	return true
}
