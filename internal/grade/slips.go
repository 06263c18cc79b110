package grade

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"

	"approx/internal/construct"
	"approx/internal/model"
	"approx/internal/show"
	"approx/spec"
	"approx/verify/result"
)

// A slip is a common mistake that explains a lost line. Recognising one only chooses words.
type slip struct {
	cause  string // the same for all who make it
	advice string
}

// noActivation recognises a network whose own layers are all affine. c has kept its subject.
func noActivation(c result.Case) slip {
	n, ok := c.Subject.Model.(*model.Network)
	if !ok {
		return slip{}
	}
	given, _, _ := construct.GivenShape(c.Subject.Case) // it was built
	for layer := given + 1; layer <= n.Depth(); layer++ {
		if !n.Activation(layer).IsIdentity() {
			return slip{}
		}
	}
	if given > 0 && n.Depth() == given+1 { // the problem may want only an output layer
		return slip{}
	}
	return slip{"No activation", "None of your layers has an activation, so together they are one affine function: give the hidden layers one."}
}

// roundedWeights recognises an answer that misses an identity by no more than rounded numbers would explain.
func roundedWeights(c result.Case, a *answer) slip {
	const cause = "Rounded weights"
	if c.Worst == nil {
		return slip{}
	}
	wanted := c.Worst.Target.Or(math.NaN())
	miss := math.Abs(c.Worst.Approximant.Or(math.NaN())-wanted) / max(1, math.Abs(wanted))
	if a.architecture.Get("file") != nil && miss < 1e-4 {
		return slip{cause, "The answer only just misses. A model's weights are rounded, often to 7 digits: write them in YAML, where they can be exact, as 1/3 is."}
	}
	written := decimalsIn(nil, a.architecture)
	for _, f := range a.params {
		written = decimalsIn(written, f.Value)
	}
	for _, text := range written {
		_, fraction, _ := strings.Cut(text, ".")
		unit := math.Pow(10, -float64(len(fraction)))
		x, _ := spec.ParseNumber(text)
		exact := exactForm(x, unit)
		if exact != "" && miss < min(100*unit, 0.1) {
			return slip{cause, fmt.Sprintf("The answer only just misses, as rounded numbers do. If %s stands for %s, write %[2]s: a number may be a formula.", text, exact)}
		}
	}
	if len(written) > 0 && miss < 1e-3 {
		return slip{cause, fmt.Sprintf("The answer misses by only %s. If you have rounded a number, write it exactly, as in 1/3 or sqrt(2).", show.Number(c.Error.Shown()))}
	}
	return slip{}
}

var decimal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d*\.\d{2,}`) })

// decimalsIn appends the first numbers in v that have two decimals or more.
func decimalsIn(found []string, v *spec.Value) []string {
	const most = 100
	switch {
	case len(found) >= most:
	case v.IsScalar():
		found = append(found, decimal().FindAllString(v.Text, most)...)
	case v.IsMap():
		for _, f := range v.Fields {
			found = decimalsIn(found, f.Value)
		}
	case v.Len() <= most:
		for _, item := range v.Items() {
			found = decimalsIn(found, item)
		}
	}
	return found
}

// exactForm returns a simple number that rounds or is cut to x, whose last digit has that unit, or "" if there is none.
func exactForm(x, unit float64) string {
	isNear := func(y float64) bool { return x-unit/2 <= y && y < x+unit && math.Abs(x-y) > 1e-13*x }
	for _, known := range []struct {
		text  string
		value float64
	}{{"pi", math.Pi}, {"pi/2", math.Pi / 2}, {"1/pi", 1 / math.Pi}, {"e", math.E}, {"sqrt(2)", math.Sqrt2}, {"1/sqrt(2)", 1 / math.Sqrt2}, {"sqrt(3)", math.Sqrt(3)}} {
		if unit < 0.01 && isNear(known.value) {
			return known.text
		}
	}
	// With more denominators than this, almost any x would be near a fraction.
	for denominator := 1.0; denominator <= min(0.65/math.Sqrt(unit), 24); denominator++ {
		numerator := math.Round(x * denominator)
		if math.Abs(x-numerator/denominator) <= 1e-13*x {
			return ""
		}
		if denominator > 1 && isNear(numerator/denominator) {
			return fmt.Sprintf("%g/%g", numerator, denominator)
		}
	}
	return ""
}

// whyAbsent explains why the answer does not have a quantity.
func whyAbsent(name string, c result.Case) slip {
	switch {
	case name == "degree" && c.Construction == "formula":
		return slip{"Not a polynomial", "It is not a polynomial: build it from numbers and the variables with +, -, * and whole powers, and put no variable in a function or a divisor."}
	case c.Construction == "formula":
		return slip{"Has no " + name, "It is a formula, not a network."}
	}
	return slip{cause: "Has no " + name}
}

// faultCauses sorts the reasons for which answers are invalid, so that staff see one cause however students spell it.
var faultCauses = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		"An activation that is not allowed": regexp.MustCompile(`^layer \d+ has the activation`),
		"A kind that is not allowed":        regexp.MustCompile(`^the kind \S+ is not allowed`),
		"A choice left to the kind":         regexp.MustCompile(`^\S+ \S+ makes the kind choose|^the size must be stated|^\S+ needs a size`),
		"A formula that cannot be read":     regexp.MustCompile(`^a value is missing|cannot stand here|is never closed|^an operator is missing`),
		"An unknown key":                    regexp.MustCompile(`^unknown key`),
		"An unknown kind":                   regexp.MustCompile(`^there is no kind`),
		"An unknown name":                   regexp.MustCompile(`^unknown name|^there is no function|^an activation is a formula`),
		"Layers whose shapes do not fit":    regexp.MustCompile(`^(each row has|weights (lists|is empty)|bias lists|the layer has \d|the last layer is the output|a repeated layer)`),
		"Two answers to one problem":        regexp.MustCompile(`^there are two answers`),
	}
})

var particulars = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\S+\.(onnx|ya?ml):?|\d+([.e]-?\d+)*`) })

// causeOf names why an answer is invalid. A message of no known sort stands for itself, less its advice and particulars.
func causeOf(a *answer, fault spec.Diagnostic) string {
	if a.isUnreadable {
		return "A file that is not valid YAML"
	}
	for cause, pattern := range faultCauses() {
		if pattern.MatchString(fault.Message) {
			return cause
		}
	}
	general := particulars().ReplaceAllString(fault.Message, "…")
	end := strings.IndexAny(general+";", ";:")
	return strings.TrimSuffix(sentence(general[:end]), ".")
}
