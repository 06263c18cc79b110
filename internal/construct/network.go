package construct

import (
	"context"
	"errors"
	"strings"

	"approx/eval/formula"
	"approx/internal/model"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/onnx"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "network", Help: "your own weights", Options: []spec.Option{
			{Name: "layers", Help: "the layers after the input; the last has a unit for each of the target's outputs", Type: spec.Records, Options: []spec.Option{
				{Name: "weights", Help: "a row for each unit; a flat list if there is one input or one unit; or one formula in i, j and l",
					Type: spec.Matrix | spec.List | spec.Formula, Required: true},
				{Name: "bias", Help: "one for each unit, or one formula in i and l", Type: spec.List | spec.Formula, Default: "0"},
				{Name: "activation", Help: "a name, or a formula in z", Type: spec.Formula, Choices: model.ActivationNames(), Default: "identity"},
				{Name: "units", Help: "how many units; if left out, as many as weights or bias lists, else 1", Type: spec.Count},
				{Name: "repeat", Help: "how many such layers follow one another", Type: spec.Count, Default: "1"},
				{Name: "from", Help: "which layers this one reads, such as [0, 2] or 1..m; the variables are layer 0, " +
					"and each repetition counts as a layer; the layer before if left out", Type: spec.Count | spec.List},
				{Name: "inputs", Help: "for a sparse layer: inputs [[1, 3]] with weights [[5, 7]] makes a unit of 5 times input 1 plus 7 times input 3",
					Type: spec.Matrix | spec.List},
			}},
			{Name: "file", Help: "in place of layers, an ONNX file that holds a feed-forward model", Type: spec.Path, Companions: onnx.DataFiles},
			{Name: "output", Help: "keeps only this output of the network, counted from 1", Type: spec.Count},
		}},
		Theorem: `Any feed-forward network, with skips if you like. Each unit applies its layer's activation to a
bias plus a weighted sum of the layer's inputs. Write the weights out, or give one formula for
all of them, in the unit i, the input j and the repetition l, each counted from 1. A formula may
read the target at constant points, which makes the network a recipe for any target.
A network trained elsewhere comes in as an ONNX file.`,
		Example: `# A staircase of your own: it starts at the target's left end, and unit i adds the rise to i/n.
params: {n: 20}
target: exp(x)
domain: [0, 1]
epsilon: e/n
architecture:
  kind: network
  layers:
    - {activation: step, units: n, weights: n, bias: -i}
    - {weights: target(j/n) - target((j-1)/n), bias: target(0)}
expect: nodes == n
`,
		SeveralOutputs: true,
		Check:          checkSource,
		Predict:        predictNetwork,
		Build:          buildNetwork,
	})
}

func buildNetwork(ctx context.Context, r *Request, _ int) (model.Model, error) {
	whole, err := statedNetwork(ctx, r)
	if err != nil {
		return nil, err
	}
	kept, err := withTargetsOutputs(r, whole)
	if n, ok := kept.(*model.Network); ok {
		return r.compiled(ctx, n)
	}
	return kept, err
}

func statedNetwork(ctx context.Context, r *Request) (model.Model, error) {
	if r.Options.Has("file") {
		return readNetwork(ctx, r)
	}
	own, err := r.layers.build(ctx)
	if err != nil {
		return nil, err
	}
	return afterGiven(ctx, r, own)
}

func (runs layerRuns) build(ctx context.Context) (*model.Network, error) {
	n := model.NewNetwork(runs[0].units)
	var units, terms int
	for _, run := range runs[1:] {
		units += run.count * run.units
		terms += run.count * run.units * run.columns
	}
	n.Grow(units, terms)
	for _, run := range runs[1:] {
		err := addRun(ctx, n, run)
		if err != nil {
			return nil, err
		}
	}
	return n, nil
}

// addRun adds a run's layers to the network.
func addRun(ctx context.Context, n *model.Network, run layerRun) error {
	var layer layerSource
	varies := mentionsRepetition(run.options, "weights", "bias", "activation", "inputs")
	for k := range run.count {
		if k == 0 || varies {
			var err error
			layer, err = readLayer(run.options.With("l", float64(run.repetition+k)), run.columns)
			if err != nil {
				return err
			}
		}
		from := run.from
		if from == nil {
			from = []int{n.Depth()}
		}
		n.AddLayer(layer.activation)
		addUnits := layer.addDenseUnits
		if layer.picks.Values != nil {
			addUnits = layer.addSparseUnits
		}
		err := addUnits(ctx, n, run, from)
		if err != nil {
			return err
		}
	}
	return nil
}

