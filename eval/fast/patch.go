package fast

import (
	"math"
	"sync"

	"approx/eval"
	"approx/eval/elementary"
	"approx/eval/internal/scratch"
	"approx/eval/interval"
	"approx/eval/simd"
)

// Patch is a polynomial that equals a [Smooth] to rounding on a small box, where it is far cheaper.
// The zero value is ready. It serves one goroutine.
type Patch struct {
	axes []patchAxis
	// coefficients are those of the products of powers, with the last axis's power rising fastest.
	coefficients []float64
	evaluator    Evaluator
	buffers      []float64
	size         float64 // of the terms, at most
}

// patchAxis has the variable t = (x − centre)·scale, which runs over [−1, 1].
type patchAxis struct {
	centre, scale float64
	count         int
	x, t          [mostNodes]float64 // the nodes
}

// Fit interpolates s on box, which [Smooth.Nodes] must accept along every axis.
func (p *Patch) Fit(s *Smooth, box eval.Box) {
	p.axes = scratch.Zeroed(p.axes, len(box))
	p.size = s.most
	size := 1
	for k, side := range box {
		count, _ := s.Nodes(k, side)
		p.axes[k].place(side, count)
		size *= count
	}
	p.coefficients = scratch.Zeroed(p.coefficients, size)
	p.evaluateAtNodes(s.program)
	stride := size
	for k := range p.axes {
		stride /= p.axes[k].count
		p.axes[k].interpolate(p.coefficients, stride)
	}
}

// extremes()[n] holds n of Chebyshev's extreme points. Each is as far as can be from those before it (Leja's order),
// which keeps Newton's form of a polynomial stable.
var extremes = sync.OnceValue(func() *[mostNodes + 1][mostNodes]float64 {
	table := new([mostNodes + 1][mostNodes]float64)
	for n := 2; n <= mostNodes; n++ {
		nodes := table[n][:n]
		var distance [mostNodes]float64
		for i := range nodes {
			nodes[i], distance[i] = elementary.Cos(math.Pi*float64(i)/float64(n-1)), 1
		}
		for i := 1; i < n; i++ {
			for j := i; j < n; j++ {
				distance[j] *= math.Abs(nodes[j] - nodes[i-1])
				if distance[j] > distance[i] {
					nodes[i], nodes[j], distance[i], distance[j] = nodes[j], nodes[i], distance[j], distance[i]
				}
			}
		}
	}
	return table
})

// place works out t from x as it was rounded, so that a box far from 0 loses nothing.
func (a *patchAxis) place(side interval.Interval, count int) {
	a.centre, a.count = side.Mid(), count
	if count > 1 {
		a.scale = 1 / side.Rad()
	}
	for i, t := range extremes()[count][:count] {
		a.x[i] = min(max(a.centre+float64(t*side.Rad()), side.Lo), side.Hi)
		a.t[i] = (a.x[i] - a.centre) * a.scale
	}
}

func (p *Patch) evaluateAtNodes(program Program) {
	p.evaluator.Load(program)
	for first := 0; first < len(p.coefficients); first += BatchSize {
		n := min(BatchSize, len(p.coefficients)-first)
		stride := len(p.coefficients)
		for k := range p.axes {
			a := &p.axes[k]
			stride /= a.count
			column := p.evaluator.Input(k)[:n]
			for i := range column {
				column[i] = a.x[(first+i)/stride%a.count]
			}
		}
		copy(p.coefficients[first:], p.evaluator.Run(n))
	}
}

// interpolate turns values at the nodes, stride apart, into the coefficients of powers of t. It takes Newton's divided
// differences and multiplies his form out (Björck and Pereyra, 1970).
func (a *patchAxis) interpolate(all []float64, stride int) {
	last := a.count - 1
	for ; len(all) > 0; all = all[a.count*stride:] {
		row := func(i int) []float64 { return all[i*stride:][:stride] }
		for order := 1; order <= last; order++ {
			for i := last; i >= order; i-- {
				own, before, gap := row(i), row(i-1), a.t[i]-a.t[i-order]
				for j := range own {
					own[j] = (own[j] - before[j]) / gap
				}
			}
		}
		for k := last - 1; k >= 0; k-- {
			for i := k; i < last; i++ {
				own, next := row(i), row(i+1)
				for j := range own {
					own[j] -= float64(a.t[k] * next[j])
				}
			}
		}
	}
}

// AddTo adds the polynomial's values at a batch of points in its box.
func (p *Patch) AddTo(values []float64, columns [][]float64) {
	size := 2 * BatchSize * (len(p.axes) - 1)
	if len(p.buffers) < size {
		p.buffers = aligned(size)
	}
	addNested(values, columns, p.axes, p.coefficients, p.buffers)
}

var identity = []float64{0, 1}

// addNested is Horner's rule in the first variable, whose coefficients are polynomials in the others.
func addNested(values []float64, columns [][]float64, axes []patchAxis, coefficients, buffers []float64) {
	a := &axes[0]
	if len(axes) == 1 {
		simd.AddPolynomial(values, columns[0], coefficients, a.centre, a.scale)
		return
	}
	sum, t := buffers[:len(values)], buffers[BatchSize:][:len(values)]
	clear(sum)
	clear(t)
	simd.AddPolynomial(t, columns[0], identity, a.centre, a.scale)
	stride := len(coefficients) / a.count
	for k := a.count - 1; k >= 0; k-- {
		simd.Mul(sum, sum, t)
		addNested(sum, columns[1:], axes[1:], coefficients[k*stride:][:stride], buffers[2*BatchSize:])
	}
	simd.Add(values, values, sum)
}
