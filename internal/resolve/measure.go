package resolve

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/measure"
	"approx/spec"
)

func (r *resolver) measure(v *spec.Value, box eval.Box, scope *formula.Scope) (*measure.Measure, error) {
	if v == nil {
		return measure.Uniform(box), nil
	}
	kind, ok := spec.FindKind(spec.Measures(), v.Get("kind"))
	if !ok {
		return nil, v.Errorf("this is not a measure")
	}
	o := r.options(v, kind.Options, scope)
	m, err := measure.Uniform(box), error(nil)
	switch kind.Name {
	case "lebesgue":
		m, err = measure.Lebesgue(box)
	case "normal":
		m, err = perAxisMeasure(o, box, measure.Normal)
	case "beta":
		m, err = perAxisMeasure(o, box, measure.Beta)
	case "density":
		m, err = density(o, box)
	case "points":
		m, err = points(o, box)
	case "mixture":
		m, err = r.mixture(o, box)
	}
	return m, culprit(o, err).Locate(err)
}

// culprit returns the option that a measure's error speaks of, or else the whole measure.
func culprit(o Options, err error) *spec.Value {
	for _, d := range o.declared {
		if err != nil && o.Has(d.Name) && slices.Contains(strings.FieldsFunc(err.Error(), isSeparator), d.Name) {
			return o.Value(d.Name)
		}
	}
	return o.value
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) }

// perAxisMeasure builds a measure whose two options each give a number for each axis.
func perAxisMeasure(o Options, box eval.Box, build func(eval.Box, []float64, []float64) (*measure.Measure, error)) (*measure.Measure, error) {
	first, firstErr := o.PerAxis(o.declared[0].Name, len(box))
	second, secondErr := o.PerAxis(o.declared[1].Name, len(box))
	if err := errors.Join(firstErr, secondErr); err != nil {
		return nil, err
	}
	return build(box, first, second)
}

func density(o Options, box eval.Box) (*measure.Measure, error) {
	p, err := o.Program("formula")
	if err != nil {
		return nil, err
	}
	m, err := measure.Density(box, p)
	return m, o.Value("formula").Locate(err)
}

func points(o Options, box eval.Box) (*measure.Measure, error) {
	at, err := o.Array("at")
	if err != nil {
		return nil, err
	}
	if at.Rank < 2 && at.Rows == len(box) { // one point, written flat
		at.Columns = len(box)
	}
	if at.Columns != len(box) {
		return nil, o.Errorf("at", "each point needs %s, one for each variable; write a list of points, as in [[0, 1], [1, 0]]", spec.Plural(len(box), "coordinate"))
	}
	var weights []float64
	if o.Has("weights") {
		weights, err = o.Numbers("weights")
		if err != nil {
			return nil, err
		}
	}
	return measure.Points(box, slices.Collect(slices.Chunk(at.Values, at.Columns)), weights)
}

func (r *resolver) mixture(o Options, box eval.Box) (*measure.Measure, error) {
	var parts []*measure.Measure
	var weights []float64
	var mistakes spec.Diagnostics
	for _, part := range o.Records("parts") {
		m, err := r.measure(part.value, box, o.Scope())
		if mistakes.Add(err) && part.value.Get("kind").Text == "lebesgue" && m.Mass() != 1 {
			mistakes.Add(part.Errorf("kind", "a mixture has mass 1, and lebesgue has mass %v on this domain; write uniform, with the weight that it should have", m.Mass()))
		}
		weight, err := part.notNegative("weight")
		mistakes.Add(err)
		if mistakes.Full() || r.ctx.Err() != nil {
			break
		}
		parts, weights = append(parts, m), append(weights, weight)
	}
	if err := mistakes.Err(); err != nil {
		return nil, err
	}
	return measure.Mixture(parts, weights)
}