// layerSource gives the contents of one layer.
type layerSource struct {
	activation    model.Activation
	weights, bias entries
	picks         formula.Array // the inputs of a sparse layer
}

func readLayer(o resolve.Options, columns int) (s layerSource, err error) {
	if o.Has("inputs") {
		s.picks, err = o.Array("inputs")
		if err != nil {
			return s, err
		}
	}
	var activationErr, weightsErr, biasErr error
	s.activation, activationErr = readActivation(o)
	s.weights, weightsErr = readEntries(o, "weights", columns, "i", "j")
	s.bias, biasErr = readEntries(o, "bias", 1, "i")
	return s, spec.AsDiagnostics(errors.Join(activationErr, weightsErr, biasErr)).Err()
}

// addDenseUnits adds the units of a layer that reads every unit of the layers in from.
func (s layerSource) addDenseUnits(ctx context.Context, n *model.Network, run layerRun, from []int) (err error) {
	terms := make([]model.Term, 0, run.inputs)
	for _, layer := range from {
		for k := range n.Width(layer) {
			terms = append(terms, model.Term{Unit: n.First(layer) + model.Unit(k)})
		}
	}
	for i := range run.units {
		for j := range terms {
			if (i+j)%1024 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			terms[j].Weight, err = s.weights(i, j, j)
			if err != nil {
				return err
			}
		}
		bias, err := s.bias(i, 0, 0)
		if err != nil {
			return err
		}
		n.AddUnit(bias, terms...)
	}
	return nil
}

// entries gives a layer's weight or bias for unit i and input j, which has that place in the
// unit's row. All count from 0.
type entries func(i, j, place int) (float64, error)

// readEntries reads a key whose shape is known to be right, as a table or as a formula in the indices.
func readEntries(o resolve.Options, key string, columns int, indices ...string) (entries, error) {
	f, err := indexedFormula(o, key)
	if err != nil {
		return nil, err
	}
	if f == nil {
		table, err := o.Array(key)
		return func(i, _, place int) (float64, error) { return table.Values[i*columns+place], nil }, err
	}
	indexed, err := f.Indexed(o.Scope(), indices...)
	at := make([]float64, 2)
	return func(i, j, _ int) (float64, error) {
		at[0], at[1] = float64(i+1), float64(j+1)
		return indexed.At(at[:len(indices)]...)
	}, err
}

// indexedFormula returns the one formula that gives every entry of a key, or nil if the key lists
// its entries. A formula in i or j is taken so even if it was put in brackets.
func indexedFormula(o resolve.Options, key string) (*formula.Formula, error) {
	if !o.IsArray(key) {
		return o.Formula(key)
	}
	v := o.Value(key)
	if v.Len() == 1 && v.Items()[0].IsScalar() {
		f, err := formula.Parse(v.Items()[0])
		if err == nil && (usesIndex(o, f, "i") || usesIndex(o, f, "j")) {
			return f, nil
		}
	}
	return nil, nil
}

func usesIndex(o resolve.Options, f *formula.Formula, index string) bool {
	_, isParam := o.Scope().Lookup(index)
	return !isParam && f.Uses(index)
}

func readActivation(o resolve.Options) (model.Activation, error) {
	named, ok := model.NamedActivation(o.Value("activation").Text)
	if ok {
		return named, nil
	}
	f, err := o.Formula("activation")
	if err != nil {
		return model.Activation{}, err
	}
	if !f.Uses("z") {
		return model.Activation{}, o.Errorf("activation", "an activation is a formula in z, such as max(z, z/10), or one of %s",
			strings.Join(model.ActivationNames(), ", "))
	}
	compiled, err := compileFormula(f, o.Scope().WithVariables("z"))
	if err != nil {
		return model.Activation{}, err
	}
	return model.Activation{Name: compiled.Source, Formula: compiled.Program}, nil
}
