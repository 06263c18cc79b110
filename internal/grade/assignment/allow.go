package assignment

import (
	"slices"
	"strings"

	"approx/internal/construct"
	"approx/internal/model"
	"approx/spec"
)

// An Allowed is a kind that answers may use, with the choices that they may leave to it.
type Allowed struct {
	Kind    *construct.Kind
	Choices []spec.Field // such as knots: adaptive
}

// IsChoice reports whether an option of a kind, as written, makes the kind choose for the student.
func IsChoice(kind *construct.Kind, f spec.Field) bool {
	option, _ := spec.Find(kind.Options, f.Key.Text)
	return slices.Contains([]string{"adaptive", "smallest"}, option.Choice(f.Value))
}

// Lets reports whether an answer may leave this option to the kind.
func (a Allowed) Lets(option string) bool {
	return slices.ContainsFunc(a.Choices, func(f spec.Field) bool { return strings.EqualFold(f.Key.Text, option) })
}

// String returns the kind's name, with its choices.
func (a Allowed) String() string {
	if len(a.Choices) == 0 {
		return a.Kind.Name
	}
	return a.Kind.Name + " (also with " + Inline(spec.NewMap(a.Choices...)) + ")"
}

// Only returns what allows one kind, and none of its choices.
func Only(kind string) []Allowed {
	k, _ := construct.Lookup(kind)
	return []Allowed{{Kind: k}}
}

// Allows reports whether answers may use the kind of this name.
func (p *Problem) Allows(kind string) bool {
	return slices.ContainsFunc(p.Allow, func(a Allowed) bool { return a.Kind.Name == kind })
}

// AllowedKinds names the kinds that an answer may use.
func (p *Problem) AllowedKinds() string {
	var names []string
	for _, a := range p.Allow {
		names = append(names, a.String())
	}
	return strings.Join(names, " or ")
}

// anyActivation, as a problem's activations, allows every model.
const anyActivation = "any"

// ActivationList names the activations that an answer may use.
func (p *Problem) ActivationList() string {
	if p.AnyModel {
		return anyActivation
	}
	var names []string
	for _, v := range p.Activations {
		names = append(names, Inline(v))
	}
	if !slices.Contains(names, "identity") {
		names = append(names, "identity")
	}
	return strings.Join(names, ", ")
}

// rules reads what a problem lets its answers use.
func (r *reader) rules(p *Problem) {
	v := p.Source
	p.Allow = Only("network")
	if v.Get("allow") != nil {
		p.Allow = r.allowed(v.Get("allow"))
	}
	p.Activations = v.Get("activations").Items()
	if v.Get("activations") == nil {
		p.Activations = []*spec.Value{spec.NewScalar(model.ReLU.Name)}
	}
	p.AnyModel = slices.ContainsFunc(p.Activations, func(a *spec.Value) bool { return strings.EqualFold(a.Text, anyActivation) })
	skips, stated := v.Get("skips").Bool()
	p.Skips = skips || p.AnyModel
	if p.AnyModel {
		p.Activations = nil
	}
	if p.AnyModel && stated && !skips {
		r.mistakes.Add(v.Get("skips").Errorf("activations: any allows every model, those with skips too: list the activations, or remove skips"))
	}
	isOther := func(a Allowed) bool { return a.Kind.Name != "network" }
	if v.Get("given") != nil && slices.ContainsFunc(p.Allow, isOther) {
		r.mistakes.Add(v.Get("allow").Errorf("only a network can follow given layers: remove allow, or given"))
	}
}

func (r *reader) allowed(list *spec.Value) (all []Allowed) {
	for _, v := range list.Items() {
		name := v
		if v.IsMap() {
			name = v.Get("kind")
		}
		kind, _ := construct.Lookup(name.Text) // the keys are validated
		choices := Without(v, "kind").Fields
		for _, f := range choices {
			if !IsChoice(kind, f) {
				r.mistakes.Add(f.Key.Errorf("an answer may set %s anyway: allow takes only options that make the kind choose, such as knots: adaptive or cells: smallest", f.Key.Text))
			}
		}
		all = append(all, Allowed{kind, choices})
	}
	return all
}

// allowableKinds declares the kinds as allow names them, where no option is required.
func allowableKinds() []spec.Kind {
	kinds := construct.Declarations()
	for i := range kinds {
		kinds[i].Options = optional(kinds[i].Options)
	}
	return kinds
}
