// Package chebyshev computes with polynomials in the Chebyshev basis.
//
// The Chebyshev polynomial T_k is given by T_k(cos θ) = cos(kθ), so it stays within ±1 on [−1, 1].
// A sum of them therefore keeps its digits at any degree, where a sum of powers would cancel. A slice c
// stands for Σ c[k]·T_k(t), and an [Axis] carries t to and from a side of the domain.
//
// To interpolate a function, take its values at the points of some [Nodes], which are evenly spaced
// in θ. A cosine transform turns the values into c. [InterpolateTensor] does that along each axis in
// turn, and [Barycentric] serves any other points.
//
// Reference: Trefethen, Approximation Theory and Approximation Practice, 2013.
package chebyshev

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/interval"
)

// Nodes names a family of interpolation points in [-1, 1].
type Nodes int

const (
	// Extrema are cos(kπ/n) for k = 0..n; they include both ends.
	Extrema Nodes = iota
	// Roots are the n+1 zeros of T_(n+1).
	Roots
)

// Points returns the degree+1 nodes in rising order. They are exactly symmetric
// about 0, which is the only node at degree 0.
func (nodes Nodes) Points(degree int) []float64 {
	points := make([]float64, degree+1)
	gaps := degree
	if nodes == Roots {
		gaps++
	}
	for k := range (degree + 1) / 2 {
		t := elementary.Sin(math.Pi * float64(degree-2*k) / float64(2*gaps))
		points[k], points[degree-k] = -t, t
	}
	return points
}

// Axis maps a side of a domain into [-1, 1] by t = (x - Centre)·Scale.
type Axis struct {
	interval.Interval
	Centre, Scale float64
}

// NewAxis returns the map for side. Scale is rounded down, so that |t| <= 1
// holds in exact arithmetic. A side of no width maps to 0.
func NewAxis(side interval.Interval) Axis {
	axis := Axis{Interval: side, Centre: side.Mid(), Scale: 1}
	if !side.IsPoint() {
		axis.Scale = interval.DivDown(1, side.Rad())
	}
	return axis
}

// Unit returns the axis of [-1, 1], on which t = x.
func Unit() Axis { return NewAxis(interval.Interval{Lo: -1, Hi: 1}) }

// T returns the image of x.
func (a Axis) T(x float64) float64 { return float64((x - a.Centre) * a.Scale) }

// X returns the point of the side whose image is t; ±1 give the ends exactly.
func (a Axis) X(t float64) float64 {
	switch {
	case t <= -1:
		return a.Lo
	case t >= 1:
		return a.Hi
	}
	return min(max(a.Centre+t/a.Scale, a.Lo), a.Hi)
}

// Points returns the degree+1 nodes as points of the side, in rising order.
func (a Axis) Points(nodes Nodes, degree int) []float64 {
	points := nodes.Points(degree)
	for k, t := range points {
		points[k] = a.X(t)
	}
	return points
}
