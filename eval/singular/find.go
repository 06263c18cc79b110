package singular

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/expansion"
	"approx/eval/interval"
)

const (
	// maxPoints is how many points a stretch may have. With more, it had better be split.
	maxPoints = 4
	// maxEquations bounds the search for them.
	maxEquations = 64
)

// finder looks for the singular points in a window, which is a stretch and its surroundings.
type finder struct {
	*Function
	stretch   Stretch
	window    interval.Interval
	facts     []eval.Fact // on the window
	equations int
	found     []*point
}

// points returns the singular points in and near s, in rising order, or none if there are too many.
func (f *Function) points(s Stretch) []*point {
	w := finder{Function: f, stretch: s, window: s.hull().Widen(s.hull().Width())}
	if !w.window.IsFinite() {
		w.window = s.hull()
	}
	w.facts = f.factsOn(w.window)
	for r, needed := range f.needed {
		n := &f.graph.Nodes[r]
		if needed && n.Count > 0 && !f.isVariable(eval.Ref(r)) {
			w.criticalValues(n)
		}
	}
	if len(w.found) > maxPoints {
		return nil
	}
	slices.SortFunc(w.found, func(p, q *point) int {
		gap := p.nearby().Sub(q.nearby()).Span()
		return int(math.Copysign(1, gap.Lo+gap.Hi))
	})
	return w.found
}

func (f *Function) isVariable(r eval.Ref) bool {
	_, _, ok := f.lineOf(r, f.variable)
	return ok
}

func (f *Function) factsOn(x interval.Interval) []eval.Fact {
	facts := make([]eval.Fact, len(f.needed))
	for r, needed := range f.needed {
		ratio, level, ok := f.lineOf(eval.Ref(r), f.variable)
		switch {
		case ok:
			facts[r].Interval = x.Mul(ratio.Span()).Add(level.Span())
		case needed && f.graph.Nodes[r].Form != eval.FormVar:
			facts[r] = f.graph.Deduce(&f.graph.Nodes[r], facts, nil)
		case needed && f.known != nil:
			facts[r] = f.known[r]
		default:
			facts[r] = eval.Fact{Interval: interval.Entire, Definedness: eval.Doubtful}
		}
	}
	f.Work += int64(60 * len(facts))
	return facts
}

// criticalValues looks for the points where n is singular or jumps.
func (w *finder) criticalValues(n *eval.Node) {
	arg := w.graph.Arg(n, 0)
	switch n.Form {
	case eval.FormDiv:
		w.where(w.graph.Arg(n, 1), expansion.Float(0))
	case eval.FormPow, eval.FormStep, eval.FormSide:
		w.where(arg, expansion.Float(0))
	case eval.FormFloor:
		w.whereFloat(arg, math.Ceil(w.facts[arg].Lo))
	case eval.FormFunction:
		w.whereFloat(arg, n.Smooth().Domain.Lo)
		w.whereFloat(arg, n.Smooth().Domain.Hi)
		switch n.Op {
		case eval.Cbrt:
			w.whereFloat(arg, 0)
		case eval.Tan:
			w.whereQuarterTurns(arg, 1, 2)
		case eval.Gamma, eval.LogGamma:
			w.whereFloat(arg, min(math.Round(w.facts[arg].Mid()), 0))
		}
	}
}

func (w *finder) whereFloat(r eval.Ref, level float64) {
	if !math.IsInf(level, 0) {
		w.where(r, expansion.Float(level))
	}
}

// whereQuarterTurns looks for r = (first + k·step)·π/2, for the whole k nearest the middle of its range.
func (w *finder) whereQuarterTurns(r eval.Ref, first, step float64) {
	k := math.Round((w.facts[r].Mid()/(math.Pi/2) - first) / step)
	if w.facts[r].Width() < 8 && math.Abs(k) < 0x1p50 {
		w.where(r, expansion.QuarterTurns(math.FMA(k, step, first)))
	}
}

