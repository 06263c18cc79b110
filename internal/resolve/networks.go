package resolve

import (
	"errors"
	"slices"
	"strings"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/limits"
	"approx/spec"
	"approx/verify/onnx"
)

// withNetworks reads the spec's networks, and returns the scope in which formulas can call them.
func (r *resolver) withNetworks(scope *formula.Scope) (*formula.Scope, bool) {
	if len(r.spec.Networks) > limits.Networks {
		return scope, r.ok(r.spec.Networks[limits.Networks].Key.Errorf("this spec has %d networks, and the limit is %d", len(r.spec.Networks), limits.Networks))
	}
	isSound := !r.spec.LacksNetworks
	weights := 0.0 // they share one limit
	for _, f := range r.spec.Networks {
		r.shared.networks = append(r.shared.networks, f.Key.Text)
		p, err := r.network(f, &weights)
		if r.ok(err) {
			scope = scope.WithNetwork(f.Key.Text, p)
		} else {
			isSound = false
		}
	}
	return scope, isSound
}

// network reads one network, and adds its weights to those so far.
func (r *resolver) network(f spec.Field, weights *float64) (*eval.Program, error) {
	name := f.Key.Text
	switch {
	case !formula.IsName(name):
		return nil, f.Key.Errorf("%s cannot name a network: a name is a letter, followed by letters, digits and _", f.Key.Describe())
	case formula.Reserved(name) != "" || formula.IsFunction(name):
		return nil, f.Key.Errorf("a network cannot be called %s, which formulas already use; choose another name, such as N", name)
	}
	file, err := r.shared.file(f.Value)
	if err != nil {
		return nil, err
	}
	allowed := r.shared.Limits
	m, err := onnx.ReadModel(r.ctx, file, onnx.Settings{
		Weights:    allowed.Weights - int(*weights),
		Bytes:      allowed.DataBytes,
		ReadBeside: func(name string, limit int64) ([]byte, error) { return r.shared.beside(f.Value, name, limit) },
		Admit: func(own, units float64) error {
			*weights += own
			return allowed.Memory.Check(limits.Size{Weights: *weights, SmoothUnits: units}.Bytes())
		},
	})
	if err == nil {
		return m.Lower(), nil
	}
	refusal := f.Value.Errorf("%s: %v", spec.Clip(strings.TrimSpace(f.Value.Text)), err)
	memory, isMemory := errors.AsType[limits.MemoryError](err)
	if isMemory {
		return nil, spec.WithCause(refusal, memory)
	}
	return nil, refusal
}

// networks takes in each network's name and bytes, but not its path.
func (d *digest) networks(networks []spec.Field) {
	for _, f := range spec.SortedFields(spec.NewMap(networks...)) {
		d.text("network")
		d.text(f.Key.Text)
		d.file(f.Value, spec.Option{Companions: onnx.DataFiles})
	}
}

// CallsNetwork reports whether a formula anywhere in v calls one of the case's networks.
func (c *Case) CallsNetwork(v *spec.Value) bool {
	if len(c.Spec.Networks) == 0 {
		return false
	}
	called := formula.Calls(v)
	return slices.ContainsFunc(c.Spec.Networks, func(f spec.Field) bool { return slices.Contains(called, f.Key.Text) })
}
