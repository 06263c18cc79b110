package continuity

import (
	"maps"
	"math"

	"approx/eval"
	"approx/eval/interval"
)

// nodeWork is the work of one node or argument in an evaluation.
const nodeWork = 30

// subject is the program under examination.
type subject struct {
	*eval.Graph
	result eval.Ref
	slopes map[eval.Ref]eval.Ref // in one variable: the derivative of a node, where it is known
	work   *int64                // left
}

func newSubject(p *eval.Program, work *int64) *subject {
	return &subject{Graph: &p.Graph, result: p.Result(), work: work}
}

// branch gives some switches a fixed value.
type branch map[eval.Ref]float64

func (b branch) with(r eval.Ref, value float64) branch {
	longer := branch{r: value}
	maps.Copy(longer, b)
	return longer
}

// evaluation is interval arithmetic on a box. It skips what a settled selection does not choose.
type evaluation struct {
	*subject
	box  eval.Box
	held branch

	// withoutEnds leaves out both ends of the box, which has one side.
	withoutEnds bool
	// eitherSide lets a switch whose argument is exactly at its threshold take either value.
	eitherSide bool
	// loose lets the variable and the constants be a few units in the last place off.
	loose bool
	// onStep, if set, keeps to the points at which the argument of that step is 0.
	onStep *eval.Node

	facts     []eval.Fact
	known     []bool
	needsOpen []bool     // the node depends on a switch that has several values
	settled   branch     // the switches that the result needs and that have one value
	open      []eval.Ref // the others, innermost first
}

// run returns the fact of the result.
func (e *evaluation) run() eval.Fact {
	*e.work -= int64(nodeWork * (len(e.Nodes) + e.Reads()))
	e.facts = make([]eval.Fact, len(e.Nodes))
	e.known = make([]bool, len(e.Nodes))
	e.needsOpen = make([]bool, len(e.Nodes))
	e.settled = branch{}
	result := e.fact(e.result)
	e.listSwitches(e.result, make([]bool, len(e.Nodes)))
	return result
}

func (e *evaluation) isOneBranch() bool { return len(e.open) == 0 }

func (e *evaluation) listSwitches(r eval.Ref, listed []bool) {
	if listed[r] {
		return
	}
	listed[r] = true
	n := &e.Nodes[r]
	for _, arg := range e.operands(r) {
		e.listSwitches(arg, listed)
	}
	switch {
	case !e.MayJumpAt(n):
	case e.facts[r].IsPoint():
		e.settled[r] = e.facts[r].Lo
	default:
		e.open = append(e.open, r)
	}
}

// operands returns the arguments that count for the value of r.
func (e *evaluation) operands(r eval.Ref) []eval.Ref {
	n := &e.Nodes[r]
	_, isHeld := e.held[r]
	if isHeld {
		return nil
	}
	if n.Form == eval.FormSelect {
		condition := e.Arg(n, 0)
		e.fact(condition)
		chosen, _, ok := e.PassesThrough(n, e.facts)
		if ok {
			return []eval.Ref{condition, chosen}
		}
	}
	return e.ArgsOf(n)
}

func (e *evaluation) fact(r eval.Ref) eval.Fact {
	if !e.known[r] {
		for _, arg := range e.operands(r) {
			e.fact(arg)
			e.needsOpen[r] = e.needsOpen[r] || e.needsOpen[arg]
		}
		e.facts[r], e.known[r] = e.deduce(r), true
		e.needsOpen[r] = e.needsOpen[r] || e.MayJumpAt(&e.Nodes[r]) && !e.facts[r].IsPoint()
	}
	return e.facts[r]
}

func (e *evaluation) deduce(r eval.Ref) eval.Fact {
	n := &e.Nodes[r]
	value, isHeld := e.held[r]
	switch {
	case isHeld:
		return eval.Fact{Interval: interval.Point(value)}
	case e.MayJumpAt(n):
		return e.switchFact(n)
	}
	f := e.Deduce(n, e.facts, e.box)
	switch {
	case e.loose && n.Form == eval.FormVar:
		f = eval.Fact{Interval: loosened(f.Interval)}
	case e.loose && n.Form == eval.FormAffine:
		f = eval.Fact{Interval: e.bias(n), Definedness: f.Definedness}
		for k, arg := range e.ArgsOf(n) {
			f.Interval = f.Add(e.weight(n, k).Mul(e.facts[arg].Interval))
		}
	case e.withoutEnds && n.Form == eval.FormVar:
		f.AboveLo, f.BelowHi = true, true
	case e.onStep != nil:
		f.Narrow(e.valueOnStep(r))
	}
	return f
}

// valueOnStep encloses r where the argument of onStep is 0, if either is a linear function of the other.
func (e *evaluation) valueOnStep(r eval.Ref) interval.Interval {
	arg := e.Arg(e.onStep, 0)
	_, level, ok := e.Relate(r, arg)
	if ok {
		return level.Interval()
	}
	ratio, level, ok := e.Relate(arg, r)
	if ok {
		return level.Interval().Div(interval.Point(-ratio))
	}
	return interval.Entire
}

func (e *evaluation) switchFact(n *eval.Node) eval.Fact {
	r := e.Arg(n, 0)
	original := e.facts[r]
	arg := original
	// What rises or falls throughout reaches the ends of its range only at the ends of the box.
	slope, hasSlope := e.slopes[r]
	if e.withoutEnds && hasSlope && e.isMonotone(slope) && e.isContinuous(r) {
		arg.AboveLo, arg.BelowHi = true, true
	}
	if e.eitherSide && !arg.AboveLo {
		arg.Lo = interval.Down(arg.Lo)
	}
	if e.eitherSide && !arg.BelowHi {
		arg.Hi = interval.Up(arg.Hi)
	}
	e.facts[r] = arg
	f := e.Deduce(n, e.facts, e.box)
	e.facts[r] = original
	return f
}

func (e *evaluation) isMonotone(slope eval.Ref) bool {
	f := e.fact(slope)
	return f.Definedness == eval.Defined && f.NonZero()
}

// isContinuous reports whether the known node r is defined, and needs no switch that is open.
func (e *evaluation) isContinuous(r eval.Ref) bool {
	return e.facts[r].Definedness == eval.Defined && !e.needsOpen[r]
}

// weight encloses a weight. One of ±1 is how a sum or difference is stored, and was never rounded.
func (e *evaluation) weight(n *eval.Node, k int) interval.Interval {
	w := e.Weight(n, k)
	if !e.loose || math.Abs(w.Hi) == 1 {
		return w.Interval()
	}
	return loosened(w.Interval())
}

// loosened allows for a constant that took a few roundings to compute.
func loosened(x interval.Interval) interval.Interval { return x.Widen(0x1p-50 * x.Mag()) }

func (e *evaluation) bias(n *eval.Node) interval.Interval {
	if e.loose {
		return loosened(n.Bias.Interval())
	}
	return n.Bias.Interval()
}
