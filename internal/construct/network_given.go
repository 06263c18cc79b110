package construct

import (
	"context"

	"approx/internal/model"
	"approx/internal/resolve"
)

// A problem of an assignment may give the first layers of a network. The network that the answer
// states, in layers or in a file, then reads the last of those in place of the variables.

// givenRuns returns the shapes of the given layers. Without any, the input is the only run.
func givenRuns(c *resolve.Case) (layerRuns, error) {
	s := newShaper(c, len(c.AllVariables))
	if c.Given == nil {
		return s.runs, nil
	}
	err := s.addEntries(*c.Given)
	return s.runs, err
}

// GivenShape returns how many layers come before a network's own, and how many inputs its own then have.
func GivenShape(c *resolve.Case) (layers, inputs int, err error) {
	runs, err := givenRuns(c)
	return runs.depth(), runs[len(runs)-1].units, err
}

// afterGiven returns the given layers, if there are any, followed by own.
func afterGiven(ctx context.Context, r *Request, own *model.Network) (model.Model, error) {
	if r.Given == nil {
		return own, nil
	}
	runs, err := givenRuns(r.Case)
	if err != nil {
		return nil, err
	}
	whole, err := runs.build(ctx)
	if err != nil {
		return nil, err
	}
	whole.Append(own)
	return whole, nil
}
