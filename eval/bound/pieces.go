package bound

import (
	"math"

	"approx/eval"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Pieces counts the linear pieces on [lo, hi] of a continuous program of one variable. A kink that
// Pieces the value by no more than tolerance starts no piece. It reports false if p is not piecewise
// linear, or has over limit kinks, or they take far longer to find than that many should.
func (p *Program) Pieces(lo, hi, tolerance float64, limit int) (int, bool) {
	c := pieceCount{Descent: NewDescent(p, limit), tolerance: tolerance, left: limit}
	ok := c.descend(p, interval.Interval{Lo: lo, Hi: hi})
	return c.pieces, ok
}

type pieceCount struct {
	Descent
	tolerance    float64
	left, pieces int
	start, end   corner // of the current piece
}

type corner struct {
	x float64
	y wide.Number
}

func (c *pieceCount) descend(parent *Program, side interval.Interval) bool {
	return c.Within(parent, side, func(p *Program) bool { return c.visit(p, side) })
}

func (c *pieceCount) visit(p *Program, side interval.Interval) bool {
	if t, weight, rest, ok := p.asTable(); ok {
		first, last := t.Pieces(&eval.Fact{Interval: side})
		for k := first; k <= last; k++ {
			l := eval.Line{Slope: t.Lines[k].Slope.Mul(weight), Intercept: t.Lines[k].Intercept.Mul(weight)}
			l.Add(rest, 1)
			c.extend(l, t.Stretch(side, k, first, last))
		}
		return c.left >= 0
	}
	_, at, ok := p.Cut()
	return ok && c.descend(p, interval.Interval{Lo: side.Lo, Hi: interval.Down(at)}) && c.descend(p, interval.Interval{Lo: at, Hi: side.Hi})
}

// extend adds the stretch where the function is l.
func (c *pieceCount) extend(l eval.Line, side interval.Interval) {
	c.left--
	next := corner{side.Hi, l.At(side.Hi)}
	switch {
	case c.pieces == 0:
		c.pieces, c.start = 1, corner{side.Lo, l.At(side.Lo)}
	case next.x > c.start.x:
		share := wide.Of(c.end.x).Sub(wide.Of(c.start.x)).Div(wide.Of(next.x).Sub(wide.Of(c.start.x)))
		chord := c.start.y.Add(next.y.Sub(c.start.y).Mul(share))
		if math.Abs(c.end.y.Sub(chord).Hi) > c.tolerance {
			c.pieces, c.start = c.pieces+1, corner{side.Lo, l.At(side.Lo)}
		}
	}
	c.end = next
}

var flatTable = &eval.Table{Lines: []eval.Line{{}}}

// asTable returns a program of one variable as weight·t(x) + rest(x), if it is that.
func (p *Program) asTable() (t *eval.Table, weight wide.Number, rest eval.Line, ok bool) {
	t, out := flatTable, &p.Nodes[p.Result()]
	terms := []term{{wide.Of(1), p.Result()}}
	if out.Form == eval.FormAffine {
		terms, rest.Intercept = terms[:0], out.Bias
		for k, arg := range p.ArgsOf(out) {
			terms = append(terms, term{p.Weight(out, k), arg})
		}
	}
	for _, part := range terms {
		switch n := &p.Nodes[part.arg]; {
		case n.Form == eval.FormVar:
			rest.Slope = part.weight
		case n.Form == eval.FormTable && t == flatTable && p.Nodes[p.Args[n.First]].Form == eval.FormVar:
			t, weight = p.Tables[n.Index], part.weight
		default:
			return nil, weight, rest, false
		}
	}
	return t, weight, rest, true
}
