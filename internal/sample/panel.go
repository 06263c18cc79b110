package sample

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
)

// evaluate applies the rule to the panels from index fresh on.
func (q *quadrature) evaluate(panels []panel, fresh int) error {
	// Each group costs a pass over the whole program, so a longer one gets larger groups.
	const leastAtOnce, mostAtOnce, costPerPanel = 1 << 10, 1 << 15, 1 << 7
	atOnce := min(max(q.local.Cost()/costPerPanel, leastAtOnce), mostAtOnce)
	for first := fresh; first < len(panels); first += atOnce {
		group := panels[first:min(first+atOnce, len(panels))]
		values, weights, err := q.sample(group)
		if err != nil {
			return err
		}
		q.rescale(panels, values, weights)
		for k := range group {
			q.apply(&group[k], values[k*panelPoints:][:panelPoints], weights[k*panelPoints:][:panelPoints])
		}
	}
	return nil
}

// sample returns the program's values and the line's weights at the panels' nodes.
func (q *quadrature) sample(panels []panel) (values, weights []float64, err error) {
	n := len(panels) * panelPoints
	q.buffer = slices.Grow(q.buffer[:0], 3*n)[:3*n]
	t, x, weights := q.buffer[:n], q.buffer[n:2*n], q.buffer[2*n:]
	for k := range panels {
		for i, node := range q.rule.nodes {
			t[k*panelPoints+i] = panels[k].at(node)
		}
	}
	q.line.Map(x, weights, t)
	values = t
	return values, weights, q.valuesAt(values, x)
}

// valuesAt evaluates the program in batches that are short enough to be interrupted between.
func (q *quadrature) valuesAt(values, x []float64) error {
	const workAtOnce = panelPoints << 26
	p := q.local
	pointsAtOnce := func() int { return int(max(workAtOnce/int64(max(p.Cost(), 1)), panelPoints)) }
	if len(x) > pointsAtOnce() {
		span := interval.Interval{Lo: slices.Min(x), Hi: slices.Max(x)}
		if span.IsFinite() {
			p = p.Specialise(eval.Box{span})
		}
	}
	for first := 0; first < len(x); first += pointsAtOnce() {
		end := min(first+pointsAtOnce(), len(x))
		p.Values(values[first:end], x[first:end])
		_, err := q.check(values[first:end], [][]float64{x[first:end]}, 0)
		if err != nil {
			return err
		}
	}
	return nil
}

// at maps [−1, 1] onto the panel, measuring from the nearer end so as to stay inside.
func (p *panel) at(node float64) float64 {
	radius := (p.hi - p.lo) / 2
	if node < 0 {
		return p.lo + float64(radius*(1+node))
	}
	return p.hi - float64(radius*(1-node))
}

// rescale divides values by 2^q.exponent. It first moves that exponent, and the
// panels already done with it, if w·p² would leave the range of float64.
func (q *quadrature) rescale(panels []panel, values, weights []float64) {
	const slack = 200
	largest := 0.0
	for i, v := range values {
		v = math.Abs(v)
		if v > largest {
			largest = max(largest, v*math.Sqrt(weights[i]))
		}
	}
	exponent := exponentOf(largest)
	if largest > 0 && (!q.scaled || exponent > q.exponent+slack) {
		for i := range panels {
			for power := 1; power <= 2 && q.scaled; power++ {
				p, shift := &panels[i], power*(q.exponent-exponent)
				p.value[power], p.error[power] = math.Ldexp(p.value[power], shift), math.Ldexp(p.error[power], shift)
			}
		}
		q.exponent, q.scaled = exponent, true
	}
	scale := math.Ldexp(1, -q.exponent)
	for i := range values {
		values[i] *= scale
		if weights[i] == 0 {
			values[i] = 0
		}
	}
}

func (q *quadrature) apply(p *panel, values, weights []float64) {
	var value, excess integrals
	for i, v := range values {
		weighted := weights[i] * math.Abs(v)
		for k, term := range (integrals{weights[i], weighted, weighted * math.Abs(v)}) {
			value[k] += float64(q.rule.weights[i] * term)
			excess[k] += float64(q.rule.excess[i] * term)
		}
	}
	const negligible = 1e-11
	endWeight := max(weights[0], weights[panelPoints-1])
	split, missed := q.rule.crossing(values, negligible*value[1]/endWeight)
	excess[1] = math.Abs(excess[1]) + float64(missed*endWeight)
	p.split = p.at(split)
	if !(p.lo < p.split && p.split < p.hi) {
		p.split = p.at(0)
	}
	share := (p.hi - p.lo) / q.length
	for k := range value {
		p.value[k], p.error[k] = value[k]*share, math.Abs(excess[k])*share
	}
}
