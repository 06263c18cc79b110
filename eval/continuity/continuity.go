// Package continuity proves that a program does not jump, or shows that it does, over the real numbers.
//
// A program can jump only where one of its steps or floors, called its switches here, changes value.
// With the switches held at fixed values it is one continuous formula: a branch. So the question is
// whether the branches meet.
//
// The first try is symbolic. For each step in turn it takes the step's argument to be 0, and checks
// that the step's value then has no effect. That settles x > y ? 3*(x - y) : 0 in any dimension.
//
// Otherwise a program of one variable is followed from left to right. The domain falls into open
// stretches, on each of which interval arithmetic finds one branch, and the joints between them: a
// joint is a point, or a few floats wide. The branches are compared at each joint. They may differ by
// no more than the rounding of the formula's constants can explain, as those of
// x < pi ? sin(x) : 0 do. Such a jump is not counted as one, but its height is added up.
//
// A program of several variables is followed along a few lines, which can only show a jump.
//
// A program must have one output, except for [OfOutputs]. Only [AcrossHoles] says anything of a point at which the program is undefined.
package continuity

import (
	"math"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// Verdict is what was proved.
type Verdict uint8

// From best to worst.
const (
	Continuous      Verdict = iota
	JumpsByRounding         // at most, and by under 1e-6 of its size in all
	MayJump                 // nothing was proved
	Jumps                   // by more than rounding
)

// Report says whether a program jumps on a box.
type Report struct {
	Verdict Verdict
	// Gap bounds the heights of all the jumps together. It is +Inf from MayJump on.
	Gap float64
	// At is within a few floats of the jump, if the verdict is Jumps.
	At []float64
}

// And returns the worse verdict of the two, with their gaps added.
func (r Report) And(other Report) Report {
	gap := interval.AddUp(r.Gap, other.Gap)
	if other.Verdict > r.Verdict {
		r = other
	}
	r.Gap = gap
	return r
}

// Of examines p on box, at every point. The work is in units of about a nanosecond.
func Of(p *eval.Program, box eval.Box, work int64) Report {
	return doubted(p, examine(p, box, work, true))
}

// doubted withdraws a proof of continuity if a jump may single out a kink, whose two sides then both count.
func doubted(p *eval.Program, r Report) Report {
	if r.Verdict < MayJump && p.HasKink() && !p.JumpsOnlyOnKinks() {
		return undecided
	}
	return r
}

// OfDerivative examines one of the programs of [eval.Program.Gradient]. Its value at a kink or a
// guarded point means nothing, so only its limits count.
func OfDerivative(p *eval.Program, box eval.Box, work int64) Report {
	return examine(p, box, work, false)
}

// OfOutputs examines each output of p, which may hold derivatives, and adds up their gaps.
func OfOutputs(p *eval.Program, box eval.Box, work int64) (all Report) {
	if !p.MayJump() {
		return all
	}
	outputs := p.Separately()
	for _, output := range outputs {
		all = all.And(doubted(output, examine(output, box, work/int64(len(outputs)), !output.HasKink())))
		if all.Verdict == Jumps {
			break
		}
	}
	return all
}

// Limits encloses every value that p has at x or tends to there.
func Limits(p *eval.Program, x []float64) (interval.Interval, eval.Definedness) {
	e := evaluation{subject: newSubject(p, new(int64)), box: eval.PointBox(x), eitherSide: true}
	f := e.run()
	if e.isOneBranch() {
		return bound.Of(p).Enclose(x...)
	}
	return f.Interval, f.Definedness
}

var undecided = Report{Verdict: MayJump, Gap: math.Inf(1)}

func examine(p *eval.Program, box eval.Box, work int64, pointsCount bool) Report {
	symbolicWork := work / 4
	if len(box) > 1 {
		symbolicWork = work // nothing else can prove it
	}
	if !p.MayJump() || newSubject(p, &symbolicWork).stepsHaveNoEffect(box) {
		return Report{}
	}
	if len(box) > 1 {
		return seekJump(p, box, work, pointsCount)
	}
	return (&walk{pointsCount: pointsCount}).run(p, box[0], work)
}

// seekJump follows p along lines that are parallel to the axes.
func seekJump(p *eval.Program, box eval.Box, work int64, pointsCount bool) Report {
	const lines = 64
	share := work / lines
	for line := 0; line < lines && share > int64(nodeWork*p.Len()); line++ {
		axis, x := line%len(box), box.Scattered(line+1)
		b := eval.NewBuilder(1)
		args := make([]eval.Ref, len(box))
		for j := range args {
			args[j] = b.Const(x[j])
		}
		args[axis] = b.Var(0)
		// The line may run inside a kink, where a derivative has no limit to speak for it.
		w := walk{pointsCount: pointsCount, eitherSide: !pointsCount}
		found := w.run(b.Program(b.Inline(p, args)), box[axis], share)
		if found.Verdict == Jumps {
			x[axis] = found.At[0]
			found.At = x
			return found
		}
	}
	return undecided
}
