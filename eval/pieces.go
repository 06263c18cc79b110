package eval

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Pieces counts the linear pieces on [lo, hi] of a continuous program of one variable. A kink that
// moves the value by no more than tolerance starts no piece. It reports false if p is not piecewise
// linear, or has over limit kinks, or they take far longer to find than that many should.
func (p *Program) Pieces(lo, hi, tolerance float64, limit int) (int, bool) {
	c := pieceCount{descent: newDescent(p, limit), tolerance: tolerance, left: limit}
	ok := c.descend(p, interval.Interval{Lo: lo, Hi: hi})
	return c.pieces, ok
}

type pieceCount struct {
	descent
	tolerance    float64
	left, pieces int
	start, end   corner // of the current piece
}

type corner struct {
	x float64
	y wide.Number
}

func (c *pieceCount) descend(parent *Program, side interval.Interval) bool {
	return c.within(parent, side, func(p *Program) bool { return c.visit(p, side) })
}

func (c *pieceCount) visit(p *Program, side interval.Interval) bool {
	if t, weight, rest, ok := p.asTable(); ok {
		first, last := t.pieces(&fact{Interval: side})
		for k := first; k <= last; k++ {
			l := line{t.lines[k].slope.Mul(weight), t.lines[k].intercept.Mul(weight)}
			l.add(rest, 1)
			c.extend(l, t.stretch(side, k, first, last))
		}
		return c.left >= 0
	}
	_, at, ok := p.Cut()
	return ok && c.descend(p, interval.Interval{Lo: side.Lo, Hi: interval.Down(at)}) && c.descend(p, interval.Interval{Lo: at, Hi: side.Hi})
}

// extend adds the stretch where the function is l.
func (c *pieceCount) extend(l line, side interval.Interval) {
	c.left--
	next := corner{side.Hi, l.at(side.Hi)}
	switch {
	case c.pieces == 0:
		c.pieces, c.start = 1, corner{side.Lo, l.at(side.Lo)}
	case next.x > c.start.x:
		share := wide.Of(c.end.x).Sub(wide.Of(c.start.x)).Div(wide.Of(next.x).Sub(wide.Of(c.start.x)))
		chord := c.start.y.Add(next.y.Sub(c.start.y).Mul(share))
		if math.Abs(c.end.y.Sub(chord).Hi) > c.tolerance {
			c.pieces, c.start = c.pieces+1, corner{side.Lo, l.at(side.Lo)}
		}
	}
	c.end = next
}

var flatTable = &table{lines: []line{{}}}

// asTable returns a program of one variable as weight·t(x) + rest(x), if it is that.
func (p *Program) asTable() (t *table, weight wide.Number, rest line, ok bool) {
	t, out := flatTable, &p.nodes[p.result()]
	terms := []term{{wide.Of(1), p.result()}}
	if out.form == formAffine {
		terms, rest.intercept = terms[:0], out.bias
		for k, arg := range p.argsOf(out) {
			terms = append(terms, term{p.weight(out, k), arg})
		}
	}
	for _, part := range terms {
		switch n := &p.nodes[part.arg]; {
		case n.form == formVar:
			rest.slope = part.weight
		case n.form == formTable && t == flatTable && p.nodes[p.args[n.first]].form == formVar:
			t, weight = p.tables[n.index], part.weight
		default:
			return nil, weight, rest, false
		}
	}
	return t, weight, rest, true
}
