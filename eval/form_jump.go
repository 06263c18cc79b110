package eval

import (
	"math"

	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/simd"
)

// The switches that jump are constant between their levels.
func init() {
	// A step is 1 where its argument is 0 or more, and else 0.
	forms[FormStep] = form{
		value: stepValue,
		batch: unaryBatch(simd.Step),
		fact: func(g *Graph, n *Node, facts []Fact) Fact {
			x := &facts[g.Arg(n, 0)]
			return Fact{Interval: interval.Interval{Lo: Truth(x.Lo >= 0), Hi: Truth(!x.Negative())}}
		},
		model: func(m *Modeller, r Ref) taylor.Model {
			m.OpenSteps = append(m.OpenSteps, r)
			return m.unsettled(r)
		},
		isSwitch: true,
		mayJump:  always,
		slope:    noSlope,
	}

	// A side is the slope of a ReLU: a step that may take either value at 0.
	forms[FormSide] = form{
		value: stepValue,
		batch: unaryBatch(simd.Step),
		fact: func(g *Graph, n *Node, facts []Fact) Fact {
			x := &facts[g.Arg(n, 0)]
			return Fact{Interval: interval.Interval{Lo: Truth(x.Lo >= 0), Hi: Truth(x.Lo >= 0 || x.Hi > 0)}}
		},
		model:    (*Modeller).unsettled,
		isSwitch: true,
		mayJump:  always,
		slope:    noSlope,
	}

	forms[FormFloor] = form{
		value:    func(g *Graph, n *Node, values []float64) float64 { return math.Floor(values[g.Arg(n, 0)]) },
		batch:    unaryBatch(simd.Floor),
		fact:     floorFact,
		model:    floorModel,
		isSwitch: true,
		mayJump:  always,
		slope:    noSlope,
	}
}

func stepValue(g *Graph, n *Node, values []float64) float64 { return Truth(values[g.Arg(n, 0)] >= 0) }

func noSlope(d *differentiation) Ref { return d.zero }

func floorFact(g *Graph, n *Node, facts []Fact) Fact {
	x := &facts[g.Arg(n, 0)]
	span := interval.Interval{Lo: math.Floor(x.Lo), Hi: math.Floor(x.Hi)}
	if x.BelowHi && span.Hi == x.Hi {
		span.Hi = max(span.Lo, interval.AddUp(span.Hi, -1))
	}
	return Fact{Interval: span}
}

// floorModel serves across many jumps, where all that helps is that x − floor(x) lies in [0, 1).
func floorModel(m *Modeller, r Ref) taylor.Model {
	x, span := m.arg(r, 0)
	if !(span.Hi-span.Lo > 2) {
		return m.unsettled(r)
	}
	model := m.Line(Line{wide.Of(1), wide.Of(-0.5)}, x)
	model.Tail = interval.AddUp(model.Tail, 0.5)
	model.Blame = m.kinkIn(x)
	return model
}
