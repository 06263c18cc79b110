package eval

import (
	"math/bits"
	"slices"
)

// tail is what a weight has beyond its leading float.
type tail struct{ lo, err float64 }

// tails holds those of a graph's weights that have one. In a large network they are few.
type tails struct {
	values []tail
	groups []tailGroup // up to the last weight that has a tail
}

// A tailGroup stands for groupSize weights in a row.
type tailGroup struct {
	present uint32 // a bit for each
	first   int32  // where their tails start in values
}

const groupSize = 32

func (t *tails) isEmpty() bool { return len(t.values) == 0 }

func (t *tails) equal(other *tails) bool {
	return slices.Equal(t.values, other.values) && slices.Equal(t.groups, other.groups)
}

// at returns the tail of weight k, which is 0 for a float.
func (t *tails) at(k uint) tail {
	if k/groupSize >= uint(len(t.groups)) {
		return tail{}
	}
	group, bit := t.groups[k/groupSize], uint32(1)<<(k%groupSize)
	if group.present&bit == 0 {
		return tail{}
	}
	return t.values[int(group.first)+bits.OnesCount32(group.present&(bit-1))]
}

// add gives weight k a tail. No weight from k on may have one yet.
func (t *tails) add(k int, value tail) {
	for len(t.groups) <= k/groupSize {
		t.groups = append(t.groups, tailGroup{first: int32(len(t.values))})
	}
	t.groups[k/groupSize].present |= 1 << (k % groupSize)
	t.values = append(t.values, value)
}

// truncate drops the tails of the weights from k on.
func (t *tails) truncate(k int) {
	if k/groupSize >= len(t.groups) {
		return
	}
	t.groups = t.groups[:k/groupSize+1]
	last := &t.groups[k/groupSize]
	last.present &= 1<<(k%groupSize) - 1
	t.values = t.values[:int(last.first)+bits.OnesCount32(last.present)]
	for len(t.groups) > 0 && t.groups[len(t.groups)-1].present == 0 {
		t.groups = t.groups[:len(t.groups)-1]
	}
}

// mayBeAmong reports whether some weight of the affine node n may have a tail.
func (t *tails) mayBeAmong(n *Node) bool {
	for group := int(n.Index) / groupSize; group < len(t.groups) && group*groupSize < int(n.Index+n.Count); group++ {
		if t.groups[group].present != 0 {
			return true
		}
	}
	return false
}
