package bound

import (
	"approx/eval"
	"approx/eval/interval"
)

// A function that is constant on each cell of a grid is a table of an index, which is a sum of one table for each
// variable. Its error is that, less a smooth function. One model of the smooth function serves a whole block of the
// grid: on each cell it is its linear part there, which is a sum over the axes too, plus a bound on the rest.

// mostGridCells is the largest block that is scanned. In a larger one the rest would seldom be small.
const mostGridCells = 1 << 10

// gridSlab is one piece of the table of one variable.
type gridSlab struct {
	index  interval.Interval // its term of the index
	linear interval.Interval // its term of the linear part
}

// gridScan bounds weight·values(index) + linear over all the cells of a block.
type gridScan struct {
	values *eval.Table
	weight interval.Interval
	axes   [][]gridSlab

	piece int // of values, in which the last cell's index lay
	span  interval.Interval
	cells int
}

// byGrid follows a pass. It encloses a program that is a multiple of such a function plus other terms.
func (a *Analyser) byGrid() (span interval.Interval, ok bool) {
	p := a.program
	out := &p.Nodes[p.Result()]
	if len(p.Tables) < 2 || out.Form != eval.FormAffine || !a.Facts[p.Result()].Sure() {
		return span, false
	}
	var s gridScan
	var index *eval.Node
	others := a.Space.NewSum(out.Bias)
	for k, arg := range p.ArgsOf(out) {
		n := &p.Nodes[arg]
		if index == nil && n.Form == eval.FormTable && p.Nodes[p.Arg(n, 0)].Form == eval.FormAffine {
			index = &p.Nodes[p.Arg(n, 0)]
			s.values = p.Tables[n.Index]
			s.weight = p.Weight(out, k).Interval()
		} else {
			others.Add(p.Weight(out, k), &a.Models[arg])
		}
	}
	smooth := others.Total()
	if index == nil || !smooth.IsFinite() {
		return span, false
	}
	slopes, rest := a.Space.Linearise(&smooth)
	s.axes, ok = a.slabsOf(index, slopes)
	if !ok {
		return span, false
	}
	s.scan(0, gridSlab{index: index.Bias.Interval(), linear: rest})
	a.Space.Work += int64(300 + 60*s.cells)
	return s.span, s.span.IsFinite()
}

// slabsOf divides each axis where a term of the index changes. It reports false unless each term is a table of a
// variable of its own, and the cells are few.
func (a *Analyser) slabsOf(index *eval.Node, slopes []float64) (axes [][]gridSlab, ok bool) {
	p, r := a.program, &a.region
	terms := make([]int, p.Dim()) // of each axis, counted from 1
	cells := 1
	for k, arg := range p.ArgsOf(index) {
		n := &p.Nodes[arg]
		if n.Form != eval.FormTable {
			return nil, false
		}
		x := &p.Nodes[p.Arg(n, 0)]
		if x.Form != eval.FormVar || terms[x.Index] != 0 {
			return nil, false
		}
		terms[x.Index] = k + 1
		first, last := p.Tables[n.Index].Pieces(&a.Facts[p.Arg(n, 0)])
		cells *= last - first + 1
		if cells > mostGridCells {
			return nil, false
		}
	}
	cube := interval.Interval{Lo: -1, Hi: 1}
	for axis, term := range terms {
		if term == 0 {
			axes = append(axes, []gridSlab{{linear: cube.Scale(slopes[axis])}})
			continue
		}
		n := &p.Nodes[p.Arg(index, term-1)]
		t, x := p.Tables[n.Index], &a.Facts[p.Arg(n, 0)]
		first, last := t.Pieces(x)
		slabs := make([]gridSlab, 0, last-first+1)
		for k := first; k <= last; k++ {
			reach := t.Reach(x.Interval, k, first, last)
			u := reach.Sub(r.centre[axis].Interval()).Div(r.radius[axis].Interval()).Intersect(cube)
			slabs = append(slabs, gridSlab{t.Line(k).Over(reach).Mul(p.Weight(index, term-1).Interval()), u.Scale(slopes[axis])})
		}
		axes = append(axes, slabs)
	}
	return axes, true
}

// scan visits every cell that has these sums over the axes before the given one.
func (s *gridScan) scan(axis int, sum gridSlab) {
	if axis < len(s.axes) {
		for _, slab := range s.axes[axis] {
			s.scan(axis+1, gridSlab{sum.index.Add(slab.index), sum.linear.Add(slab.linear)})
		}
		return
	}
	own := s.lookUp(sum.index).Mul(s.weight).Add(sum.linear)
	if s.cells > 0 {
		own = own.Hull(s.span)
	}
	s.span = own
	s.cells++
}

// lookUp encloses the table on an index. Along the last axis that lies in the piece after the one before.
func (s *gridScan) lookUp(index interval.Interval) interval.Interval {
	t := s.values
	isIn := func(k int) bool {
		return k < t.Len() && (k == 0 || t.Breaks[k-1] <= index.Lo) && (k == len(t.Breaks) || index.Hi < interval.Down(t.Breaks[k]))
	}
	s.piece++
	if !isIn(s.piece) {
		s.piece = t.Piece(index.Lo)
	}
	if !isIn(s.piece) {
		return interval.Entire
	}
	return t.Line(s.piece).Over(index)
}
