package resolve

import (
	"errors"
	"strings"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/norm"
	"approx/internal/region"
	"approx/internal/show"
)

// relative, as a spec's weight, stands for 1/|target|, unless the spec defines that name.
const relative = "relative"

// where sets the case's region, and reports whether it has none or a sound one.
func (r *resolver) where(c *Case) bool {
	v := r.spec.Where
	if v == nil {
		return true
	}
	f, err := r.shared.parse(v)
	if !r.ok(err) {
		return false
	}
	var sound bool
	c.WhereFormula = f
	c.Region, sound = r.earlier.regions.get(r, c.Scope, append(r.ofDomain(), v), func() (*region.Region, error) { return r.findRegion(c, f) })
	return sound
}

func (r *resolver) findRegion(c *Case, f *formula.Formula) (*region.Region, error) {
	v := r.spec.Where
	condition, err := f.Program(c.Scope)
	if err != nil {
		return nil, err
	}
	if !condition.IsCondition() {
		return nil, v.Errorf("where is a condition that is true or false at each point, as in where: x^2 + y^2 <= 1, but this is a number; compare it with something")
	}
	if condition.HasKink() {
		return nil, v.Errorf("where takes diff only of a function without a kink, since a point on a kink is neither in nor out; write the condition without diff")
	}
	found, err := region.Find(r.ctx, condition, c.Domain)
	undefined, ok := errors.AsType[*eval.UndefinedError](err)
	if ok {
		return nil, v.Errorf("%s", UndefinedCondition(show.Point(c.Variables, undefined.At)))
	}
	return found, v.Locate(err)
}

// UndefinedCondition is the message for a `where` that has no value at a point.
func UndefinedCondition(point string) string {
	return "the condition is undefined at " + point + ": it must be true or false all over the domain, so guard it, as in x > 0 and log(x) < 1"
}

// weight sets the case's weight.
func (r *resolver) weight(c *Case) {
	v := r.spec.Weight
	if v == nil {
		return
	}
	_, isParam := c.Scope.Lookup(relative)
	if strings.EqualFold(strings.TrimSpace(v.Text), relative) && !isParam && !r.failed[relative] && r.spec.Domain.Get(relative) == nil {
		c.Weight = relativeWeight
		return
	}
	f, err := r.shared.parse(v)
	if !r.ok(err) {
		return
	}
	c.WeightFormula = f
	c.Weight, _ = r.earlier.weights.get(r, c.Scope, append(r.ofDomain(), v, r.spec.Where), func() (*norm.Weight, error) {
		p, err := f.Program(c.Scope)
		return &norm.Weight{Formula: p}, err
	})
}

// relativeWeight is one value, so that cases which have it can share what is derived of their target.
var relativeWeight = new(norm.Weight)

// rowsWhere returns the rows that lie in the case's region.
func (r *resolver) rowsWhere(c *Case, all *Data) (*Data, error) {
	if c.Region == nil {
		return all, nil
	}
	kept := &Data{Inputs: make([][]float64, len(all.Inputs)), Source: all.Source}
	outputs := len(all.Outputs) / all.Len()
	for i := 0; i < all.Len() && r.ctx.Err() == nil; i++ {
		x := all.Point(i)
		meets, proved := c.Region.Test(x...)
		if !proved {
			return nil, r.spec.Where.Errorf("the condition is neither true nor false at %s, row %d of the data: it is undefined there, or too close to tell", show.Point(c.Variables, x), i+1)
		}
		if !meets {
			continue
		}
		kept.Outputs = append(kept.Outputs, all.Outputs[i*outputs:][:outputs]...)
		for axis, v := range x {
			kept.Inputs[axis] = append(kept.Inputs[axis], v)
		}
	}
	if kept.Len() == 0 {
		return nil, r.spec.Where.Errorf("no point of the data meets this condition, so there is nothing to fit; widen it")
	}
	return kept, nil
}
