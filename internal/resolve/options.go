package resolve

import (
	"cmp"
	"slices"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/limits"
	"approx/spec"
)

// Options are the keys of an architecture or of a map inside one. Getters give the declared
// default of a key left out; with neither, it is an error. Errors are spec.Diagnostics.
type Options struct {
	value    *spec.Value
	declared []spec.Option
	reader   reader
}

// Source returns the map that holds the options.
func (o Options) Source() *spec.Value { return o.value }

// Has reports whether the key was written.
func (o Options) Has(name string) bool { return o.value.Get(name) != nil }

// Value returns the key's value, or else its default, or else nil.
func (o Options) Value(name string) *spec.Value {
	v := o.value.Get(name)
	if v != nil {
		return v
	}
	d := o.declaration(name)
	if d.Default != "" {
		return spec.NewScalar(d.Default)
	}
	return nil
}

func (o Options) declaration(name string) spec.Option {
	d, _ := spec.Find(o.declared, name)
	return d
}

func (o Options) required(name string) (*spec.Value, error) {
	v := o.Value(name)
	if v != nil {
		return v, nil
	}
	return nil, o.Errorf("", "%s is missing: give %s", name, o.declaration(name).Forms())
}

// Errorf returns a diagnostic at the key's value, or at the whole map if it was left out or name is "".
func (o Options) Errorf(name, format string, args ...any) error {
	return cmp.Or(o.value.Get(name), o.value).Errorf(format, args...)
}

// As returns the options under the declarations of another kind, and refuses any that it lacks.
func (o Options) As(kind spec.Kind) (Options, error) {
	var mistakes spec.Diagnostics
	for _, d := range o.declared {
		f := o.value.Field(d.Name)
		if picked, ok := spec.Find(kind.Options, d.Name); ok && f.Key != nil {
			mistakes.Add(spec.Validate(o.value.WithFields([]spec.Field{f}), []spec.Option{picked}).Err())
		} else if f.Key != nil {
			mistakes.Add(f.Key.Errorf("this spec gets the kind %s, which has no option %s; remove it, or name the kind that you want", kind.Name, d.Name))
		}
	}
	o.declared = kind.Options
	return o, mistakes.Err()
}

// Scope returns what the options' formulas see: params, epsilon, the variables and target(...).
func (o Options) Scope() *formula.Scope { return o.reader.scope }

// With returns the options with one more constant in scope, such as a layer's l.
func (o Options) With(name string, value float64) Options {
	o.reader.scope = o.reader.scope.With(name, value)
	return o
}

// Unbudgeted returns the options with formulas that do not count against the case's limit on work.
// It is for predicting that work.
func (o Options) Unbudgeted() Options {
	o.reader.scope = o.reader.scope.WithBudget(nil)
	return o
}

// Choice returns the declared word that the key holds, or "" if it holds something else.
func (o Options) Choice(name string) string { return o.declaration(name).Choice(o.Value(name)) }

// Bool returns the key's truth.
func (o Options) Bool(name string) bool {
	truth, _ := o.Value(name).Bool()
	return truth
}

// Number returns a finite number.
func (o Options) Number(name string) (float64, error) {
	v, err := o.required(name)
	if err != nil {
		return 0, err
	}
	return o.reader.number(v)
}

// Positive returns a number above 0.
func (o Options) Positive(name string) (float64, error) {
	x, err := o.Number(name)
	if err == nil && x <= 0 {
		err = o.Errorf(name, "%s must be positive, but is %v", name, x)
	}
	return x, err
}

func (o Options) notNegative(name string) (float64, error) {
	x, err := o.Number(name)
	if err == nil && x < 0 {
		err = o.Errorf(name, "%s cannot be negative, but is %v", name, x)
	}
	return x, err
}

// Count returns a whole number from least to 2^53.
func (o Options) Count(name string, least int) (int, error) {
	x, err := o.Number(name)
	if err != nil {
		return 0, err
	}
	return asCount(o.Value(name), name, x, least)
}

// Counts returns one count or a list of them, each at least least. A range a..b stands for its members.
func (o Options) Counts(name string, least int) ([]int, error) {
	v, err := o.required(name)
	if err != nil {
		return nil, err
	}
	values, err := o.reader.members(v, limits.RangeValues)
	counts := make([]int, len(values))
	for i := 0; i < len(values) && err == nil; i++ {
		counts[i], err = asCount(v, name, values[i], least)
	}
	return counts, err
}

// Numbers returns one number or a list of them. The result is not to be changed.
func (o Options) Numbers(name string) ([]float64, error) {
	a, err := o.Array(name)
	if err == nil && a.Rank == 2 {
		return nil, o.Errorf(name, "%s takes a flat list of numbers, but this is a matrix", name)
	}
	return a.Values, err
}

// PerAxis returns a number for each of dim axes, from one for all or a list.
func (o Options) PerAxis(name string, dim int) ([]float64, error) {
	values, err := o.Numbers(name)
	switch {
	case err != nil || len(values) == dim:
		return values, err
	case len(values) == 1:
		return slices.Repeat(values, dim), nil
	}
	return nil, o.Errorf(name, "%s lists %s, but the domain has %s; give one for each, or one for all",
		name, spec.Plural(len(values), "number"), spec.Plural(dim, "variable"))
}

// IsArray reports whether the key holds a list or a matrix, written out or as the name of a param.
func (o Options) IsArray(name string) bool {
	return o.Choice(name) == "" && o.reader.isRow(o.Value(name))
}

// Array returns a number, a list or a matrix with rows of one length.
func (o Options) Array(name string) (formula.Array, error) {
	v, err := o.required(name)
	if err != nil {
		return formula.Array{}, err
	}
	return o.reader.array(v)
}

// Formula returns the key's formula, parsed. See its Indexed and Program, and [Options.Scope].
func (o Options) Formula(name string) (*formula.Formula, error) {
	v, err := o.required(name)
	if err != nil {
		return nil, err
	}
	return o.reader.shared.parse(v)
}

// Formulas returns one formula or a list of them.
func (o Options) Formulas(name string) ([]*formula.Formula, error) {
	v, err := o.required(name)
	if err != nil {
		return nil, err
	}
	return o.reader.shared.parseEach(v)
}

// Program compiles the key's formula in the domain's variables.
func (o Options) Program(name string) (*eval.Program, error) {
	f, err := o.Formula(name)
	if err != nil {
		return nil, err
	}
	return f.Program(o.Scope())
}

// Record returns the options of the map that the key holds.
func (o Options) Record(name string) Options {
	return Options{value: o.value.Get(name), declared: o.declaration(name).Options, reader: o.reader}
}

// Records returns the options of each map in the list that the key holds.
func (o Options) Records(name string) []Options {
	list := o.Record(name)
	var all []Options
	for _, item := range list.value.Items() {
		all = append(all, Options{value: item, declared: list.declared, reader: o.reader})
	}
	return all
}

// File returns the contents of the file that the key names. It is read once for all cases.
func (o Options) File(name string) ([]byte, error) {
	v, err := o.required(name)
	if err != nil {
		return nil, err
	}
	return o.reader.shared.file(v)
}

// Beside returns the contents of a file in the same folder as the one that the key names.
// It is read once for all cases, and refused if it has more than limit bytes.
func (o Options) Beside(name, file string, limit int64) ([]byte, error) {
	return o.reader.shared.beside(o.Value(name), file, limit)
}
