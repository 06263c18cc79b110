package pieces

import (
	"cmp"
	"context"
	"slices"

	"approx/eval"
	"approx/eval/interval"
)

// A Polygon is a convex part of a piece.
type Polygon struct {
	Corners [][2]float64 // anticlockwise, and rounded
	Piece   int          // counted from 0
}

// InPlane counts the pieces on a box of a program of two variables, and returns polygons that cover the box, as
// [Count.Lenient] sees them. It reports false as [Of] does, with a limit on the polygons, and when ctx ends.
func InPlane(ctx context.Context, p *eval.Program, box eval.Box, limit int) (Count, []Polygon, bool) {
	p, ok := asReLUs(p)
	if !ok || p.Dim() != 2 || box[0].IsPoint() || box[1].IsPoint() {
		return Count{}, nil, false
	}
	lenient := newPlane(ctx, p, limit, true)
	pieces, ok := lenient.count(box)
	if !ok {
		return Count{}, nil, false
	}
	count := Count{Exact: pieces, Lenient: pieces, Moved: interval.Interval{Hi: lenient.moved}}
	if lenient.ignored {
		count.Exact, ok = newPlane(ctx, p, limit, false).count(box)
	}
	return count, lenient.polygons(), ok
}

// A plane cuts a box into faces, on each of which every node is affine.
type plane struct {
	ctx     context.Context
	program *eval.Program
	order   []eval.Ref // layer by layer, so that a layer's sums are made once for all the faces that its ReLUs cut
	lenient bool
	work    int // left, in products of a weight and a map
	limit   int // on faces

	// What holds on the polygon in hand, for each node so far.
	maps   []*triple
	active []bool    // of a ReLU
	drift  []float64 // bounds how far the node is from its map, because kinks were ignored

	lastSums []sumOfMaps // of each affine node

	faces []*face
	seams []*seam

	ignored bool    // leniency has changed something
	moved   float64 // bounds how far that moves the function
}

type sumOfMaps struct {
	terms []*triple
	total *triple
}

// A face is a polygon on which the program is affine.
type face struct {
	corners []*triple
	value   *triple
	active  []bool
	drift   float64
	joined  *face // another of its piece, or nil if it stands for the piece
}

// An edge of a polygon runs from its corner to that of the next edge. Its line is positive inside.
type edge struct {
	from, line *triple
	shore      *[]border // of the seam that it lies on; nil at the box's side
}

func newPlane(ctx context.Context, p *eval.Program, limit int, lenient bool) *plane {
	const leastWork, workPerFace, mostWork = 1 << 16, 1 << 9, 1 << 27
	nodes := len(p.Nodes)
	stages, order := make([]int, nodes), make([]eval.Ref, nodes) // a sum's stage is even, and a ReLU's odd
	for i := range p.Nodes {
		order[i] = eval.Ref(i)
		for _, arg := range p.ArgsOf(&p.Nodes[i]) {
			stages[i] = max(stages[i], stages[arg]+stages[arg]%2)
		}
		if p.Nodes[i].Form == eval.FormRelu {
			stages[i]++
		}
	}
	slices.SortStableFunc(order, func(a, b eval.Ref) int { return cmp.Compare(stages[a], stages[b]) })
	return &plane{
		ctx: ctx, program: p, order: order, lenient: lenient, limit: limit, work: min(leastWork+workPerFace*limit, mostWork),
		maps: make([]*triple, nodes), active: make([]bool, nodes), drift: make([]float64, nodes), lastSums: make([]sumOfMaps, nodes),
	}
}

func (pl *plane) count(box eval.Box) (pieces int, ok bool) {
	sides := []*triple{tripleOf(0, 1, -box[1].Lo), tripleOf(-1, 0, box[0].Hi), tripleOf(0, -1, box[1].Hi), tripleOf(1, 0, -box[0].Lo)}
	edges := make([]edge, len(sides))
	for k, side := range sides {
		edges[k] = edge{from: corner(sides[(k+3)%4], side), line: side}
	}
	pl.visit(edges, 0)
	if pl.isStopped() {
		return 0, false
	}
	pieces = pl.join()
	return pieces, !pl.isStopped()
}

func (pl *plane) isStopped() bool {
	return pl.work < 0 || len(pl.faces) > pl.limit || pl.ctx.Err() != nil
}

// visit works out the nodes on a polygon from some place in the order, and cuts it wherever a ReLU bends.
func (pl *plane) visit(edges []edge, next int) {
	var heights []height
	for ; next < len(pl.order); next++ {
		if pl.isStopped() {
			return
		}
		r := pl.order[next]
		n := &pl.program.Nodes[r]
		if n.Form != eval.FormRelu {
			pl.maps[r], pl.drift[r] = pl.mapOf(r, pl.maps), pl.driftOfSum(n)
			continue
		}
		arg := pl.program.Arg(n, 0)
		heights = heights[:0]
		for _, e := range edges {
			if pl.maps[arg] != nil {
				heights = append(heights, pl.maps[arg].at(e.from))
			}
		}
		pl.work -= len(edges)
		isAbove, isBelow, overshoot := pl.sidesOf(heights)
		drift := pl.drift[arg]
		if overshoot > 0 {
			drift = interval.AddUp(drift, overshoot)
		}
		if isAbove && isBelow {
			var below []edge
			edges, below = pl.cut(edges, pl.maps[arg], heights)
			pl.maps[r] = nil
			pl.active[r] = false
			pl.drift[r] = drift
			pl.visit(below, next+1)
		}
		pl.active[r], pl.drift[r] = isAbove, drift
		pl.maps[r] = pl.mapOf(r, pl.maps)
	}
	pl.addFace(edges)
}

