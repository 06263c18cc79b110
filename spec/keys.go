package spec

import (
	"approx/internal/norm"
)

// Keys declares the keys of a spec, with these kinds of architecture.
func Keys(kinds []Kind) []Option {
	return []Option{
		{Name: "title", Type: Text, Help: "free text; the file's name if left out"},
		{Name: "params", Type: Names, Each: Number | List | Matrix, Help: "named numbers, lists and matrices; each may use those before it"},
		{Name: "networks", Type: Names, Each: Path, Help: "ONNX files by name, such as {N: net.onnx}; a formula calls one as N(x, y), or as N(x, y)[k] for its k-th output"},
		{Name: "target", Type: Formula | List, Help: "the function to approximate, or a list of its outputs; required unless there is data"},
		{Name: "domain", Type: List | Matrix | Names, Each: Number | List, Help: "[a, b] for x, {x: [a, b], y: [c, d]} for named variables, or a list of intervals for x[1], x[2], ...; a number in place of an interval fixes its variable; required unless there is data"},
		{Name: "dim", Type: Count, Help: "repeats the domain [a, b] for the variables x[1] to x[dim]"},
		{Name: "where", Type: Formula, Help: "a condition, such as x^2 + y^2 <= 1; only the points of the domain that meet it count"},
		{Name: "norm", Choices: norm.Spellings(), Default: norm.Sup.Name, Help: "how the error is measured; inf, Linf and max mean sup, and H1 and W1inf take in the first derivatives"},
		{Name: "weight", Type: Formula, Help: "multiplies the error at each point; relative means 1/abs(target)"},
		{Name: "measure", Type: Variant, Kinds: Measures(), Default: "uniform", Help: "how much each part of the domain counts in L1, L2, fits and risks"},
		{Name: "epsilon", Type: Number, Help: "claims that error <= epsilon, and sets the architecture's size if that is left out; 0 claims that there is no error"},
		{Name: "architecture", Type: Variant | List, Kinds: kinds, Required: true, Help: "what to build, or a list of them to compare", Options: []Option{
			{Name: "expect", Type: Formula | List, Help: "claims on this architecture alone"},
		}},
		{Name: "lipschitz", Type: Number, Help: "the target's steepest slope; verify derives it if it is left out, and checks it if it is given"},
		{Name: "lipschitz_derivative", Type: Number, Help: "the Lipschitz constant of the target's derivative; derived if left out"},
		{Name: "expect", Type: Formula | List, Help: "claims that must hold"},
		{Name: "sweep", Type: Names, Each: Number | List, Help: "runs one case for each value of a name, from a list or a range such as 1..10"},
		{Name: "data", Type: Path | Matrix | Record, Options: DrawKeys(), Help: "rows of inputs and then outputs: written out, in a CSV file, or drawn from the target"},
		{Name: "loss", Type: Record, Options: LossKeys(), Help: "scores the output as a classifier; claims may then name risk and target_risk"},
		{Name: "problem", Type: Text, Help: "the problem of an assignment that this spec answers"},
		{Name: "check", Type: Record, Options: CheckKeys(), Help: "how hard to look at the error"},
	}
}

// DrawKeys declares the keys of data that are drawn at random.
func DrawKeys() []Option {
	return []Option{
		{Name: "points", Type: Count, Required: true, Help: "how many rows to draw from the measure"},
		{Name: "noise", Type: Number, Default: "0", Help: "the standard deviation of the normal noise added to the target"},
		{Name: "seed", Type: Count, Default: "1", Help: "picks the rows"},
	}
}

// LossKeys declares the keys of a loss.
func LossKeys() []Option {
	return []Option{
		{Name: "kind", Choices: []string{"hinge", "logistic"}, Help: "max(0, 1 - z) or log(1 + exp(-z)), where z is label times output"},
		{Name: "formula", Type: Formula, Help: "in place of kind, a loss of your own in z"},
		{Name: "label", Type: Formula, Required: true, Help: "the label at each point of the domain"},
	}
}

// CheckKeys declares the keys of check.
func CheckKeys() []Option {
	return []Option{
		{Name: "grid", Type: Count, Default: "1e5", Help: "grid points in all, spread evenly over the axes with both ends included; 0 skips the grid"},
		{Name: "samples", Type: Count, Default: "1e5", Help: "how many random points to try (Monte Carlo); 0 skips them"},
		{Name: "seed", Type: Count, Default: "1", Help: "picks the samples"},
		{Name: "prove", Type: Bool, Default: "true", Help: "false decides claims on samples alone"},
		{Name: "precision", Type: Number, Help: "narrows the error's bounds until (upper - lower)/upper is this small, even once the claims are decided"},
		{Name: "effort", Type: Number, Default: "1", Help: "multiplies the prover's budget"},
	}
}

// Measures declares the kinds of measure.
func Measures() []Kind {
	return []Kind{
		{Name: "uniform", Help: "the uniform distribution on the domain"},
		{Name: "lebesgue", Help: "plain volume, so the mass is that of the domain and not 1"},
		{Name: "normal", Help: "a normal distribution, cut to the domain and rescaled to mass 1", Options: []Option{
			{Name: "mean", Type: Number | List, Default: "0", Help: "one number, or one for each axis"},
			{Name: "sd", Type: Number | List, Default: "1", Help: "the standard deviation: one number, or one for each axis"},
		}},
		{Name: "beta", Help: "a beta distribution, stretched over the domain", Options: []Option{
			{Name: "alpha", Type: Number | List, Required: true, Help: "one number, or one for each axis"},
			{Name: "beta", Type: Number | List, Required: true, Help: "one number, or one for each axis"},
		}},
		{Name: "density", Help: "a density of your own, rescaled to mass 1", Options: []Option{
			{Name: "formula", Type: Formula, Required: true, Help: "the density, nowhere negative"},
		}},
		{Name: "points", Help: "masses at single points", Options: []Option{
			{Name: "at", Type: Number | List | Matrix, Required: true, Help: "the points"},
			{Name: "weights", Type: Number | List, Help: "their masses, rescaled to add up to 1; equal if left out"},
		}},
		{Name: "mixture", Help: "a weighted sum of measures", Options: []Option{
			{Name: "parts", Type: Variant | List, Required: true, Help: "the measures", Options: PartKeys()},
		}},
	}
}

// PartKeys declares the keys that a measure has as part of a mixture.
func PartKeys() []Option {
	return []Option{{Name: "weight", Type: Number, Default: "1", Help: "the part's share; the shares are rescaled to add up to 1"}}
}
