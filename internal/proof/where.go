package proof

import (
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// A question may count only the points where a condition holds. Its program is then the error there, and 0 elsewhere.
// The condition's edge is a jump of that program, but it is no jump of the error. So bands are found in the bare error,
// and the condition is put around each side afterwards. It is thus exact at every point, and the leniency can neither
// take a point out of the region nor bring one in.

// SupWhere is Sup over the points at which a condition holds. A nil one holds everywhere.
func SupWhere(p, condition *eval.Program, domain eval.Box) (*Cover, *Cell) {
	q := supQuestion(p, condition, domain)
	q.bands = bound.NewBands(p, q.domain)
	q.onlyLimits = q.program.JumpsOnlyOnKinks() && !slices.ContainsFunc(domain, interval.Interval.IsPoint)
	return start(q)
}

// ExactSupWhere is SupWhere without the leniency.
func ExactSupWhere(p, condition *eval.Program, domain eval.Box) (*Cover, *Cell) {
	return start(supQuestion(p, condition, domain))
}

func supQuestion(p, condition *eval.Program, domain eval.Box) *question {
	q := &question{kind: supOfMagnitude, domain: domain.Clone(), bare: bound.Of(p), condition: condition}
	q.program = q.restricted(q.bare)
	return q
}

// restricted returns p where the question's condition holds, and 0 elsewhere.
func (q *question) restricted(p *bound.Program) *bound.Program {
	if q.condition == nil {
		return p
	}
	return bound.Of(p.Where(q.condition))
}

// counts reports whether x is proved to meet the condition. It is Undefined if the condition is.
func (q *question) counts(x []float64) (bool, eval.Definedness) {
	if q.condition == nil {
		return true, eval.Defined
	}
	truth, defined := bound.Of(q.condition).Enclose(x...)
	return defined == eval.Defined && truth.Lo > 0, defined
}

// conditionOn encloses the condition on the cell's box, and reports whether it is proved to have a value all over it.
func (c *Cell) conditionOn() (interval.Interval, bool) {
	if c.question.condition == nil {
		return interval.Point(1), true
	}
	truth, defined := c.question.condition.Range(c.region.Box)
	return truth, defined == eval.Defined
}
