package model

import (
	"cmp"
	"slices"

	"approx/eval"
)

// shortestTabledRun is the fewest units that are worth a table.
const shortestTabledRun = 12

// Tabulate has Lower make one table of each run of ReLUs or steps that differ only in their biases, if they are the
// only hidden layer. That is far smaller than a node for each, and serves for values alone: see [eval.Builder.Ramps].
// A layer that is one such run of sigmoids gets the tables of [eval.Builder.AddSigmoids].
// It returns how many units the tables hold. The network must not change afterwards.
func (n *Network) Tabulate(domain eval.Box) (tabled int) {
	if n.exact != nil || n.Depth() != 2 || n.Outputs() != 1 || !n.Activation(2).IsIdentity() {
		return 0
	}
	name := n.Activation(1).Name
	if n.Activation(1).Formula != nil || name != ReLU.Name && name != Step.Name && name != Sigmoid.Name {
		return 0
	}
	output := n.First(2)
	t := tabulation{Network: n, Builder: eval.NewBuilder(n.Inputs()), domain: domain, level: n.bias[output]}
	t.function, _ = eval.Lookup(name)
	t.variables = t.Vars()
	t.units, t.shares = n.row(output)
	runs := t.longRuns()
	if t.function == eval.Sigmoid {
		return t.tabulateSigmoids(runs)
	}
	if len(runs) == 0 || t.function == eval.Step && !t.isPlainStaircase(runs[0]) {
		return 0
	}
	inTable := make([]bool, len(t.units))
	for _, r := range runs {
		if t.addTable(r) {
			tabled += len(r)
			for _, place := range r {
				inTable[place] = true
			}
		}
	}
	for place, u := range t.units {
		if !inTable[place] {
			t.add(t.shares[place], t.unit(u))
		}
	}
	n.compiled = t.Finish(t.Affine(t.level, t.weights, t.args))
	return tabled
}

// A tabulation writes the output of a network with one hidden layer as level + Σ weights·args.
type tabulation struct {
	*Network
	*eval.Builder
	domain    eval.Box
	function  eval.Op
	variables []eval.Ref

	// The output's terms.
	units  []Unit
	shares []float64

	level   float64
	weights []float64
	args    []eval.Ref
}

// A run lists places among the output's terms whose units have the same weights, by rising knot.
type run []int32

// knot is where the unit of a term bends or jumps, along its weights.
func (t *tabulation) knot(place int32) float64 { return -t.bias[t.units[place]] }

// longRuns returns the runs that suit a table.
func (t *tabulation) longRuns() (runs []run) {
	start := 0
	for k, u := range t.units {
		if k+1 < len(t.units) && t.areParallel(u, t.units[k+1]) {
			continue
		}
		if k+1-start >= shortestTabledRun && t.suitsATable(u) {
			runs = append(runs, t.sortedRun(start, k+1))
		}
		start = k + 1
	}
	return runs
}

func (t *tabulation) sortedRun(start, end int) run {
	r := make(run, end-start)
	for k := range r {
		r[k] = int32(start + k)
	}
	slices.SortFunc(r, func(a, b int32) int { return cmp.Or(cmp.Compare(t.knot(a), t.knot(b)), cmp.Compare(a, b)) })
	return r
}

func (t *tabulation) areParallel(u, v Unit) bool {
	if min(u, v) < t.First(1) {
		return false
	}
	from, weights := t.row(u)
	otherFrom, otherWeights := t.row(v)
	return slices.Equal(from, otherFrom) && slices.Equal(weights, otherWeights)
}

// suitsATable leaves out a multiple of the only variable: proofs need a table of the variable itself, which specialising makes.
func (t *tabulation) suitsATable(u Unit) bool {
	_, weights := t.row(u)
	return len(weights) > 0 && (len(t.domain) > 1 || t.function == eval.Sigmoid) || slices.Equal(weights, []float64{1})
}

// isPlainStaircase reports whether a run has all the steps, along the only variable and too far apart to form a band.
func (t *tabulation) isPlainStaircase(r run) bool {
	if len(r) != len(t.units) || t.Inputs() != 1 {
		return false
	}
	for k, place := range r[1:] {
		if t.knot(place)-t.knot(r[k]) <= t.apart() {
			return false
		}
	}
	return true
}

// apart is four times the widest band between two jumps along the only variable.
func (t *tabulation) apart() float64 { return 0x1p-46 * t.domain[0].Mag() }

// tabulateSigmoids takes all the units or none.
func (t *tabulation) tabulateSigmoids(runs []run) (tabled int) {
	if len(runs) != 1 || len(runs[0]) != len(t.units) || t.Inputs() != 1 {
		return 0
	}
	_, gain := t.row(t.units[0])
	row := eval.Sigmoids{Level: t.level, Gain: gain[0], Knots: make([]float64, len(t.units)), Weights: make([]float64, len(t.units))}
	for i, place := range runs[0] {
		row.Knots[i] = t.knot(place)
		row.Weights[i] = t.shares[place]
	}
	sum, ok := t.AddSigmoids(row, t.variables[0], t.apart())
	if !ok {
		return 0
	}
	t.compiled = t.Finish(sum)
	return len(t.units)
}

func (t *tabulation) addTable(r run) bool {
	x := t.argument(t.units[r[0]], 0)
	table, ok := t.Ramps(t.function, x, t.level, len(r), func(yield func(knot, weight float64) bool) {
		for _, place := range r {
			if !yield(t.knot(place), t.shares[place]) {
				return
			}
		}
	})
	if ok {
		t.level = 0 // it may be huge and cancel the units, which only a table would see
		t.add(1, table)
	}
	return ok
}

// unit returns an input or a hidden unit.
func (t *tabulation) unit(u Unit) eval.Ref {
	if u < t.First(1) {
		return t.variables[u]
	}
	return t.Apply(t.function, t.argument(u, t.bias[u]))
}

// argument returns a hidden unit's weighted sum with this bias.
func (t *tabulation) argument(u Unit, bias float64) eval.Ref {
	from, weights := t.row(u)
	args := make([]eval.Ref, len(from))
	for k, axis := range from {
		args[k] = t.variables[axis]
	}
	if bias == 0 && len(args) == 1 && weights[0] == 1 {
		return args[0]
	}
	return t.Affine(bias, weights, args)
}

func (t *tabulation) add(weight float64, arg eval.Ref) {
	t.weights = append(t.weights, weight)
	t.args = append(t.args, arg)
}
