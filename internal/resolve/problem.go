package resolve

import (
	"slices"

	"approx/eval/formula"
	"approx/internal/measure"
	"approx/spec"
)

// problem works out all of a case but its architecture. After a mistake, parts of it are missing.
func (r *resolver) problem(scope *formula.Scope) *Case {
	s := r.spec
	c := &Case{Spec: s, Limits: r.shared.Limits, Norm: s.Norm}
	rows, d, sound := r.rowsAndDomain(scope)
	ofDomain := r.ofDomain()
	c.WholeDomain, c.AllVariables = d.box, d.variables
	c.Domain, c.Variables = d.box, d.variables
	c.Scope = scope.WithVariables(d.variables...)
	if sound {
		c.Domain, c.Variables = d.free()
		c.Scope = c.Scope.WithDomain(d.box)
	}
	if sound {
		sound = r.where(c)
		c.Scope = c.Scope.WithCondition(c.Region.Condition())
		r.weight(c)
	}
	r.target(c)
	if sound {
		c.Measure, sound = r.earlier.measures.get(r, scope, append(ofDomain, s.Measure, s.Where), func() (*measure.Measure, error) {
			m, err := r.measure(s.Measure, c.Domain, c.Scope)
			if err != nil || c.Region == nil {
				return m, err
			}
			return m.Restricted(c.Region.Condition(), c.Region.Hull), nil
		})
	}
	ofData := append(ofDomain, s.Data, s.Where)
	switch {
	case rows != nil && c.Variables != nil:
		c.Data, _ = r.earlier.data.get(r, scope, ofData, func() (*Data, error) {
			all, err := rows.asData(s.Data, c)
			if err != nil {
				return nil, err
			}
			return r.rowsWhere(c, all)
		})
	case s.Data.IsMap() && sound && (c.Target != nil || s.Target == nil):
		c.Data, _ = r.earlier.data.get(r, scope, append(ofData, s.Target, s.Measure), func() (*Data, error) { return r.draw(c) })
	}
	if s.Loss != nil && s.Target.Len() > 1 {
		r.ok(s.Loss.Errorf("a loss scores one output against a label, and the target has %d: write a spec for each output", s.Target.Len()))
	} else if s.Loss != nil && c.Variables != nil {
		c.Loss, _ = r.earlier.losses.get(r, scope, append(ofDomain, s.Loss), func() (*Loss, error) { return loss(r.options(s.Loss, spec.LossKeys(), c.Scope)) })
	}
	c.Check, _ = r.earlier.checks.get(r, scope, []*spec.Value{s.Check}, func() (Check, error) { return check(r.options(s.Check, spec.CheckKeys(), scope), c.Limits.Points) })
	c.Epsilon = r.epsilon(scope)
	c.Lipschitz = r.constant("lipschitz", s.Lipschitz, scope)
	c.LipschitzDerivative = r.constant("lipschitz_derivative", s.LipschitzDerivative, scope)
	return c
}

// rowsAndDomain works out the rows that the spec lists or names, if any, and then the domain, which may rest on them.
func (r *resolver) rowsAndDomain(scope *formula.Scope) (rows *table, d domain, sound bool) {
	data := r.spec.Data
	if data != nil && !data.IsMap() {
		rows, _ = r.earlier.rows.get(r, scope, []*spec.Value{data}, func() (*table, error) { return r.reader(scope).rows(data) })
	}
	d, sound = r.earlier.domains.get(r, scope, r.ofDomain(), func() (domain, error) { return r.domain(scope, rows) })
	return rows, d, sound
}

// ofDomain returns the values of the spec that the domain comes from.
func (r *resolver) ofDomain() []*spec.Value {
	if r.spec.Domain == nil {
		return []*spec.Value{r.spec.Dim, r.spec.Data}
	}
	return []*spec.Value{r.spec.Domain, r.spec.Dim}
}

func (r *resolver) epsilon(scope *formula.Scope) *float64 {
	a, ok := scope.Lookup("epsilon")
	if !ok {
		return nil
	}
	source := r.spec.Epsilon
	i := slices.IndexFunc(r.spec.Sweep, func(f spec.Field) bool { return sweptName(f) == "epsilon" })
	if i >= 0 {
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
