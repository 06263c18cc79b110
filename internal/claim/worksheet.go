package claim

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/formula"
	"approx/eval/interval"
	"approx/internal/quantity"
)

// An estimate is what is known of one subformula's value.
type estimate struct {
	interval.Interval
	state eval.Definedness
}

func (e estimate) truth() Truth {
	switch {
	case e.state != eval.Defined:
		return Undecided
	case !e.Contains(0):
		return Holds
	case e.IsPoint():
		return Fails
	}
	return Undecided
}

// A cell is one subformula.
type cell struct {
	value   estimate
	zeroed  estimate // the value if errors that count as 0 are 0
	atZero  estimate // the value if all errors are 0
	isError bool     // it depends on an error, other than through a comparison

	scale     interval.Interval // the least S of those errors
	mayBeZero bool              // whether one of them counts as 0 hinges on S
}

// inherit records that c depends on the errors that a depends on.
func (c *cell) inherit(a cell) {
	switch {
	case a.isError && c.isError:
		c.scale = interval.Interval{Lo: min(c.scale.Lo, a.scale.Lo), Hi: min(c.scale.Hi, a.scale.Hi)}
	case a.isError:
		c.scale = a.scale
	}
	c.isError = c.isError || a.isError
	c.mayBeZero = c.mayBeZero || a.mayBeZero
}

// A worksheet is an [eval.Algebra] that evaluates each operation as it is added. Its first cells are the inputs.
type worksheet struct {
	scale func(*quantity.Quantity) interval.Interval
	cells []cell

	withZero   bool // an error was compared with 0
	needsScale bool // a comparison is open that a tighter S could settle
}

func (w *worksheet) add(c cell) eval.Ref {
	if w.cells == nil {
		w.cells = make([]cell, 0, 8) // enough for most claims
	}
	w.cells = append(w.cells, c)
	return eval.Ref(len(w.cells) - 1)
}

func plain(e estimate) cell { return cell{value: e, zeroed: e, atZero: e} }

func (w *worksheet) addInput(q *quantity.Quantity, value interval.Interval) {
	c := plain(estimate{Interval: value})
	if math.IsNaN(value.Lo) || math.IsNaN(value.Hi) {
		c = plain(estimate{state: eval.Undefined})
	}
	if q.IsError {
		c.isError = true
		c.atZero = exactly(0)
		c.scale = w.scale(q)
		surely, possibly := zeroSlack*c.scale.Lo, zeroSlack*c.scale.Hi
		if value.Lo <= possibly {
			c.zeroed.Lo = 0
		}
		if value.Hi <= surely {
			c.zeroed.Hi = 0
		}
		c.mayBeZero = surely < value.Lo && value.Lo <= possibly || surely < value.Hi && value.Hi <= possibly
	}
	w.add(c)
}

func (w *worksheet) Var(axis int) eval.Ref { return eval.Ref(axis) }

func (w *worksheet) Const(x float64) eval.Ref { return w.add(plain(exactly(x))) }

func exactly(x float64) estimate {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return estimate{state: eval.Undefined}
	}
	return estimate{Interval: interval.Point(x)}
}

func (w *worksheet) Apply(op eval.Op, refs ...eval.Ref) eval.Ref {
	args := make([]cell, len(refs))
	for i, ref := range refs {
		args[i] = w.cells[ref]
	}
	switch op {
	case eval.Less, eval.LessEqual, eval.Greater, eval.GreaterEqual, eval.Equal, eval.NotEqual:
		return w.add(plain(w.compare(op, args[0], args[1])))
	case eval.Not:
		return w.add(plain(args[0].value.as(args[0].value.truth().not())))
	case eval.And, eval.Or:
		return w.add(plain(join(op, args[0].value, args[1].value)))
	}
	var values, zeroed, atZero []estimate
	for _, a := range args {
		values = append(values, a.value)
		zeroed = append(zeroed, a.zeroed)
		atZero = append(atZero, a.atZero)
	}
	c := plain(apply(op, values))
	if !slices.Equal(values, zeroed) {
		c.zeroed = apply(op, zeroed)
	}
	for _, a := range args {
		c.inherit(a)
	}
	if c.isError {
		c.atZero = apply(op, atZero)
	}
	return w.add(c)
}

