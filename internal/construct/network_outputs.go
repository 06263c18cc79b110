package construct

import (
	"approx/internal/model"
	"approx/spec"
)

// pickOutput returns the output that the option `output` keeps of a model with so many, counted
// from 0, or −1 to keep them all. What is kept must be as many as the target has.
// The place to blame, if the two differ, is at.
func pickOutput(r *Request, outputs int, at *spec.Value) (int, error) {
	o := r.Options
	switch {
	case !o.Has("output") && outputs == r.Outputs():
		return -1, nil
	case !o.Has("output") && r.Outputs() > 1:
		return 0, at.Errorf("the target has %d outputs, so the last layer must have as many units, but it has %d", r.Outputs(), outputs)
	case !o.Has("output") && o.Has("file"):
		return 0, at.Errorf("this model has %d outputs, and the target has one: pick one, as with output: 1, or make the target a list of %[1]d formulas", outputs)
	case !o.Has("output"):
		return 0, at.Errorf("the last layer is the output and must have one unit, but it has %d: "+
			"add a layer that sums them, such as {weights: 1}, or pick one with output: 1", outputs)
	case r.Outputs() > 1:
		return 0, o.Errorf("output", "output keeps one of a network's outputs, but the target has %d: remove it", r.Outputs())
	}
	k, err := o.Count("output", 1)
	if err == nil && k > outputs {
		err = o.Errorf("output", "there is no output %d: the network has %s", k, spec.Plural(outputs, "output"))
	}
	return k - 1, err
}

// withTargetsOutputs returns a network that has been built or read, with the outputs that the request keeps.
func withTargetsOutputs(r *Request, m model.Model) (model.Model, error) {
	switch m := m.(type) {
	case *model.Network:
		return keepOutputs(r, m, m.Outputs(), m.Output)
	case *model.General:
		return keepOutputs(r, m, len(m.Program.Outputs()), m.Output)
	}
	return m, nil
}

func keepOutputs[M model.Model](r *Request, m M, outputs int, only func(k int) M) (model.Model, error) {
	k, err := pickOutput(r, outputs, r.Options.Value("file"))
	switch {
	case err != nil:
		return nil, err
	case k < 0:
		return m, nil
	}
	return only(k), nil
}
