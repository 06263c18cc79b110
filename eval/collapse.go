package eval

import (
	"cmp"
	"slices"

	"approx/eval/internal/wide"
)

// ramp is one ReLU or step of a sum, as a function of base: it is line on one side of a break and 0 on the other.
type ramp struct {
	at      float64
	base    Ref
	term    int32 // its place in the sum
	falling bool  // it is non-zero below the break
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
	if s.sharing {
		least = minFirstRamps
	}
	if len(s.sum.terms) < least {
		return
	}
	ramps := slices.Grow(s.sum.ramps[:0], len(s.sum.terms))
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
	for len(ramps) > 0 {
		count := 1
		for count < len(ramps) && ramps[count].base == ramps[0].base {
			count++
		}
		if group := ramps[:count]; count >= minLaterRamps || (count >= least && s.nodes[group[0].base].form == formVar) {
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

// takeLine removes from the sum the part that is linear in the group's base: the ramps that are
// always on. They may be huge and cancel the others, which only one table would see.
func (s *specialiser) takeLine(group []ramp) (l line) {
	base := group[0].base
	if s.nodes[base].form != formVar {
		return l
	}
	if i := slices.IndexFunc(s.sum.terms, func(t term) bool { return t.arg == base }); i >= 0 {
		l.slope, s.sum.terms[i].arg = s.sum.terms[i].weight, gone
	}
	if len(group) > maxSharedRamps && s.sum.bias.IsFinite() {
		l.intercept, s.sum.bias = s.sum.bias, wide.Number{}
	}
	return l
}

// rampOf recognises a ReLU or step whose break is exactly known.
func (s *specialiser) rampOf(r Ref) (ramp, bool) {
	n := &s.nodes[r]
	if (n.form != formRelu && n.form != formStep) || !s.facts[r].sure() {
		return ramp{}, false
	}
	x := s.args[n.first]
	inner := s.nodes[x]
	// A variable takes only floats, so any line of it has a first float past its root.
	if axis, l, ok := s.axisLine(x); ok {
		doubt, across := l.crossing(s.region.box[axis], 0)
		if inner.form == formAffine {
			x = s.args[inner.first]
		}
		return ramp{at: across, base: x, falling: l.slope.Hi < 0}, doubt == across
	}
	switch {
	case inner.form != formAffine:
		return ramp{base: x}, true
	case !s.sharing || !inner.bias.IsFloat() || len(s.sum.terms) < minLaterRamps || s.isLoneRow(x):
		return ramp{}, false
	case inner.count == 1 && s.weight(&inner, 0).Is(1):
		return ramp{at: -inner.bias.Hi, base: s.args[inner.first]}, true
	}
	for k := range int(inner.count) {
		s.push(s.args[int(inner.first)+k], s.weight(&inner, k))
	}
	return ramp{at: -inner.bias.Hi, base: s.number(wide.Number{})}, true
}

// isLoneRow reports whether no unit beside x has x's first weight, which spares a dense layer the search for ridges.
func (s *specialiser) isLoneRow(x Ref) bool {
	n := &s.nodes[x]
	for near := max(x-4, 0); near <= x+4 && int(near) < len(s.nodes); near++ {
		other := &s.nodes[near]
		if near != x && other.form == formAffine && other.count == n.count && s.weights[other.first] == s.weights[n.first] {
			return false
		}
	}
	return true
}

// lineOf returns the term of r where it is not 0, as a function of r's base.
func (s *specialiser) lineOf(r ramp) line {
	t := s.sum.terms[r.term]
	n := &s.nodes[t.arg]
	if n.form == formStep {
		return line{intercept: t.weight}
	}
	l := line{wide.Of(1), wide.Of(-r.at)}
	if s.nodes[r.base].form == formVar {
		_, l, _ = s.axisLine(s.args[n.first])
	}
	return line{scaled(t.weight, l.slope), t.weight.Mul(l.intercept)}
}

// Sums of up to this many ramps are looked up before a table is made: the cells of a grid repeat them.
const maxSharedRamps = 8

// tableOf returns the table of the group's ramps plus a line, which for a small group passes through 0.
func (s *specialiser) tableOf(group []ramp, under line) Ref {
	if !s.sharing || len(group) > maxSharedRamps {
		return s.newTable(group, under)
	}
	s.push(group[0].base, under.slope)
	for _, r := range group {
		s.push(s.sum.terms[r.term].arg, s.sum.terms[r.term].weight)
	}
	key := s.number(wide.Number{})
	if _, ok := s.tabled[key]; !ok {
		if s.tabled == nil {
			s.tabled = map[Ref]Ref{}
		}
		s.tabled[key] = s.newTable(group, under)
	}
	return s.tabled[key]
}

func (s *specialiser) newTable(group []ramp, under line) Ref {
	t := &table{breaks: make([]float64, 0, len(group)), lines: append(make([]line, 0, len(group)+1), under)}
	for _, r := range group {
		if r.falling {
			t.lines[0].add(s.lineOf(r), 1)
		}
	}
	for i, r := range group {
		if i == 0 || r.at != group[i-1].at {
			t.breaks, t.lines = append(t.breaks, r.at), append(t.lines, t.lines[len(t.lines)-1])
		}
		t.lines[len(t.lines)-1].add(s.lineOf(r), 1-2*truth(r.falling))
		t.jumps = t.jumps || s.nodes[s.sum.terms[r.term].arg].form == formStep
	}
	return s.learn(s.lookup(t, group[0].base))
}

func (l *line) add(other line, sign float64) {
	if sign < 0 {
		other = line{other.slope.Neg(), other.intercept.Neg()}
	}
	l.slope, l.intercept = l.slope.Add(other.slope), l.intercept.Add(other.intercept)
}