// as returns a truth that is defined where e is.
func (e estimate) as(t Truth) estimate { return estimate{t.interval(), e.state} }

func (c cell) isZero() bool { return !c.isError && c.value == exactly(0) }

// vanishes reports whether c is 0 where the errors are: 2*error is compared with 0 as an error, and error − 0.1 is not.
func (c cell) vanishes() bool { return c.atZero == exactly(0) && c.zeroed.state == eval.Defined }

func (w *worksheet) compare(op eval.Op, left, right cell) estimate {
	var both cell
	both.inherit(left)
	both.inherit(right)
	a, b := left.value, right.value
	withZero := true
	switch {
	case right.isZero() && left.vanishes():
		a = left.zeroed
	case left.isZero() && right.vanishes():
		b = right.zeroed
	default:
		withZero = false
	}
	w.withZero = w.withZero || withZero && both.isError
	s := allowance{leftIsError: left.isError, rightIsError: right.isError}
	s.absolute = interval.Interval{Lo: errorSlack * both.scale.Lo, Hi: errorSlack * both.scale.Hi}
	truth := s.compare(op, a.Interval, b.Interval)
	if truth == Undecided && (withZero && both.mayBeZero || s.hingesOnScale(a.Interval, b.Interval)) {
		w.needsScale = true
	}
	return estimate{truth.interval(), max(a.state, b.state)}
}

// join is "and" or "or". The right side counts only where the left leaves the answer open.
func join(op eval.Op, left, right estimate) estimate {
	settled := Fails
	if op == eval.Or {
		settled = Holds
	}
	chosen, other := right.as(right.truth()), estimate{Interval: settled.interval()}
	if op == eval.Or {
		chosen, other = other, chosen
	}
	return choose(left, chosen, other)
}

func choose(condition, then, otherwise estimate) estimate {
	switch {
	case condition.state != eval.Defined:
		return estimate{interval.Interval{Lo: math.Inf(-1), Hi: math.Inf(1)}, condition.state}
	case condition.truth() == Holds:
		return then
	case condition.truth() == Fails:
		return otherwise
	case then.state != otherwise.state:
		return estimate{state: eval.Doubtful}
	}
	return estimate{then.Hull(otherwise.Interval), then.state}
}

func apply(op eval.Op, args []estimate) estimate {
	if op == eval.Select {
		return choose(args[0], args[1], args[2])
	}
	var ranges []interval.Interval
	var points []float64
	for _, a := range args {
		ranges = append(ranges, a.Interval)
		if a.IsPoint() && a.IsFinite() {
			points = append(points, a.Lo)
		}
	}
	worst := slices.MaxFunc(args, func(a, b estimate) int { return int(a.state) - int(b.state) })
	if worst.state != eval.Defined {
		return estimate{state: worst.state}
	}
	if len(points) < len(args) {
		return enclose(op, ranges)
	}
	// Exact values are constants, whose arithmetic is that of float64 and leaves nothing undecided.
	if op == eval.Ceil || op == eval.Floor {
		points[0] = formula.Snap(points[0])
	}
	return exactly(op.Value(points...))
}

// enclose is op on intervals. A quantity with no upper bound yet is still finite, so
// an operation that is defined everywhere stays so, although its range is unbounded.
func enclose(op eval.Op, ranges []interval.Interval) estimate {
	for i, r := range ranges {
		ranges[i] = interval.Interval{Lo: min(r.Lo, math.MaxFloat64), Hi: max(r.Hi, -math.MaxFloat64)}
	}
	value, state := op.Enclose(ranges...)
	total := []eval.Op{eval.Add, eval.Sub, eval.Mul, eval.Neg, eval.Abs, eval.Min, eval.Max}
	if state == eval.Doubtful && slices.Contains(total, op) ||
		state == eval.Doubtful && op == eval.Div && !ranges[1].Contains(0) {
		state = eval.Defined
	}
	return estimate{value, state}
}
