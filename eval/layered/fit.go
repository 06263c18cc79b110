package layered

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/scratch"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// piece is a Taylor model of a curve on the part of a stretch where t is offset ± radius.
type piece struct {
	offset, radius float64
	model          taylor.Model
}

const (
	pieceOrder = 5
	maxPieces  = 12
)

// fit halves the piece whose model is loosest, until the models' tails are a small part of the parabola's rest.
func (f *fitter) fit(s stretch) parabola {
	f.modeller.Space.Reset(1, pieceOrder)
	f.pieces = append(f.pieces[:0], f.model(s, 0, float64(s.radius)))
	for {
		loosest := 0
		for k := range f.pieces {
			if f.pieces[k].model.Tail > f.pieces[loosest].model.Tail {
				loosest = k
			}
		}
		whole := f.pieces[loosest]
		q := f.propose(float64(s.radius))
		isTight := whole.model.Tail <= q.rest/4+0x1p-40*math.Abs(q.value)
		if isTight || len(f.pieces) == maxPieces {
			return f.prove(q)
		}
		half := whole.radius / 2
		f.pieces = slices.Replace(f.pieces, loosest, loosest+1, f.model(s, whole.offset-half, half), f.model(s, whole.offset+half, half))
	}
}

// model has an infinite tail if the curve may be undefined on the piece.
func (f *fitter) model(s stretch, offset, radius float64) piece {
	curve, m := f.curves[s.curve], &f.modeller
	centre := wide.Of(s.middle).Add(wide.Of(offset))
	box := eval.Box{centre.Interval().Widen(radius)}
	m.Graph, m.OpenSteps = &curve.Graph, m.OpenSteps[:0]
	m.Centre, m.Radius = append(m.Centre[:0], centre), append(m.Radius[:0], wide.Of(radius))
	m.Facts, m.Models = scratch.Zeroed(m.Facts, len(curve.Nodes)), scratch.Zeroed(m.Models, len(curve.Nodes))
	for r := range curve.Result() + 1 {
		fact := &m.Facts[r]
		*fact = curve.Deduce(&curve.Nodes[r], m.Facts, box)
		m.Models[r] = taylor.Flat(fact.Interval, taylor.Blame{})
		if fact.IsPoint() || fact.Definedness == eval.Undefined {
			continue
		}
		model := m.ModelOf(r)
		if model.IsFinite() && model.Tail < fact.Rad() {
			m.Models[r] = model
			fact.Narrow(m.Space.Range(&model, nil))
		}
	}
	if !m.Facts[curve.Result()].Sure() {
		return piece{offset, radius, taylor.Flat(interval.Entire, taylor.Blame{})}
	}
	return piece{offset, radius, m.Models[curve.Result()]}
}

// propose truncates the curve's Chebyshev series, from its values at five points. Its rest is only an estimate.
func (f *fitter) propose(radius float64) parabola {
	var v [5]float64
	k := 0
	for i, node := range [...]float64{-1, -math.Sqrt2 / 2, 0, math.Sqrt2 / 2, 1} {
		t := node * radius
		for k+1 < len(f.pieces) && t > f.pieces[k].offset+f.pieces[k].radius {
			k++
		}
		p := &f.pieces[k]
		u := [1]float64{(t - p.offset) / p.radius}
		v[i] = f.modeller.Space.Value(&p.model, u[:])
	}
	outer, inner := (v[4]-v[0])/4, float64((v[3]-v[1])*(math.Sqrt2/4))
	second := (v[0] + v[4] - 2*v[2]) / 4
	fourth := (v[0] + v[4] + 2*(v[2]-v[1]-v[3])) / 8
	return parabola{
		value: v[2] - fourth,
		slope: (outer + inner) / radius,
		bend:  2 * second / radius / radius,
		rest:  math.Abs(outer-inner) + math.Abs(fourth),
	}
}

// prove gives q the value that centres its error, and a rest that holds on every piece.
func (f *fitter) prove(q parabola) parabola {
	space := &f.modeller.Space
	lo, hi := math.Inf(1), math.Inf(-1)
	var top [1]float64
	for k := range f.pieces {
		p := &f.pieces[k]
		t := space.Variable(0, wide.Of(p.offset), wide.Of(p.radius))
		square := space.Mul(&t, &t)
		sum := space.NewSum(wide.Number{})
		sum.Add(wide.Of(1), &p.model)
		sum.Add(wide.Of(-q.slope), &t)
		sum.Add(wide.Of(-q.bend), &square)
		gap := sum.Total()
		gap.Tail = interval.AddUp(gap.Tail, q.rest/16) // the search for a maximum stops within a share of the tail
		lo = min(lo, -space.Maximum(&gap, -1, nil, top[:]))
		hi = max(hi, space.Maximum(&gap, 1, nil, top[:]))
	}
	span := interval.Interval{Lo: lo, Hi: hi}
	if !span.IsFinite() {
		return parabola{rest: math.Inf(1)}
	}
	q.value, q.rest = span.Mid(), span.Rad()
	return q
}
