package continuity

import (
	"maps"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/singular"
)

// joint is the closed interval between two stretches, with the branches that the program has there.
type joint struct {
	*walk
	span     interval.Interval
	taken    []value // values and limits that the program is proved to have, from left to right
	possible []value // each branch that it may follow inside

	hasOpenPoint bool // rounding leaves a switch open at a point that counts
	isUnknown    bool // too many branches are possible
}

// value is what a branch gives at a point or on a joint.
type value struct {
	eval.Fact
	branch branch
	// isSingular marks a limit at a point where the branch has no value, as sin(x)/x has none at 0.
	isSingular bool
}

func (j *joint) evaluate(at interval.Interval, held branch) (value, *evaluation) {
	e := &evaluation{subject: j.subject, box: eval.Box{at}, held: held}
	return value{Fact: e.run(), branch: e.settled}, e
}

// addLimit adds the limit of a stretch at its end x.
func (j *joint) addLimit(s *stretch, x float64) {
	v, _ := j.evaluate(interval.Point(x), s.branch)
	v.branch = s.branch
	if !v.Sure() {
		v.Fact, v.isSingular = j.rangeBeside(s, x), true
	}
	j.taken = append(j.taken, v)
}

// rangeBeside encloses the program on the last little part of a stretch before its end x.
func (j *joint) rangeBeside(s *stretch, x float64) eval.Fact {
	near := s.Intersect(interval.Point(x).Widen(narrowest * j.domain.Mag()))
	f := singular.OfProgram(j.program)
	span, isDefined := f.Range(singular.Between(eval.Fact{Interval: near, AboveLo: true, BelowHi: true}))
	*j.work -= f.Work
	if !isDefined {
		return eval.Fact{Interval: interval.Entire, Definedness: eval.Doubtful}
	}
	return eval.Fact{Interval: span}
}

func (j *joint) addPoint(x float64) {
	v, e := j.evaluate(interval.Point(x), nil)
	if e.isOneBranch() {
		j.taken = append(j.taken, v)
	} else {
		j.hasOpenPoint = true
	}
}

// addPossible tries both values of each open switch that is not held yet.
func (j *joint) addPossible(held branch) {
	const mostHeld = 6
	e := &evaluation{subject: j.subject, box: eval.Box{j.span}, held: held, eitherSide: j.eitherSide}
	v := value{Fact: e.run(), branch: e.settled}
	if e.isOneBranch() {
		j.possible = append(j.possible, v)
		return
	}
	r := e.open[0]
	values := e.facts[r]
	hasTwoValues := (isStep(&j.Nodes[r]) || j.Nodes[r].Form == eval.FormFloor) && values.Width() <= 1
	if len(held) == mostHeld || !hasTwoValues {
		j.isUnknown = true
		return
	}
	j.addPossible(held.with(r, values.Lo))
	j.addPossible(held.with(r, values.Hi))
}

// isOneBranch reports whether the program is one formula through the joint, and has a value there.
func (j *joint) isOneBranch() bool {
	for i := 1; i < len(j.taken); i++ {
		left, right := j.taken[i-1], j.taken[i]
		if right.isSingular || !right.Sure() || !maps.Equal(left.branch, right.branch) {
			return false
		}
	}
	return !j.isUnknown && len(j.possible) == 0
}

func (j *joint) judge() Report {
	for i := 1; i < len(j.taken); i++ {
		if j.showsJump(j.taken[i-1], j.taken[i]) {
			return Report{Verdict: Jumps, Gap: math.Inf(1), At: []float64{j.span.Hi}}
		}
	}
	if j.isUnknown {
		return undecided
	}
	all := slices.Concat(j.taken, j.possible)
	hull := all[0].Interval
	for _, v := range all {
		if !v.Sure() || j.differBeyondRounding(all[0], v) {
			return undecided
		}
		hull = hull.Hull(v.Interval)
	}
	if hull.IsPoint() {
		return Report{}
	}
	return Report{Verdict: JumpsByRounding, Gap: hull.Width()}
}

// showsJump reports whether no continuous function could take both values.
func (j *joint) showsJump(a, b value) bool {
	if !a.Sure() || !b.Sure() || !j.differBeyondRounding(a, b) {
		return false
	}
	if j.span.IsPoint() {
		return true
	}
	// Without a jump, the steepest slope of any branch limits the change across the joint.
	slope, ok := j.slopes[j.result]
	if !ok {
		return false
	}
	_, e := j.evaluate(j.span, nil)
	steepest := e.fact(slope)
	return steepest.Sure() && b.Sub(a.Interval).Mig() > interval.MulUp(steepest.Mag(), j.span.Width())
}

// differBeyondRounding reports whether two branches stay apart on the joint, however their constants were rounded.
func (j *joint) differBeyondRounding(a, b value) bool {
	if a.isSingular || b.isSingular {
		return loosened(a.Interval).Sub(loosened(b.Interval)).Mig() > 0
	}
	first := &evaluation{subject: j.subject, box: eval.Box{j.span}, held: a.branch, loose: true}
	second := &evaluation{subject: j.subject, box: eval.Box{j.span}, held: b.branch, loose: true}
	first.run()
	second.run()
	return difference(first, second).Mig() > 0
}
