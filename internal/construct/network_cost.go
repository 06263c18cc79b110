package construct

import (
	"math"
	"slices"
	"sort"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/limits"
	"approx/internal/model"
)

// predictNetwork works out the shape of written layers, which Build then uses, and what they cost.
func predictNetwork(r *Request, _ int) (Cost, error) {
	if r.Options.Has("file") {
		file, err := r.Options.File("file")
		return r.costOfFiles(len(file)), err
	}
	runs, err := shapeLayers(r)
	if err != nil {
		return Cost{}, err
	}
	r.layers = runs
	cost := Cost{Option: "layers", Advice: "use fewer weights, or shorter formulas", Additions: runs.additions("weights") + runs.additions("bias")}
	splits := false
	for _, run := range runs[1:] {
		units := float64(run.count) * float64(run.units)
		activation, _ := readActivation(run.options.With("l", float64(run.repetition)).Unbudgeted()) // Build reports a mistake
		cost.Weights += float64(units * float64(run.columns))
		cost.addUnits(units, activation)
		splits = splits || endsInASum(activation)
	}
	if splits {
		cost.Numbers += float64(numbersPerSplitWeight * cost.Weights)
	}
	return cost, nil
}

// In all but a heavy network, specialising folds an activation's last sum into the next layer, whose weights then come two or three times over.
const numbersPerSplitWeight = 4

func endsInASum(a model.Activation) bool {
	return a.Formula != nil || a.Name == "elu" || a.Name == "leaky_relu"
}

func (c *Cost) addUnits(units float64, a model.Activation) {
	switch {
	case a.Formula != nil:
		c.SmoothUnits += units
		c.Operations += float64(units * float64(a.Formula.Len()))
	case a.IsIdentity() || a.Name == model.ReLU.Name || a.Name == model.Step.Name:
		c.PlainUnits += units
	default:
		c.SmoothUnits += units
	}
}

// additions predicts the work of the formulas under a key, weights or bias, from a sample of the entries.
func (runs layerRuns) additions(key string) float64 {
	starts := make([]int, len(runs)+1) // the entries before each run
	for k := 1; k < len(runs); k++ {
		starts[k+1] = starts[k] + runs[k].count*runs[k].units*runs[k].entriesPerUnit(key)
	}
	return limits.TotalAtLeast(starts[len(runs)], func(entry int) int64 {
		k := sort.SearchInts(starts, entry+1) - 1
		return runs[k].additionsOf(key, entry-starts[k])
	})
}

func (run layerRun) entriesPerUnit(key string) int {
	if key == "bias" {
		return 1
	}
	return run.columns
}

// additionsOf returns the work of one entry of a run. A mistake is left for Build to report.
func (run layerRun) additionsOf(key string, entry int) int64 {
	unit := entry / run.entriesPerUnit(key)
	column := entry % run.entriesPerUnit(key)
	if run.options.IsArray(key) && run.options.Value(key).Len() != 1 {
		return 0
	}
	f, _ := indexedFormula(run.options, key)
	if f == nil {
		return 0
	}
	budget := &formula.Budget{Limit: math.MaxInt64}
	scope := run.options.Scope().WithBudget(budget).With("l", float64(run.repetition+unit/run.units))
	indexed, err := f.Indexed(scope, "i", "j")
	if err == nil {
		_, _ = indexed.At(float64(unit%run.units+1), float64(column+1))
	}
	return budget.Spent()
}

// costOfFiles is the least that an ONNX model of so many bytes costs. Its shapes are known only
// once it is read, and the reader then holds it to the limit on weights.
func (r *Request) costOfFiles(bytes int) Cost {
	const bytesPerWeight = 8 // in double precision
	return Cost{Size: limits.Size{Weights: float64(min(bytes/bytesPerWeight, r.Limits.Weights))}, Option: "file"}
}

// costOfNetwork counts a network that has been read.
func costOfNetwork(n *model.Network) Cost {
	cost := Cost{Option: "file"}
	for layer := 1; layer <= n.Depth(); layer++ {
		cost.addUnits(float64(n.Width(layer)), n.Activation(layer))
	}
	const weightsPerOperation = 5 // in memory
	parameters := float64(*n.Size().Parameters)
	cost.Operations += parameters / weightsPerOperation // not Weights: biases do not count against that limit
	if slices.ContainsFunc(n.Activations(), endsInASum) {
		cost.Numbers += float64(numbersPerSplitWeight * parameters)
	}
	return cost
}

// costOfProgram counts a model that has been read and is not plain layers.
func costOfProgram(p *eval.Program) Cost {
	cost := Cost{Option: "file"}
	cost.SmoothUnits = float64(len(p.Nodes)) / 2 // a unit is a sum and a function
	cost.Operations = float64(p.Reads()) / 2
	return cost
}
