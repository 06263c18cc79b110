package resolve

import (
	"strings"

	"approx/eval/formula"
	"approx/spec"
)

// architecture returns the options of an architecture for a problem, and checks them if asked to.
func (r *resolver) architecture(a spec.Architecture, problem *Case, budget *formula.Budget, check bool) Options {
	params := a.Params
	if check {
		params = r.named(params)
		r.checkDistinct(params, problem.AllVariables)
	}
	scope := r.define(problem.Scope, params).WithTarget(programsOf(problem.TargetOutputs)...)
	o := r.options(a.Value, a.Kind.Options, scope)
	if check {
		r.checkOptions(o, problem.Variables != nil)
	}
	o.reader.scope, o.reader.interrupted = scope.WithBudget(budget), nil
	return o
}

// longestChecked is the longest list whose formulas are parsed ahead of their use.
const longestChecked = 100

// checkOptions finds the mistakes that need no knowledge of the kind, so that they
// show together with those in the rest of the spec. Names are checked only if
// complete: the scope lacks nothing, and the kind adds no indices to it.
func (r *resolver) checkOptions(o Options, complete bool) {
	for _, d := range o.declared {
		v := o.value.Get(d.Name)
		switch {
		case v == nil || r.mistakes.Full() || d.Choice(v) != "" || d.Type&(spec.Text|spec.Path|spec.Bool) != 0:
		case v.IsMap():
			r.checkOptions(o.Record(d.Name), false)
		case d.Type&spec.Records != 0:
			for _, item := range o.Records(d.Name) {
				r.checkOptions(item, false)
			}
		case v.IsList():
			r.checkSyntax(v)
		case r.usable(v):
			if r.ok(checkScalar(o, d, complete)) && !complete {
				r.foresee(o, d)
			}
		}
	}
}

// foresee notes the names that an option cannot have, whatever indices its kind adds.
func (r *resolver) foresee(o Options, d spec.Option) {
	f, err := o.Formula(d.Name)
	if err != nil || o.IsArray(d.Name) || f.Uses("target") || o.Scope().Variables() == nil {
		return
	}
	for _, index := range []string{"i", "j", "l", "z"} {
		o = o.With(index, 1)
	}
	r.foreseen.Add(f.Check(o.Scope()))
}

func (r *resolver) checkSyntax(v *spec.Value) {
	switch {
	case v.Numbers() != nil || v.Len() > longestChecked || r.mistakes.Full():
	case v.IsList():
		for _, item := range v.Items() {
			r.checkSyntax(item)
		}
	default:
		for _, part := range rangeEnds(v) {
			_, err := r.shared.parseAnew(part)
			r.ok(err)
		}
	}
}

func checkScalar(o Options, d spec.Option, complete bool) error {
	v := o.Value(d.Name)
	if d.Type&spec.List != 0 && (o.IsArray(d.Name) || len(rangeEnds(v)) > 1) {
		return nil
	}
	word := strings.TrimSpace(v.Text)
	_, isParam := o.Scope().Lookup(word)
	nearest := spec.Nearest(word, d.Choices)
	if len(d.Choices) > 0 && !isParam && (nearest != "" || len(word) > 3) && formula.IsName(word) {
		return v.Errorf("%s cannot be %s; it takes %s%s", d.Name, v.Describe(), d.Forms(), didYouMean(nearest))
	}
	f, err := o.Formula(d.Name)
	switch {
	case err != nil || !complete && len(f.Names()) > 0 || f.Uses("target"): // the target may have a mistake of its own
		return err
	case d.Type&spec.Count != 0:
		_, err = o.Count(d.Name, -1<<53) // the kind knows the least
		return err
	}
	return f.Check(o.Scope())
}

func didYouMean(word string) string {
	if word == "" {
		return ""
	}
	return "; did you mean " + word + "?"
}
