package construct

import (
	"context"

	"approx/internal/model"
	"approx/internal/train"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "trained", Help: "a network fitted by gradient descent", Options: []spec.Option{
			{Name: "hidden", Help: "the hidden layers' widths; if left out, one layer sized from epsilon, or of 64 units for data",
				Type: spec.Count | spec.List, Choices: []string{smallest}},
			{Name: "activation", Help: "the activation of the hidden layers", Choices: train.Activations(), Default: "relu"},
			{Name: "steps", Help: "steps of gradient descent", Type: spec.Count, Default: "2000"},
			{Name: "seed", Help: "picks the random starting weights and training points", Type: spec.Count, Default: "1"},
			{Name: "learning_rate", Help: "Adam's largest step, on inputs and outputs scaled to about 1", Type: spec.Number, Default: "0.03"},
		}},
		Theorem: `A dense network starts from seeded random weights and follows Adam down the mean squared error:
on the rows of data if there are any, else on points drawn from the measure. The theorems say that
good weights exist, and none says that descent finds them, so there is no bound. The error of the
weights that it does find is proved like any other. The size is the widest layer.`,
		Example: `# Gradient descent finds the weights; verify still proves what they are worth.
target: sin(3*x)
domain: [-1, 1]
epsilon: 0.05
architecture: {kind: trained, hidden: [16], activation: tanh, steps: 2000, seed: 1}
expect: nodes == 16
`,
		SeveralOutputs: true,
		Chaotic:        true,
		Size:           "hidden",
		Least:          1,
		Most:           1024,
		Implied:        impliedWidth,
		Predict:        predictTrained,
		Build:          buildTrained,
	})
}

const (
	defaultWidth = 64
	// trainingPoints are drawn for each variable when there is no data.
	trainingPoints = 2048
)

func impliedWidth(r *Request) (int, bool) {
	if r.Data != nil && r.Epsilon == nil && !r.Options.Has("hidden") {
		return defaultWidth, true
	}
	return listedSize("hidden")(r)
}

func predictTrained(r *Request, width int) (Cost, error) {
	settings, err := trainingSettings(r, width)
	if err != nil {
		return Cost{}, err
	}
	rows := trainingPoints * r.Dim()
	if r.Data != nil {
		rows = r.Data.Len()
	}
	cost := smoothNetwork(0, settings.Weights(r.Dim()))
	for _, units := range settings.Hidden {
		cost.SmoothUnits += float64(units)
	}
	cost.Numbers = 4 * cost.Weights // their gradient, Adam's two means, and the weights in training
	cost.Training = settings.Work(r.Dim(), rows)
	cost.Advice = "take fewer steps, or narrower layers"
	return cost, nil
}

func buildTrained(ctx context.Context, r *Request, width int) (model.Model, error) {
	settings, err := trainingSettings(r, width)
	if err != nil {
		return nil, err
	}
	inputs, outputs, err := trainingRows(r, settings.Seed)
	if err != nil {
		return nil, err
	}
	for _, column := range outputs {
		rows, err := r.weighted(samples{inputs: inputs, outputs: column})
		if err != nil {
			return nil, err
		}
		if rows.weights != nil {
			settings.Importance = append(settings.Importance, rows.weights)
		}
	}
	n, err := train.Fit(ctx, inputs, outputs, settings)
	if err == nil && !n.Finite() {
		err = r.Options.Errorf("learning_rate", "training diverged: lower learning_rate")
	}
	return n, err
}

func trainingSettings(r *Request, width int) (train.Settings, error) {
	s := train.Settings{Hidden: []int{width}, Outputs: r.Outputs(), Activation: r.Options.Choice("activation"), Progress: r.report}
	var mistakes spec.Diagnostics
	var err error
	if r.Options.IsArray("hidden") {
		s.Hidden, err = r.Options.Counts("hidden", 1)
		if mistakes.Add(err) && len(s.Hidden) == 0 {
			mistakes.Add(r.Options.Errorf("hidden", "hidden lists no layer: for a fit without one use linear"))
		}
	}
	s.Steps, err = r.Options.Count("steps", 0)
	mistakes.Add(err)
	s.Rate, err = r.Options.Positive("learning_rate")
	mistakes.Add(err)
	seed, err := r.Options.Count("seed", 0)
	mistakes.Add(err)
	s.Seed = uint64(seed)
	return s, mistakes.Err()
}

func trainingRows(r *Request, seed uint64) (inputs, outputs [][]float64, err error) {
	if r.Data != nil {
		return r.Data.Inputs, r.Data.OutputColumns(), nil
	}
	inputs = r.Measure.Draw(trainingPoints*r.Dim(), seed)
	if len(inputs[0]) == 0 {
		return nil, nil, r.noMassError()
	}
	for _, output := range r.Target.Separately() {
		values, err := valuesAt(output, inputs...)
		if err != nil {
			return nil, nil, err
		}
		outputs = append(outputs, values)
	}
	return inputs, outputs, nil
}
