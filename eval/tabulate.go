package eval

import (
	"math"
	"slices"

	"approx/eval/internal/wide"
	"approx/eval/simd"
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
func (p *Program) Tabulate(work float64) (*Program, bool) {
	out := &p.nodes[p.result()]
	if p.dim != 1 || !p.bends || out.form != formAffine {
		return nil, false
	}
	t := tabulator{Program: p, units: make([]linearUnit, len(p.nodes)), budget: work / tabulateWork}
	if t.choose() < minTabulatedKinks || !t.visit(0, p.box[0].Lo, p.box[0].Hi, segment{}) {
		return nil, false
	}
	pieces := &table{}
	pieces.kernelOnce.Do(func() { pieces.kernel = simd.NewTable(t.starts, t.values, t.slopes) })
	b := NewBuilder(1)
	renamed := b.inline(p, b.Vars())
	lookup := b.lookup(pieces, b.Var(0))
	for k, arg := range p.argsOf(out) {
		if !t.units[arg].linear {
			b.push(renamed[arg], p.weight(out, k))
		}
	}
	b.push(lookup, wide.Of(1))
	return b.Program(b.constant(out.bias)), true
}

// segment is a line, by its value at the start of the box and its slope.
type segment struct{ value, slope float64 }

func (s segment) plus(weight float64, other segment) segment {
	return segment{math.FMA(weight, other.value, s.value), math.FMA(weight, other.slope, s.slope)}
}

// linearUnit is what a tabulator knows of a node.
type linearUnit struct {
	segment         // on the stretch being visited
	share   float64 // its weight in the result
	linear  bool    // piecewise
}

// tabulator follows the stretches on which every node is a line, from left to right.
type tabulator struct {
	*Program
	units                  []linearUnit
	order                  []Ref // the piecewise linear nodes
	spent, budget          float64
	starts, values, slopes []float64
}

// choose finds the piecewise linear nodes, and counts those with a kink.
func (t *tabulator) choose() (kinks int) {
	for r := range t.result() {
		n := &t.nodes[r]
		args := t.argsOf(n)
		linear := !slices.ContainsFunc(args, func(arg Ref) bool { return !t.units[arg].linear })
		switch {
		case !linear:
		case n.form == formRelu || n.form == formAbs || n.form == formMax:
			kinks++
		case n.form == formTable:
			linear = t.nodes[args[0]].form == formVar && !t.tables[n.index].jumps
		default:
			linear = n.form == formVar || n.form == formAffine
		}
		if t.units[r].linear = linear; linear {
			t.order = append(t.order, r)
		}
	}
	out := &t.nodes[t.result()]
	for k, arg := range t.argsOf(out) {
		t.units[arg].share += t.weights[int(out.first)+k]
	}
	return kinks
}

// visit finishes the stretch from lo to hi, on which the nodes before order[from] add up to sum.
func (t *tabulator) visit(from int, lo, hi float64, sum segment) bool {
	for i := from; i < len(t.order); i++ {
		u := &t.units[t.order[i]]
		for {
			var end float64
			if u.segment, end = t.firstSegment(&t.nodes[t.order[i]], lo, hi); end >= hi {
				break
			}
			if !t.visit(i+1, lo, end, sum.plus(u.share, u.segment)) {
				return false
			}
			lo = end
		}
		sum = sum.plus(u.share, u.segment)
	}
	side := t.box[0]
	value := math.FMA(sum.slope, lo-side.Lo, sum.value)
	t.starts, t.values, t.slopes = append(t.starts, lo), append(t.values, value), append(t.slopes, sum.slope)
	// Once there is a sample of the pieces, it tells whether the rest are worth starting on.
	const sample = 16
	done := 1.0
	if len(t.starts) >= sample {
		done = min(2*(hi-side.Lo)/(side.Hi-side.Lo), 1)
	}
	return t.spent <= done*t.budget && float64(len(t.starts)) <= done*maxTabulatedPieces && value-value == 0
}

// firstSegment returns the line that n starts with at lo, and where that ends: above lo, unless hi is not.
func (t *tabulator) firstSegment(n *node, lo, hi float64) (s segment, end float64) {
	args, origin := t.argsOf(n), t.box[0].Lo
	t.spent += float64(1 + len(args))
	switch n.form {
	case formVar:
		return segment{origin, 1}, hi
	case formAffine:
		s.value = n.bias.Hi
		for k, weight := range t.weights[n.first:][:len(args)] {
			s = s.plus(weight, t.units[args[k]].segment)
		}
		return s, hi
	case formTable:
		pieces := t.tables[n.index]
		k := pieces.piece(lo)
		if end = hi; k < len(pieces.breaks) {
			end = pieces.breaks[k]
		}
		return segment{pieces.lines[k].at(origin).Hi, pieces.lines[k].slope.Hi}, end
	}
	x := t.units[args[0]].segment
	root, above := origin-x.value/x.slope, x.value > 0
	if end = hi; x.slope != 0 {
		if above = (root <= lo) == (x.slope > 0); root > lo {
			end = root
		}
	}
	switch {
	case n.form == formMax:
		s = t.units[args[2-int(truth(above))]].segment
	case above:
		s = x
	case n.form == formAbs:
		s = s.plus(-1, x)
	}
	return s, end
}
