package eval

import (
	"math"

	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// pass finds a Taylor model and a plain interval for every node, and keeps the better of what they show.
func (a *Analyser) pass(assumed assumption) (fact, taylor.Model) {
	p := a.program
	a.facts, a.models = resized(a.facts, len(p.nodes)), resized(a.models, len(p.nodes))
	a.assumed, a.openSteps = assumed, a.openSteps[:0]
	for r := range p.result() + 1 {
		n, f, m := &p.nodes[r], &a.facts[r], &a.models[r]
		*f = a.region.deduce(&p.graph, r, a.facts)
		if f.IsPoint() || f.defined == Undefined {
			*m = taylor.Flat(f.Interval, taylor.Blame{})
			continue
		}
		if *m = a.modelOf(r); !m.IsFinite() {
			*m = taylor.Flat(f.Interval, a.culprit(n, m.Blame))
		} else if n.form != formVar {
			f.narrow(a.space.Range(m, a.shape()))
		}
		a.assumed.apply(&p.graph, r, f)
		if m.Tail+m.Centre.Err > f.Rad() {
			*m = taylor.Flat(f.Interval, a.culprit(n, m.Blame))
		}
		if f.defined == Doubtful {
			m.Blame = a.doubtful(n)
		}
	}
	a.space.Work += int64(60*len(p.nodes) + 15*len(p.args) + tableWork*len(p.tables))
	return a.facts[p.result()], a.models[p.result()]
}

// culprit returns blame if it names an axis, else the axis that an argument of n varies along most.
func (a *Analyser) culprit(n *node, blame taylor.Blame) taylor.Blame {
	args := a.program.valueArgs(n)
	for k := len(args) - 1; k >= 0 && blame.Axis == 0; k-- {
		found := a.space.Culprit(&a.models[args[k]])
		blame = taylor.Blame{Axis: found.Axis, Kink: blame.Kink || found.Kink}
	}
	return blame
}

// doubtful blames what may make n undefined, since nothing else matters until that is settled.
func (a *Analyser) doubtful(n *node) taylor.Blame {
	args := a.program.argsOf(n)
	if n.form == formSelect && !a.facts[args[0]].IsPoint() {
		return a.models[args[0]].Blame
	}
	for _, arg := range args {
		if a.facts[arg].defined == Doubtful {
			return a.models[arg].Blame
		}
	}
	if n.form == formDiv {
		return a.space.Culprit(&a.models[args[1]])
	}
	return a.space.Culprit(&a.models[args[0]])
}

var unmodelled = taylor.Model{Tail: math.Inf(1)}

func (a *Analyser) modelOf(r Ref) taylor.Model {
	p, s := a.program, &a.space
	n := &p.nodes[r]
	args := p.argsOf(n)
	switch n.form {
	case formVar:
		return s.Variable(int(n.index), a.region.centre[n.index], a.region.radius[n.index])
	case formAffine:
		sum := s.NewSum(n.bias)
		for k, arg := range args {
			sum.Add(p.weight(n, k), &a.models[arg])
		}
		return sum.Total()
	case formMul:
		return s.Mul(&a.models[args[0]], &a.models[args[1]])
	case formDiv:
		return a.quotient(r)
	case formPow:
		return a.power(args[0], args[1])
	case formFunction:
		return a.compose(n.smooth(), int(n.index), &a.models[args[0]], a.facts[args[0]].Interval)
	case formChebyshev:
		return a.chebyshev(r)
	case formLogSumExp:
		return a.logSumExp(args)
	}
	if arg, sign, ok := p.passesThrough(n, a.facts); ok {
		return a.line(line{slope: wide.Of(sign)}, &a.models[arg])
	}
	return a.unsettled(r)
}

func (a *Analyser) line(l line, x *taylor.Model) taylor.Model {
	if l.slope.Is(1) && l.intercept.Is(0) {
		return *x
	}
	sum := a.space.NewSum(l.intercept)
	sum.Add(l.slope, x)
	return sum.Total()
}

// combine returns u·x + v·y.
func (a *Analyser) combine(u float64, x *taylor.Model, v float64, y *taylor.Model) taylor.Model {
	sum := a.space.NewSum(wide.Number{})
	sum.Add(wide.Of(u), x)
	sum.Add(wide.Of(v), y)
	return sum.Total()
}

// unsettled models a switch, or a choice, that may go either way.
func (a *Analyser) unsettled(r Ref) taylor.Model {
	n := &a.program.nodes[r]
	args := a.program.argsOf(n)
	x, span := &a.models[args[0]], &a.facts[args[0]]
	switch n.form {
	case formRelu, formAbs, formMax:
		if !(span.Lo < 0 && span.Hi > 0 && span.Hi-span.Lo <= math.MaxFloat64) {
			break
		}
		m := a.space.Relu(x, span.Lo, span.Hi)
		switch n.form {
		case formAbs:
			return a.combine(2, &m, -1, x)
		case formMax:
			return a.combine(1, &m, 1, &a.models[args[2]])
		}
		return m
	case formTable:
		t := a.program.tables[n.index]
		first, last := t.pieces(span)
		if first == last {
			return a.line(t.lines[first], x)
		}
		if !t.jumps && last-first < maxChordPieces && span.IsFinite() {
			a.space.Work += int64(30 * (last - first + 1))
			return a.alongChord(t, x, span)
		}
	case formFloor:
		if span.Hi-span.Lo > 2 { // x − floor(x) is in [0, 1)
			m := a.line(line{wide.Of(1), wide.Of(-0.5)}, x)
			m.Tail, m.Blame = interval.AddUp(m.Tail, 0.5), taylor.Blame{Axis: a.space.Culprit(x).Axis, Kink: true}
			return m
		}
	case formStep:
		a.openSteps = append(a.openSteps, r)
	case formSelect:
		// no + condition·(yes − no) is tight where the branches meet.
		if a.facts[args[1]].sure() && a.facts[args[2]].sure() {
			gap := a.combine(1, &a.models[args[1]], -1, &a.models[args[2]])
			gap = a.space.Mul(x, &gap)
			return a.combine(1, &gap, 1, &a.models[args[2]])
		}
	}
	return taylor.Flat(interval.Entire, taylor.Blame{Axis: a.space.Culprit(x).Axis, Kink: true})
}

// compose models the derivative of f of that order, of an x that lies in span.
func (a *Analyser) compose(f *function, derivative int, x *taylor.Model, span interval.Interval) taylor.Model {
	about := x.Centre.Hi
	span = span.Hull(interval.Point(about))
	if !x.IsFinite() || !span.IsFinite() || f.domain.covers(span) != Defined {
		return unmodelled
	}
	terms := a.space.Order() + 2
	if x.IsFlat() {
		terms = 3
	}
	a.series = resized(a.series, 4*terms+2*derivative)
	over, at, scratch := a.series[:terms], a.series[terms:2*terms], a.series[2*terms:]
	f.expand(over, span, derivative, scratch)
	e := taylor.Expansion{About: about, Reach: span.Shift(-about).Mag(), Over: over}
	degree, remainder := e.Degree()
	a.space.Work += int64(200 + 5*terms*terms)
	if math.IsInf(remainder, 1) {
		return unmodelled
	}
	e.At = at[:degree+1]
	f.expand(e.At, interval.Point(about), derivative, scratch)
	return a.space.Compose(&e, x, remainder)
}

var reciprocal = function{series: jet.Inv, domain: everywhere}

func (a *Analyser) quotient(r Ref) taylor.Model {
	args := a.program.argsOf(&a.program.nodes[r])
	if m, ok := a.cancelFactor(args[0], args[1], maxFactorDepth); ok {
		a.facts[r].defined = Defined
		return m
	}
	x, y := &a.models[args[0]], &a.models[args[1]]
	if y.IsFlat() && x.IsFlat() && x.Tail+y.Tail == 0 {
		return taylor.Constant(x.Centre.Div(y.Centre))
	}
	inverse := a.compose(&reciprocal, 0, y, a.facts[args[1]].Interval)
	if !inverse.IsFinite() {
		inverse = taylor.Flat(a.facts[args[1]].Inv(), a.space.Culprit(y))
	}
	return a.space.Mul(x, &inverse)
}

func (a *Analyser) power(base, exponent Ref) taylor.Model {
	x, span := &a.models[base], a.facts[base].Interval
	if p := a.facts[exponent]; p.IsPoint() {
		f := function{series: func(dst, x jet.Series) { jet.PowConst(dst, x, p.Lo) }, domain: positive}
		if p.Lo == math.Trunc(p.Lo) {
			f.domain = everywhere
		}
		return a.compose(&f, 0, x, span)
	}
	logarithm := a.compose(operations[Log].function, 0, x, span)
	if !logarithm.IsFinite() {
		return taylor.Flat(interval.Entire, a.space.Culprit(x))
	}
	product := a.space.Mul(&logarithm, &a.models[exponent])
	return a.compose(operations[Exp].function, 0, &product, a.space.Range(&product, a.shape()))
}

func (a *Analyser) chebyshev(r Ref) taylor.Model {
	p := a.program
	n := &p.nodes[r]
	args, series, degree := p.argsOf(n), p.series[n.index], p.chebyshevTerms(n)-1
	var constant taylor.Model
	coefficient := func(k int) *taylor.Model {
		if series == nil {
			return &a.models[args[k+1]]
		}
		constant.Centre.Hi = series[k]
		return &constant
	}
	bound := chebyshevBound(a.facts[args[0]].Interval, degree)
	return a.space.Chebyshev(&a.models[args[0]], degree, coefficient, bound, a.facts[r].Rad())
}

// logSumExp takes out the largest argument, so that what is left varies little.
func (a *Analyser) logSumExp(args []Ref) taylor.Model {
	top := args[0]
	for _, arg := range args {
		if a.models[arg].Centre.Hi > a.models[top].Centre.Hi {
			top = arg
		}
	}
	sum, total := a.space.NewSum(wide.Of(1)), interval.Point(1)
	for k, seen := 0, false; k < len(args); k++ {
		if args[k] == top && !seen {
			seen = true
			continue
		}
		gap := a.combine(1, &a.models[args[k]], -1, &a.models[top])
		span := a.space.Range(&gap, a.shape()).Intersect(a.facts[args[k]].Sub(a.facts[top].Interval))
		term, size := a.compose(operations[Exp].function, 0, &gap, span), interval.Exp(span)
		if !(term.Tail < size.Rad()) {
			term = taylor.Flat(size, a.space.Culprit(&gap))
		}
		sum.Add(wide.Of(1), &term)
		total = total.Add(size)
	}
	m := sum.Total()
	m = a.compose(operations[Log].function, 0, &m, total.Intersect(a.space.Range(&m, a.shape())))
	return a.combine(1, &m, 1, &a.models[top])
}
