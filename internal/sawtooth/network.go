package sawtooth

import (
	"math"

	"approx/eval/interval"
	"approx/internal/model"
)

// Estimate describes the network for a recipe without building it. Counts are floats, which
// cannot wrap.
type Estimate struct {
	Error          float64 // bounds the sup error, rounding aside
	Nodes, Weights float64
}

// state is what is known of the network's stand-in for a gate or a form.
type state struct {
	values interval.Interval
	err    float64
	units  float64 // how many it is a sum of
}

func (f form) state(gates []state) state {
	s := state{values: interval.Point(f.bias)}
	for _, p := range f.parts {
		g := gates[p.gate.index]
		s.values = s.values.Add(g.values.Scale(p.weight))
		s.err = math.FMA(math.Abs(p.weight), g.err, s.err)
		s.units += g.units
	}
	s.values = s.values.Intersect(f.exact.Widen(s.err))
	return s
}

// teeth is the depth of a gate's sawtooth. The first tooth on a range about 0 only takes the
// absolute value, and is not counted as a level. A quadratic's squares count every tooth.
func (r *Recipe) teeth(g *gate, levels int) int {
	if r.quadratic && len(g.args) == 1 {
		return levels - g.savings
	}
	return levels - g.savings + 1
}

// squareError is the error of squaring on a range with that many teeth.
func squareError(width float64, teeth int) float64 {
	half := math.Ldexp(width, -min(teeth, 1<<12)-1)
	return half * half
}

// Estimate returns the error and size of Network(levels).
func (r *Recipe) Estimate(levels int) Estimate {
	_, e := r.states(levels)
	return e
}

func (r *Recipe) states(levels int) ([]state, Estimate) {
	var e Estimate
	states := make([]state, len(r.gates))
	for i, g := range r.gates {
		if i < r.inputs {
			states[i] = state{values: g.exact, units: 1}
			continue
		}
		teeth, squares := r.teeth(g, levels), float64(len(g.args))
		a, b := g.args[0].state(states), g.args[len(g.args)-1].state(states)
		reach := a.values.Mag() * b.values.Mag()
		s := state{values: interval.Interval{Lo: -reach, Hi: reach}, err: reach * squareError(2, teeth)}
		read := a.units + b.units
		if len(g.args) == 1 {
			s = state{values: a.values.Sqr(), err: squareError(a.values.Width(), teeth)}
			read = a.units
		}
		s.err = math.FMA(a.err, b.values.Mag(), math.FMA(b.err, g.args[0].exact.Mag(), s.err))
		nodes := 2 * float64(teeth) * squares
		s.units = nodes
		if teeth == 0 {
			s.units = read
		}
		states[i] = s
		e.Nodes += nodes
		e.Weights += float64(2*nodes) + float64(2*squares*read)
	}
	output := r.output.state(states)
	e.Error, e.Weights = output.err, e.Weights+output.units
	return states, e
}

// Network replaces each square and product by sawteeth of that many levels.
func (r *Recipe) Network(levels int) *model.Network {
	states, _ := r.states(levels)
	c := model.NewCircuit(r.inputs)
	sums := make([]model.Sum, len(r.gates))
	for i, g := range r.gates {
		switch len(g.args) {
		case 0:
			sums[i] = c.Input(i)
		case 1:
			sums[i] = square(c, g.args[0].sum(sums), g.args[0].state(states).values, r.teeth(g, levels))
		default:
			a, b := g.args[0], g.args[1]
			sums[i] = product(c, a.sum(sums), b.sum(sums), a.state(states).values.Mag(), b.state(states).values.Mag(), r.teeth(g, levels))
		}
	}
	return c.Network(r.output.sum(sums))
}

func (f form) sum(gates []model.Sum) model.Sum {
	parts := make([]model.Part, len(f.parts))
	for k, p := range f.parts {
		parts[k] = gates[p.gate.index].Times(p.weight)
	}
	return model.Combine(f.bias, parts...)
}

// square returns the chord of w² across a range, less one sawtooth after another.
func square(c *model.Circuit, w model.Sum, on interval.Interval, teeth int) model.Sum {
	width := on.Hi - on.Lo
	t := model.Combine(-on.Lo/width, w.Times(1/width))
	parts := []model.Part{t.Times(width * (on.Lo + on.Hi))}
	weight := -width * width
	for k := range teeth {
		rising := c.Apply(model.ReLU, t)
		falling := c.Apply(model.ReLU, t.Shift(-0.5))
		if k == 0 {
			parts[0].Sum = rising // it equals t, and spares later gates from reading all of w again
		}
		t = model.Combine(0, rising.Times(2), falling.Times(-4))
		weight = weight / 4
		parts = append(parts, t.Times(weight))
	}
	return model.Combine(on.Lo*on.Lo, parts...)
}

// product uses uv = ((u + v)/2)² − ((u − v)/2)², with u and v scaled into [−1, 1].
func product(c *model.Circuit, a, b model.Sum, reachA, reachB float64, teeth int) model.Sum {
	unit := interval.Interval{Lo: -1, Hi: 1}
	plus := square(c, model.Combine(0, a.Times(0.5/reachA), b.Times(0.5/reachB)), unit, teeth)
	minus := square(c, model.Combine(0, a.Times(0.5/reachA), b.Times(-0.5/reachB)), unit, teeth)
	return model.Combine(0, plus.Times(reachA*reachB), minus.Times(-reachA*reachB))
}
