package proof

import (
	"context"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// Rows of data and atoms of a measure are finitely many, so each is evaluated, and has its exact value.

// Residuals encloses the norms of a program's residuals on data, with the rows weighted equally.
type Residuals struct {
	Sup, L1, L2 Enclosure
	// Worst is the row with the largest residual.
	Worst int
}

// Rows encloses the norms of f(point(i)) − outputs[i], each times weights[i] unless those are nil.
func Rows(ctx context.Context, f *eval.Program, point func(i int) []float64, outputs []float64, weights []interval.Interval) (Residuals, error) {
	residuals := make([]interval.Interval, len(outputs))
	_, err := encloseAll(ctx, f, len(outputs), point, func(i int, v interval.Interval) { residuals[i] = v.Shift(-outputs[i]).Abs() })
	if err != nil {
		return Residuals{}, err
	}
	for i, weight := range weights {
		residuals[i] = residuals[i].Mul(weight.Abs())
	}
	worst, largest := 0, interval.Point(0)
	for i, r := range residuals {
		largest = largest.Max(r)
		if r.Lo > residuals[worst].Lo {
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
	l1 := sum.enclosure().Div(count).Scale(unit)
	l2 := interval.Sqrt(squares.enclosure().Div(count)).Scale(unit)
	return Residuals{enclosing(largest), enclosing(l1), enclosing(l2), worst}, nil
}

// Atoms encloses Σ weight(i)·f(points[i]), and returns the work that it took. It takes no account of f's density.
func Atoms(ctx context.Context, f Integrand, points [][]float64, weight func(i int) interval.Interval) (Enclosure, int64, error) {
	var sum tally
	point := func(i int) []float64 { return points[i] }
	work, err := encloseAll(ctx, f.Program.Where(f.Where), len(points), point, func(i int, v interval.Interval) {
		if f.Magnitude {
			v = v.Abs()
		}
		sum.add(v.Mul(weight(i)), 1)
	})
	if err != nil {
		return Enclosure{}, 0, err
	}
	return enclosing(sum.enclosure()), work, nil
}

// PointWork is about the nanoseconds that it takes to enclose p at a point.
func PointWork(p *eval.Program) int64 {
	if p.MayJump() {
		return int64(500 + 45*p.Cost() + 40*p.Len())
	}
	return int64(500 + 45*p.Cost() + 20*p.Len())
}

// encloseAll calls visit with p's enclosure at each point, in some fixed order, and returns the work done.
func encloseAll(ctx context.Context, p *eval.Program, count int, point func(i int) []float64, visit func(i int, v interval.Interval)) (int64, error) {
	walk := pointWalk{ctx: ctx, original: p, point: point, visit: visit}
	rows := make([]int, count)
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
	point    func(i int) []float64
	visit    func(i int, v interval.Interval)
	work     int64
}

// Specialising does not pay for fewer points than this, or for a shorter program.
const (
	fewPoints    = 8
	shortProgram = 40
)

func (w *pointWalk) descend(p *bound.Program, rows []int) error {
	if len(rows) < fewPoints || p.Len() < shortProgram || p.HasKink() { // specialising would pick a side of a kink
		return w.enclose(p, rows)
	}
	box := eval.PointBox(w.point(rows[0]))
	for _, row := range rows {
		for axis, v := range w.point(row) {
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
		if w.point(row)[axis] < at {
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
		x := w.point(row)
		v, defined := p.Enclose(x...)
		w.work += PointWork(p.Program)
		if defined != eval.Defined || !v.IsFinite() || v.Width() > 0x1p-20*v.Mag() && w.original.MayJump() {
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