// where looks for the points at which node r equals an exact level.
func (w *finder) where(r eval.Ref, level expansion.Number) {
	reaches := w.facts[r].Lo <= level.Span().Hi && level.Span().Lo <= w.facts[r].Hi
	if !reaches || w.graph.Nodes[r].IsConstant() || !level.IsExact() || w.equations == maxEquations {
		return
	}
	w.equations++
	ratio, offset, ok := w.lineOf(r, w.variable)
	if ok {
		x := level.Sub(offset).Div(ratio)
		if x.IsExact() {
			w.add(exactly(x))
		}
		return
	}
	if w.invert(&w.graph.Nodes[r], level) {
		return
	}
	p, ok := w.guess(r, level, w.stretch)
	if !ok && w.graph.Dim() == 1 && w.graph.Nodes[w.variable].Form == eval.FormVar {
		p, ok = w.solve(r, level, w.window, w.facts)
	}
	if ok {
		w.add(p)
	}
}

// invert passes the equation n = level on to n's arguments, if it can. The nearer to the variable an
// equation is solved, the more nodes have an exact value at the point.
func (w *finder) invert(n *eval.Node, level expansion.Number) bool {
	args := w.graph.ArgsOf(n)
	switch {
	case n.Form == eval.FormAffine && n.Count == 1:
		w.where(args[0], level.Sub(constant(n.Bias)).Div(constant(w.graph.Weight(n, 0))))
	case n.Form == eval.FormAbs:
		w.whereEitherSign(args[0], level)
	case n.Form == eval.FormMul && args[0] == args[1] && interval.Sqrt(level.Span()).IsPoint():
		w.whereEitherSign(args[0], expansion.Fixed(interval.Sqrt(level.Span())))
	case n.Form == eval.FormMul && level.Is(0):
		w.where(args[0], level)
		w.where(args[1], level)
	case n.Form == eval.FormDiv && w.graph.Nodes[args[1]].IsConstant():
		w.where(args[0], level.Mul(constant(w.graph.Nodes[args[1]].Bias)))
	case level.Is(0) && (n.Form == eval.FormDiv || n.Form == eval.FormPow || n.Form == eval.FormRelu):
		w.where(args[0], level)
	case n.Form == eval.FormFunction && n.Index == 0:
		return w.invertFunction(n.Op, args[0], level)
	default:
		return false
	}
	return true
}

func (w *finder) whereEitherSign(r eval.Ref, level expansion.Number) {
	w.where(r, level)
	if !level.Is(0) {
		w.where(r, level.Neg())
	}
}

func (w *finder) invertFunction(op eval.Op, arg eval.Ref, level expansion.Number) bool {
	isWaveLevel := level.Is(0) || level.Is(1) || level.Is(-1)
	switch {
	case op == eval.Sqrt:
		w.where(arg, level.Mul(level))
	case op == eval.Cbrt:
		w.where(arg, level.Mul(level).Mul(level))
	case op == eval.Exp && level.Is(0):
	case (op == eval.Sin || op == eval.Tan) && level.Is(0):
		w.whereQuarterTurns(arg, 0, 2)
	case op == eval.Cos && level.Is(0):
		w.whereQuarterTurns(arg, 1, 2)
	case op == eval.Sin && isWaveLevel:
		w.whereQuarterTurns(arg, level.Span().Lo, 4)
	case op == eval.Cos && isWaveLevel:
		w.whereQuarterTurns(arg, 1-level.Span().Lo, 4)
	default:
		return false
	}
	return true
}

// add keeps p, unless it may be known already. An exact point is the better one to keep.
func (w *finder) add(p *point) {
	i := slices.IndexFunc(w.found, p.mayBe)
	switch {
	case i < 0:
		w.found = append(w.found, p)
	case !p.isEnclosed():
		w.found[i] = p
	}
}
