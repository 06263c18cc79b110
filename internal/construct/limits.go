package construct

import "approx/internal/show"

// afford refuses a model of more weights than the limit. The count is a float so that it
// cannot overflow.
func (r *Request) afford(weights float64) error {
	limit := float64(r.Limits.Weights)
	if weights <= limit {
		return nil
	}
	option := ""
	if k, ok := Lookup(r.Kind); ok {
		option = k.Size
	}
	return r.Options.Errorf(option, "%s would need %s weights, more than the limit of %s: "+
		"ask for a smaller size or a larger epsilon", r.Kind, show.Rounded(weights, show.Apart(weights, limit)), show.Number(limit))
}

// affordDegree refuses a degree past the limit.
func (r *Request) affordDegree(degree int) error {
	if degree <= r.Limits.Degree {
		return nil
	}
	return r.Options.Errorf("degree", "degree %d is past the limit of %d: ask for a lower one or a larger epsilon", degree, r.Limits.Degree)
}

// affordDegreeUpTo serves as Afford for a kind with a lower limit of its own.
// instead names the kinds that go further.
func affordDegreeUpTo(most int, instead string) func(*Request, int) error {
	return func(r *Request, degree int) error {
		if err := r.affordDegree(degree); err != nil || degree <= most {
			return err
		}
		return r.Options.Errorf("degree", "degree %d is past the limit of %d for %s: use %s", degree, most, r.Kind, instead)
	}
}

// The limits on dense solves, whose time is rows·unknowns².
const (
	mostUnknowns  = 2500
	mostSolveWork = 1e11
)

// affordSolve refuses a dense solve past the limits. The counts are floats so that they cannot overflow.
func (r *Request) affordSolve(rows, unknowns float64, option, advice string) error {
	switch {
	case unknowns > mostUnknowns:
		return r.Options.Errorf(option, "%s would solve for %.4g weights at once, past the limit of %d: %s",
			r.Kind, unknowns, mostUnknowns, advice)
	case rows*unknowns*unknowns > mostSolveWork:
		return r.Options.Errorf(option, "fitting %g weights to %g points is past the limit of %g on points × weights²: %s",
			unknowns, rows, mostSolveWork, advice)
	}
	return r.afford(unknowns)
}
