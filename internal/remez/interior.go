package remez

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"approx/eval/elementary"
	"approx/internal/chebyshev"
)

// constraint says that slack = h - sign·error stays positive at one point. The sign's magnitude is the point's weight,
// as a share of the heaviest.
type constraint struct {
	sign, slack, dual   float64
	slackStep, dualStep float64
}

// program is the linear program "least h with |error| <= h at these points",
// in units of the starting error. Point i has constraints 2i and 2i+1.
type program struct {
	t, angle    []float64 // t = cos(π·angle)
	constraints []constraint
	unknowns    []float64 // a correction to each coefficient, then h
}

// discreteMinimax improves start to the best polynomial on the pool's points, by
// a primal-dual interior point method, and estimates its error from below.
// Simplex methods, gonum's included, founder on the same references as Remez's.
func discreteMinimax(ctx context.Context, start []float64, pool []Site) (c []float64, lower float64, err error) {
	setErrors(pool, start)
	_, unit := heights(pool)
	heaviest := slices.MaxFunc(pool, func(a, b Site) int { return cmp.Compare(a.Weight, b.Weight) }).Weight
	p := program{unknowns: append(make([]float64, len(start)), 2)}
	for _, s := range pool {
		p.t = append(p.t, s.t)
		p.angle = append(p.angle, elementary.Acos(min(max(s.t, -1), 1))/math.Pi)
		for _, sign := range [...]float64{1, -1} {
			p.constraints = append(p.constraints, constraint{sign: sign * (s.Weight / heaviest), slack: 2 - sign*s.Error/unit, dual: 0.5 / float64(len(pool))})
		}
	}
	const mostSteps, closed = 100, 1e-11
	for step, shrink := 0, 0.3; step < mostSteps && p.gap() > closed; step++ {
		err := ctx.Err()
		if err != nil {
			return nil, 0, err
		}
		goal := shrink * p.gap() / float64(len(p.constraints))
		direction, ok := p.newton(goal)
		if !ok {
			break
		}
		shrink = max(0.1, 0.8-p.advance(direction, goal))
	}
	c = slices.Clone(start)
	for k := range c {
		c[k] += unit / heaviest * p.unknowns[k]
	}
	return c, unit * (p.unknowns[len(c)] - p.gap()), nil
}

// gap is how far h may be above its least value.
func (p *program) gap() (sum float64) {
	for _, c := range p.constraints {
		sum += c.slack * c.dual
	}
	return sum
}

// newton returns the change of the unknowns that aims at slack·dual = goal everywhere.
func (p *program) newton(goal float64) ([]float64, bool) {
	n := len(p.unknowns) - 1
	moments := func(count int, weight func(constraint) float64) []float64 {
		weights := make([]float64, len(p.t))
		for i, c := range p.constraints {
			weights[i/2] += weight(c)
		}
		return chebyshev.CosineSums(p.angle, weights, count)
	}
	even := moments(2*n, func(c constraint) float64 { return c.sign * c.sign * c.dual / c.slack })
	odd := moments(n, func(c constraint) float64 { return c.sign * c.dual / c.slack })
	direction := append(moments(n, func(c constraint) float64 { return c.sign * goal / c.slack }), -1)
	total := 0.0
	for _, c := range p.constraints {
		direction[n] += goal / c.slack
		total += c.dual / c.slack
	}

	// 2·T_i·T_j = T_(i+j) + T_|i-j| gives the normal equations from the moments alone.
	normal := blas64.Symmetric{Uplo: blas.Upper, N: n + 1, Stride: n + 1, Data: make([]float64, (n+1)*(n+1))}
	for i := range n {
		row := normal.Data[i*normal.Stride:]
		for j := i; j < n; j++ {
			row[j] = (even[i+j] + even[j-i]) / 2
		}
		row[i] += 0x1p-48 * even[0] // keeps rounding from making the matrix indefinite
		row[n] = odd[i]
	}
	normal.Data[len(normal.Data)-1] = total
	factor, ok := lapack64.Potrf(normal)
	if ok {
		lapack64.Potrs(factor, blas64.General{Rows: n + 1, Cols: 1, Stride: 1, Data: direction})
	}
	return direction, ok
}

// advance moves as far along direction as keeps slacks and duals positive, and
// returns the share of the full step that this was.
func (p *program) advance(direction []float64, goal float64) float64 {
	const margin = 0.95
	n := len(direction) - 1
	change := clenshaw(direction[:n], p.t)
	primal, dual := 1.0, 1.0
	for i := range p.constraints {
		c := &p.constraints[i]
		c.slackStep = direction[n] + c.sign*change[i/2]
		c.dualStep = (goal-c.dual*c.slackStep)/c.slack - c.dual
		if c.slackStep < 0 {
			primal = min(primal, -margin*c.slack/c.slackStep)
		}
		if c.dualStep < 0 {
			dual = min(dual, -margin*c.dual/c.dualStep)
		}
	}
	for i := range p.constraints {
		c := &p.constraints[i]
		c.slack += primal * c.slackStep
		c.dual += dual * c.dualStep
	}
	for k, d := range direction {
		p.unknowns[k] += primal * d
	}
	return min(primal, dual)
}