// mapOf returns a node's map, given those of the nodes before it and which ReLUs are active.
func (pl *plane) mapOf(r eval.Ref, maps []*triple) *triple {
	n := &pl.program.Nodes[r]
	switch {
	case n.Form == eval.FormVar:
		return tripleOf(float64(1-n.Index), float64(n.Index), 0)
	case n.Form == eval.FormAffine:
		return pl.rememberedSum(r, maps)
	case pl.active[r]:
		return maps[pl.program.Arg(n, 0)]
	}
	return nil
}

const workOfSum = 8

// rememberedSum returns an affine node's map. Neighbouring faces differ in few ReLUs, so it is mostly the one from last time.
func (pl *plane) rememberedSum(r eval.Ref, maps []*triple) *triple {
	n, last := &pl.program.Nodes[r], &pl.lastSums[r]
	args := pl.program.ArgsOf(n)
	pl.work -= workOfSum + len(args)
	if last.total != nil && slices.EqualFunc(args, last.terms, func(arg eval.Ref, term *triple) bool { return maps[arg] == term }) {
		return last.total
	}
	last.terms = last.terms[:0]
	for _, arg := range args {
		last.terms = append(last.terms, maps[arg])
	}
	last.total = combination(n.Bias.Hi, pl.program.WeightsOf(n), last.terms)
	return last.total
}

// sumOf returns an affine node's map without its bias.
func (pl *plane) sumOf(n *eval.Node, maps []*triple) *triple {
	terms := make([]*triple, n.Count)
	for k, arg := range pl.program.ArgsOf(n) {
		terms[k] = maps[arg]
	}
	pl.work -= workOfSum + len(terms)
	return combination(0, pl.program.WeightsOf(n), terms)
}

func (pl *plane) driftOfSum(n *eval.Node) (drift float64) {
	for k, arg := range pl.program.ArgsOf(n) {
		if pl.drift[arg] > 0 {
			drift = interval.AddUp(drift, interval.Point(pl.drift[arg]).Scale(pl.program.WeightsOf(n)[k]).Mag())
		}
	}
	return drift
}

// sidesOf says on which sides of a ReLU's kink a polygon lies, given the argument's heights at its corners. A side
// that only rounding reaches is ignored. The ReLU is then off by at most overshoot, since an affine map peaks at a corner.
func (pl *plane) sidesOf(heights []height) (isAbove, isBelow bool, overshoot float64) {
	var reached, clearly [3]bool // by sign + 1
	var furthest [3]float64
	for _, h := range heights {
		reached[h.sign+1] = true
		clearly[h.sign+1] = clearly[h.sign+1] || !h.vague
		furthest[h.sign+1] = max(furthest[h.sign+1], h.value.Mag())
	}
	if !pl.lenient || !reached[0] || !reached[2] || clearly[0] && clearly[2] {
		return reached[2], reached[0], 0
	}
	pl.ignored = true
	if clearly[2] {
		return true, false, furthest[0]
	}
	return false, true, furthest[2]
}

// cut divides a polygon along a line, which has these heights at its corners.
func (pl *plane) cut(edges []edge, line *triple, heights []height) (above, below []edge) {
	s := &seam{line: line}
	pl.seams = append(pl.seams, s)
	lines := [2]*triple{line, line.negated()}
	var parts [2][]edge
	for k, e := range edges {
		start, end := heights[k].sign, heights[(k+1)%len(edges)].sign
		own, other := (1-cmp.Or(start, end))/2, (1+cmp.Or(start, end))/2 // the part that the edge starts in, and the other
		parts[own] = append(parts[own], e)
		switch {
		case start*end < 0:
			const workOfCorner = 16
			pl.work -= workOfCorner
			crossing := corner(e.line, lines[own])
			parts[own] = append(parts[own], edge{crossing, lines[own], &s.shores[own]})
			parts[other] = append(parts[other], edge{crossing, e.line, e.shore})
		case end == 0:
			parts[own] = append(parts[own], edge{edges[(k+1)%len(edges)].from, lines[own], &s.shores[own]})
		}
	}
	return parts[0], parts[1]
}

func (pl *plane) addFace(edges []edge) {
	result := pl.program.Result()
	f := &face{value: cmp.Or(pl.maps[result], &triple{}), active: slices.Clone(pl.active), drift: pl.drift[result]}
	for k, e := range edges {
		f.corners = append(f.corners, e.from)
		if e.shore != nil {
			*e.shore = append(*e.shore, border{face: f, ends: [2]*triple{e.from, edges[(k+1)%len(edges)].from}})
		}
	}
	pl.faces = append(pl.faces, f)
}

func (pl *plane) polygons() []Polygon {
	numbers := map[*face]int{}
	polygons := make([]Polygon, len(pl.faces))
	for i, f := range pl.faces {
		_, met := numbers[f.leader()]
		if !met {
			numbers[f.leader()] = len(numbers)
		}
		polygons[i].Piece = numbers[f.leader()]
		for _, p := range f.corners {
			polygons[i].Corners = append(polygons[i].Corners, [2]float64{p.near[0].Hi, p.near[1].Hi})
		}
	}
	return polygons
}
