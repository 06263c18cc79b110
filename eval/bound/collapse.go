package bound

import (
	"cmp"
	"slices"

	"approx/eval"
	"approx/eval/internal/scratch"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// ramp is one ReLU or step of a sum, as a function of base: it is line on one side of a break and 0 on the other.
type ramp struct {
	at      float64
	base    eval.Ref
	term    int32 // its place in the sum
	falling bool  // it is non-zero below the break
	early   bool  // it breaks before at, though after every smaller float
}

const (
	// A table gives the range of a bump, which intervals on its ReLUs cannot, so even a small one pays at first.
	minFirstRamps = 2
	// Later, and on anything but a variable, it has to be quicker than the ReLUs.
	minLaterRamps = 12
)

// gone marks a term that has moved into a table.
const gone = -1

// collapse replaces the ReLUs and steps of one argument in the sum by a table.
func (s *specialiser) collapse() {
	least := minLaterRamps
	if s.Sharing {
		least = minFirstRamps
	}
	if len(s.sum.terms) < least || s.source.restraint >= keepSteps {
		return
	}
	ramps := scratch.Empty(s.sum.ramps, len(s.sum.terms))
	for i, t := range s.sum.terms {
		if r, ok := s.rampOf(t.arg); ok {
			r.term = int32(i)
			ramps = append(ramps, r)
		}
	}
	s.sum.ramps = ramps
	slices.SortFunc(ramps, func(a, b ramp) int {
		if a.base != b.base {
			return int(a.base - b.base)
		}
		return cmp.Or(cmp.Compare(a.at, b.at), int(a.term-b.term))
	})
	ramps = s.withOneStartEach(ramps)
	for len(ramps) > 0 {
		count := 1
		for count < len(ramps) && ramps[count].base == ramps[0].base {
			count++
		}
		group := ramps[:count]
		if count >= minLaterRamps || (count >= least && s.Nodes[group[0].base].Form == eval.FormVar) {
			table := s.tableOf(group, s.takeLine(group))
			for _, r := range group {
				s.sum.terms[r.term].arg = gone
			}
			s.sum.terms[group[0].term] = term{wide.Of(1), table}
		}
		ramps = ramps[count:]
	}
	s.sum.terms = slices.DeleteFunc(s.sum.terms, func(t term) bool { return t.arg == gone })
}

// withOneStartEach drops the sorted ramps that break between the same two floats as an earlier one, but
// at another real number. A table has no piece for what lies between them, so they stay terms of the sum.
func (s *specialiser) withOneStartEach(ramps []ramp) []ramp {
	kept := ramps[:0]
	var first ramp
	for i, r := range ramps {
		if i == 0 || r.base != first.base || r.at != first.at {
			first = r
		} else if (r.early || first.early) && !s.breaksWith(r, first) {
			continue
		}
		kept = append(kept, r)
	}
	return kept
}

// breaksWith reports whether r breaks exactly where first does. A ReLU is 0 there on either side.
func (s *specialiser) breaksWith(r, first ramp) bool {
	own, other := s.startOf(r), s.startOf(first)
	return own.AtRootOf(other.Line).Is(0) && (own.Strict == other.Strict || s.formOf(r) == eval.FormRelu)
}

func (s *specialiser) formOf(r ramp) eval.Form { return s.Nodes[s.sum.terms[r.term].arg].Form }

// argumentOf returns the line that a ramp of a variable reads.
func (s *specialiser) argumentOf(r ramp) eval.Line {
	_, l, _ := axisLine(&s.Graph, s.Arg(&s.Nodes[s.sum.terms[r.term].arg], 0))
	return l
}

// startOf returns the reals past the break of a ramp of a variable.
func (s *specialiser) startOf(r ramp) eval.HalfLine {
	exact, _ := nominalLine(s.argumentOf(r), interval.Interval{})
	return eval.HalfLine{Line: exact}.Rising()
}

// takeLine removes from the sum the part that is linear in the group's base: the ramps that are
// always on. They may be huge and cancel the others, which only one table would see.
func (s *specialiser) takeLine(group []ramp) (l eval.Line) {
	base := group[0].base
	if s.Nodes[base].Form != eval.FormVar {
		return l
	}
	i := slices.IndexFunc(s.sum.terms, func(t term) bool { return t.arg == base })
	if i >= 0 {
		l.Slope, s.sum.terms[i].arg = s.sum.terms[i].weight, gone
	}
	if len(group) > maxSharedRamps && s.sum.bias.IsFinite() {
		l.Intercept, s.sum.bias = s.sum.bias, wide.Number{}
	}
	return l
}

// rampOf recognises a ReLU or step whose break is exactly known.
func (s *specialiser) rampOf(r eval.Ref) (ramp, bool) {
	n := &s.Nodes[r]
	if (n.Form != eval.FormRelu && n.Form != eval.FormStep) || !s.facts[r].Sure() {
		return ramp{}, false
	}
	x := s.Args[n.First]
	inner := s.Nodes[x]
	if axis, l, ok := axisLine(&s.Graph, x); ok {
		// A ReLU whose line has an error breaks where the exact part does, and newTable adds that error. A step cannot.
		exact, slack := nominalLine(l, s.region.box[axis])
		doubt, across := crossing(&exact, s.region.box[axis], 0)
		early := exact.Slope.Hi < 0 || !exact.At(across).Is(0)
		if inner.Form == eval.FormAffine {
			x = s.Args[inner.First]
		}
		return ramp{at: across, base: x, falling: l.Slope.Hi < 0, early: early}, doubt == across && (slack == 0 || n.Form == eval.FormRelu)
	}
	switch {
	case inner.Form != eval.FormAffine:
		return ramp{base: x}, true
	case !s.Sharing || !inner.Bias.IsFloat() || len(s.sum.terms) < minLaterRamps || s.isLoneRow(x):
		return ramp{}, false
	case inner.Count == 1 && s.Weight(&inner, 0).Is(1):
		return ramp{at: -inner.Bias.Hi, base: s.Args[inner.First]}, true
	}
	for k := range int(inner.Count) {
		s.Push(s.Args[int(inner.First)+k], s.Weight(&inner, k))
	}
	return ramp{at: -inner.Bias.Hi, base: s.number(wide.Number{})}, true
}

// isLoneRow reports whether no unit beside x has x's first weight, which spares a dense layer the search for ridges.
func (s *specialiser) isLoneRow(x eval.Ref) bool {
	n := &s.Nodes[x]
	for near := max(x-4, 0); near <= x+4 && int(near) < len(s.Nodes); near++ {
		other := &s.Nodes[near]
		if near != x && other.Form == eval.FormAffine && other.Count == n.Count && s.WeightsOf(other)[0] == s.WeightsOf(n)[0] {
			return false
		}
	}
	return true
}

// lineOf returns the term of r where it is not 0, as a function of r's base.
func (s *specialiser) lineOf(r ramp) eval.Line {
	t := s.sum.terms[r.term]
	n := &s.Nodes[t.arg]
	if n.Form == eval.FormStep {
		return eval.Line{Intercept: t.weight}
	}
	l := eval.Line{Slope: wide.Of(1), Intercept: wide.Of(-r.at)}
	if s.Nodes[r.base].Form == eval.FormVar {
		l = s.argumentOf(r)
	}
	return eval.Line{Slope: scaled(t.weight, l.Slope), Intercept: t.weight.Mul(l.Intercept)}
}

// Sums of up to this many ramps are looked up before a table is made: the cells of a grid repeat them.
const maxSharedRamps = 8

// tableOf returns the table of the group's ramps plus a line, which for a small group passes through 0.
func (s *specialiser) tableOf(group []ramp, under eval.Line) eval.Ref {
	if !s.Sharing || len(group) > maxSharedRamps {
		return s.newTable(group, under)
	}
	s.Push(group[0].base, under.Slope)
	for _, r := range group {
		s.Push(s.sum.terms[r.term].arg, s.sum.terms[r.term].weight)
	}
	key := s.number(wide.Number{})
	if _, ok := s.tabled[key]; !ok {
		if s.tabled == nil {
			s.tabled = map[eval.Ref]eval.Ref{}
		}
		s.tabled[key] = s.newTable(group, under)
	}
	return s.tabled[key]
}

func (s *specialiser) newTable(group []ramp, under eval.Line) eval.Ref {
	t := eval.NewTable(under, len(group))
	for _, r := range group {
		if r.falling {
			t.Lines[0].Add(s.lineOf(r), 1)
		}
		base := &s.Nodes[r.base]
		if base.Form == eval.FormVar {
			// Within its line's error of 0 a ReLU may be on the other side, which moves it by that error at most.
			_, slack := nominalLine(s.argumentOf(r), s.region.box[base.Index])
			t.Lines[0].Intercept = t.Lines[0].Intercept.Widen(wide.Product(slack, s.sum.terms[r.term].weight.Mag()))
		}
	}
	for i, r := range group {
		t.PieceFrom(r.at).Add(s.lineOf(r), 1-2*eval.Truth(r.falling))
		if r.early && (i == 0 || r.at != group[i-1].at) {
			if t.Starts == nil {
				t.Starts = make([]eval.HalfLine, len(group))
			}
			t.Starts[len(t.Breaks)-1] = s.startOf(r)
		}
		t.Jumps = t.Jumps || s.formOf(r) == eval.FormStep
	}
	return s.learn(s.AddTable(t, group[0].base))
}
