package prove

import (
	"context"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// Rows encloses the norms of f's residuals on data, with the rows weighted equally. inputs has a column for each axis.
func Rows(ctx context.Context, f *eval.Program, inputs [][]float64, outputs []float64) (sup, l1, l2 Bounds, err error) {
	points, residuals := transpose(inputs), make([]interval.Interval, len(outputs))
	if _, err = encloseAll(ctx, f, points, func(i int, v interval.Interval) { residuals[i] = v.Shift(-outputs[i]).Abs() }); err != nil {
		return sup, l1, l2, err
	}
	worst, largest := 0, interval.Point(0)
	for i, r := range residuals {
		if largest = largest.Max(r); r.Lo > residuals[worst].Lo {
			worst = i
		}
	}
	// Dividing by a power of two near the largest keeps the squares within float64.
	_, exponent := math.Frexp(largest.Lo)
	unit := math.Ldexp(1, min(max(exponent, -1000), 1000))
	var sum, squares tally
	for _, r := range residuals {
		r = r.Scale(1 / unit)
		sum.add(r, 1)
		squares.add(r.Sqr(), 1)
	}
	count := interval.Point(float64(len(outputs)))
	sup = boundsOf(largest)
	sup.At = points[worst]
	return sup, boundsOf(sum.enclosure().Div(count).Scale(unit)), boundsOf(interval.Sqrt(squares.enclosure().Div(count)).Scale(unit)), nil
}

func boundsOf(x interval.Interval) Bounds {
	if !x.IsFinite() {
		return Bounds{Lower: x.Lo, Upper: x.Hi, Value: min(max(0, x.Lo), x.Hi)}
	}
	return Bounds{Lower: x.Lo, Upper: x.Hi, Value: x.Mid()}
}

func transpose(columns [][]float64) [][]float64 {
	points := slices.Collect(slices.Chunk(make([]float64, len(columns)*len(columns[0])), len(columns)))
	for axis, column := range columns {
		for i, v := range column {
			points[i][axis] = v
		}
	}
	return points
}

// encloseAll calls visit with p's enclosure at each point, in some fixed order, and returns the work done.
func encloseAll(ctx context.Context, p *eval.Program, points [][]float64, visit func(i int, v interval.Interval)) (int64, error) {
	walk := pointWalk{ctx: ctx, original: p, points: points, visit: visit}
	rows := make([]int, len(points))
	for i := range rows {
		rows[i] = i
	}
	err := walk.descend(bound.Of(p), rows)
	return walk.work + 1, err
}

// pointWalk groups neighbouring points, so that they share a short program.
type pointWalk struct {
	ctx      context.Context
	original *eval.Program
	points   [][]float64
	visit    func(i int, v interval.Interval)
	work     int64
}

// Specialising does not pay for fewer points than this, or for a shorter program.
const (
	fewPoints    = 8
	shortProgram = 40
)

func (w *pointWalk) descend(p *bound.Program, rows []int) error {
	if len(rows) < fewPoints || p.Len() < shortProgram {
		return w.enclose(p, rows)
	}
	box := eval.PointBox(w.points[rows[0]])
	for _, row := range rows {
		for axis, v := range w.points[row] {
			box[axis] = box[axis].Hull(interval.Point(v))
		}
	}
	special := p.Specialise(box)
	w.work += int64(50 * p.Len())
	axis, at, ok := special.Cut()
	if !ok {
		return w.enclose(special, rows)
	}
	var below, above []int
	for _, row := range rows {
		if w.points[row][axis] < at {
			below = append(below, row)
		} else {
			above = append(above, row)
		}
	}
	if err := w.descend(special, below); err != nil {
		return err
	}
	return w.descend(special, above)
}

func (w *pointWalk) enclose(p *bound.Program, rows []int) error {
	for _, row := range rows {
		if err := w.ctx.Err(); err != nil {
			return err
		}
		x := w.points[row]
		v, defined := p.Enclose(x...)
		if w.work += consultCost(p.Program); defined != eval.Defined || !v.IsFinite() || v.Width() > 0x1p-20*v.Mag() && w.original.MayJump() {
			v, defined = bound.Of(w.original).Enclose(x...)
		}
		switch {
		case defined == eval.Undefined || v.Mig() >= math.MaxFloat64:
			return &eval.UndefinedError{At: slices.Clone(x)}
		case defined == eval.Doubtful:
			v = interval.Entire
		}
		w.visit(row, v)
	}
	return nil
}
