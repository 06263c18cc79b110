package resolve

import (
	"math"
	"strings"

	"approx/eval/formula"
	"approx/spec"
)

// A reader turns values into numbers, in one scope.
type reader struct {
	scope       *formula.Scope
	shared      *shared
	interrupted func() error // nil once resolving is over
}

// plainNumber reads a number or a fraction of two, as most weights are, without the parser.
func plainNumber(text string) (float64, bool) {
	top, bottom, isFraction := strings.Cut(text, "/")
	x, ok := spec.ParseNumber(top)
	if !ok || !isFraction {
		return x, ok
	}
	y, ok := spec.ParseNumber(bottom)
	return x / y, ok && y != 0 && !math.IsInf(x/y, 0)
}

func (r reader) number(v *spec.Value) (float64, error) { return r.evaluate(v, r.shared.parse) }

func (r reader) evaluate(v *spec.Value, parse parser) (float64, error) {
	if v.IsScalar() {
		if x, ok := plainNumber(v.Text); ok {
			return x, nil
		}
	}
	if r.interrupted != nil && r.interrupted() != nil {
		return 0, errFollows
	}
	f, err := parse(v)
	if err != nil {
		return 0, err
	}
	return f.Number(r.scope)
}

// asCount checks that x, the value of v, is a whole number from least up.
func asCount(v *spec.Value, name string, x float64, least int) (int, error) {
	x = formula.Snap(x)
	switch {
	case x != math.Round(x):
		return 0, v.Errorf("%s must be a whole number, but is %v; to round, write ceil(...) or floor(...)", name, x)
	case x < float64(least):
		return 0, v.Errorf("%s must be at least %d, but is %v", name, least, x)
	case x > 1<<53:
		return 0, v.Errorf("%s is %v, which is past the limit of 2^53 on any count", name, x)
	}
	return int(x), nil
}

// param returns the list or matrix that v names, if it does.
func (r reader) param(v *spec.Value) (formula.Array, bool) {
	if !v.IsScalar() {
		return formula.Array{}, false
	}
	a, ok := r.scope.Lookup(strings.TrimSpace(v.Text))
	return a, ok && a.Rank > 0
}

type evaluatedArray struct {
	formula.Array
	names string
	scope *formula.Scope
}

// array evaluates a number, a list or a matrix. A list is not evaluated again while the names in it stay the same.
func (r reader) array(v *spec.Value) (formula.Array, error) {
	if a, ok := r.param(v); ok {
		return a, nil
	}
	if !v.IsList() {
		x, err := r.number(v)
		return formula.NewNumber(x), err
	}
	names := r.shared.valuesOfNames(v, r.scope)
	if latest, ok := r.shared.arrays.Load(v); ok && latest.(evaluatedArray).names == names {
		return latest.(evaluatedArray).Array, nil
	}
	a, err := r.table(v)
	if err == nil {
		r.shared.arrays.Store(v, evaluatedArray{a, names, r.scope})
	}
	return a, err
}

func (r reader) isRow(v *spec.Value) bool {
	_, named := r.param(v)
	return named || v.IsList()
}

func (r reader) table(v *spec.Value) (formula.Array, error) {
	if v.Numbers() != nil || v.Len() == 0 || !r.isRow(v.Items()[0]) {
		values, err := r.list(v)
		return formula.NewList(values), err
	}
	written := 0
	for _, item := range v.Items() {
		written += item.Len()
	}
	a := formula.Array{Rank: 2, Rows: v.Len(), Values: make([]float64, 0, written)}
	var mistakes spec.Diagnostics
	for i, item := range v.Items() {
		row, err := r.list(item)
		if i == 0 {
			a.Columns = len(row)
		}
		switch {
		case mistakes.Full() || !mistakes.Add(err):
		case len(row) != a.Columns && a.Columns > 0 || len(row) == 0:
			mistakes.Add(item.Errorf("row %d has %s, but row 1 has %d; every row needs the same, and at least one", i+1, spec.Plural(len(row), "number"), a.Columns))
		case a.Rows*a.Columns > r.shared.Limits.Weights:
			return a, v.Errorf("this matrix has %d entries, more than the limit of %d", a.Rows*a.Columns, r.shared.Limits.Weights)
		default:
			a.Values = append(a.Values, row...)
		}
	}
	return a, mistakes.Err()
}

// list evaluates a flat list, written out or named.
func (r reader) list(v *spec.Value) ([]float64, error) {
	if a, ok := r.param(v); ok && a.Rank == 1 {
		return a.Values, nil
	}
	if !v.IsList() {
		return nil, v.Errorf("want a row in [square brackets] here, like the first, but this is %s", v.Describe())
	}
	numbers := v.Numbers()
	if numbers != nil {
		return numbers, nil
	}
	values := make([]float64, v.Len())
	var mistakes spec.Diagnostics
	for i, item := range v.Items() {
		var err error
		values[i], err = r.evaluate(item, r.shared.parseAnew)
		if !mistakes.Add(err) && mistakes.Full() {
			break
		}
	}
	return values, mistakes.Err()
}
