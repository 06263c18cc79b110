package rational

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"approx/internal/remez"
)

// correctionWork limits differential correction, in rows times unknowns squared of its linear
// programs. The last type has that much, and those before it share as much again.
const correctionWork = 6e7

// correct improves on the best function so far by differential correction, and tries the exchange from each step's peaks.
func (s *search) correct(ctx context.Context, t Type) {
	const spread = 8 // sites for each of a reference
	if s.work <= 0 {
		return
	}
	current := s.best()
	sites := s.sample(slices.Concat(s.spreadOut(max(spread*t.points(), 128)), subdivided(current.peaks, 4)))
	for stalled := 0; stalled < maxStalled && s.work > 0 && !s.isBestOf(t, s.best()); {
		s.work -= float64(2 * len(sites) * max(t.points()*t.points(), 256))
		if len(sites) <= t.points() {
			return
		}
		towards, ok := correction(t, current.fraction, sites)
		if !ok {
			return
		}
		// The step may have a pole between the sites. A part of it lowers their errors too.
		var next candidate
		ok = false
		for share := 1.0; !ok && share > 0x1p-6; share /= 2 {
			next, ok = s.measure(ctx, towards(share), current.peaks)
		}
		if !ok {
			return
		}
		stalled++
		if math.Abs(next.error-current.error) > 1e-4*current.error {
			stalled = 0
		}
		s.offer(next)
		s.exchange(ctx, t, remez.KeepHighest(slices.Clone(next.peaks), t.points()))
		current = next
		sites = joined(sites, next.peaks)
	}
}

// correction takes one step from p0/q0, whose largest error on the sites is height: it finds the p and q that
// minimise the largest (w·|g·q − p|/height − q)/q0 there, with q at most q0 at its nodes. If that is
// negative, q is positive and p/q has a smaller error. The result goes any share of the way from p0/q0.
func correction(t Type, from fraction, sites []site) (towards func(share float64) fraction, ok bool) {
	x := positions(sites)
	forP, forQ, values := make([]scaled, len(x)), make([]scaled, len(x)), make([]float64, len(x))
	height := 0.0
	for i, s := range sites {
		forQ[i] = one.over(from.q.at(s.X))
		forP[i] = forQ[i].times(s.Weight)
		values[i] = s.Weight * from.at(s.X)
		height = max(height, math.Abs(math.FMA(s.Weight, s.Target, -values[i])))
	}
	numerators, denominators := newNodalBasis(x, forP, t.Numerator), newNodalBasis(x, forQ, t.Denominator)
	p, q := numerators.matrix(), denominators.matrix()
	m, n := t.Numerator+1, t.Denominator+1

	// The unknowns are p/height, q, and the largest term less 1, so that all zeros leaves each row a slack of 1.
	rows := mat.NewDense(2*len(x)+n, m+n+1, nil)
	for i, s := range sites {
		for side := range 2 {
			row, sign := rows.RawRowView(2*i+side), alternate(side)
			for k := range m {
				row[k] = -sign * p[i*m+k]
			}
			for k := range n {
				row[m+k] = (sign*s.Weight*s.Target/height - 1) * q[i*n+k]
			}
			row[m+n] = -1
		}
	}
	for k := range n {
		rows.Set(2*len(x)+k, m+k, 1)
	}
	z := leastLast(rows)
	return func(share float64) fraction {
		a, b := atNodes(numerators, values), make([]float64, n)
		for k := range a {
			a[k] = math.FMA(share, math.FMA(height, z[k], -a[k]), a[k])
		}
		for k := range b {
			b[k] = math.FMA(share, z[m+k]-1, 1)
		}
		return fraction{numerators.polynomial(a), denominators.polynomial(b)}
	}, z[m+n] < -1
}

// leastLast returns a z with rows·z ≤ 1 whose last entry is about the least possible, by a primal-dual
// interior-point method. It overwrites rows. gonum's simplex method fails on such problems.
func leastLast(rows *mat.Dense) []float64 {
	const mostSteps, closeEnough, centring, nearWall = 60, 1e-9, 0.15, 0.98
	count, unknowns := rows.Dims()
	// In the unknowns R·z the columns are orthonormal, so that only the slacks make the equations ill-conditioned.
	r := orthonormalise(rows)
	cost := 1 / r.At(unknowns-1, unknowns-1)
	z, move := mat.NewVecDense(unknowns, nil), mat.NewVecDense(unknowns, nil)
	slacks, prices := slices.Repeat([]float64{1}, count), slices.Repeat([]float64{1 / float64(count)}, count)
	pushes, changes := mat.NewVecDense(count, nil), make([]float64, count)
	weighted := mat.NewDense(count, unknowns, nil)
	var used, pull mat.VecDense
	for range mostSteps {
		gap := mat.Dot(mat.NewVecDense(count, slacks), mat.NewVecDense(count, prices))
		if !(gap > closeEnough) {
			break
		}
		for i, slack := range slacks {
			pushes.SetVec(i, -centring*gap/float64(count)/slack)
			root, scaledRow := math.Sqrt(prices[i]/slack), weighted.RawRowView(i)
			for k, v := range rows.RawRowView(i) {
				scaledRow[k] = root * v
			}
		}
		var normal mat.SymDense
		var factor mat.Cholesky
		normal.SymOuterK(1, weighted.T())
		pull.MulVec(rows.T(), pushes)
		pull.SetVec(unknowns-1, pull.AtVec(unknowns-1)-cost)
		if !factor.Factorize(&normal) || factor.SolveVecTo(move, &pull) != nil {
			break
		}
		used.MulVec(rows, move)
		primal, dual := 1.0, 1.0
		for i, slack := range slacks {
			changes[i] = math.FMA(prices[i], used.AtVec(i)/slack-1, -pushes.AtVec(i))
			if used.AtVec(i) > 0 {
				primal = min(primal, nearWall*slack/used.AtVec(i))
			}
			if changes[i] < 0 {
				dual = min(dual, -nearWall*prices[i]/changes[i])
			}
		}
		z.AddScaledVec(z, primal, move)
		for i := range slacks {
			slacks[i] = math.FMA(-primal, used.AtVec(i), slacks[i])
			prices[i] = math.FMA(dual, changes[i], prices[i])
		}
	}
	blas64.Trsv(blas.NoTrans, r.RawTriangular(), z.RawVector())
	return z.RawVector().Data
}
