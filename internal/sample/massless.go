package sample

import (
	"context"
	"slices"
	"sync"

	"approx/eval/fast"
	"approx/internal/measure"
)

type massKey struct{}

// mass says where a measure has any.
type mass struct {
	*measure.Measure
	atoms func() map[float64][][]float64 // by their first coordinate
}

// IgnoringMassless returns a context for work that serves only integrals under m. Under it a program may be
// undefined at points of no mass, as log(x) is at 0. Such a point counts as 0.
func IgnoringMassless(ctx context.Context, m *measure.Measure) context.Context {
	atoms := sync.OnceValue(func() map[float64][][]float64 {
		byFirst := map[float64][][]float64{}
		for _, part := range m.Parts {
			for _, atom := range part.Atoms {
				byFirst[atom[0]] = append(byFirst[atom[0]], atom)
			}
		}
		return byFirst
	})
	return context.WithValue(ctx, massKey{}, mass{m, atoms})
}

// mayIgnore reports whether it does not matter that the program has no value at x.
func (c *checker) mayIgnore(x []float64) bool {
	m, ok := c.ctx.Value(massKey{}).(mass)
	if !ok || slices.ContainsFunc(m.atoms()[x[0]], func(atom []float64) bool { return slices.Equal(atom, x) }) {
		return false
	}
	isSpreadOverX := func(part measure.Part) bool {
		return part.Atoms == nil && (part.Density == nil || !(fast.Of(part.Density).At(x...) <= 0))
	}
	return !slices.ContainsFunc(m.Parts, isSpreadOverX) || fast.Of(c.program).IsFiniteBeside(x, c.domain)
}
