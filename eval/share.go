package eval

import (
	"math"
	"slices"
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
}

type slot struct {
	hash uint32
	next Ref // the node's index + 1; 0 is empty
}

func (t *twins) reset() {
	*t = twins{firstReader: t.firstReader[:0], slots: t.slots[:0], most: math.MaxInt}
}

// find returns n's equal among g's nodes. If there is none, it lists n as the next node.
func (t *twins) find(g *graph, n *node) (Ref, bool) {
	own := Ref(len(g.nodes))
	if n.count > 0 {
		for len(t.firstReader) < len(g.nodes) {
			t.firstReader = append(t.firstReader, 0)
		}
		switch first := &t.firstReader[slices.Max(g.argsOf(n))]; {
		case *first == 0:
			*first = own
			return 0, false
		case g.equal(n, &g.nodes[*first]):
			return *first, true
		}
	}
	if 2*t.hashed >= len(t.slots) {
		t.grow()
	}
	hash, mask := uint32(g.hash(n)>>32), uint32(len(t.slots)-1)
	for i := hash; ; i++ {
		switch s := &t.slots[i&mask]; {
		case s.next == 0:
			if t.hashed < t.most {
				*s, t.hashed = slot{hash, own + 1}, t.hashed+1
			}
			return 0, false
		case s.hash == hash && g.equal(n, &g.nodes[s.next-1]):
			return s.next - 1, true
		}
	}
}

func (t *twins) grow() {
	if len(t.slots) == 0 {
		t.slots = resized(t.slots, 64)
		return
	}
	old := t.slots
	t.slots = make([]slot, 2*len(old))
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

func (g *graph) hash(n *node) uint64 {
	mix := func(h, word uint64) uint64 {
		h = (h ^ word ^ word>>32) * 0x9e3779b97f4a7c15
		return h ^ h>>29
	}
	h := mix(uint64(n.form)<<56|uint64(n.op)<<48|uint64(n.index), math.Float64bits(n.bias.Hi))
	for k := n.first; k < n.first+n.count; k++ {
		h = mix(mix(h, uint64(g.args[k])), math.Float64bits(g.weights[k]))
	}
	return h
}

func (g *graph) equal(a, b *node) bool {
	sameBias := math.Float64bits(a.bias.Hi) == math.Float64bits(b.bias.Hi) && a.bias.Lo == b.bias.Lo && a.bias.Err == b.bias.Err
	if a.form != b.form || a.op != b.op || a.index != b.index || !sameBias || !slices.Equal(g.argsOf(a), g.argsOf(b)) {
		return false
	}
	for k := range int(a.count) {
		if w := g.weight(a, k); w != g.weight(b, k) || w.Err != 0 {
			return false
		}
	}
	return true
}
