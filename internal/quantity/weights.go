package quantity

import (
	"context"

	"approx/eval/polynomial"
	"approx/internal/model"
	"approx/internal/search"
)

func readMaxWeight(_ context.Context, m *Meter) (*Reading, error) {
	n, ok := m.Model.(*model.Network)
	if !ok {
		return nil, nil
	}
	largest := n.MaxWeight()
	return &Reading{Bounds: search.Bounds{Lower: largest.Lo, Upper: largest.Hi, Value: largest.Lo}, Bare: largest.IsPoint()}, nil
}

// degreeOfPart is the quantity for one part of a quotient: 0 for the numerator, and 1 for the denominator.
func degreeOfPart(part int, name, help string) *Quantity {
	read := func(_ context.Context, m *Meter) (*Reading, error) { return degreesOfParts(m)[part], nil }
	return &Quantity{Name: name, Help: help, GivesWay: true, read: read,
		Needs: "it needs the kind rational, a polynomial, or one formula of sums, products, quotients and whole powers"}
}

func degreesOfParts(m *Meter) (degrees [2]*Reading) {
	switch approximant := m.Model.(type) {
	case *model.Rational:
		return [2]*Reading{counted(&approximant.Type.Numerator), counted(&approximant.Type.Denominator)}
	case *model.Formula:
		top, bottom, ok := polynomial.DegreesOfQuotient(approximant.Program)
		if ok {
			return [2]*Reading{countedBetween(top.Least, top.Most), countedBetween(bottom.Least, bottom.Most)}
		}
	case *model.Polynomial:
		return [2]*Reading{counted(m.Counts().Degree), Exact(0)}
	}
	return degrees
}
