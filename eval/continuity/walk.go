package continuity

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
)

// narrowest, times the domain's magnitude, is the width at which an interval is no longer divided.
const narrowest = 0x1p-64

// largestGap, times the program's size, is the most that jumps can add up to and still count as rounding.
const largestGap = 1e-6

// walk follows a program of one variable from left to right.
type walk struct {
	pointsCount bool // the value at a single point matters, and not only the limits
	eitherSide  bool // as in an evaluation

	*subject
	program  *eval.Program
	domain   interval.Interval
	report   Report
	previous *stretch // the last one, if there has been any
}

// stretch is an open interval on which the program is one branch, or else a single point.
type stretch struct {
	interval.Interval
	branch branch
}

func (w *walk) run(p *eval.Program, domain interval.Interval, work int64) Report {
	w.program = p
	w.domain = domain
	w.subject = newSubject(p, &work)
	graph, values, slopes := p.Differentiate(0)
	w.Graph = graph
	w.result = values[p.Result()]
	w.slopes = map[eval.Ref]eval.Ref{}
	for r, value := range values {
		w.slopes[value] = slopes[r]
	}
	if w.visit(domain, likelyJoints(p, domain, work)) {
		w.crossJoint(nil)
	} else {
		w.report = w.report.And(undecided)
	}
	if w.report.Verdict == JumpsByRounding && !(w.report.Gap < largestGap*leastSize(p, domain)) {
		return undecided
	}
	return w.report
}

// leastSize returns a magnitude that p is proved to reach.
func leastSize(p *eval.Program, domain interval.Interval) (size float64) {
	const points = 32
	for k := 1; k <= points; k++ {
		value, definedness := Limits(p, eval.Box{domain}.Scattered(k))
		if definedness == eval.Defined {
			size = max(size, value.Mig())
		}
	}
	return size
}

// likelyJoints suggests where to divide the domain. No proof rests on that.
func likelyJoints(p *eval.Program, domain interval.Interval, work int64) []float64 {
	const evaluationsPerBreak, mostBreaks = 16, 1 << 16
	limit := min(work/int64(evaluationsPerBreak*nodeWork*p.Len()), mostBreaks)
	breaks, _ := fast.Of(p).Breaks(domain.Lo, domain.Hi, int(limit))
	cuts := []float64{0}
	for _, x := range append(breaks, domain.Lo, domain.Hi) {
		margin := 0x1p-50 * math.Abs(x)
		cuts = append(cuts, x-margin, interval.Down(x), x, x+margin)
	}
	slices.Sort(cuts)
	return slices.DeleteFunc(slices.Compact(cuts), func(x float64) bool { return x <= domain.Lo || x >= domain.Hi })
}

// visit finds the stretches in side, trying the cuts first. It reports false if the walk is to stop.
func (w *walk) visit(side interval.Interval, cuts []float64) bool {
	if *w.work < 0 || w.report.Verdict == Jumps {
		return false
	}
	e := evaluation{subject: w.subject, box: eval.Box{side}, withoutEnds: true, eitherSide: w.eitherSide}
	e.run()
	if e.isOneBranch() {
		next := &stretch{side, e.settled}
		w.crossJoint(next)
		w.previous = next
		return true
	}
	at, middle := side.Mid(), len(cuts)/2
	switch {
	case len(cuts) > 0:
		at = cuts[middle]
	case at <= side.Lo || at >= side.Hi || side.Width() <= narrowest*w.domain.Mag():
		return true // it becomes part of a joint
	}
	return w.visit(interval.Interval{Lo: side.Lo, Hi: at}, cuts[:middle]) &&
		w.visit(interval.Interval{Lo: at, Hi: side.Hi}, cuts[min(middle+1, len(cuts)):])
}

// crossJoint examines what lies between the previous stretch and the next. At an end of the domain one is nil.
func (w *walk) crossJoint(next *stretch) {
	j := joint{walk: w, span: w.domain}
	if w.previous != nil {
		j.span.Lo = w.previous.Hi
	}
	if next != nil {
		j.span.Hi = next.Lo
	}
	if w.previous != nil {
		j.addLimit(w.previous, j.span.Lo)
	}
	if w.pointsCount {
		j.addPoint(j.span.Lo)
	}
	if w.pointsCount && !j.span.IsPoint() {
		j.addPoint(j.span.Hi)
	}
	if next != nil {
		j.addLimit(next, j.span.Hi)
	}
	if !j.span.IsPoint() || j.hasOpenPoint {
		j.addPossible(branch{})
	}
	if !j.isOneBranch() {
		w.report = w.report.And(j.judge())
	}
}
