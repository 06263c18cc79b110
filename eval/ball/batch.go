package ball

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/fused"
)

const (
	unit = 0x1p-53
	// underflow is 2⁵²·η, which covers many roundings of subnormals. A subnormal itself would be slow to work with.
	underflow = 0x1p-1022

	// The centres of all nodes take at most about this many floats.
	memoryFloats = 1 << 19
	longestBatch = 256
)

// spread describes a node's balls: no centre is larger than size, and each is within radius of the real value.
// A radius that is infinite or NaN says nothing.
type spread struct{ size, radius float64 }

// batch runs one program on up to stride points.
type batch struct {
	program       *eval.Program
	stride, count int
	memory        []float64 // a row of centres for each node
	spreads       []spread
	offsets       []int32     // the rows of the program's Args
	facts         []eval.Fact // unknown, but for a moment in byIntervals
	spare         []float64   // rows for a recurrence
	work          int64
}

var unknown = eval.Fact{Interval: interval.Entire, Definedness: eval.Doubtful}

func (b *batch) load(p *eval.Program) {
	b.program = p
	b.work = int64(2 * p.Len())
	b.stride = min(max(memoryFloats/len(p.Nodes)&^7, 8), longestBatch)
	b.memory = slices.Grow(b.memory[:0], len(p.Nodes)*b.stride)[:len(p.Nodes)*b.stride]
	b.spreads = slices.Grow(b.spreads[:0], len(p.Nodes))[:len(p.Nodes)]
	for len(b.facts) < len(p.Nodes) {
		b.facts = append(b.facts, unknown)
	}
	b.offsets = b.offsets[:0]
	for _, arg := range p.Args {
		b.offsets = append(b.offsets, int32(int(arg)*b.stride))
	}
}

func (b *batch) centres(r eval.Ref) []float64 { return b.memory[int(r)*b.stride:][:b.count] }

func (b *batch) arg(n *eval.Node, k int) ([]float64, spread) {
	r := b.program.Arg(n, k)
	return b.centres(r), b.spreads[r]
}

// run returns the balls of the program's result.
func (b *batch) run(points Points, rows []int32) ([]float64, spread) {
	p := b.program
	b.count = len(rows)
	for r := range p.Nodes {
		n, dst := &p.Nodes[r], b.centres(eval.Ref(r))
		var radius float64
		if n.Form == eval.FormVar {
			for i, row := range rows {
				dst[i] = points.Centres[n.Index][row]
			}
			radius = points.Radii[n.Index]
		} else {
			radius = b.apply(n, dst)
		}
		b.spreads[r] = spread{largest(dst), radius}
	}
	b.work += int64(40*len(p.Nodes) + 2*p.Reads() + b.count*(4+p.Dim()+len(p.Nodes)/4+p.Reads()/12))
	return b.centres(p.Result()), b.spreads[p.Result()]
}

func largest(centres []float64) float64 {
	lo, hi := simd.Extent(centres)
	return max(-lo, hi, 0)
}

// apply sets dst to the centres of n, and returns their radius.
func (b *batch) apply(n *eval.Node, dst []float64) float64 {
	if n.Form == eval.FormAffine {
		return b.affine(n, dst)
	}
	x, of := b.arg(n, 0)
	switch n.Form {
	case eval.FormMul:
		return b.product(n, dst)
	case eval.FormDiv:
		return b.quotient(n, dst)
	case eval.FormFunction:
		return b.function(n, dst)
	case eval.FormChebyshev:
		return b.chebyshev(n, dst)
	case eval.FormTable:
		return b.lookUp(n, dst)
	case eval.FormSelect:
		return b.choice(n, dst)
	case eval.FormStep, eval.FormFloor:
		b.work += int64(2 * len(dst))
		stairs(dst, x, of.radius, n.Form == eval.FormStep)
		return 0
	// These three are exact, and move no further than their arguments do.
	case eval.FormRelu:
		simd.Relu(dst, x)
		return of.radius
	case eval.FormAbs:
		simd.Abs(dst, x)
		return of.radius
	case eval.FormMax:
		left, ofLeft := b.arg(n, 1)
		right, ofRight := b.arg(n, 2)
		simd.Max(dst, left, right)
		return max(ofLeft.radius, ofRight.radius)
	}
	radius := 0.0
	for i := range dst {
		radius = max(radius, b.byIntervals(n, dst, i))
	}
	return radius
}

