package ball

import (
	"math"
	"sync"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/simd"
)

// A smooth function is tabled from −reach to reach. Each piece is its Taylor polynomial about a multiple of
// 1/piecesPerUnit, and serves the arguments nearest to that.
const (
	reach         = 64
	piecesPerUnit = 32
	degree        = 5
	// A piece's slope holds this far beyond its ends, which is thus the largest radius that it takes.
	overlap = 0x1p-20
	// A piece is left out if its error is more than this share of its largest value and slope.
	worstError = 0x1p-32
)

// piece holds a polynomial's coefficients, or NaN if the function is not smooth enough there.
type piece [degree + 1]float64

// table holds a function's pieces. A stretch of them is made when it is first needed.
type table struct {
	op        eval.Op
	pieces    [2 * reach * piecesPerUnit]piece
	stretches [2 * reach]stretch
}

// stretch bounds the error and the slope of piecesPerUnit pieces.
type stretch struct {
	made         sync.Once
	error, slope float64
}

var tables sync.Map // by Op

func tableOf(op eval.Op) *table {
	known, ok := tables.Load(op)
	if !ok {
		known, _ = tables.LoadOrStore(op, &table{op: op})
	}
	return known.(*table)
}

// locate returns the piece for x, and the distance from its middle, which is exact.
func locate(x float64) (index int, offset float64) {
	nearest := (float64(x*piecesPerUnit) + 0x1.8p52) - 0x1.8p52
	return int(nearest) + reach*piecesPerUnit, x - float64(nearest/piecesPerUnit)
}

func (p *piece) at(t float64) float64 {
	high := p[3] + float64(t*(p[4]+float64(t*p[5])))
	return p[0] + float64(t*(p[1]+float64(t*(p[2]+float64(t*high)))))
}

// coefficient encloses the function's Taylor coefficient of order k, throughout x.
func (t *table) coefficient(k int, x interval.Interval) interval.Interval {
	derivative := eval.FunctionFact(&eval.Node{Form: eval.FormFunction, Op: t.op, Index: int32(k)}, eval.Fact{Interval: x})
	if derivative.Definedness != eval.Defined {
		return interval.Entire
	}
	factorial := 1.0
	for j := range k {
		factorial *= float64(j + 1)
	}
	return derivative.Div(interval.Point(factorial))
}

// fit returns the piece about middle, with bounds on its error and on the function's slope.
//
// The error is Lagrange's remainder, the coefficients' own radii, and the rounding of Horner's rule. That rounds
// the term of degree k at most 2k + 1 times, which (2k + 2)·u covers, and loses under 3η by underflow.
func (t *table) fit(middle float64) (p piece, err, slope float64) {
	const half = 0.5 / piecesPerUnit
	span := interval.Point(middle).Widen(half + overlap)
	total := t.coefficient(degree+1, span).Abs()
	for k := degree; k >= 0; k-- {
		c := t.coefficient(k, interval.Point(middle))
		p[k] = c.Mid()
		total = total.Scale(half).Shift(c.Rad()).Add(c.Abs().Scale(float64(2*k+2) * unit))
	}
	return p, interval.AddUp(total.Hi, underflow), t.coefficient(1, span).Mag()
}

func (t *table) fill(index int) {
	s := &t.stretches[index]
	for k := index * piecesPerUnit; k < (index+1)*piecesPerUnit; k++ {
		p, err, slope := t.fit(float64(k)/piecesPerUnit - reach)
		if slope < math.Inf(1) && err <= worstError*max(math.Abs(p[0])+slope, 0x1p-30) {
			s.error = max(s.error, err)
			s.slope = max(s.slope, slope)
		} else {
			p[0] = math.NaN()
		}
		t.pieces[k] = p
	}
}

// radius makes the pieces from lo to hi, and returns the radius of their values for arguments of that radius.
func (t *table) radius(lo, hi, ofArgument float64) (radius float64) {
	first, _ := locate(lo)
	last, _ := locate(hi)
	for index := first / piecesPerUnit; index <= last/piecesPerUnit; index++ {
		s := &t.stretches[index]
		s.made.Do(func() { t.fill(index) })
		radius = max(radius, interval.AddUp(s.error, interval.MulUp(s.slope, ofArgument)))
	}
	return radius
}

// function reads the table where it can, and uses intervals elsewhere.
func (b *batch) function(n *eval.Node, dst []float64) (radius float64) {
	x, of := b.arg(n, 0)
	lo, hi := simd.Extent(x)
	lo = max(lo, 1-reach)
	hi = min(hi, reach-1)
	t := tableOf(n.Op)
	tabled := n.Index == 0 && of.radius <= overlap && lo <= hi
	if tabled {
		radius = t.radius(lo, hi, of.radius)
	}
	for i, centre := range x {
		if tabled && math.Abs(centre) <= reach-1 {
			index, offset := locate(centre)
			dst[i] = t.pieces[index].at(offset)
			if !math.IsNaN(dst[i]) {
				continue
			}
		}
		radius = max(radius, b.byIntervals(n, dst, i))
	}
	b.work += int64(3 * len(dst))
	return radius
}
