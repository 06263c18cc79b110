package sample

import "math"

// panelPoints is the size of the Gauss–Kronrod rule.
const panelPoints = 15

// kronrod is the 15-point Kronrod rule on [−1, 1], with the 7-point Gauss rule inside it.
type kronrod struct {
	nodes, weights [panelPoints]float64
	// excess is each weight less that of the Gauss rule: it estimates the error.
	excess [panelPoints]float64
	// barycentric interpolates between the nodes, and toEnd extrapolates to 1.
	barycentric, toEnd [panelPoints]float64
}

func newKronrod() *kronrod {
	halfRule := [...]struct{ node, weight, gauss float64 }{
		{0.991455371120812639206854697526329, 0.022935322010529224963732008058970, 0},
		{0.949107912342758524526189684047851, 0.063092092629978553290700663189204, 0.129484966168869693270611432679082},
		{0.864864423359769072789712788640926, 0.104790010322250183839876322541518, 0},
		{0.741531185599394439863864773280788, 0.140653259715525918745189590510238, 0.279705391489276667901467771423780},
		{0.586087235467691130294144838258730, 0.169004726639267902826583426598550, 0},
		{0.405845151377397166906606412076961, 0.190350578064785409913256402421014, 0.381830050505118944950369775488975},
		{0.207784955007898467600689403773245, 0.204432940075298892414161999234649, 0},
		{0, 0.209482141084727828012999174891714, 0.417959183673469387755102040816327},
	}
	k := new(kronrod)
	for i, r := range halfRule {
		mirror := panelPoints - 1 - i
		k.nodes[i], k.weights[i], k.excess[i] = -r.node, r.weight, r.weight-r.gauss
		k.nodes[mirror], k.weights[mirror], k.excess[mirror] = r.node, r.weight, r.weight-r.gauss
	}
	for i, node := range k.nodes {
		k.barycentric[i], k.toEnd[i] = 1, 1
		for j, other := range k.nodes {
			if j != i {
				k.barycentric[i] /= node - other
				k.toEnd[i] *= (1 - other) / (node - other)
			}
		}
	}
	return k
}

func (k *kronrod) interpolate(values []float64, t float64) float64 {
	above, below := 0.0, 0.0
	for i, node := range k.nodes {
		if t == node {
			return values[i]
		}
		c := k.barycentric[i] / (t - node)
		above, below = above+float64(c*values[i]), below+c
	}
	return above / below
}

// crossing returns the best place in (−1, 1) to split a panel: where the values
// change sign, since |p| has a kink there, or else the middle. A change between
// the outer node and the end escapes the rule's own estimate, so missed is the area
// that it hides. One that hides less than negligible is ignored.
func (k *kronrod) crossing(values []float64, negligible float64) (at, missed float64) {
	const last, mostChanges = panelPoints - 1, 2
	var left, right float64
	changes, where := 0, 0
	for i, v := range values {
		left, right = left+float64(k.toEnd[last-i]*v), right+float64(k.toEnd[i]*v)
		if i > 0 && differ(values[i-1], v) {
			changes, where = changes+1, i
		}
	}
	if changes > mostChanges {
		return 0, 0
	}
	if changes > 0 {
		return k.root(values, k.nodes[where-1], values[where-1], k.nodes[where], values[where]), 0
	}
	onLeft, onRight := k.hidden(left, values[0]), k.hidden(right, values[last])
	missed = onLeft + onRight
	switch {
	case missed <= negligible:
		return 0, 0
	case onLeft > onRight:
		return k.root(values, -1, left, k.nodes[0], values[0]), missed
	}
	return k.root(values, k.nodes[last], values[last], 1, right), missed
}

// hidden is twice the area of the triangle beyond a sign change next to an end.
func (k *kronrod) hidden(end, outer float64) float64 {
	if !differ(end, outer) {
		return 0
	}
	return float64(math.Abs(end) * end / (end - outer) * (1 + k.nodes[0]))
}

// root finds a zero of the interpolant between a and b, by the Illinois method.
func (k *kronrod) root(values []float64, a, atA, b, atB float64) float64 {
	for range 8 {
		c := b - float64(atB/(atB-atA)*(b-a))
		atC := k.interpolate(values, c)
		if atC == 0 || math.Abs(c-b) < 1e-8 {
			return c
		}
		if differ(atB, atC) {
			a, atA = b, atB
		} else {
			atA /= 2
		}
		b, atB = c, atC
	}
	return b
}

func differ(a, b float64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }
