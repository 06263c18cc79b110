package pieces

import (
	"cmp"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
)

// A seam is where a polygon was cut. Two faces that share an edge lie on the two shores of one seam.
type seam struct {
	line   *triple
	shores [2][]border
}

// A border is a face's edge on a seam.
type border struct {
	face *face
	ends [2]*triple
}

// join joins the faces that share an edge and a map, and returns how many pieces that leaves.
func (pl *plane) join() int {
	for _, s := range pl.seams {
		pl.joinAcross(s)
	}
	pieces := 0
	for _, f := range pl.faces {
		drift := f.drift
		if f.joined == nil {
			pieces++
		} else if pl.ignored {
			gap, furthest := difference(f.value, f.leader().value), 0.0
			for _, p := range f.corners {
				furthest = max(furthest, gap.at(p).value.Mag())
			}
			drift = interval.AddUp(drift, furthest)
		}
		pl.moved = max(pl.moved, drift)
	}
	if math.IsNaN(pl.moved) {
		pl.moved = math.Inf(1)
	}
	return pieces
}

// joinAcross walks along both shores of a seam at once.
func (pl *plane) joinAcross(s *seam) {
	axis := 0 // the one along which the seam runs further
	if s.line.exact[1].value == nil || math.Abs(s.line.near[0].Hi) > math.Abs(s.line.near[1].Hi) {
		axis = 1
	}
	order := func(p, q *triple) int {
		if p == q {
			return 0
		}
		return ahead(q, p, axis).sign
	}
	for _, shore := range s.shores {
		for k := range shore {
			slices.SortFunc(shore[k].ends[:], order)
		}
		slices.SortFunc(shore, func(a, b border) int { return order(a.ends[0], b.ends[0]) })
	}
	left, right := s.shores[0], s.shores[1]
	for len(left) > 0 && len(right) > 0 && !pl.isStopped() {
		a, b := left[0], right[0]
		start, end := slices.MaxFunc([]*triple{a.ends[0], b.ends[0]}, order), a.ends[1]
		if order(a.ends[1], b.ends[1]) < 0 {
			left = left[1:]
		} else {
			end, right = b.ends[1], right[1:]
		}
		shared := ahead(start, end, axis)
		if shared.sign <= 0 || a.face.leader() == b.face.leader() || !pl.haveOneMap(a.face, b.face) {
			continue
		}
		if pl.lenient && shared.vague { // but for rounding, they touch at a point
			pl.ignored = true
			continue
		}
		a.face.leader().joined = b.face.leader()
	}
}

// leader returns the face that stands for f's piece.
func (f *face) leader() *face {
	for f.joined != nil {
		f.joined = cmp.Or(f.joined.joined, f.joined) // shortens the way for next time
		f = f.joined
	}
	return f
}

func difference(a, b *triple) *triple { return combination(0, []float64{1, -1}, []*triple{a, b}) }

func (pl *plane) haveOneMap(a, b *face) bool {
	gap := difference(a.value, b.value)
	if gap.isZero() {
		return true
	}
	if !pl.lenient || !gap.isVague() || !pl.changeBetween(a, b).isVague() {
		return false
	}
	pl.ignored = true
	return true
}

// changeBetween returns a's map less b's, with the slack of only those weights that make the difference.
// A slight kink is no work of rounding merely because the rest of the function is large.
func (pl *plane) changeBetween(a, b *face) *triple {
	var maps [2][]*triple
	for k, f := range [...]*face{a, b} {
		maps[k] = make([]*triple, len(pl.maps))
		copy(pl.active, f.active)
		for _, r := range pl.order {
			maps[k][r] = pl.mapOf(r, maps[k])
		}
	}
	changes := make([]*triple, len(pl.maps))
	for _, r := range pl.order {
		n := &pl.program.Nodes[r]
		switch {
		case n.Form == eval.FormAffine:
			changes[r] = pl.sumOf(n, changes)
		case a.active[r] && b.active[r]:
			changes[r] = changes[pl.program.Arg(n, 0)]
		case a.active[r] || b.active[r]:
			changes[r] = difference(maps[0][r], maps[1][r])
		}
	}
	return changes[pl.program.Result()]
}
