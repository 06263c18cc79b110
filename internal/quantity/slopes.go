package quantity

import (
	"context"

	"approx/eval"
	"approx/eval/continuity"
	"approx/internal/norm"
)

const (
	// continuityWork is spent on showing that one function does not jump, in units of about a nanosecond.
	continuityWork = 2e9
	// largestGap, times S, is what the jumps that only rounding makes may add up to.
	largestGap = 1e-6
)

// A JumpError says that a norm takes the derivative of a function that jumps, or that may.
type JumpError struct {
	continuity.Report
	Norm     *norm.Norm
	OfTarget bool // else it is the approximant
}

func (e *JumpError) Error() string { return e.Norm.Name + " takes the derivative of what may jump" }

// requireContinuous returns a *JumpError unless the target and the approximant have the derivatives that an error measures.
func (m *Meter) requireContinuous(ctx context.Context, key errorKey) error {
	g, f := m.Target.part(key), key.part(m.Program)
	target, approximant := g.jumps(), g.jumpsOf(f)
	// A sup itself needs a value at every point.
	if key.norm.Power != norm.Largest && (f.MayHaveHole() || g.Program.MayHaveHole()) {
		target = target.And(g.jumpsAtHoles())
		approximant = approximant.And(g.jumpsAtHolesOf(f))
		// A pole is no jump, but one that both have cancels, and may leave a jump.
		approximant = approximant.And(g.jumpsAtHolesOf(eval.Difference(f, g.Program)))
	}
	both := target.And(approximant)
	if both.Verdict == continuity.JumpsByRounding && !m.IsNegligibleGap(ctx, key.quantity(), both.Gap) {
		both.Verdict = continuity.MayJump
	}
	if both.Verdict < continuity.MayJump {
		return nil
	}
	return &JumpError{Report: both, Norm: key.norm, OfTarget: target.Verdict >= approximant.Verdict}
}

// jumpsOf examines a function at the points that count.
func (t *Target) jumpsOf(p *eval.Program) continuity.Report {
	return continuity.OfOutputsWhere(p, t.Region.Condition(), t.Domain, t.continuityWork())
}

func (t *Target) jumpsAtHolesOf(p *eval.Program) continuity.Report {
	return continuity.AcrossHoles(p, t.Region.Condition(), t.Domain, t.continuityWork())
}

func (t *Target) continuityWork() int64 { return int64(min(continuityWork*t.effort, 1e18)) }

// IsNegligibleGap reports whether jumps that only rounding makes, and that add up to at most gap,
// are proved small enough for a derivative to ignore when the error q is measured.
func (p *Problem) IsNegligibleGap(ctx context.Context, q *Quantity, gap float64) bool {
	return gap == 0 || gap < largestGap*p.Scale(ctx, q, Quick).Lo || gap < largestGap*p.Scale(ctx, q, Thorough).Lo
}
