package resolve

import (
	"context"
	"errors"

	"approx/eval"
	"approx/eval/formula"
	"approx/spec"
)

// Settings say how to resolve a spec. The zero value suits an ordinary one.
type Settings struct {
	// Set overrides values, each as "NAME=VALUE": a param, a name of the sweep, a key such
	// as epsilon, or an option of check or of the architecture.
	Set    []string
	Limits Limits // SpecLimits if zero

	// ReadFile reads the file at path, as written in the spec file named from, and
	// refuses one of more than limit bytes. If nil, it is the package's ReadFile.
	ReadFile func(from, path string, limit int64) ([]byte, error)
}

// ReadFile reads the file at path, relative to the folder of the file named from.
// It refuses one of more than limit bytes. With from "", path is taken as it is.
func ReadFile(from, path string, limit int64) ([]byte, error) { return nil, errors.ErrUnsupported }

// Cases returns a spec's cases, by architecture and then by sweep. The error is
// ctx's, or spec.Diagnostics that include s.Mistakes.
func Cases(ctx context.Context, s *spec.Spec, settings Settings) ([]*Case, error) {
	return nil, errors.ErrUnsupported
}

// Hash returns a digest of what the case's spec means, the files that it reads included.
// All cases of a spec give the same.
func (c *Case) Hash() (string, error) { return "", errors.ErrUnsupported }

// Options are the keys of an architecture or of a map inside one. Getters give the declared
// default of a key left out; with neither, it is an error. Errors are spec.Diagnostics.
type Options struct{}

// Has reports whether the key was written.
func (o Options) Has(name string) bool { return false }

// Value returns the key's value, or else its default, or else nil.
func (o Options) Value(name string) *spec.Value { return nil }

// Errorf returns a diagnostic at the key's value, or at the whole map if it was left out or name is "".
func (o Options) Errorf(name, format string, args ...any) error { return errors.ErrUnsupported }

// As returns the options under the declarations of another kind, and refuses any that it lacks.
func (o Options) As(kind spec.Kind) (Options, error) { return o, nil }

// Scope returns what the options' formulas see: params, epsilon, the variables and target(...).
func (o Options) Scope() *formula.Scope { return nil }

// With returns the options with one more constant in scope, such as a layer's l.
func (o Options) With(name string, value float64) Options { return o }

// Choice returns the declared word that the key holds, or "" if it holds something else.
func (o Options) Choice(name string) string { return "" }

// Bool returns the key's truth.
func (o Options) Bool(name string) bool { return false }

// Number returns a finite number.
func (o Options) Number(name string) (float64, error) { return 0, errors.ErrUnsupported }

// Positive returns a number above 0.
func (o Options) Positive(name string) (float64, error) { return 0, errors.ErrUnsupported }

// Count returns a whole number from least to 2^53.
func (o Options) Count(name string, least int) (int, error) { return 0, errors.ErrUnsupported }

// Counts returns one count or a list of them, each at least least. A range a..b stands for its members.
func (o Options) Counts(name string, least int) ([]int, error) { return nil, errors.ErrUnsupported }

// Numbers returns one number or a list of them. The result is not to be changed.
func (o Options) Numbers(name string) ([]float64, error) { return nil, errors.ErrUnsupported }

// PerAxis returns a number for each of dim axes, from one for all or a list.
func (o Options) PerAxis(name string, dim int) ([]float64, error) { return nil, errors.ErrUnsupported }

// IsArray reports whether the key holds a list or a matrix, written out or as the name of a param.
func (o Options) IsArray(name string) bool { return false }

// Array returns a number, a list or a matrix with rows of one length.
func (o Options) Array(name string) (formula.Array, error) {
	return formula.Array{}, errors.ErrUnsupported
}

// Formula returns the key's formula, parsed. See its Indexed and Program, and [Options.Scope].
func (o Options) Formula(name string) (*formula.Formula, error) { return nil, errors.ErrUnsupported }

// Formulas returns one formula or a list of them.
func (o Options) Formulas(name string) ([]*formula.Formula, error) { return nil, errors.ErrUnsupported }

// Program compiles the key's formula in the domain's variables.
func (o Options) Program(name string) (*eval.Program, error) { return nil, errors.ErrUnsupported }

// Record returns the options of the map that the key holds.
func (o Options) Record(name string) Options { return o }

// Records returns the options of each map in the list that the key holds.
func (o Options) Records(name string) []Options { return nil }

// File returns the contents of the file that the key names.
func (o Options) File(name string) ([]byte, error) { return nil, errors.ErrUnsupported }
