package chebyshev

import (
	"context"
	"math"
)

// Barycentric interpolates at arbitrary distinct points, in O(n²). It uses the
// first barycentric formula, which is backward stable however the points lie
// (Higham, IMA J. Numer. Anal. 24, 2004).
type Barycentric struct {
	points []float64
	// Weights[i] is proportional to 1/Π(points[i] - points[j]) over j != i.
	Weights  []float64
	exponent int // the true weights are Weights·2^exponent
}

// NewBarycentric prepares interpolation at the given values of t.
func NewBarycentric(ctx context.Context, points []float64) (*Barycentric, error) {
	b := &Barycentric{points: points, Weights: make([]float64, len(points)), exponent: math.MinInt}
	exponents := make([]int, len(points))
	for i, t := range points {
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
		fraction, exponent := productOfGaps(t, points)
		b.Weights[i], exponents[i] = 1/fraction, -exponent
		b.exponent = max(b.exponent, -exponent)
	}
	for i, exponent := range exponents {
		b.Weights[i] = math.Ldexp(b.Weights[i], exponent-b.exponent)
	}
	return b, nil
}

// productOfGaps returns Π(t - p) over the points other than t, split as by
// math.Frexp because it leaves float64's range at a few hundred points.
func productOfGaps(t float64, points []float64) (fraction float64, exponent int) {
	fraction = 1
	for _, p := range points {
		if p == t {
			continue
		}
		fraction *= t - p
		size := math.Abs(fraction)
		if size < 0x1p-100 || size > 0x1p100 {
			f, e := math.Frexp(fraction)
			fraction, exponent = f, exponent+e
		}
	}
	fraction, e := math.Frexp(fraction)
	return fraction, exponent + e
}

// Series returns the coefficients of the polynomial with these values at the
// points. They are not chopped, and not finite if it outgrows float64.
func (b *Barycentric) Series(ctx context.Context, values []float64) ([]float64, error) {
	c := Extrema.Points(len(values) - 1)
	for k, t := range c {
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
		c[k] = b.at(t, values)
	}
	Extrema.Transform(c)
	return c, nil
}

func (b *Barycentric) at(t float64, values []float64) float64 {
	sum := 0.0
	for i, p := range b.points {
		if math.Abs(t-p) < 0x1p-500 { // so near that dividing by the gap could overflow
			return values[i]
		}
		sum += b.Weights[i] * values[i] / (t - p)
	}
	fraction, exponent := productOfGaps(t, b.points)
	return math.Ldexp(sum*fraction, exponent+b.exponent)
}
