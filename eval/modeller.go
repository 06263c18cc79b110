package eval

import (
	"math"

	"approx/eval/internal/polytope"
	"approx/eval/internal/scratch"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// Modeller holds what the forms' rules need to make Taylor models of a graph's nodes on one region.
type Modeller struct {
	Graph *Graph
	Space taylor.Space
	// The region's box is Centre + Radius·u for u in [−1, 1]^d. Shape is the region in u, or nil if it is all of that cube.
	Centre, Radius []wide.Number
	Shape          *polytope.Polytope
	// Facts and Models are those of the nodes so far.
	Facts  []Fact
	Models []taylor.Model
	// OpenSteps gathers the steps that may go either way.
	OpenSteps []Ref

	series jet.Series
}

// ModelOf returns a model of node r, whose fact is known. It may be one that says nothing.
func (m *Modeller) ModelOf(r Ref) taylor.Model {
	n := &m.Graph.Nodes[r]
	if arg, sign, ok := m.Graph.PassesThrough(n, m.Facts); ok {
		return m.Line(Line{Slope: wide.Of(sign)}, &m.Models[arg])
	}
	return forms[n.Form].model(m, r)
}

var unmodelled = taylor.Model{Tail: math.Inf(1)}

// arg returns the model and the fact of argument k of node r.
func (m *Modeller) arg(r Ref, k int) (*taylor.Model, *Fact) {
	arg := m.Graph.Arg(&m.Graph.Nodes[r], k)
	return &m.Models[arg], &m.Facts[arg]
}

// Line returns the model of l(x).
func (m *Modeller) Line(l Line, x *taylor.Model) taylor.Model {
	if l.Slope.Is(1) && l.Intercept.Is(0) {
		return *x
	}
	sum := m.Space.NewSum(l.Intercept)
	sum.Add(l.Slope, x)
	return sum.Total()
}

// combine returns u·x + v·y.
func (m *Modeller) combine(u float64, x *taylor.Model, v float64, y *taylor.Model) taylor.Model {
	sum := m.Space.NewSum(wide.Number{})
	sum.Add(wide.Of(u), x)
	sum.Add(wide.Of(v), y)
	return sum.Total()
}

// kinkIn blames a switch whose argument is x.
func (m *Modeller) kinkIn(x *taylor.Model) taylor.Blame {
	return taylor.Blame{Axis: m.Space.Culprit(x).Axis, Kink: true}
}

// unsettled is the model, which says nothing, of a switch r that may go either way.
func (m *Modeller) unsettled(r Ref) taylor.Model {
	x, _ := m.arg(r, 0)
	return taylor.Flat(interval.Entire, m.kinkIn(x))
}

// compose models the derivative of f of that order, of an x that lies in span.
func (m *Modeller) compose(f *Function, derivative int, x *taylor.Model, span interval.Interval) taylor.Model {
	about := x.Centre.Hi
	span = span.Hull(interval.Point(about))
	if !x.IsFinite() || !span.IsFinite() || f.Domain.Covers(span) != Defined {
		return unmodelled
	}
	terms := m.Space.Order() + 2
	if x.IsFlat() {
		terms = 3
	}
	m.series = scratch.Zeroed(m.series, 4*terms+2*derivative)
	over, at, spare := m.series[:terms], m.series[terms:2*terms], m.series[2*terms:]
	f.expand(over, span, derivative, spare)
	e := taylor.Expansion{About: about, Reach: span.Shift(-about).Mag(), Over: over}
	degree, remainder := e.Degree()
	m.Space.Work += int64(200 + 5*terms*terms)
	if math.IsInf(remainder, 1) {
		return unmodelled
	}
	e.At = at[:degree+1]
	f.expand(e.At, interval.Point(about), derivative, spare)
	return m.Space.Compose(&e, x, remainder)
}
