package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/scratch"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// The error of a spline is sums and products of tables, less a smooth function. As with one table, one model of
// that function serves for many pieces, and each piece then needs only a few operations on short models.

// isSpline reports whether p has several tables of its one variable, and no other switch.
func (p *Program) isSpline() bool {
	if p.Dim() != 1 || len(p.Tables) < 2 {
		return false
	}
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if n.Form.IsSwitch() && (n.Form != eval.FormTable || p.Nodes[p.Arg(n, 0)].Form != eval.FormVar || p.Tables[n.Index].Starts != nil) {
			return false
		}
	}
	return true
}

// splineScan models a program on one piece of its tables at a time.
type splineScan struct {
	eval.Modeller
	tabled []bool       // by node: it depends on a table
	smooth taylor.Model // the result's other terms, on the whole cell
	toCell eval.Line    // takes x to the variable of that model
}

// bySpline follows a pass. It encloses a program whose tables have the same breaks and go only into sums and products.
func (a *Analyser) bySpline() (span interval.Interval, top summit, ok bool) {
	const fewest, most = 3, 1 << 12
	p, s := a.program, &a.spline
	if a.Space.Order() <= 2 || len(a.region.ends.limits) > 0 || !p.isSpline() || !a.Facts[p.Result()].Sure() {
		return span, top, false
	}
	side, table := a.region.box[0], p.Tables[0]
	first, last := table.Pieces(&eval.Fact{Interval: side})
	if last-first < fewest || last-first > most || !s.prepare(a) {
		return span, top, false
	}
	defer func() { a.Space.Work, s.Space.Work = a.Space.Work+s.Space.Work, 0 }()
	// A smaller cell will do better if the smooth model's tail is much of the error.
	middle := (first + last) / 2
	sample := s.onPiece(middle, table.Stretch(side, middle, first, last))
	if !(s.smooth.Tail <= max(math.Abs(sample.Centre.Hi)/16, 0x1p-55*math.Abs(s.smooth.Centre.Hi))) || !p.shareBreaks(side, first, last) {
		return span, top, false
	}
	// The span reaches as far on both sides, so that a piece needs a sharp bound only if it may set a record.
	highest, u := 0.0, []float64{0}
	for k := first; k <= last; k++ {
		piece := table.Stretch(side, k, first, last)
		m := s.onPiece(k, piece)
		if !m.IsFinite() {
			return span, top, false
		}
		rough := s.Space.Range(&m, nil)
		for _, sign := range [...]float64{1, -1} {
			reach := rough.Scale(sign).Hi
			if reach <= highest {
				continue
			}
			highest = max(highest, min(reach, s.Space.Maximum(&m, sign, nil, u)))
			height := float64(sign*s.Space.Value(&m, u)) - m.Tail - m.Centre.Err
			if !top.found || height > top.height {
				top = summit{min(max(math.FMA(u[0], piece.Rad(), piece.Mid()), piece.Lo), piece.Hi), height, true}
			}
		}
	}
	return interval.Interval{Lo: -highest, Hi: highest}, top, highest <= math.MaxFloat64
}

// shareBreaks reports whether all of p's tables cut side into the same pieces, with the same numbers.
func (p *Program) shareBreaks(side interval.Interval, first, last int) bool {
	return !slices.ContainsFunc(p.Tables[1:], func(t *eval.Table) bool {
		ownFirst, ownLast := t.Pieces(&eval.Fact{Interval: side})
		return ownFirst != first || ownLast != last || !slices.Equal(t.Breaks[first:last], p.Tables[0].Breaks[first:last])
	})
}

// prepare parts the program into what depends on tables and what is smooth. It reports false if the two are entangled.
func (s *splineScan) prepare(a *Analyser) bool {
	p := a.program
	s.Graph = &p.Graph
	s.tabled, s.Models = scratch.Zeroed(s.tabled, len(p.Nodes)), scratch.Zeroed(s.Models, len(p.Nodes))
	out := &p.Nodes[p.Result()]
	for r := range p.Result() {
		n := &p.Nodes[r]
		args := p.ArgsOf(n)
		if n.Form != eval.FormTable && !slices.ContainsFunc(args, func(arg eval.Ref) bool { return s.tabled[arg] }) {
			continue
		}
		s.tabled[r] = true
		hasSmoothArg := slices.ContainsFunc(args, func(arg eval.Ref) bool { return !s.tabled[arg] && p.Nodes[arg].Form != eval.FormVar })
		if hasSmoothArg || n.Form != eval.FormTable && n.Form != eval.FormAffine && n.Form != eval.FormMul {
			return false
		}
	}
	if out.Form != eval.FormAffine || slices.ContainsFunc(p.Tables, func(t *eval.Table) bool { return t.Len() != p.Tables[0].Len() }) {
		return false
	}
	others := a.Space.NewSum(out.Bias)
	for k, arg := range p.ArgsOf(out) {
		if !s.tabled[arg] {
			others.Add(p.Weight(out, k), &a.Models[arg])
		}
	}
	s.smooth = others.Total()
	s.toCell.Slope = wide.Of(1).Div(a.region.radius[0])
	s.toCell.Intercept = a.region.centre[0].Neg().Mul(s.toCell.Slope)
	return s.smooth.IsFinite() && s.smooth.Tail < a.Facts[p.Result()].Rad()/4 && s.toCell.Intercept.IsFinite()
}

// onPiece models the program on a stretch of piece k of the tables. The model lasts until the next call.
func (s *splineScan) onPiece(k int, stretch interval.Interval) taylor.Model {
	const order = 5
	g := s.Graph
	s.Space.Reset(1, order)
	centre := stretch.Mid()
	x := s.Space.Variable(0, wide.Of(centre), wide.Of(stretch.Shift(-centre).Mag()))
	for r := range len(g.Nodes) - 1 {
		n := &g.Nodes[r]
		switch {
		case n.Form == eval.FormVar:
			s.Models[r] = x
		case !s.tabled[r]:
		case n.Form == eval.FormTable:
			line := g.Tables[n.Index].Line(k)
			s.Models[r] = taylor.Constant(line.Intercept)
			if !line.Slope.Is(0) {
				s.Models[r] = s.Line(line, &x)
			}
		case n.Form == eval.FormMul:
			s.Models[r] = s.Space.Mul(&s.Models[g.Arg(n, 0)], &s.Models[g.Arg(n, 1)])
		default:
			sum := s.Space.NewSum(n.Bias)
			for i, arg := range g.ArgsOf(n) {
				sum.Add(g.Weight(n, i), &s.Models[arg])
			}
			s.Models[r] = sum.Total()
		}
	}
	u := s.Line(s.toCell, &x)
	smooth := s.Space.Substitute(&s.smooth, &u)
	out := &g.Nodes[len(g.Nodes)-1]
	sum := s.Space.NewSum(wide.Number{})
	sum.Add(wide.Of(1), &smooth)
	for i, arg := range g.ArgsOf(out) {
		if s.tabled[arg] {
			sum.Add(g.Weight(out, i), &s.Models[arg])
		}
	}
	return sum.Total()
}
