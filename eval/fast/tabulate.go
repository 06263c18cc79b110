package fast

import (
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/internal/wide"
	"approx/internal/fused"
)

const (
	// With fewer kinks than this in its way, a program is as quick as a table.
	minTabulatedKinks = 4
	// A table of more pieces would not stay in the cache.
	maxTabulatedPieces = 1 << 12
	// tabulateWork is the work of one term of an affine node, in the units of Cost.
	tabulateWork = 40
)

// Tabulate turns the piecewise linear terms of a specialised program of one variable, however deep
// they are, into one table. It reports false if that would take more than the given work, in the
// units of Cost. The table is rounded as batches are, and the result serves only an Evaluator.
func (p Program) Tabulate(work float64) (Program, bool) {
	table, ok := tabulate(p.source, work)
	if !ok {
		return p, false
	}
	return Of(table), true
}

// followPieces finds the pieces of the piecewise linear terms, unless they have few kinks or take more than that work.
func followPieces(p *bound.Program, work float64) (*tabulator, bool) {
	if p.Dim() != 1 || !p.HasSwitch() || p.Nodes[p.Result()].Form != eval.FormAffine {
		return nil, false
	}
	t := &tabulator{Program: p, units: make([]linearUnit, len(p.Nodes)), budget: work / tabulateWork}
	return t, t.choose() >= minTabulatedKinks && t.visit(0, p.Box()[0].Lo, p.Box()[0].Hi, segment{})
}

func tabulate(p *bound.Program, work float64) (*eval.Program, bool) {
	t, ok := followPieces(p, work)
	if !ok {
		return nil, false
	}
	out := &p.Nodes[p.Result()]
	pieces := eval.RoundedTable(t.starts, t.values, t.slopes)
	b := eval.NewBuilder(1)
	renamed := b.InlineAll(p.Program, b.Vars())
	lookup := b.AddTable(pieces, b.Var(0))
	for k, arg := range p.ArgsOf(out) {
		if !t.units[arg].linear {
			b.Push(renamed[arg], p.Weight(out, k))
		}
	}
	b.Push(lookup, wide.Of(1))
	return b.Program(b.AddAffine(out.Bias)), true
}

// segment is a line, by its value at the start of the box and its slope.
type segment struct{ value, slope float64 }

func (s segment) plus(weight float64, other segment) segment {
	return segment{s.value + float64(weight*other.value), s.slope + float64(weight*other.slope)}
}

// linearUnit is what a tabulator knows of a node.
type linearUnit struct {
	segment         // on the stretch being visited
	share   float64 // its weight in the result
	linear  bool    // piecewise
}

// tabulator follows the stretches on which every node is a line, from left to right.
type tabulator struct {
	*bound.Program
	units                  []linearUnit
	order                  []eval.Ref // the piecewise linear nodes
	spent, budget          float64
	starts, values, slopes []float64
}

// choose finds the piecewise linear nodes, and counts those with a kink.
func (t *tabulator) choose() (kinks int) {
	for r := range t.Result() {
		n := &t.Nodes[r]
		args := t.ArgsOf(n)
		linear := !slices.ContainsFunc(args, func(arg eval.Ref) bool { return !t.units[arg].linear })
		switch {
		case !linear:
		case n.Form == eval.FormRelu || n.Form == eval.FormAbs || n.Form == eval.FormMax:
			kinks++
		case n.Form == eval.FormTable:
			linear = t.Nodes[args[0]].Form == eval.FormVar && !t.Tables[n.Index].Jumps
		default:
			linear = n.Form == eval.FormVar || n.Form == eval.FormAffine
		}
		t.units[r].linear = linear
		if linear {
			t.order = append(t.order, r)
		}
	}
	out := &t.Nodes[t.Result()]
	for k, arg := range t.ArgsOf(out) {
		t.units[arg].share += t.WeightsOf(out)[k]
	}
	return kinks
}

// visit finishes the stretch from lo to hi, on which the nodes before order[from] add up to sum.
func (t *tabulator) visit(from int, lo, hi float64, sum segment) bool {
	for i := from; i < len(t.order); i++ {
		u := &t.units[t.order[i]]
		for {
			var end float64
			u.segment, end = t.firstSegment(&t.Nodes[t.order[i]], lo, hi)
			if end >= hi {
				break
			}
			if !t.visit(i+1, lo, end, sum.plus(u.share, u.segment)) {
				return false
			}
			lo = end
		}
		sum = sum.plus(u.share, u.segment)
	}
	side := t.Box()[0]
	value := fused.Exact(sum.slope, lo-side.Lo, sum.value)
	t.starts = append(t.starts, lo)
	t.values = append(t.values, value)
	t.slopes = append(t.slopes, sum.slope)
	// Once there is a sample of the pieces, it tells whether the rest are worth starting on.
	const sample = 16
	done := 1.0
	if len(t.starts) >= sample {
		done = min(2*(hi-side.Lo)/(side.Hi-side.Lo), 1)
	}
	return t.spent <= done*t.budget && float64(len(t.starts)) <= done*maxTabulatedPieces && value*0 == 0
}

// firstSegment returns the line that n starts with at lo, and where that ends: above lo, unless hi is not.
func (t *tabulator) firstSegment(n *eval.Node, lo, hi float64) (s segment, end float64) {
	args, origin := t.ArgsOf(n), t.Box()[0].Lo
	t.spent += float64(1 + len(args))
	switch n.Form {
	case eval.FormVar:
		return segment{origin, 1}, hi
	case eval.FormAffine:
		s.value = n.Bias.Hi
		for k, weight := range t.WeightsOf(n) {
			s = s.plus(weight, t.units[args[k]].segment)
		}
		return s, hi
	case eval.FormTable:
		pieces := t.Tables[n.Index]
		k := pieces.Piece(lo)
		end = hi
		if k < len(pieces.Breaks) {
			end = pieces.Breaks[k]
		}
		return segment{pieces.Line(k).At(origin).Hi, pieces.Line(k).Slope.Hi}, end
	}
	x := t.units[args[0]].segment
	root, above := origin-x.value/x.slope, x.value > 0
	end = hi
	if x.slope != 0 {
		above = (root <= lo) == (x.slope > 0)
		if root > lo {
			end = root
		}
	}
	switch {
	case n.Form == eval.FormMax:
		s = t.units[args[2-int(eval.Truth(above))]].segment
	case above:
		s = x
	case n.Form == eval.FormAbs:
		s = s.plus(-1, x)
	}
	return s, end
}
