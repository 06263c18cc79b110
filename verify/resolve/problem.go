package resolve

import (
	"errors"
	"slices"

	"approx/eval"
	"approx/eval/formula"
	"approx/spec"
	"approx/verify/measure"
)

// problem works out all of a case but its architecture. After a mistake, parts of it are missing.
func (r *resolver) problem(scope *formula.Scope) *Case {
	s := r.spec
	c := &Case{Spec: s, Limits: r.shared.Limits, Norm: s.Norm}
	var rows *table
	if s.Data != nil && !s.Data.IsMap() {
		rows, _ = stage(r, "rows", scope, []*spec.Value{s.Data}, func() (*table, error) { return r.reader(scope).rows(s.Data) })
	}
	ofDomain := []*spec.Value{s.Domain, s.Dim}
	if s.Domain == nil {
		ofDomain = append(ofDomain, s.Data)
	}
	d, sound := stage(r, "domain", scope, ofDomain, func() (domain, error) { return r.domain(scope, rows) })
	c.Domain, c.Variables, c.Scope = d.box, d.variables, scope.WithVariables(d.variables...)
	r.target(c)
	if sound {
		c.Measure, sound = stage(r, "measure", scope, append(ofDomain, s.Measure), func() (*measure.Measure, error) {
			return r.measure(s.Measure, c.Domain, c.Scope)
		})
	}
	switch ofData := append(ofDomain, s.Data); {
	case rows != nil && c.Variables != nil:
		c.Data, _ = stage(r, "data", scope, ofData, func() (*Data, error) { return rows.asData(s.Data, c.Variables) })
	case s.Data.IsMap() && sound && (c.Target != nil || s.Target == nil):
		c.Data, _ = stage(r, "data", scope, append(ofData, s.Target, s.Measure), func() (*Data, error) { return r.draw(c) })
	}
	if s.Loss != nil && c.Variables != nil {
		c.Loss, _ = stage(r, "loss", scope, append(ofDomain, s.Loss), func() (*Loss, error) { return loss(r.options(s.Loss, spec.LossKeys(), c.Scope)) })
	}
	c.Check, _ = stage(r, "check", scope, []*spec.Value{s.Check}, func() (Check, error) { return check(r.options(s.Check, spec.CheckKeys(), scope), c.Limits) })
	c.Epsilon = r.epsilon(scope)
	c.Lipschitz = r.constant("lipschitz", s.Lipschitz, scope)
	c.LipschitzDerivative = r.constant("lipschitz_derivative", s.LipschitzDerivative, scope)
	return c
}

func (r *resolver) target(c *Case) {
	s := r.spec
	if s.Target == nil {
		return
	}
	f, err := r.shared.parse(s.Target)
	if r.ok(err) && c.Variables != nil {
		c.TargetFormula = f
		name := "target in " + c.Variables[len(c.Variables)-1] // the last variable tells the dimension
		c.Target, _ = stage(r, name, c.Scope, []*spec.Value{s.Target}, func() (*eval.Program, error) { return f.Program(c.Scope) })
	}
}

func (r *resolver) epsilon(scope *formula.Scope) *float64 {
	a, ok := scope.Lookup("epsilon")
	if !ok {
		return nil
	}
	source := r.spec.Epsilon
	if i := slices.IndexFunc(r.spec.Sweep, func(f spec.Field) bool { return sweptName(f) == "epsilon" }); i >= 0 {
		source = r.spec.Sweep[i].Value
	}
	switch {
	case a.Rank > 0:
		r.ok(source.Errorf("epsilon is one number; to try several write sweep: {epsilon: [...]}"))
		return nil
	case a.Values[0] < 0:
		r.ok(source.Errorf("epsilon bounds an error, so it cannot be negative, but is %v", a.Values[0]))
	}
	return new(a.Values[0])
}

func (r *resolver) constant(name string, v *spec.Value, scope *formula.Scope) *float64 {
	if v == nil || !r.usable(v) {
		return nil
	}
	if r.spec.Target == nil {
		r.ok(v.Errorf("%s describes the target, and this spec has none; remove it", name))
	}
	x, err := r.options(spec.NewMap(spec.NewField(name, v)), nil, scope).notNegative(name)
	r.ok(err)
	return &x
}

func check(o Options, limits Limits) (Check, error) {
	var mistakes spec.Diagnostics
	points := func(name string) int64 {
		n, err := o.Count(name, 0)
		if mistakes.Add(err) && int64(n) > limits.Points {
			mistakes.Add(o.Errorf(name, "%s is %g, which is past the limit of %g", name, float64(n), float64(limits.Points)))
		}
		return int64(n)
	}
	c := Check{Grid: points("grid"), Samples: points("samples"), Prove: o.Bool("prove")}
	seed, err := o.Count("seed", 0)
	mistakes.Add(err)
	c.Seed = uint64(seed)
	c.Effort, err = o.Positive("effort")
	mistakes.Add(err)
	if o.Has("precision") {
		if c.Precision, err = o.Positive("precision"); mistakes.Add(err) && c.Precision > 1 {
			mistakes.Add(o.Errorf("precision", "precision is a relative width of at most 1, not a count of digits: for six digits write 1e-6"))
		}
	}
	if len(mistakes) == 0 && !c.Prove && c.Grid == 0 && c.Samples == 0 {
		mistakes.Add(o.Errorf("", "with no proof, no grid and no samples nothing would be checked; keep one of them"))
	}
	return c, mistakes.Err()
}

func loss(o Options) (*Loss, error) {
	label, labelErr := o.Program("label")
	source := o.Value("formula")
	switch {
	case o.Has("kind") == o.Has("formula"):
		return nil, errors.Join(labelErr, o.Errorf("", "a loss has either a kind (hinge or logistic) or a formula in z, as in {kind: hinge, label: sign(x)}"))
	case o.Choice("kind") == "hinge":
		source = spec.NewScalar("relu(1 - z)")
	case o.Has("kind"):
		source = spec.NewScalar("softplus(-z)")
	}
	f, err := formula.Parse(source)
	if err != nil {
		return nil, errors.Join(labelErr, err)
	}
	penalty, err := f.Program(o.Scope().WithVariables("z"))
	return &Loss{Label: label, Penalty: penalty}, errors.Join(labelErr, err)
}
