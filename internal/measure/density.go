package measure

import (
	"errors"
	"fmt"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/simd"
	"approx/internal/floating"
)

// leastAcceptance is the share of candidates that rejection sampling must keep.
const leastAcceptance = 1e-3

// Density returns the probability measure whose density is proportional to
// formula, which must be nowhere negative and somewhere positive. It must be bounded,
// but for integrable singular points in one variable.
func Density(domain eval.Box, formula *eval.Program) (*Measure, error) {
	s := &survey{formula: formula, domain: domain}
	if err := s.scan(); err != nil {
		return nil, err
	}
	if err := s.searchGaps(); err != nil {
		return nil, err
	}
	density, err := notNegative(formula, domain)
	if err != nil {
		return nil, err
	}
	covering, err := s.cover()
	if err != nil {
		return nil, err
	}
	part := Part{Density: density, envelope: covering}
	if len(covering.cells) == 0 || s.greatest == 0 {
		return nil, errors.New("the density is zero wherever it was tried, so it has no mass to normalise")
	}
	if acceptance(&part, len(domain)) < leastAcceptance {
		return nil, fmt.Errorf("the density has too little mass to draw from beside its peak near %s; "+
			"widen the peak, or use the normal, beta or points measure", pointText(s.greatestAt))
	}
	return single(domain, part), nil
}

// survey remembers the greatest value of a density met so far.
type survey struct {
	formula    *eval.Program
	domain     eval.Box
	greatest   float64
	greatestAt []float64
	// typical is the greatest value that plain sampling found.
	typical float64
}

func (s *survey) note(value float64, x []float64) error {
	switch {
	case !floating.Finite(value):
		if !s.isSingularPoint(x) {
			return fmt.Errorf("the density is undefined or infinite at %s; it must be finite on the whole domain "+
				"(in one variable it may be infinite at single points)", pointText(x))
		}
	case value > s.greatest:
		s.greatest, s.greatestAt = value, append(s.greatestAt[:0], x...)
	}
	return nil
}

// probe notes the values at the centre and two opposite corners of box, and returns the largest.
func (s *survey) probe(box eval.Box) (float64, error) {
	largest := 0.0
	for _, x := range cornersAndCentre(box) {
		value := fast.Of(s.formula).At(x...)
		if err := s.note(value, x); err != nil {
			return 0, err
		}
		if floating.Finite(value) {
			largest = max(largest, value)
		}
	}
	return largest, nil
}

// scan tries the density all over the domain.
func (s *survey) scan() error {
	const points = 2048
	if _, err := s.probe(s.domain); err != nil {
		return err
	}
	columns := Uniform(s.domain).Draw(points, 1)
	values, x := make([]float64, points), make([]float64, len(columns))
	fast.Of(s.formula).Values(values, columns...)
	for i, value := range values {
		for axis, column := range columns {
			x[axis] = column[i]
		}
		if err := s.note(value, x); err != nil {
			return err
		}
	}
	s.typical = s.greatest
	return nil
}

// searchGaps bisects wherever the density may be undefined, to find a gap that sampling missed.
func (s *survey) searchGaps() error {
	var queue cellQueue
	consider := func(c cell) {
		if c.doubtful {
			c.priority = -c.values.Lo
			queue.push(c)
		}
	}
	consider(s.cell(s.domain, 0))
	for budget := s.budget() / 4; budget > 0 && len(queue) > 0; budget-- {
		c := queue.pop()
		if _, err := s.probe(c.box); err != nil {
			return err
		}
		for _, half := range s.halves(c) {
			consider(half)
		}
	}
	return nil
}

// acceptance estimates the share of candidates that lie under the density.
func acceptance(p *Part, dim int) float64 {
	const enough, rounds = 64, 128
	s := &Stream{random: simd.NewRandom(1, 0)}
	kept, tried := 0, 0
	for round := 0; round < rounds && kept < enough; round++ {
		for i, density := range s.try(p, dim) {
			tried++
			if s.height[i] < density {
				kept++
			}
		}
	}
	return float64(kept) / float64(tried)
}
