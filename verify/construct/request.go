package construct

import (
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/verify/resolve"
)

// Request is what a kind builds for: a case, and what is known of its target.
type Request struct {
	*resolve.Case
	Constants Constants
	Progress  func(fraction float64) // told how far long work has come; may be nil

	tolerance float64 // what the model being built needs, if that is more than its kind's Tolerance
}

// Constants are upper bounds on the target's constants, +Inf where none is known. Kinds ask
// only for those they need, and ask often: an implementation derives each lazily, once.
type Constants interface {
	// Lipschitz bounds |g(x) − g(y)| / max|x − y|.
	Lipschitz() float64
	// LipschitzDerivative bounds the sum of the absolute second partial derivatives.
	LipschitzDerivative() float64
	// Sup bounds |g|.
	Sup() float64
}

// needTarget refuses a request that has only data. It serves as a Kind's Check.
func needTarget(r *Request) error {
	if r.Target != nil {
		return nil
	}
	return r.Options.Errorf("", "%s is built from a target, and this spec has only data: "+
		"add a target, or fit the rows with memorize, trained, least-squares or kernel", r.Kind)
}

// needOneVariable returns a Check for a kind that needs a target of one variable.
// instead names the kinds that serve more.
func needOneVariable(instead string) func(*Request) error {
	return func(r *Request) error {
		if err := needTarget(r); err != nil || r.Dim() == 1 {
			return err
		}
		return r.Options.Errorf("", "%s works in one variable, and the domain has %d: use %s", r.Kind, r.Dim(), instead)
	}
}

// accurateWork is how many operations a construction spends on evaluating the target point by
// point, which rounds best, before it turns to the vector kernels.
const accurateWork = 1 << 18

// targetAt evaluates the target at points given as a column for each axis. Where it is not
// finite the error is an *eval.UndefinedError.
func (r *Request) targetAt(columns ...[]float64) ([]float64, error) {
	return valuesAt(r.Target, columns...)
}

// valuesAt is targetAt for any program.
func valuesAt(p *eval.Program, columns ...[]float64) ([]float64, error) {
	values := make([]float64, len(columns[0]))
	if len(values)*p.Cost() > accurateWork {
		p.Values(values, columns...)
	} else {
		for i := range values {
			values[i] = p.At(pointOf(columns, i)...)
		}
	}
	return values, firstUndefined(values, columns...)
}

// firstUndefined returns an *eval.UndefinedError at the first point whose value is not finite.
func firstUndefined(values []float64, columns ...[]float64) error {
	for i, v := range values {
		if !finite(v) {
			return &eval.UndefinedError{At: pointOf(columns, i)}
		}
	}
	return nil
}

func pointOf(columns [][]float64, i int) []float64 {
	x := make([]float64, len(columns))
	for axis, column := range columns {
		x[axis] = column[i]
	}
	return x
}

func (r *Request) report(fraction float64) {
	if r.Progress != nil {
		r.Progress(fraction)
	}
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func length(side interval.Interval) float64 { return side.Hi - side.Lo }
