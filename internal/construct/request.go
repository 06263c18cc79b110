package construct

import (
	"approx/eval/interval"
	"approx/internal/limits"
	"approx/internal/resolve"
)

// Request is what a kind builds for: a case, and what is known of its target.
type Request struct {
	*resolve.Case
	Constants Constants
	Progress  func(fraction float64) // told how far long work has come; may be nil
	Memory    *limits.Reservation    // grows to hold each model that is built; may be nil

	accepted  *prediction // the latest size that Afford accepted
	tolerance float64     // what the model being built needs, if that is more than its kind's Tolerance
	notes     []string    // on the model being built
	layers    layerRuns   // the shape of a network's layers, from Predict for Build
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
		err := needTarget(r)
		if err != nil || r.Dim() == 1 {
			return err
		}
		return r.Options.Errorf("", "%s works in one variable, and the domain has %d: use %s", r.Kind, r.Dim(), instead)
	}
}

func (r *Request) report(fraction float64) {
	if r.Progress != nil {
		r.Progress(fraction)
	}
}

func length(side interval.Interval) float64 { return side.Hi - side.Lo }
