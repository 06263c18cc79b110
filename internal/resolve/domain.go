package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"approx/eval"
	"approx/eval/formula"
	"approx/eval/interval"
	"approx/spec"
)

// A domain is a box with a name for each axis. After a mistake in the box, the names may still be known.
type domain struct {
	box       eval.Box
	variables []string
}

// free returns the sides and the names of the variables that are not fixed.
func (d domain) free() (eval.Box, []string) {
	var names []string
	for _, axis := range d.box.FreeAxes() {
		names = append(names, d.variables[axis])
	}
	return d.box.Free(), names
}

func vector(dim int) []string {
	names := make([]string, dim)
	for i := range names {
		names[i] = fmt.Sprintf("x[%d]", i+1)
	}
	return names
}

func (r *resolver) domain(scope *formula.Scope, rows *table) (d domain, err error) {
	v, read := r.spec.Domain, r.reader(scope)
	switch {
	case v == nil && r.spec.Data.IsMap():
		return d, r.spec.Data.Errorf("data that are drawn need a target and a domain to be drawn from")
	case v == nil && rows == nil:
		return d, errFollows
	case v == nil:
		d = rows.impliedDomain()
	case v.IsMap():
		d, err = read.namedDomain(v)
	default:
		d, err = read.listedDomain(v)
	}
	if r.spec.Dim != nil && d.variables != nil {
		var dimErr error
		d, dimErr = read.withDim(d, r.spec.Dim, v.IsMap() || v == nil)
		err = errors.Join(err, dimErr)
	}
	if err == nil && len(d.box.Free()) == 0 {
		err = v.Errorf("this domain is a single point: at least one variable needs an interval, with two different ends in square brackets, such as [0, 1]")
	}
	limit := r.shared.Limits.Variables
	if len(d.variables) > limit {
		return domain{}, cmp.Or(v, r.spec.Data).Errorf("this makes %d variables, and the limit is %d", len(d.variables), limit)
	}
	r.checkDistinct(r.spec.Params, d.variables)
	r.checkDistinct(r.spec.Sweep, d.variables)
	return d, err
}

// checkDistinct refuses a param with the name of a variable.
func (r *resolver) checkDistinct(params []spec.Field, variables []string) {
	for _, f := range params {
		if slices.Contains(variables, f.Key.Text) || slices.Contains(variables, f.Key.Text+"[1]") {
			r.ok(f.Key.Errorf("%s is a variable of the domain, so no param can have that name; choose another", f.Key.Text))
		}
	}
}

func (r reader) withDim(d domain, v *spec.Value, fixed bool) (domain, error) {
	x, err := r.number(v)
	dim := 0
	if err == nil {
		dim, err = asCount(v, "dim", x, 1)
	}
	limit := r.shared.Limits.Variables
	switch {
	case err != nil:
		return domain{}, err
	case dim > limit:
		return domain{}, v.Errorf("dim is %d, and the limit is %d variables", dim, limit)
	case !fixed && d.variables[0] == "x":
		return domain{slices.Repeat(d.box, dim), vector(dim)}, nil
	case dim != len(d.variables):
		return d, v.Errorf("dim is %d, but there is %s here; dim only repeats a domain [a, b], so remove it", dim, spec.Plural(len(d.variables), "variable"))
	}
	return d, nil
}

func (r reader) namedDomain(v *spec.Value) (domain, error) {
	if len(v.Fields) == 0 {
		return domain{}, v.Errorf("the domain has no variables: write [0, 1], or {x: [0, 1], y: [0, 1]}")
	}
	if len(v.Fields) == 2 && !r.isRow(v.Fields[0].Value) && !r.isRow(v.Fields[1].Value) && v.Get("x") == nil {
		return domain{}, v.Errorf("the keys of a domain are its variables; for one interval write domain: [%s, %s]", spec.Clip(v.Fields[0].Value.Text), spec.Clip(v.Fields[1].Value.Text))
	}
	var d domain
	var mistakes spec.Diagnostics
	for _, f := range v.Fields {
		if !mistakes.Add(checkName(f.Key, "variable")) {
			return domain{}, mistakes.Err()
		}
		side, err := r.sideOrPoint(f.Value)
		mistakes.Add(err)
		d.box, d.variables = append(d.box, side), append(d.variables, f.Key.Text)
	}
	return d, mistakes.Err()
}

func (r reader) listedDomain(v *spec.Value) (domain, error) {
	named, _ := r.param(v)
	if named.Rank < 2 && (v.Len() == 0 || !slices.ContainsFunc(v.Items(), r.isRow)) {
		side, err := r.side(v)
		if !r.isRow(v) { // nothing tells what the variables were meant to be
			return domain{}, err
		}
		return domain{eval.Box{side}, []string{"x"}}, err
	}
	d := domain{variables: vector(max(v.Len(), named.Rows))}
	var mistakes spec.Diagnostics
	for axis := 0; axis < len(d.variables) && !mistakes.Full(); axis++ {
		var side interval.Interval
		var err error
		if v.IsList() {
			side, err = r.sideOrPoint(v.Items()[axis])
		} else {
			side, err = asSide(v, named.Row(axis))
		}
		mistakes.Add(err)
		d.box = append(d.box, side)
	}
	return d, mistakes.Err()
}

// sideOrPoint reads an interval, or the number that fixes a variable.
func (r reader) sideOrPoint(v *spec.Value) (interval.Interval, error) {
	if r.isRow(v) || !v.IsScalar() || strings.Contains(v.Text, "..") {
		return r.side(v)
	}
	x, err := r.number(v)
	return interval.Point(x), err
}

func (r reader) side(v *spec.Value) (interval.Interval, error) {
	if !r.isRow(v) {
		return interval.Interval{}, v.Errorf("an interval of the domain is its two ends in square brackets, such as [0, 1], but this is %s", v.Describe())
	}
	if v.Len() == 1 {
		return interval.Interval{}, v.Errorf("an interval of the domain has two ends with a comma between them, as in [0, 1.5], but this has one item")
	}
	for _, end := range v.Items()[:min(v.Len(), 2)] {
		word := strings.Trim(strings.ToLower(end.Text), "+-. ")
		if slices.Contains([]string{"inf", "infinity", "∞", "nan"}, word) {
			return interval.Interval{}, end.Errorf("the ends of the domain must be finite numbers, and %s is not; cut the domain off, as in [0, 10]", end.Text)
		}
	}
	ends, err := r.list(v)
	if err != nil {
		return interval.Interval{}, err
	}
	return asSide(v, ends)
}

func asSide(v *spec.Value, ends []float64) (interval.Interval, error) {
	switch {
	case len(ends) != 2:
		return interval.Interval{}, v.Errorf("an interval of the domain has two ends, as in [0, 1.5], but this has %s; for several variables write [[0, 1], [0, 2]]", spec.Plural(len(ends), "number"))
	case ends[0] > ends[1]:
		return interval.Interval{}, v.Errorf("this interval of the domain is reversed: its lower end comes first, as in [%v, %v]", ends[1], ends[0])
	case math.IsInf(ends[1]-ends[0], 0):
		return interval.Interval{}, v.Errorf("this interval of the domain is too wide: its length is past the limit of a float64")
	}
	return interval.Interval{Lo: ends[0], Hi: ends[1]}, nil
}