// affine sums k terms with k multiply-adds, so no term is rounded more than k times, or k + 1 if they are not fused.
// Each time moves the sum by at most u·size + η/2, to first order, where size is the sum of the terms' magnitudes.
func (b *batch) affine(n *eval.Node, dst []float64) float64 {
	p := b.program
	simd.Affine(dst, n.Bias.Hi, p.WeightsOf(n), b.offsets[n.First:][:n.Count], b.memory)
	size := math.Abs(n.Bias.Hi)
	carried := math.Abs(n.Bias.Lo) + n.Bias.Err
	for k, arg := range p.ArgsOf(n) {
		w, x := p.Weight(n, k), b.spreads[arg]
		size += float64(math.Abs(w.Hi) * x.size)
		carried += float64(math.Abs(w.Hi)*x.radius) + float64((math.Abs(w.Lo)+w.Err)*(x.size+x.radius))
	}
	// With k < 2³¹, the second order and the rounding of these sums of non-negative terms are each under 2⁻²¹ of
	// the first order. The 4k products and fused operations lose at most η/2 each by underflow.
	const secondOrder = 1 + 0x1p-19
	roundings := float64(n.Count + fused.Roundings - 1)
	return float64((carried+float64(roundings*unit*float64(size*secondOrder)))*secondOrder) + underflow
}

// rounding bounds the error of one operation, whose rounded results are dst.
func rounding(dst []float64) float64 {
	return interval.AddUp(interval.MulUp(unit, largest(dst)), underflow)
}

// product uses |xy − ab| ≤ |a|·s + (|b| + s)·r, for x within r of a and y within s of b.
func (b *batch) product(n *eval.Node, dst []float64) float64 {
	x, ofX := b.arg(n, 0)
	y, ofY := b.arg(n, 1)
	simd.Mul(dst, x, y)
	carried := interval.AddUp(interval.MulUp(ofX.size, ofY.radius), interval.MulUp(interval.AddUp(ofY.size, ofY.radius), ofX.radius))
	return interval.AddUp(carried, rounding(dst))
}

// quotient uses |x/y − a/b| ≤ (r + |a/b|·s)/(|b| − s). It gives up on a point whose divisor has few digits left.
func (b *batch) quotient(n *eval.Node, dst []float64) float64 {
	x, ofX := b.arg(n, 0)
	y, ofY := b.arg(n, 1)
	simd.Div(dst, x, y)
	least := math.MaxFloat64
	for i, divisor := range y {
		size := math.Abs(divisor)
		if !(size > 0x1p20*ofY.radius) {
			dst[i] = math.NaN()
		} else if size < least {
			least = size
		}
	}
	b.work += int64(2 * len(dst))
	own := rounding(dst)
	moved := interval.AddUp(ofX.radius, interval.MulUp(interval.AddUp(largest(dst), own), ofY.radius))
	return interval.AddUp(interval.DivUp(moved, max(interval.AddDown(least, -ofY.radius), 0)), own)
}

// stairs sets dst to the step or the floor of x, or to NaN where a jump lies within the radius.
func stairs(dst, x []float64, radius float64, isStep bool) {
	for i, centre := range x {
		// Rounding keeps order, so a rounded distance exceeds the radius only if the real one does.
		level, distance := 0.0, math.Abs(centre)
		if !isStep {
			level = math.Floor(centre)
			distance = math.Abs(centre - math.RoundToEven(centre))
		} else if centre > 0 {
			level = 1
		}
		if !(distance > radius) {
			level = math.NaN()
		}
		dst[i] = level
	}
}

// choice relies on the real condition being 0 or 1.
func (b *batch) choice(n *eval.Node, dst []float64) float64 {
	condition, of := b.arg(n, 0)
	yes, ofYes := b.arg(n, 1)
	no, ofNo := b.arg(n, 2)
	for i, c := range condition {
		switch {
		case !(of.radius < 0.5) || math.IsNaN(c):
			dst[i] = math.NaN()
		case c > 0.5:
			dst[i] = yes[i]
		default:
			dst[i] = no[i]
		}
	}
	b.work += int64(2 * len(dst))
	return max(ofYes.radius, ofNo.radius)
}

// byIntervals sets dst[i] by the node's rule for intervals, and returns the radius.
func (b *batch) byIntervals(n *eval.Node, dst []float64, i int) float64 {
	args := b.program.ArgsOf(n)
	for _, arg := range args {
		b.facts[arg] = eval.Fact{Interval: interval.Point(b.centres(arg)[i]).Widen(b.spreads[arg].radius)}
	}
	span := b.program.Deduce(n, b.facts, nil).Interval
	for _, arg := range args {
		b.facts[arg] = unknown
	}
	b.work += int64(100 + 50*len(args))
	if !span.IsFinite() {
		dst[i] = math.NaN()
		return 0
	}
	dst[i] = span.Mid()
	return span.Rad()
}
