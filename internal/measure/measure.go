// Package measure describes the measure μ that weights the L1 and L2 norms:
// its densities, how to draw from it and how to integrate against it.
//
// A [Measure] is a weighted sum of parts. A [Part] is uniform, a set of points, a product of one law for each
// axis, or a formula's density. A law is cut into panels on which it is nearly a polynomial (law.go). A formula is
// proved not negative (sign.go), and covered by boxes of known height (envelope.go). Either way a [Stream] draws
// under a step function, and rejects what lies above the density. [Measure.Quadrature] makes Gauss rules for fits.
//
// Constructors validate their arguments. Measures are immutable and safe to
// share, and give the same bits on every processor.
package measure

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"approx/eval"
)

// Measure is a finite measure on a box: a weighted sum of parts.
type Measure struct {
	Domain eval.Box
	Parts  []Part
	// Where, unless nil, is the condition to which the parts are restricted. See [Measure.Restricted].
	Where *eval.Program
}

// Part is one term of a measure. At most one of Atoms, Factors and Density is
// set, and with none the part is uniform.
type Part struct {
	// Weight is the part's share. The weights of a measure are positive and sum to 1.
	Weight float64
	// Lebesgue marks a uniform part whose mass is Weight times the domain's
	// volume. Any other part has mass Weight.
	Lebesgue bool
	// Atoms holds one point a row, and AtomWeights their probabilities.
	Atoms       [][]float64
	AtomWeights []float64
	// Factors holds an independent law for each axis.
	Factors []Factor
	// Density is an unnormalised density in all the variables.
	Density *eval.Program

	mixtures   int       // how many have each multiplied Weight by a share
	cumulative []float64 // running sums of AtomWeights
	envelope   *envelope // covers Density
}

// IsProduct reports whether the axes are independent: a uniform part, or one with Factors.
func (p *Part) IsProduct() bool { return p.Atoms == nil && p.Density == nil }

// IsUniform reports whether the part is spread evenly over the domain.
func (p *Part) IsUniform() bool { return p.IsProduct() && p.Factors == nil }

// Mass returns the part's mass on the measure's domain.
func (p *Part) Mass(domain eval.Box) float64 {
	if p.Lebesgue {
		return float64(p.Weight * volume(domain))
	}
	return p.Weight
}

// Mass returns the sum of the parts' masses, whatever the condition.
func (m *Measure) Mass() float64 {
	total := 0.0
	for i := range m.Parts {
		total += m.Parts[i].Mass(m.Domain)
	}
	return total
}

func single(domain eval.Box, part Part) *Measure {
	part.Weight = 1
	return &Measure{Domain: domain, Parts: []Part{part}}
}

// Uniform returns the uniform probability measure on domain.
func Uniform(domain eval.Box) *Measure { return single(domain, Part{}) }

// Lebesgue returns the measure that gives each region its volume.
func Lebesgue(domain eval.Box) (*Measure, error) {
	if !isPositive(volume(domain)) {
		return nil, errors.New("the domain's volume is outside the range of float64; use the uniform measure")
	}
	return single(domain, Part{Lebesgue: true}), nil
}

// Points returns a probability measure on the rows of at. The weights are
// normalised, and nil makes them equal.
func Points(domain eval.Box, at [][]float64, weights []float64) (*Measure, error) {
	shares, err := normalise(weights, len(at), "point")
	if err != nil {
		return nil, err
	}
	var part Part
	for i, x := range at {
		if err := checkAtom(domain, x); err != nil {
			return nil, fmt.Errorf("point %d %w", i+1, err)
		}
		if shares[i] > 0 {
			part.Atoms = append(part.Atoms, x)
			part.AtomWeights = append(part.AtomWeights, shares[i])
		}
	}
	part.cumulative = runningSums(part.AtomWeights)
	return single(domain, part), nil
}

func checkAtom(domain eval.Box, x []float64) error {
	if len(x) != len(domain) {
		return fmt.Errorf("has %d coordinates, want %d, one for each variable", len(x), len(domain))
	}
	for axis, side := range domain {
		if !side.Contains(x[axis]) {
			return fmt.Errorf("is outside the domain: %g is not in [%g, %g]", x[axis], side.Lo, side.Hi)
		}
	}
	return nil
}

// Mixture returns the weighted sum of measures on one domain. The weights are
// normalised, and nil makes them equal.
func Mixture(parts []*Measure, weights []float64) (*Measure, error) {
	shares, err := normalise(weights, len(parts), "part")
	if err != nil {
		return nil, err
	}
	mixed := &Measure{Domain: parts[0].Domain}
	for i, m := range parts {
		if !slices.Equal(m.Domain, mixed.Domain) {
			return nil, fmt.Errorf("part %d of the mixture has another domain than the first", i+1)
		}
		for _, part := range m.Parts {
			part.Weight *= shares[i]
			part.mixtures++
			if part.Weight > 0 {
				mixed.Parts = append(mixed.Parts, part)
			}
		}
	}
	return mixed, nil
}

// normalise returns n weights that sum to 1. Messages call what they weigh an item.
func normalise(weights []float64, n int, item string) ([]float64, error) {
	if n == 0 {
		return nil, fmt.Errorf("the measure needs at least one %s", item)
	}
	if weights == nil {
		weights = slices.Repeat([]float64{1}, n)
	}
	if len(weights) != n {
		return nil, fmt.Errorf("got %d weights, want %d, one for each %s", len(weights), n, item)
	}
	for i, w := range weights {
		if w != 0 && !isPositive(w) {
			return nil, fmt.Errorf("the weight of %s %d is %g; a weight must be finite and not negative", item, i+1, w)
		}
	}
	largest := slices.Max(weights)
	if largest == 0 {
		return nil, errors.New("every weight is zero; at least one must be positive")
	}
	shares := slices.Clone(weights)
	_, exponent := math.Frexp(largest)
	for i, w := range shares {
		shares[i] = math.Ldexp(w, -exponent) // so that the sum cannot overflow
	}
	divide(shares, roundedSum(shares))
	return shares, nil
}

func volume(box eval.Box) float64 {
	v := 1.0
	for _, side := range box {
		v *= side.Hi - side.Lo
	}
	return v
}

// pointText writes a point for a message: 0.5, or (0.5, 1).
func pointText(x []float64) string {
	texts := make([]string, len(x))
	for i, v := range x {
		texts[i] = strconv.FormatFloat(v, 'g', 10, 64)
	}
	if len(x) == 1 {
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}
