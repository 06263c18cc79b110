package layered

import "math"

// memo is an open hash table of parabolas, which is some times quicker than a map. The zero value is empty.
type memo struct {
	places []entry
	count  int
}

// entry is unused if its radius is 0.
type entry struct {
	stretch
	parabola
}

const fewestPlaces, mostPlaces = 1 << 10, 1 << 19

// find returns the parabola of s. If there is none yet it reports false, and the caller must fill it in.
func (m *memo) find(s stretch) (*parabola, bool) {
	if 2*m.count >= len(m.places) {
		m.makeRoom()
	}
	const multiplier = 0x9e3779b97f4a7c15
	hash := (math.Float64bits(s.middle)>>28 ^ uint64(math.Float32bits(s.radius))<<15 ^ uint64(s.curve)<<48) * multiplier
	for place := (hash ^ hash>>32) * multiplier >> 40; ; place++ {
		e := &m.places[place&uint64(len(m.places)-1)]
		if e.stretch == s {
			return &e.parabola, true
		}
		if e.radius == 0 {
			e.stretch = s
			m.count++
			return &e.parabola, false
		}
	}
}

// makeRoom doubles the table, or empties it if it is as large as it may be.
func (m *memo) makeRoom() {
	old := m.places
	m.count = 0
	if len(old) == mostPlaces {
		clear(old)
		return
	}
	m.places = make([]entry, max(2*len(old), fewestPlaces))
	for _, e := range old {
		if e.radius != 0 {
			moved, _ := m.find(e.stretch)
			*moved = e.parabola
		}
	}
}
