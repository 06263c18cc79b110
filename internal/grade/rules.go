package grade

import (
	"cmp"
	"slices"
	"strings"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/construct"
	"approx/internal/grade/assignment"
	"approx/internal/model"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify"
)

// admit returns why a case of an answer may not be built.
func admit(p *assignment.Problem, c *verify.Case) error {
	kind := c.Construction
	if kind == nil {
		return c.Err
	}
	err := cmp.Or(checkKind(p, c.Case, kind), checkChoices(p, c.Case, kind), checkRepeats(c.Case), c.Err)
	if err != nil {
		return err
	}
	if !c.Size.Stated && !lets(p, c.Case, kind, kind.Size) {
		return c.Options.Errorf(kind.Size, "the size must be stated: give %s a number", kind.Size)
	}
	return nil
}

// allowances returns the entries of allow that fit the kind of a case.
// A kind that only picks another, as relu does, is the same as the one that it picks.
func allowances(p *assignment.Problem, c *resolve.Case, picked *construct.Kind) []assignment.Allowed {
	return slices.DeleteFunc(slices.Clone(p.Allow), func(a assignment.Allowed) bool {
		return a.Kind != picked && (a.Kind.Pick == nil || a.Kind.Pick(&construct.Request{Case: c}) != picked.Name)
	})
}

// lets reports whether the problem lets an answer leave this option to its kind.
func lets(p *assignment.Problem, c *resolve.Case, picked *construct.Kind, option string) bool {
	return slices.ContainsFunc(allowances(p, c, picked), func(a assignment.Allowed) bool { return a.Lets(option) })
}

// checkKind refuses a kind that the problem does not allow, before anything is built.
func checkKind(p *assignment.Problem, c *resolve.Case, picked *construct.Kind) error {
	if len(allowances(p, c, picked)) > 0 {
		return nil
	}
	written := c.Spec.Architectures[c.Architecture]
	return cmp.Or(written.Value.Get("kind"), written.Value).Errorf("the kind %s is not allowed here: use %s", written.Kind.Name, p.AllowedKinds())
}

// checkChoices refuses an option that makes the kind choose for the student. The size has a check of its own.
func checkChoices(p *assignment.Problem, c *resolve.Case, picked *construct.Kind) error {
	for _, f := range c.Spec.Architectures[c.Architecture].Value.Fields {
		if f.Key.Text != picked.Size && assignment.IsChoice(picked, f) && !lets(p, c, picked, f.Key.Text) {
			return c.Options.Errorf(f.Key.Text, "%s: %s makes the kind choose for you, which is not allowed here: state the %[1]s yourself", f.Key.Text, f.Value.Text)
		}
	}
	return nil
}

// checkModel holds what was really built to the problem's rules, however it was written.
func checkModel(p *assignment.Problem, c *resolve.Case, m model.Model) error {
	combination, ok := m.(*model.Combination)
	if ok && c.Options.Has("features") {
		return checkFeatures(c, combination.Features)
	}
	n, ok := m.(*model.Network)
	if !ok && c.Kind == "network" && !p.AnyModel {
		return c.Options.Errorf("file", "the model is not plain layers, which this problem asks for: each must be weights and biases, and then one of %s", p.ActivationList())
	} else if !ok {
		return nil
	}
	if n.Depth() > maxLayers {
		return tooDeep(c.Spec.Architectures[c.Architecture].Value)
	}
	if p.AnyModel || c.Kind == "fourier" { // to allow a Fourier sum is to allow its cosines
		return nil
	}
	given, _, err := construct.GivenShape(c)
	if err != nil {
		return err
	}
	var accepted model.Activation
	for layer := given + 1; layer <= n.Depth(); layer++ {
		if c.Kind == "network" && !p.Skips && n.From(layer)[0] != layer-1 {
			return c.Options.Errorf("", "skips are not allowed here: each layer must read only the one before it, so remove from")
		}
		a := n.Activation(layer)
		if a.IsIdentity() || a == accepted {
			continue
		}
		ok, err := allowsActivation(p, c.Scope, a)
		if err != nil {
			return err
		} else if !ok {
			return activationAt(c, a).Errorf("layer %d has the activation %s, which is not allowed here: use %s", layer-given, clip(a.Name), p.ActivationList())
		}
		accepted = a
	}
	return nil
}

// activationAt returns where the answer writes an activation, or else its architecture.
func activationAt(c *resolve.Case, a model.Activation) *spec.Value {
	architecture := c.Spec.Architectures[c.Architecture].Value
	for _, layer := range architecture.Get("layers").Items() {
		v := layer.Get("activation")
		if v != nil && strings.EqualFold(v.Text, a.Name) {
			return v
		}
	}
	return architecture
}

// allowsActivation accepts another spelling of an allowed activation, such as max(z, 0)
// for relu, only if the two are the same program. Agreeing at samples would not be enough.
func allowsActivation(p *assignment.Problem, scope *formula.Scope, a model.Activation) (bool, error) {
	if a.Formula == nil && slices.ContainsFunc(p.Activations, func(v *spec.Value) bool { return strings.EqualFold(v.Text, a.Name) }) {
		return true, nil
	}
	allowed := spellings(model.Identity)
	for _, v := range p.Activations {
		listed, err := assignment.Activation(v, scope)
		if err != nil {
			return false, err
		}
		allowed = append(allowed, spellings(listed)...)
	}
	return slices.ContainsFunc(spellings(a), func(f *eval.Program) bool {
		return slices.ContainsFunc(allowed, func(g *eval.Program) bool { return inFloat32(f).Equal(inFloat32(g)) })
	}), nil
}

// inFloat32 rounds a program's weights, only to compare it: ONNX holds the slope of a LeakyRelu in float32.
func inFloat32(p *eval.Program) *eval.Program {
	rounded := slices.Clone(p.AllWeights())
	for k, weight := range rounded {
		rounded[k] = float64(float32(weight))
	}
	return &eval.Program{Graph: p.WithWeights(rounded)}
}

// spellings returns the programs that are known to be the activation.
func spellings(a model.Activation) (programs []*eval.Program) {
	if a.Formula != nil {
		return []*eval.Program{a.Formula}
	}
	texts := []string{a.Name + "(z)"}
	switch a.Name {
	case model.Identity.Name:
		texts = []string{"z"}
	case model.ReLU.Name:
		texts = append(texts, "max(z, 0)", "max(0, z)")
	case model.Step.Name:
		texts = append(texts, "z >= 0", "z >= 0 ? 1 : 0")
	}
	for _, text := range texts {
		spelled, err := assignment.Activation(spec.NewScalar(text), nil)
		if err == nil {
			programs = append(programs, spelled.Formula)
		}
	}
	return programs
}
